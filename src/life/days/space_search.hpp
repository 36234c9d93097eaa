#pragma once

#include <vector>

#include "life/days/fleet.hpp"

namespace boulevard {

/// One driver's search for a space. Drivers know where the lots are and how large, but see whether a public
/// one has room only on reaching its road.
class SpaceSearch {
 public:
  SpaceSearch() = default;
  SpaceSearch(const Fleet& fleet, CarId car, PlaceId place);

  /// The space to make for before anything has been seen: the car's own, one of the place's own, or one in a
  /// public lot that is near and large. None if there is no lot to try.
  SpaceId first_hope(const Fleet& fleet, uint64_t seed);
  /// The free space nearest the door, of those on a road for which the car can stop with its front at
  /// `from_m` or later. None if the driver would not walk so far yet.
  SpaceId look(const Fleet& fleet, RoadId road, float from_m) const;

  /// Counts a road as tried.
  void pass(RoadId road, Tick now);
  /// Then the driver stops trying roads, and follows the signs to the nearest free space.
  bool is_weary(Tick now) const;
  /// A space to try next, for a driver who is at `car`. None if every road has been tried.
  SpaceId next_hope(const Fleet& fleet, Vec2 car);
  /// One to try on a road that the driver comes along on the way there, if it is worth a look.
  SpaceId hope_on(const Fleet& fleet, RoadId road) const;
  /// For one who has found nothing anywhere, and cannot leave the map.
  void start_again() { tried_.clear(); }
  /// The roads' numbers are about to change.
  void forget_roads() { tried_.assign(tried_.size(), RoadId()); }

  Vec2 door() const { return door_; }
  /// When the first road was found full; `kNoIndex` if none was.
  Tick since() const { return since_; }

 private:
  bool has_tried(RoadId road) const;
  SpaceId own_space(const Fleet& fleet) const;
  SpaceId hope_in(const Fleet& fleet, LotId lot);

  CarId car_;
  PlaceId place_;
  Vec2 door_;
  double reach_m_ = 0;  ///< How far from the door the driver will park by now.
  Tick since_ = kNoIndex;
  std::vector<RoadId> tried_;
};

}  // namespace boulevard
