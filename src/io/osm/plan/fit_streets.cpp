#include <algorithm>

#include "io/osm/plan/neighbours.hpp"
#include "io/osm/plan/stages.hpp"
#include "io/osm/rules/carriageway.hpp"

namespace boulevard::osm {
namespace {

/// What lies beside a one-way street along most of its length.
struct Surroundings {
  bool median = false;  ///< The other half of a divided road, across from the kerb.
  double too_wide_m = 0;
};

/// `kBoth` unless cars run one way only.
Direction flow_of(const DraftWay& way) {
  if (!way.carries(kCar, Direction::kBackward))
    return way.carries(kCar) ? Direction::kForward : Direction::kBoth;
  return way.carries(kCar, Direction::kForward) ? Direction::kBoth : Direction::kBackward;
}

/// 0 for the left and 1 for the right.
size_t off_side_of(const DraftWay& way, Side driving_side) {
  return (driving_side == Side::kLeft) == (flow_of(way) == Direction::kForward) ? 1 : 0;
}

bool is_other_half(const DraftWay& way, const Neighbour& neighbour) {
  const DraftWay* other = neighbour.way;
  return other != nullptr && flow_of(*other) != Direction::kBoth &&
         (flow_of(way) == flow_of(*other)) != neighbour.same_heading && way.way_class == other->way_class &&
         way.name == other->name;
}

/// A one-way neighbour gives up as much again itself.
double excess_width_m(const DraftWay& way, const Neighbour& neighbour) {
  if (neighbour.way == nullptr) return 0;
  const double overlap_m = (way.carriageway_m() + neighbour.way->carriageway_m()) / 2 - neighbour.gap_m;
  return flow_of(*neighbour.way) == Direction::kBoth ? 2 * overlap_m : overlap_m;
}

Surroundings survey_street(const DraftWay& way, Side driving_side, Neighbours& neighbours) {
  // Where a road divides or a slip road leaves it, any two ways overlap. A short one may do nothing else.
  constexpr double kShortestToNarrowM = 40;
  std::vector<std::pair<double, double>> excesses;
  double length_m = 0;
  double median_m = 0;
  for (size_t k = 0; k + 1 < way.nodes.size(); ++k) {
    for (const Glance& glance : neighbours.along(way, k)) {
      length_m += glance.length_m;
      if (is_other_half(way, glance.sides[off_side_of(way, driving_side)])) median_m += glance.length_m;
      const double excess_m =
          std::max(excess_width_m(way, glance.sides[0]), excess_width_m(way, glance.sides[1]));
      if (excess_m > 0) excesses.emplace_back(excess_m, glance.length_m);
    }
  }
  Surroundings surroundings = {.median = median_m > length_m / 2};
  std::sort(excesses.rbegin(), excesses.rend());
  double passed_m = 0;
  for (const auto& [excess_m, stretch_m] : excesses) {
    passed_m += stretch_m;
    if (passed_m < std::max(length_m, kShortestToNarrowM) / 2) continue;
    surroundings.too_wide_m = excess_m;
    break;
  }
  return surroundings;
}

/// Gives up what was only guessed: first the shoulder, then the lanes' width, and last a second lane.
void narrow_street(DraftWay& way, double by_m) {
  constexpr double kToleratedM = 1;  // Cars are narrower than their lanes.
  CrossSection& section = way.section;
  const double wanted_m = way.carriageway_m() - by_m;
  std::erase_if(section, [](const Strip& strip) { return strip.kind == StripKind::kShoulder; });
  const auto is_lane = [](const Strip& strip) { return strip.kind == StripKind::kLane; };
  const auto lanes = static_cast<double>(std::count_if(section.begin(), section.end(), is_lane));
  const auto each_m = static_cast<float>(std::max(0.0, way.carriageway_m() - wanted_m) / lanes);
  for (Strip& strip : section)
    if (is_lane(strip)) strip.width_m = std::max(kNarrowestLaneM, strip.width_m - each_m);
  const auto twin = std::adjacent_find(section.begin(), section.end(),
                                       [&](const Strip& a, const Strip& b) { return is_lane(a) && a == b; });
  if (!way.lanes_mapped && twin != section.end() && way.carriageway_m() > wanted_m + kToleratedM)
    section.erase(twin);
}

bool is_walkers_strip(const Strip& strip) {
  return strip.kind == StripKind::kSidewalk || strip.kind == StripKind::kVerge;
}

/// People keep to the outer side, so long as they have one.
void clear_median(DraftWay& way, size_t side) {
  CrossSection& section = way.section;
  if (way.sides[side] == Roadside::kSidewalk || !is_walkers_strip(section.front()) ||
      !is_walkers_strip(section.back()))
    return;
  section.erase(side == 0 ? section.begin() : section.end() - 1);
}

}  // namespace

void fit_streets(Draft& draft) {
  const Side driving_side = draft.plan.driving_side;
  std::vector<Surroundings> found(draft.ways.size());
  Neighbours neighbours(draft);
  for (size_t index = 0; index < found.size(); ++index)
    if (const DraftWay& way = draft.ways[index];
        way.way_class <= WayClass::kResidential && flow_of(way) != Direction::kBoth && !way.roundabout)
      found[index] = survey_street(way, driving_side, neighbours);
  for (size_t index = 0; index < found.size(); ++index) {
    DraftWay& way = draft.ways[index];
    // The island of a roundabout is no more for walking than a median.
    if (found[index].median || (way.roundabout && flow_of(way) != Direction::kBoth))
      clear_median(way, off_side_of(way, driving_side));
    if (found[index].too_wide_m <= 0 || way.width_mapped) continue;
    narrow_street(way, found[index].too_wide_m);
    draft.reporter(way)(kStreetNarrowed);
  }
}

void restore_sidewalks(Draft& draft) {
  if (std::any_of(draft.ways.begin(), draft.ways.end(),
                  [](const DraftWay& way) { return way.way_class == WayClass::kFootway; }))
    return;
  for (DraftWay& way : draft.ways) {
    if (way.sides[0] != Roadside::kDrawnApart && way.sides[1] != Roadside::kDrawnApart) continue;
    draft.reporter(way)(kSidewalksAbsent);
    if (way.sides[0] == Roadside::kDrawnApart)
      way.section.insert(way.section.begin(), default_sidewalk(way.way_class));
    if (way.sides[1] == Roadside::kDrawnApart) way.section.push_back(default_sidewalk(way.way_class));
  }
}

}  // namespace boulevard::osm
