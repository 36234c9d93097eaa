#pragma once

#include "motion/crowd/detour.hpp"
#include "motion/crowd/doors.hpp"
#include "motion/crowd/fill.hpp"
#include "motion/crowd/neighbours.hpp"
#include "motion/crowd/progress.hpp"
#include "motion/crowd/samples.hpp"
#include "motion/crowd/seating.hpp"
#include "motion/crowd/steer.hpp"
#include "motion/crowd/step.hpp"

namespace boulevard::crowd {

template <class ViewType, auto... Phases>
struct PhaseList {};

/// Every phase of the crowd, in the order in which they run, for drivers that must instantiate them all.
using BeatPhases = PhaseList<View, make_progress, report_walkways, retire, cruise, post_notice, try_door,
                             key_entrant, share_door, step_out, take_rank, look_north, find_neighbours,
                             key_by_stretch, flag_first_on_walkway, sample_walkway, key_vehicle, alarm_people,
                             wake_at_open_gate, key_by_company, fill_crowded_row, fill_paired_row,
                             fill_lone_row, take_care, empty_row, write_notice>;
using DetourPhases = PhaseList<DetourView, take_detour>;
using SeatingPhases = PhaseList<SeatingView, assign_row>;
using SightPhases = PhaseList<Ranks, scalar::walking::look_around>;
using TickPhases =
    PhaseList<Rows, scalar::walking::take_aim, scalar::walking::start_cruise, scalar::walking::walk_alone,
              scalar::walking::walk_in_pair, scalar::walking::apply_forces, scalar::walking::part_bodies,
              scalar::walking::part_bodies_again, scalar::walking::part_and_land, scalar::walking::sum_up>;

}  // namespace boulevard::crowd
