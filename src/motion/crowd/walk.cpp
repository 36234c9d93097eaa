#include <array>

#include "motion/crowd/state.hpp"
#include "motion/crowd/whole_rows.hpp"

namespace boulevard::crowd {
namespace {

/// Those who are alone or in pairs need no other row, so this many go through a whole beat together, in rows
/// that never leave the nearest cache.
constexpr uint32_t kTroopRows = 96;
constexpr uint32_t kTroopGrain = 4 * kTroopRows;
constexpr uint32_t kCrowdGrain = 2 * kTroopRows;
constexpr uint32_t kKernelGrain = 512;
static_assert(kTroopRows % (2 * kBlockRows) == 0);

SeatingView seat_walkers(const Beat& beat, CrowdState& state) {
  View view = state.view(beat);
  view.slots = state.noticing;
  beat.driver.each<wake_at_open_gate>(view, state.noticing.count());
  beat.driver.compact(state.attends, state.attentive);
  state.companies.fit(state.attentive.count());
  view.picked = state.attentive;
  view.words = state.companies;
  beat.driver.each<key_by_company>(view, state.attentive.count());
  beat.driver.sort_by_key(state.companies, state.company_scratch, static_cast<uint32_t>(Company::kMate));

  // On a GPU all rows are in one array, so a pair's two blocks must start at an even one.
  const bool on_gpu = beat.driver.gpu() != nullptr;
  const uint32_t most = Seating::filled(state.companies.size()) + 5 * kBlockRows;
  const Companies companies = {state.companies, on_gpu ? 2 * kBlockRows : kBlockRows};
  SeatingView seated = {view, beat.driver.counts<count_seats, 5>(companies, {most, most, most, most, most})};
  const auto hold = [](auto& buffer, uint32_t size) {
    if (buffer.size() < size) buffer.fit(size);
  };
  const uint32_t rows = seated.rows().most();
  state.slot_of.fit(seated.rows());
  hold(state.outsets, rows);
  hold(state.trail_places, trail_at(rows));
  hold(state.trail_velocities, trail_at(rows));
  hold(state.reals, row_at(seated.crowd_rows().most()));
  hold(state.ints, row_at(seated.crowd_rows().most()));
  seated.crowd = state.view(beat);
  seated.crowd.words = state.companies;
  beat.driver.each<assign_row>(seated, seated.rows());
  return seated;
}

Rows rows_on_tick(const View& view, CrowdState& state, uint32_t tick) {
  return Trails{state.trail_places.data(), state.trail_velocities.data()}.lay(view.rows, view.first_row,
                                                                              tick);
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

/// The same steps, a thread to a row.
void walk_on_gpu(GpuQueue& gpu, const SeatingView& seated, CrowdState& state) {
  namespace walking = scalar::walking;
  const View& view = seated.crowd;
  gpu.each<ready_row>(seated, seated.rows());
  gpu.beside(
      [&] {
        for (uint32_t tick = 0; tick < kTicksPerBeat; ++tick) {
          const Rows rows = rows_on_tick(view, state, tick);
          gpu.each<walking::apply_forces>(rows, seated.crowd_rows());
          gpu.each<walking::part_bodies>(rows, seated.crowd_rows());
          gpu.each<walking::part_bodies_again>(rows, seated.crowd_rows());
          gpu.each<walking::part_and_land>(rows, seated.crowd_rows());
        }
      },
      [&] {
        const StrollView stroll = {seated, {state.trail_places.data(), state.trail_velocities.data()}};
        gpu.each<stroll_in_pair>(stroll, seated.pairs());
        gpu.each<stroll_alone>(stroll, seated.alone());
      });
  gpu.each<leave_row>(view, seated.rows());
}

}  // namespace

void walk_rows(const Beat& beat, CrowdState& state) {
  const SeatingView seated = seat_walkers(beat, state);
  beat.clock.lap("crowd: seating");
  if (beat.driver.gpu() != nullptr) return walk_on_gpu(*beat.driver.gpu(), seated, state);
  const Driver& driver = beat.driver.cpu();
  const Seating seating = seated.seating();
  const Kernels kernels = chosen_kernels();
  const auto crowds = [&] { walk_crowds(driver, seated.crowd, state, kernels, seating.crowd_rows().count); };
  const auto troops = [&] { walk_troops(driver, seated.crowd, state, kernels, seating); };
  // The troops keep threads busy while the crowds' many short steps wait for each other.
  if (seating.rows() - seating.crowd_rows().count > kTroopGrain) {
    driver.both(crowds, troops);
  } else {
    crowds();
    troops();
  }
  beat.clock.lap("crowd: goals and forces");
}

}  // namespace boulevard::crowd
