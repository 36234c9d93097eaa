#pragma once

#include "motion/traffic/view.hpp"

namespace boulevard {

struct VehicleSightingView {
  TrafficView traffic;
  Span<VehicleSighting> sightings;
};

/// By rank, once every vehicle has looked ahead.
BOULEVARD_PORTABLE void sight_vehicle(const VehicleSightingView& view, uint32_t rank) {
  const TrafficView& t = view.traffic;
  const uint32_t slot = index_of(t.order[rank]);
  const Vehicle& vehicle = t.vehicles[slot];
  const auto leader = static_cast<uint32_t>(t.following.leader[slot]);
  const auto place = [&](uint32_t k) {
    return k < vehicle.held + vehicle.wished ? TurnPlace{t.passage(slot, k).turn, t.passage(slot, k).front_m}
                                             : TurnPlace{};
  };
  view.sightings[rank] = {vehicle.agent,
                          vehicle.road,
                          vehicle.along_m,
                          t.following.speed_m_s[slot],
                          vehicle.traits.length_m,
                          leader == slot ? AgentId() : t.vehicles[leader].agent,
                          t.following.gap_m[slot],
                          t.following.speed_m_s[leader],
                          {place(vehicle.entered - 1U), place(vehicle.entered)},
                          vehicle.kind};
}

}  // namespace boulevard
