#pragma once

#include <optional>
#include <vector>

#include "network/walkways/hazards.hpp"

namespace boulevard::walk {

/// Sorts stretches, and joins those with less than `gap_m` between them.
void join_stretches(std::vector<Stretch>& stretches, double gap_m);

/// The hazards about one place, for many questions. It looks farther afield when a question needs it.
/// `room_m` is the distance to be kept from them.
class Surroundings {
 public:
  explicit Surroundings(const Hazards& hazards) : hazards_(hazards) {}

  void look_at(const Box& box, Levels levels);

  bool is_clear(Vec2 point, double room_m);
  bool is_clear(Vec2 from, Vec2 to, double room_m);
  /// Quicker, for a piece whose two ends are clear.
  bool is_clear_between(Vec2 from, Vec2 to, double room_m);

  /// Slides a point straight away from whatever is too close, a few times over. It fails deep inside a road,
  /// and in a gap that is too narrow.
  std::optional<Vec2> slide_clear(Vec2 point, double room_m);

  /// How far a point must go in one direction to be clear, unless that is more than `most_m`.
  std::optional<double> exit_m(Vec2 point, Vec2 direction, double room_m, double most_m);

 private:
  /// The bundles that meet a box.
  Span<const Bundle* const> within(const Box& box);

  const Hazards& hazards_;
  Bounds seen_;
  Levels levels_ = 0;
  std::vector<NearBundle> store_;
  Span<const NearBundle> bundles_;
  std::vector<const Bundle*> chosen_;
  std::vector<Stretch> stretches_;
};

}  // namespace boulevard::walk
