#pragma once

#include "motion/crowd/inspect.hpp"
#include "motion/junctions/held_signals.hpp"
#include "motion/traffic/heeding.hpp"
#include "motion/traffic/inspect.hpp"
#include "motion/traffic/rejoining.hpp"

namespace boulevard {

/// Every phase that reports, a viewer, a script or free cars call for, so that a GPU has a kernel for each.
using InquiryPhases =
    PhaseList<tally_vehicle, pose_vehicle, see_vehicle, glimpse_vehicle, note_speed, crowd::tally_walker,
              crowd::pose_walker, crowd::see_walker, crowd::glimpse_walker, pose_nearby_vehicle,
              heed_obstacles, hold_oncoming, lift_out, count_hindrance, rejoin, obey_signal_order,
              place_vehicle, crowd::place_walker>;

}  // namespace boulevard
