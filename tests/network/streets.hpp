#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "network/compile.hpp"
#include "network/faults.hpp"
#include "network/geometry/profile.hpp"
#include "plan/plan_builder.hpp"

namespace boulevard {

inline constexpr Vec2 kEast = {200, 0};
inline constexpr Vec2 kWest = {-200, 0};
inline constexpr Vec2 kNorth = {0, 200};
inline constexpr Vec2 kSouth = {0, -200};
inline constexpr Vec2 kMiddle = {0, 0};

/// A plan's compiled streets, and ways to find things in them by place.
struct Streets : Network {
  explicit Streets(const StreetPlan& plan, const Driver& driver = Driver()) {
    build_streets(plan, driver, *this);
  }

  Polyline polyline(const Path& path) const { return polyline_of(line(path)); }

  const Junction& junction_near(Vec2 at) const {
    const Junction* best = &junctions.at(0);
    for (const Junction& junction : junctions) {
      if (distance(to_vec2(junction.centre), at) < distance(to_vec2(best->centre), at)) best = &junction;
    }
    return *best;
  }

  /// The road that passes nearest to a place in roughly a direction.
  RoadId road_near(Vec2 at, Vec2 direction) const {
    RoadId best;
    double best_m = 1e9;
    for (uint32_t index = 0; index < roads.count(); ++index) {
      const Polyline path = polyline(roads[index].path);
      const Nearest nearest = nearest_on(path, at);
      if (nearest.distance_m >= best_m ||
          dot(place_along(path, nearest.along_m).direction, unit(direction)) < 0.5)
        continue;
      best = RoadId(index);
      best_m = nearest.distance_m;
    }
    return best;
  }
  RoadId road_in(Vec2 from) const { return road_near(unit(from) * 40.0, -from); }  ///< Towards the origin.
  RoadId road_out(Vec2 to) const { return road_near(unit(to) * 40.0, to); }

  MovementId movement_between(RoadId from, RoadId to) const {
    for (const MovementId id : roads.at(from.index).movements) {
      if (movements[id].to == to) return id;
    }
    return {};
  }
  MovementId movement_via_origin(Vec2 from, Vec2 to) const {
    return movement_between(road_in(from), road_out(to));
  }

  /// A movement's turns that do not weave, from the kerb outwards.
  std::vector<TurnId> main_turns(MovementId movement) const {
    std::vector<TurnId> found;
    for (uint32_t index = 0; index < turns.count(); ++index) {
      if (turns[index].movement == movement && !turns[index].weaves) found.emplace_back(index);
    }
    return found;
  }
  TurnId turn_via_origin(Vec2 from, Vec2 to) const { return main_turns(movement_via_origin(from, to)).at(0); }
  uint32_t lane_number(LaneId lane) const { return lane.index - roads[lanes[lane].road].lanes.first; }

  const Conflict* conflict_between(TurnId turn, TurnId other) const {
    for (const Conflict& conflict : conflicts[turns[turn].conflicts]) {
      if (conflict.other == other) return &conflict;
    }
    return nullptr;
  }
  bool cars_conflict(TurnId turn, TurnId other) const {
    const Conflict* conflict = conflict_between(turn, other);
    return conflict != nullptr && !conflict->long_only;
  }

  const Arm& arm_of(RoadId in) const {
    for (const ArmId id : junctions[roads[in].to].arms) {
      if (arms[id].in == in) return arms[id];
    }
    throw std::logic_error("a road ends at no arm");
  }

  size_t count_of(JunctionKind kind) const {
    size_t count = 0;
    for (const Junction& junction : junctions) count += junction.kind == kind ? 1 : 0;
    return count;
  }

  bool warned_of(const std::string& kind) const {
    bool found = false;
    for (const Warnings::Group& group : warnings.groups()) found = found || group.kind == kind;
    return found;
  }

  /// Broken contracts, and places where two cars could overlap; empty if there are none.
  std::string faults() const {
    return describe(structure_faults(*this)) + describe(body_faults(*this, kLargestCar, kLargestCar));
  }
};

inline PlanBuilder crossroads(const StreetSpec& east_west = {}, const StreetSpec& north_south = {},
                              Side side = Side::kRight) {
  PlanBuilder builder(side);
  builder.street({kWest, kMiddle, kEast}, east_west);
  builder.street({kSouth, kMiddle, kNorth}, north_south);
  return builder;
}

}  // namespace boulevard
