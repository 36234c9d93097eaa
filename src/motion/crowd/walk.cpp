#include <array>

#include "motion/crowd/fill.hpp"
#include "motion/crowd/seating.hpp"
#include "motion/crowd/state.hpp"
#include "motion/crowd/steer.hpp"
#include "motion/crowd/step.hpp"

namespace boulevard::crowd {
namespace {

/// Those who are alone or in pairs need no other row, so this many go through a whole beat together, in rows
/// that never leave the nearest cache.
constexpr uint32_t kTroopRows = 96;
constexpr uint32_t kTroopGrain = 4 * kTroopRows;
constexpr uint32_t kCrowdGrain = 256;
static_assert(kTroopRows % (2 * kBlockRows) == 0);

Seating seat_walkers(const Beat& beat, CrowdState& state) {
  View view = state.view(beat);
  view.slots = state.resting;
  beat.driver.each<wake_at_open_gate>(view, state.resting.count());
  beat.driver.compact(state.attends, state.picked);
  state.words.resize(state.picked.size());
  beat.driver.each<key_by_company>(state.view(beat), state.picked.count());
  beat.driver.sort_by_key(state.words, state.scratch);
  const auto first_of = [&](Company company) {
    return first_from(state.words, static_cast<uint32_t>(company));
  };
  const uint32_t first_pair = first_of(Company::kPairOnErrand);
  const uint32_t first_alone = first_of(Company::kAloneOnCrossing);
  const Seating seating = {first_pair, first_alone - first_pair, first_of(Company::kMate) - first_alone};

  const auto hold = [](auto& table, size_t size) {
    if (table.size() < size) table.resize(size);
  };
  state.slot_of.resize(seating.rows());
  hold(state.outsets, seating.rows());
  hold(state.trail_places, trail_at(seating.rows()));
  hold(state.trail_velocities, trail_at(seating.rows()));
  hold(state.reals, row_at(seating.crowd_rows().count));
  hold(state.ints, row_at(seating.crowd_rows().count));
  beat.driver.each<assign_row>(SeatingView{state.view(beat), seating}, seating.rows());
  return seating;
}

/// A view's rows, with the trail for one tick of the beat.
Rows rows_on_tick(const View& view, CrowdState& state, uint32_t tick) {
  Rows rows = view.rows;
  if (tick + 1 == kTicksPerBeat) return rows;
  const uint32_t at = trail_at(view.first_row) + tick * kTrailTickWords;
  rows.trail_places = state.trail_places.data() + at;
  rows.trail_velocities = state.trail_velocities.data() + at;
  return rows;
}

void walk_crowds(const Beat& beat, CrowdState& state, const Kernels& kernels, uint32_t count) {
  const View view = state.view(beat);
  const auto each_block = [&](Kernels::ByRow kernel, const Rows& rows) {
    beat.driver.blocks(count, kCrowdGrain, [&](uint32_t begin, uint32_t end) { kernel(rows, begin, end); });
  };
  beat.driver.each<fill_crowded_row>(view, count, kCrowdGrain);
  each_block(kernels.take_aim, view.rows);
  beat.driver.each<take_care>(view, count, kCrowdGrain);
  beat.clock.lap("crowd: goals in crowds");
  for (uint32_t tick = 0; tick < kTicksPerBeat; ++tick) {
    const Rows rows = rows_on_tick(view, state, tick);
    for (const auto kernel :
         {kernels.apply_forces, kernels.part_bodies, kernels.part_bodies_again, kernels.part_and_land})
      each_block(kernel, rows);
  }
  each_block(kernels.sum_up, view.rows);
  beat.driver.each<empty_row>(view, count, kCrowdGrain);
  beat.clock.lap("crowd: forces in crowds");
}

/// `Abreast` is 1 for those alone and 2 for pairs.
template <uint32_t Abreast>
void walk_troops(const Beat& beat, CrowdState& state, const Kernels& kernels, Range all) {
  const View shared = state.view(beat);
  const Driver serial;
  beat.driver.blocks(all.count, kTroopGrain, [&](uint32_t begin, uint32_t end) {
    // NOLINTBEGIN(*-member-init): a column is written before it is read
    alignas(64) std::array<float, row_at(kTroopRows)> reals;
    alignas(64) std::array<int32_t, row_at(kTroopRows)> ints;
    // NOLINTEND(*-member-init)
    View view = shared;
    view.rows = {reals.data(), ints.data(), state.keep_side};
    for (; begin < end; begin += kTroopRows) {
      const uint32_t count = maths::min(kTroopRows, end - begin);
      view.first_row = all.first + begin;
      serial.each<Abreast == 1 ? fill_lone_row : fill_paired_row>(view, count);
      kernels.take_aim(view.rows, 0, count);
      serial.each<take_care>(view, count);
      if (Abreast == 1) kernels.start_cruise(view.rows, 0, count);
      for (uint32_t tick = 0; tick < kTicksPerBeat; ++tick)
        (Abreast == 1 ? kernels.walk_alone : kernels.walk_in_pair)(rows_on_tick(view, state, tick), 0,
                                                                   count / Abreast);
      kernels.sum_up(view.rows, 0, count);
      serial.each<empty_row>(view, count);
    }
  });
}

}  // namespace

void walk_rows(const Beat& beat, CrowdState& state) {
  const Seating seating = seat_walkers(beat, state);
  beat.clock.lap("crowd: seating");
  const Kernels kernels = chosen_kernels();
  walk_crowds(beat, state, kernels, seating.crowd_rows().count);
  walk_troops<2>(beat, state, kernels, seating.pair_rows());
  beat.clock.lap("crowd: pairs");
  walk_troops<1>(beat, state, kernels, seating.lone_rows());
  beat.clock.lap("crowd: walking alone");
}

}  // namespace boulevard::crowd
