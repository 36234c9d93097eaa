#pragma once

#include <optional>
#include <vector>

#include "network/walkways/hazards.hpp"

namespace boulevard::walk {

/// Sorts stretches, and joins those with less than `gap_m` between them.
void join_stretches(std::vector<Stretch>& stretches, double gap_m);

/// The hazards in one small box, for many questions about it. `room_m` is the distance to be kept from them.
class Surroundings {
 public:
  explicit Surroundings(const Hazards& hazards) : hazards_(hazards) {}

  void look_at(const Box& box, Levels levels);

  bool is_clear(Vec2 from, Vec2 to, double room_m) const;

  /// Slides a point straight away from whatever is too close, a few times over. It fails deep inside a road,
  /// and in a gap that is too narrow.
  std::optional<Vec2> slide_clear(Vec2 point, double room_m) const;

  /// How far a point must go in one direction to be clear.
  double exit_m(Vec2 point, Vec2 direction, double room_m);

 private:
  const Hazards& hazards_;
  std::vector<Capsule> capsules_;
  std::vector<Stretch> stretches_;
};

}  // namespace boulevard::walk
