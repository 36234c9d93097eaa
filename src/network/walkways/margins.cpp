#include <algorithm>

#include "network/agents.hpp"
#include "network/walkways/keep_clear.hpp"
#include "network/walkways/stages.hpp"

namespace boulevard::walk {
namespace {

/// Where walls leave less than this, the map's widths are more likely wrong than the sidewalk missing.
constexpr double kNarrowestByWallM = 1.3;

Margin margin_of(const Site& site, const Street& street, const Polyline& centre, Side side) {
  const Network& network = site.network;
  const Span<const Strip> strips = network.strips[street.strips];
  if (strips.size() < 2) return {};
  const Strip& outer = side == Side::kLeft ? strips.front() : strips.back();
  if (outer.kind != StripKind::kSidewalk && outer.kind != StripKind::kVerge) return {};
  const Strip& inner = strips[side == Side::kLeft ? 1 : strips.size() - 2];
  // A lorry overhangs a narrow lane.
  const double reach_m = kLargestLorry.width_m / 2 + kSweepMarginM + 0.1;
  const double overhang_m = inner.kind == StripKind::kLane ? std::max(0.0, reach_m - inner.width_m / 2) : 0;
  const double kerb_m = street.centre.width_m / 2 + overhang_m;
  double width_m = std::max<double>(outer.width_m, kNarrowestM);
  if (width_m > kNarrowestByWallM && site.plan.ways[street.way].level == 0)
    width_m = std::max(kNarrowestByWallM, site.walls.room_m(centre, side, kerb_m + width_m) - kerb_m);
  return {width_m, kerb_m + width_m / 2,
          outer.kind == StripKind::kSidewalk ? WalkwayKind::kSidewalk : WalkwayKind::kVerge};
}

}  // namespace

void measure_margins(Site& site) {
  const Network& network = site.network;
  site.margins.resize(network.streets.size());
  site.driver.blocks(site.margins.count(), Driver::kGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) {
      const Street& street = network.streets[k];
      const Polyline centre = polyline_of(network.points[street.centre.points]);
      site.margins[k] = {margin_of(site, street, centre, Side::kLeft),
                         margin_of(site, street, centre, Side::kRight)};
    }
  });
}

}  // namespace boulevard::walk
