#pragma once

#include "motion/crowd/state.hpp"
#include "motion/traffic/traffic_state.hpp"
#include "network/edits/remap.hpp"

/// Takes everybody from one network to the next, just before a beat, on the host. Where a lane has
/// moved, its vehicles are that far to its side, and steer onto it. `Easings` takes up what misfit is left.
namespace boulevard::carry {

Fit fit_of_vehicles(TrafficState& state, const Remap& remap, Tick now);
/// The `unanswered` ask for their routes again.
void carry_vehicles(TrafficState& state, const Remap& remap, Tick now, std::vector<AgentId> unanswered);

/// Gives a journey whose route is lost its goal in the new network, which may be out of reach.
void carry_goal(const Remap& remap, Journey& journey);

Fit fit_of_walkers(const CrowdState& state, const Remap& remap);
/// `beat` has the new network and meeting.
void carry_walkers(CrowdState& state, const Remap& remap, const Beat& beat);

}  // namespace boulevard::carry
