#pragma once

#include <utility>
#include <vector>

#include "network/walkways/sketch.hpp"

namespace boulevard::walk {

/// A place on a stroke that a link could lead to.
struct Landing {
  uint32_t stroke = 0;
  Vec2 at;
  double along_m = 0;
  double distance_m = 0;
  SpotId spot;  ///< If there is one at that place already.
};

/// Adds strokes to a sketch, at the ends of others or part way along them, and knows how far it is to walk
/// between spots as it does. Only the strokes that were there at the start can be landed on.
class Joinery {
 public:
  explicit Joinery(Sketch& sketch);

  /// The nearest place on each stroke within reach, the nearest first. A crossing offers only its ends.
  const std::vector<Landing>& landings(Vec2 from, Levels levels, double reach_m, bool drawn_only = false);
  SpotId spot_for(const Landing& landing);

  /// Takes note of the sketch's last stroke.
  void connect_last();

  /// Finds the walks from a spot, up to a length or until `goal` is reached. The two below read the result.
  void explore(SpotId from, double most_m, SpotId goal = {});
  double walk_m(SpotId to) const { return to.index < walks_m_.size() ? walks_m_[to] : kFarM; }
  double walk_m(const Landing& to) const;

  bool is_used(SpotId spot) const { return spot.index < first_arc_.size() && first_arc_[spot] != kNoIndex; }
  uint32_t degree(SpotId spot) const;
  Levels levels_at(SpotId spot) const { return levels_[spot]; }

  /// Cuts the strokes that were landed on. Nothing else may be called afterwards.
  void finish();

  static constexpr float kFarM = 1e9F;

 private:
  struct Arc {
    SpotId to;
    float length_m = 0;
    uint32_t next = kNoIndex;
  };
  /// A spot on a stroke. Each stroke's list starts with its two ends.
  struct Joint {
    SpotId spot;
    double along_m = 0;
    uint32_t next = kNoIndex;
  };

  void connect(SpotId a, SpotId b, double length_m, Levels levels);
  template <class Visit>
  void for_each_joint(uint32_t stroke, const Visit& visit) const;

  Sketch& sketch_;
  uint32_t first_strokes_ = 0;  ///< How many there were at the start.
  BoxGrid grid_;
  Table<uint32_t> first_arc_;
  Table<Levels> levels_;
  Table<Arc> arcs_;
  Table<Joint> joints_;

  std::vector<Landing> landings_;
  Table<float> walks_m_;
  std::vector<SpotId> reached_;
  std::vector<std::pair<float, uint32_t>> frontier_;
};

}  // namespace boulevard::walk
