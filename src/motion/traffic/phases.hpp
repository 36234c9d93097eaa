#pragma once

#include "motion/junctions/deadlock.hpp"
#include "motion/junctions/grant.hpp"
#include "motion/traffic/follow.hpp"
#include "motion/traffic/look_ahead.hpp"
#include "motion/traffic/regroup.hpp"
#include "motion/traffic/road_order.hpp"
#include "motion/traffic/sighting.hpp"

namespace boulevard {

/// Every phase of traffic and junctions, so that a GPU has a kernel for each.
using TrafficPhases = PhaseList<                                                                           //
    scalar::count_distance, take_new_goal, advance_vehicle, counting<count_on_roads, RoadOrder>,           //
    lift_vehicle, lift_passages, gather_by_rank<float>, take_slot, count_needed_steps, keep_needed_steps,  //
    flag_road_start, arrange_road, notice_people, grant_passages, look_ahead, show_body, sight_vehicle,
    flag_driveway,
    show_driveway,                                                             //
    forget_crossing, forget_verge, note_wait, lend_seniority, break_deadlock,  //
    seek_gap, flag_departure, pull_out,                                        //
    scalar::follow_leader>;

}  // namespace boulevard
