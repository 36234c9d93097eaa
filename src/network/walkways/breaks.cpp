#include "network/walkways/breaks.hpp"

#include <algorithm>
#include <utility>

namespace boulevard::walk {
namespace {

constexpr float kLongestBreakM = 70;

/// The index of a spot and that of a gap which ends there, sorted.
using GapEnds = std::vector<std::pair<uint32_t, uint32_t>>;

void follow_gaps(const Sketch& sketch, const Joinery& joinery, const GapEnds& ends, SpotId start,
                 std::vector<Break>& breaks) {
  std::vector<std::pair<SpotId, float>> found = {{start, 0.0F}};
  for (size_t next = 0; next < found.size(); ++next) {
    const auto [spot, so_far_m] = found[next];
    if (next > 0 && (joinery.is_used(spot) || sketch.spots[spot].no_crossing)) continue;
    for (auto end = std::lower_bound(ends.begin(), ends.end(), std::pair(spot.index, 0U));
         end != ends.end() && end->first == spot.index; ++end) {
      const Gap& gap = sketch.gaps[end->second];
      const SpotId other = gap.from == spot ? gap.to : gap.from;
      if (so_far_m + gap.length_m > kLongestBreakM ||
          std::any_of(found.begin(), found.end(), [&](auto seen) { return seen.first == other; }))
        continue;
      found.emplace_back(other, so_far_m + gap.length_m);
      if (joinery.is_used(other) && start < other) breaks.push_back({start, other, gap.level, gap.way});
    }
  }
}

}  // namespace

std::vector<Break> find_breaks(const Sketch& sketch, const Joinery& joinery) {
  GapEnds ends;
  for (uint32_t k = 0; k < sketch.gaps.count(); ++k) {
    ends.emplace_back(sketch.gaps[k].from.index, k);
    ends.emplace_back(sketch.gaps[k].to.index, k);
  }
  std::sort(ends.begin(), ends.end());
  std::vector<Break> breaks;
  for (size_t k = 0; k < ends.size(); ++k) {
    const SpotId start(ends[k].first);
    if (joinery.is_used(start) && (k == 0 || ends[k - 1].first != start.index))
      follow_gaps(sketch, joinery, ends, start, breaks);
  }
  return breaks;
}

}  // namespace boulevard::walk
