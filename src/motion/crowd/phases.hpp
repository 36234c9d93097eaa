#pragma once

#include "motion/crowd/detour.hpp"
#include "motion/crowd/doors.hpp"
#include "motion/crowd/progress.hpp"
#include "motion/crowd/samples.hpp"
#include "motion/crowd/search.hpp"
#include "motion/crowd/steer.hpp"
#include "motion/crowd/step.hpp"

namespace boulevard::crowd {

template <class ViewType, auto... Phases>
struct PhaseList {};

/// Every phase of the crowd, in the order in which they run, for drivers that must instantiate them all.
using BeatPhases =
    PhaseList<View, make_progress, report_walkways, cruise, try_door, key_entrant, share_door, key_body,
              reorder_body, find_neighbours, key_by_stretch, flag_first_on_walkway, sample_walkway,
              alarm_people, flag_attentive, key_by_company, assign_row, fill_row>;
using DetourPhases = PhaseList<DetourView, take_detour>;
using TickPhases = PhaseList<Rows, scalar::apply_forces, scalar::part_bodies, scalar::part_bodies_again,
                             scalar::keep_to_surface, scalar::walk_alone>;

}  // namespace boulevard::crowd
