#pragma once

#include <optional>

#include "network/places/doors.hpp"
#include "network/places/ground.hpp"

namespace boulevard::siting {

/// A place on a walkway, seen from some point.
struct Landing {
  WalkSpot spot;
  Vec2 at;
  double away_m = 1e30;
};

/// Finds the walkways that a door may open onto. It borrows the network.
class WalkFinder {
 public:
  explicit WalkFinder(const Network& network);

  bool empty() const { return strands_.empty(); }

  /// The nearest place on a strand, a little way from the walkway's ends.
  Landing landing(const Strand& strand, Vec2 from) const;
  template <class Visit>
  void near(const Box& box, const Visit& visit) const {
    strands_.near(box, visit);
  }

  /// However far it is. There must be a walkway.
  Landing nearest(Vec2 from) const;
  /// The nearest that a straight line reaches, of the few nearest within the distance.
  std::optional<Landing> nearest_in_sight(Vec2 from, double within_m, const Ground& ground) const;

 private:
  const Network* network_;
  StrandList strands_;
};

/// Cars can stop on it, and get from there to anywhere and back.
inline bool is_parkable(const Road& road) {
  return road.part == 0 && (road.modes & kCar) != 0 && road.path.length_m > 2 * kRoadEndMarginM;
}

/// The road from which one side of a street is reached without crossing an oncoming lane.
struct KerbSide {
  RoadId road;            ///< None if it is not parkable.
  float sign = 0;         ///< 1 if that side is on the road's left, or else -1.
  float centre_m = 0;     ///< The street's centre line, to the left of the road's.
  bool off_side = false;  ///< It is the far side of a one-way street.
  bool bus_lane = false;  ///< The lane beside it is shut to cars.
};

KerbSide kerb_side(const Network& network, const Street& street, Side side);

/// Finds where a drive meets a road. It borrows the network.
class DriveFinder {
 public:
  explicit DriveFinder(const Network& network);

  /// The nearest, where a poor place such as a fast road or a tunnel counts as farther than it is.
  RoadSpot nearest(Vec2 from) const;

 private:
  double avoided_m(const Street& street, const KerbSide& side, const PathPoint& piece) const;

  const Network* network_;
  StrandList strands_;
};

}  // namespace boulevard::siting
