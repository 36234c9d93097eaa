#include "network/streets/bends.hpp"

#include <algorithm>

#include "network/agents.hpp"
#include "network/streets/sections.hpp"

namespace boulevard::streets {

std::vector<Stretch> find_bends(const Link& link) {
  constexpr double kHalfM = kLargestLorry.length_m / 2;
  constexpr double kAbreastM = 1.8;  // Between the middles of a lorry and a car that just touch.
  std::vector<Stretch> bends;
  if (link.line.size() < 3 || lane_count(link.section) < 2) return bends;
  double lane_m = 10;
  for (const Strip& strip : link.section) {
    if (strip.kind == StripKind::kLane) lane_m = std::min<double>(lane_m, strip.width_m);
  }
  double corner_m = 0;
  for (size_t k = 1; k + 1 < link.line.size(); ++k) {
    corner_m += distance(link.line[k - 1], link.line[k]);
    const Vec2 middle = lerp(point_from(link.line, k, -kHalfM), point_from(link.line, k, kHalfM), 0.5);
    const double cut_m = distance(middle, link.line[k]);
    if (cut_m <= std::max(0.75, lane_m - kAbreastM)) continue;
    const double reach_m = kHalfM - 1 + cut_m;
    if (bends.empty() || corner_m - reach_m > bends.back().to_m) bends.push_back({corner_m - reach_m, 0});
    bends.back().to_m = std::max(bends.back().to_m, corner_m + reach_m);
  }
  return bends;
}

}  // namespace boulevard::streets
