#pragma once

#include <memory>

#include "life/population/day_plan.hpp"
#include "life/travellers.hpp"
#include "network/places/parking.hpp"

namespace boulevard {

/// A walker arrives within about this distance of a point, so a shorter piece of an `Approach` would trip it.
inline constexpr float kShortestApproachM = 0.4F;

/// Who lives where, and how their places are tied to one network, which it borrows. It never changes, so
/// copies share its parts.
struct Habitat {
  const Network* network = nullptr;
  std::shared_ptr<const Places> places;
  std::shared_ptr<const Population> population;
  std::shared_ptr<const Doors> doors;
  std::shared_ptr<const Parking> parking;
  /// By gateway: the place whose door is nearest, by which those on foot come and go.
  std::shared_ptr<const Table<PlaceId>> gateway_places;

  Vec2 position(Location location) const;
  /// Where a place's door opens onto the walkways.
  Vec2 doorstep(PlaceId place) const;
  Vec2 position(const WalkSpot& spot) const;
  Vec2 position(const RoadSpot& spot) const;

  /// A place's door, or the walkway by a gateway.
  WalkEnd walk_end(Location location) const;
  Berth berth(const Space& space) const;
  /// None if cars can leave by no gateway.
  uint32_t nearest_gateway(Vec2 at) const;
};

/// Finds the places, and generates the people of `demand`, from the plan as it was before any edit. Throws
/// `InputError` if nobody can live on the map.
Habitat settle_habitat(const StreetPlan& unedited, const Demand& demand, uint64_t seed, const Driver& driver);

/// Gives a habitat its doors and parking on a network, which was compiled from `plan`.
Habitat tie_habitat(Habitat habitat, const StreetPlan& plan, const Network& network, const Driver& driver);

}  // namespace boulevard
