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

void sort_by_place(const Beat& beat, CrowdState& state, uint32_t gone) {
  state.reordered.resize(state.order.size());
  state.moved.resize(state.order.size());
  View view = state.view(beat);
  view.words = state.reordered;
  view.flags = state.moved;
  beat.driver.blocks(state.order.count(), kRankGrain,
                     [&](uint32_t begin, uint32_t end) { renew_keys(view, begin, end); });
  beat.driver.compact(state.moved, state.picked);
  state.order.swap(state.reordered);
  beat.driver.sort_moved(state.order, state.picked, state.order_scratch);
  state.order.resize(state.order.size() - gone);
}

void rank_spots(const Beat& beat, CrowdState& state) {
  constexpr int32_t kFar = 100 * Point::kPerMetre;
  const uint32_t count = state.order.count();
  for (Table<int32_t>* places : {&state.rank_x, &state.rank_y}) places->resize(count + 2 * Ranks::kMargin);
  state.sighted.resize(count);
  state.at_top.resize(count);
  beat.driver.each<take_rank>(state.view(beat), count, kRankGrain);

  // The margins lie far to the west of the first few, and to the east of the last few.
  const uint32_t few = maths::min(count, Ranks::kMargin);
  int32_t* const first = state.rank_x.data() + Ranks::kMargin;
  int32_t* const end = first + count;
  std::fill_n(state.rank_x.data(), Ranks::kMargin, *std::min_element(first, first + few) - kFar);
  std::fill_n(end, Ranks::kMargin, *std::max_element(end - few, end) + kFar);
  std::fill_n(state.rank_y.data(), Ranks::kMargin, state.rank_y[Ranks::kMargin]);
  std::fill_n(state.rank_y.data() + Ranks::kMargin + count, Ranks::kMargin, state.rank_y[Ranks::kMargin]);
}

}  // namespace

void sort_and_search(const Beat& beat, CrowdState& state, uint32_t gone) {
  sort_by_place(beat, state, gone);
  if (state.order.empty()) return;
  rank_spots(beat, state);
  beat.clock.lap("crowd: sort");

  View view = state.view(beat);
  const auto look_around = chosen_kernels().look_around;
  beat.driver.blocks(state.order.count(), kRankGrain,
                     [&](uint32_t begin, uint32_t end) { look_around(view.ranks, begin, end); });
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
