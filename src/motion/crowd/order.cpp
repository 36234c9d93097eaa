#include <algorithm>

#include "motion/crowd/neighbours.hpp"
#include "motion/crowd/state.hpp"
#include "motion/crowd/step.hpp"

namespace boulevard::crowd {
namespace {

constexpr uint32_t kRankGrain = 4096;
constexpr uint32_t kSearchGrain = 512;

/// Gives a run of the order its new keys, in `words`, and flags enough of them that the rest are still in
/// order: those that have leapt, as to another strip, and those that have fallen behind an earlier one.
void renew_keys(const View& view, uint32_t begin, uint32_t end) {
  constexpr uint32_t kLeap = 8;
  const Span<const uint64_t> order = view.order;
  const Span<const Point> spots = view.spots;
  const Span<uint64_t> words = view.words;
  const Span<uint8_t> flags = view.flags;
  const auto has_leapt = [&](uint32_t i, uint32_t key) { return key - key_of(order[i]) + kLeap > 2 * kLeap; };
  uint32_t highest = 0;
  const uint32_t first_key = key_of(order[begin]);
  for (uint32_t i = begin; i > 0 && first_key != kGoneKey && first_key - key_of(order[i - 1]) <= 2 * kLeap;
       --i) {
    const uint32_t key = strip_key(spots[index_of(order[i - 1])]);
    if (!has_leapt(i - 1, key)) highest = maths::max(highest, key);
  }
  for (uint32_t i = begin; i < end; ++i) {
    const uint32_t slot = index_of(order[i]);
    const uint32_t key = strip_key(spots[slot]);
    const uint32_t kept = key & (static_cast<uint32_t>(has_leapt(i, key)) - 1);
    highest = maths::max(highest, kept);
    words[i] = keyed(key, slot);
    flags[i] = static_cast<uint8_t>(static_cast<uint32_t>(kept < highest) | static_cast<uint32_t>(kept == 0));
  }
}

void sort_by_place(const Beat& beat, CrowdState& state) {
  const PhaseDriver& driver = beat.driver;
  if (driver.gpu() != nullptr) {
    driver.gpu()->each<renew_key>(state.view(beat), state.order.count());
    driver.sort_by_key(state.order, state.order_scratch);
  } else {
    state.reordered.fit(state.order.count());
    state.moved.fit(state.order.count());
    View view = state.view(beat);
    view.words = state.reordered;
    view.flags = state.moved;
    driver.cpu().blocks(state.order.count(), kRankGrain,
                        [&](uint32_t begin, uint32_t end) { renew_keys(view, begin, end); });
    state.order.swap(state.reordered);
    driver.sort_moved(state.order, state.moved, state.picked, state.order_scratch);
  }
  state.order.fit(driver.difference(state.order.count(), std::exchange(state.gone, 0)));
}

void rank_spots(const Beat& beat, CrowdState& state) {
  const Count count = state.order.count();
  for (Buffer<int32_t>* places : {&state.rank_x, &state.rank_y})
    places->fit(count.most() + 2 * Ranks::kMargin);
  state.sighted.fit(count);
  state.at_top.fit(count);
  const View view = state.view(beat);
  beat.driver.each<take_rank>(view, count, kRankGrain);
  beat.driver.each<set_margins>(view, 1);
}

void look_around(const PhaseDriver& driver, const Ranks& ranks, Count count) {
  if (driver.gpu() != nullptr) return driver.gpu()->each<scalar::walking::look_around>(ranks, count);
  const auto kernel = chosen_kernels().look_around;
  driver.cpu().blocks(count, kRankGrain, [&](uint32_t begin, uint32_t end) { kernel(ranks, begin, end); });
}

}  // namespace

void sort_and_search(const Beat& beat, CrowdState& state) {
  sort_by_place(beat, state);
  if (state.order.empty()) return;
  rank_spots(beat, state);
  beat.clock.lap("crowd: sort");

  View view = state.view(beat);
  look_around(beat.driver, view.ranks, state.order.count());
  beat.driver.compact(state.at_top, state.tops);
  view.picked = state.tops;
  beat.driver.each<look_north>(view, state.tops.count(), kSearchGrain);
  beat.clock.lap("crowd: who is in sight");
  beat.driver.compact(state.sighted, state.in_sight);
  view.picked = state.in_sight;
  beat.driver.each<find_neighbours>(view, state.in_sight.count(), kSearchGrain);
  beat.clock.lap("crowd: neighbours");
}

}  // namespace boulevard::crowd
