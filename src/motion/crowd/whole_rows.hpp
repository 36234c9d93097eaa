#pragma once

#include "motion/crowd/fill.hpp"
#include "motion/crowd/seating.hpp"
#include "motion/crowd/steer.hpp"
#include "motion/crowd/step.hpp"

/// The steps of a row that need no other row, strung together for a GPU, where a thread has one row. The CPU
/// takes a troop of rows through each step in turn: see walk.cpp.
namespace boulevard::crowd {

/// By row.
BOULEVARD_PORTABLE void ready_row(const SeatingView& all, uint32_t n) {
  const View& view = all.crowd;
  const Seating seating = all.seating();
  const bool alone = n >= seating.lone_rows().first;
  if (alone) {
    fill_lone_row(view, n);
  } else if (n >= seating.pair_rows().first) {
    fill_paired_row(view, n);
  } else {
    fill_crowded_row(view, n);
  }
  scalar::walking::take_aim(view.rows, n);
  take_care(view, n);
  if (alone) scalar::walking::start_cruise(view.rows, n);
}

struct StrollView {
  SeatingView seated;
  Trails trails;
};

/// By walker who is alone.
BOULEVARD_PORTABLE void stroll_alone(const StrollView& all, uint32_t k) {
  const uint32_t n = all.seated.seating().lone_rows().first + k;
  const Rows rows = all.seated.crowd.rows;
  for (uint32_t tick = 0; tick < kTicksPerBeat; ++tick)
    scalar::walking::walk_alone(all.trails.lay(rows, 0, tick), n);
}

/// By pair.
BOULEVARD_PORTABLE void stroll_in_pair(const StrollView& all, uint32_t k) {
  const uint32_t pair = all.seated.seating().pair_rows().first / 2 + k;
  const Rows rows = all.seated.crowd.rows;
  for (uint32_t tick = 0; tick < kTicksPerBeat; ++tick)
    scalar::walking::walk_in_pair(all.trails.lay(rows, 0, tick), pair);
}

/// By row.
BOULEVARD_PORTABLE void leave_row(const View& view, uint32_t n) {
  if (view.slot_of[n] == kNoIndex) return;
  scalar::walking::sum_up(view.rows, n);
  empty_row(view, n);
  write_notice(view, n);
}

}  // namespace boulevard::crowd
