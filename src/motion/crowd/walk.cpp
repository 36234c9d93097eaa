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
constexpr uint32_t kCrowdGrain = 2 * kTroopRows;
constexpr uint32_t kKernelGrain = 512;
static_assert(kTroopRows % (2 * kBlockRows) == 0);

Seating seat_walkers(const Beat& beat, CrowdState& state) {
  View view = state.view(beat);
  view.slots = state.noticing;
  beat.driver.each<wake_at_open_gate>(view, state.noticing.count());
  beat.driver.compact(state.attends, state.attentive);
  state.companies.resize(state.attentive.size());
  view.picked = state.attentive;
  view.words = state.companies;
  beat.driver.each<key_by_company>(view, state.attentive.count());
  beat.driver.sort_by_key(state.companies, state.company_scratch);
  const auto first_of = [&](Company company) {
    return first_from(state.companies, static_cast<uint32_t>(company));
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
  view = state.view(beat);
  view.words = state.companies;
  beat.driver.each<assign_row>(SeatingView{view, seating}, seating.rows());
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

/// A view of the rows from `first` on, which starts a block.
View from_row(View view, uint32_t first) {
  view.rows.reals += row_at(first);
  view.rows.ints += row_at(first);
  view.first_row = first;
  return view;
}

/// The rows of those in crowds refer to each other, so all take each step of a tick before any takes the
/// next.
void walk_crowds(const Driver& driver, const View& view, CrowdState& state, const Kernels& kernels,
                 uint32_t count) {
  const Driver serial;
  driver.blocks(count, kCrowdGrain, [&](uint32_t begin, uint32_t end) {
    for (; begin < end; begin += kTroopRows) {
      const View troop = from_row(view, begin);
      const uint32_t rows = maths::min(kTroopRows, end - begin);
      serial.each<fill_crowded_row>(troop, rows);
      kernels.take_aim(troop.rows, 0, rows);
      serial.each<take_care>(troop, rows);
    }
  });
  for (uint32_t tick = 0; tick < kTicksPerBeat; ++tick) {
    const Rows rows = rows_on_tick(view, state, tick);
    for (const auto kernel :
         {kernels.apply_forces, kernels.part_bodies, kernels.part_bodies_again, kernels.part_and_land})
      driver.blocks(count, kKernelGrain, [&](uint32_t begin, uint32_t end) { kernel(rows, begin, end); });
  }
  driver.blocks(count, kCrowdGrain, [&](uint32_t begin, uint32_t end) {
    const View troop = from_row(view, begin);
    kernels.sum_up(troop.rows, 0, end - begin);
    serial.each<empty_row>(troop, end - begin);
    serial.each<write_notice>(troop, end - begin);
  });
}

/// `Abreast` is 1 for those alone and 2 for pairs. `view.rows` is scratch for the troop.
template <uint32_t Abreast>
void walk_troop(const View& view, CrowdState& state, const Kernels& kernels, uint32_t count) {
  const Driver serial;
  // The next troop comes in from memory meanwhile. A processor drops what it is asked for too much at once.
  uint32_t asked = 0;
  const auto ask_for = [&](uint32_t rows) {
    for (const uint32_t end = maths::min(asked + rows, kTroopRows); asked < end; ++asked)
      forewarn_row(view, view.first_row + count + asked);
  };
  const auto each_block = [&](Kernels::ByRow kernel, const Rows& rows, uint32_t lanes, uint32_t asked_each) {
    for (uint32_t lane = 0; lane < lanes; lane += kBlockRows) {
      ask_for(asked_each);
      kernel(rows, lane, lane + kBlockRows);
    }
  };
  serial.each<Abreast == 1 ? fill_lone_row : fill_paired_row>(view, count);
  each_block(kernels.take_aim, view.rows, count, 3);
  serial.each<take_care>(view, count);
  if (Abreast == 1) kernels.start_cruise(view.rows, 0, count);
  for (uint32_t tick = 0; tick < kTicksPerBeat; ++tick)
    each_block(Abreast == 1 ? kernels.walk_alone : kernels.walk_in_pair, rows_on_tick(view, state, tick),
               count / Abreast, 2 * Abreast);
  each_block(kernels.sum_up, view.rows, count, 3);
  serial.each<empty_row>(view, count);
  serial.each<write_notice>(view, count);
}

void walk_troops(const Driver& driver, const View& shared, CrowdState& state, const Kernels& kernels,
                 const Seating& seating) {
  const uint32_t first = seating.pair_rows().first;
  const uint32_t first_alone = seating.lone_rows().first;
  driver.blocks(seating.rows() - first, kTroopGrain, [&](uint32_t begin, uint32_t end) {
    // NOLINTBEGIN(*-member-init): a column is written before it is read
    alignas(64) std::array<float, row_at(kTroopRows)> reals;
    alignas(64) std::array<int32_t, row_at(kTroopRows)> ints;
    // NOLINTEND(*-member-init)
    View view = shared;
    view.rows = {reals.data(), ints.data(), state.keep_side};
    for (view.first_row = first + begin; view.first_row < first + end;) {
      const bool alone = view.first_row >= first_alone;
      const uint32_t stop = alone ? first + end : maths::min(first + end, first_alone);
      const uint32_t count = maths::min(kTroopRows, stop - view.first_row);
      (alone ? walk_troop<1> : walk_troop<2>)(view, state, kernels, count);
      view.first_row += count;
    }
  });
}

}  // namespace

void walk_rows(const Beat& beat, CrowdState& state) {
  const Seating seating = seat_walkers(beat, state);
  beat.clock.lap("crowd: seating");
  const Kernels kernels = chosen_kernels();
  const View view = state.view(beat);
  const auto crowds = [&] { walk_crowds(beat.driver, view, state, kernels, seating.crowd_rows().count); };
  const auto troops = [&] { walk_troops(beat.driver, view, state, kernels, seating); };
  // The troops keep threads busy while the crowds' many short steps wait for each other.
  if (seating.rows() - seating.crowd_rows().count > kTroopGrain) {
    beat.driver.both(crowds, troops);
  } else {
    crowds();
    troops();
  }
  beat.clock.lap("crowd: goals and forces");
}

}  // namespace boulevard::crowd
