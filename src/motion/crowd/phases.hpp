#pragma once

#include "motion/crowd/detour.hpp"
#include "motion/crowd/doors.hpp"
#include "motion/crowd/neighbours.hpp"
#include "motion/crowd/outset.hpp"
#include "motion/crowd/progress.hpp"
#include "motion/crowd/samples.hpp"
#include "motion/crowd/sighting.hpp"
#include "motion/crowd/whole_rows.hpp"

namespace boulevard::crowd {

/// Every phase of the crowd, so that a GPU has a kernel for each.
using Phases = PhaseList<                                                                          //
    count_route_steps, keep_route_steps, come_to_door, take_detour,                                //
    make_progress, report_walkways, count_steps_ahead, report_jam, retire, post_notice,            //
    cruise, try_door, key_entrant, share_door, step_out,                                           //
    renew_key, take_rank, set_margins, scalar::walking::look_around, look_north, find_neighbours,  //
    key_by_stretch, flag_first_on_walkway, sample_walkway, flag_at_crossing, sight_walker,         //
    key_vehicle, alarm_people, wake_at_open_gate, key_by_company, counting<count_seats, Companies>,
    assign_row,                                          //
    ready_row, stroll_alone, stroll_in_pair, leave_row,  //
    scalar::walking::apply_forces, scalar::walking::part_bodies, scalar::walking::part_bodies_again,
    scalar::walking::part_and_land>;

}  // namespace boulevard::crowd
