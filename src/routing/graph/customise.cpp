#include <algorithm>

#include "routing/graph/hierarchy.hpp"

namespace boulevard {
namespace {

constexpr uint64_t kNoDetour = keyed(kUnreachable, kNoIndex);

/// Starts the links of some ranks at the weights of their arcs.
void copy_arc_weights(const UpwardLinks& links, Range ranks, Span<const Weight> weights,
                      Table<Weight>& weight, Table<HierarchyWeights::Halves>& halves) {
  const uint32_t end = ranks.first + ranks.count;
  std::fill(weight.begin() + links.first[ranks.first], weight.begin() + links.first[end], kUnreachable);
  for (uint32_t k = links.first_arc[ranks.first]; k < links.first_arc[end]; ++k) {
    const uint32_t link = key_of(links.arcs[k]);
    const uint32_t arc = index_of(links.arcs[k]);
    if (weights[arc] >= weight[link]) continue;
    weight[link] = weights[arc];
    halves[link] = {kNoIndex, arc};
  }
}

struct DetourScratch {
  Table<uint64_t> best;  ///< By upper rank: `keyed(weight, onward link)`. It is left at `kNoDetour`.
  Table<uint32_t> down;  ///< By lower rank.
};

/// Lowers each link of a rank to its best detour. The links of all lower ranks are final.
void take_detours(const Hierarchy& hierarchy, uint32_t rank, uint32_t direction, DetourScratch& scratch,
                  HierarchyWeights& result) {
  const UpwardLinks& links = hierarchy.links[direction];
  const uint32_t* upper = links.upper.data();
  Weight* weight = result.weight[direction].data();
  uint64_t* best = scratch.best.data();
  for (uint32_t k = links.first_detour[rank]; k < links.first_detour[rank + 1]; ++k) {
    const UpwardLinks::Detour detour = links.detours[k];
    const Weight down = result.weight[1 - direction][detour.down];
    scratch.down[links.lower[detour.onward.first]] = detour.down;
    const uint32_t end = detour.onward.first + detour.onward.count;
    for (uint32_t link = detour.onward.first; link < end; ++link) {
      best[upper[link]] = std::min(best[upper[link]], keyed(down + weight[link], link));
    }
  }
  for (uint32_t link = links.first[rank]; link < links.first[rank + 1]; ++link) {
    const uint64_t found = best[upper[link]];
    best[upper[link]] = kNoDetour;
    if (key_of(found) >= weight[link]) continue;
    weight[link] = key_of(found);
    const uint32_t onward = index_of(found);
    const uint32_t down = scratch.down[links.lower[onward]];
    result.halves[direction][link] = {direction == kAway ? down : onward, direction == kAway ? onward : down};
  }
}

}  // namespace

void customise(const Hierarchy& hierarchy, Span<const Weight> weights, const Driver& driver,
               HierarchyWeights& result) {
  for (const uint32_t direction : {kAway, kTowards}) {
    result.weight[direction].resize(hierarchy.links[direction].upper.size());
    result.halves[direction].resize(hierarchy.links[direction].upper.size());
  }
  const auto customise_run = [&](Range run) {
    thread_local DetourScratch scratch;
    if (scratch.best.size() < hierarchy.rank.size()) {
      scratch.best.resize(hierarchy.rank.size(), kNoDetour);
      scratch.down.resize(hierarchy.rank.size());
    }
    for (const uint32_t direction : {kAway, kTowards})
      copy_arc_weights(hierarchy.links[direction], run, weights, result.weight[direction],
                       result.halves[direction]);
    for (uint32_t rank = run.first; rank < run.first + run.count; ++rank) {
      take_detours(hierarchy, rank, kAway, scratch, result);
      take_detours(hierarchy, rank, kTowards, scratch, result);
    }
  };
  // Rank order is kinder to the cache, and a small graph is done before another thread would wake.
  if (driver.threads() == 1 || hierarchy.rank.count() < 4 * Driver::kGrain) {
    customise_run({0, hierarchy.rank.count()});
    return;
  }
  for (const Table<Range>& stage : hierarchy.stages) {
    driver.blocks(stage.count(), 1, [&](uint32_t begin, uint32_t end) {
      for (uint32_t k = begin; k < end; ++k) customise_run(stage[k]);
    });
  }
}

}  // namespace boulevard
