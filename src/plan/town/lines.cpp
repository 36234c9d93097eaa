#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "plan/town.hpp"
#include "plan/town/parts.hpp"

namespace boulevard {
namespace town {
namespace {

constexpr int kLineReachBlocks = 24;  ///< From the centre: in a larger town the lines end short of its rim.
constexpr int32_t kFirstRunS = 5 * 3600;
constexpr int32_t kLastRunS = 23 * 3600 + 1800;
constexpr int32_t kTownDwellS = 15;
constexpr double kTownRailOffsetM = 1.6;  ///< The middle of an avenue's inner lane.

struct LineSpec {
  TransitLine line;
  std::vector<Edge> edges;  ///< In order. Each runs east or north.
  int32_t headway_s = 0;
  double running_m_s = 0;  ///< Between stops, signals included.
};

Vec2 towards_kerb(const StreetPlan& plan, Vec2 from, Vec2 to) {
  return left_of(unit(to - from)) * (plan.driving_side == Side::kLeft ? 1.0 : -1.0);
}

void add_town_track(const std::vector<Vec2>& line, StreetPlan& plan) {
  PlanWay way;
  way.source_id = int64_t{plan.ways.count()} + 1;
  way.section = {{StripKind::kTrack, Direction::kForward, kTram, 0, 2.6F}};
  way.way_class = WayClass::kTramway;
  way.rail = RailKind::kTram;
  way.speed_forward_m_s = way.speed_backward_m_s = from_kmh(50);
  for (size_t k = 0; k < line.size(); ++k) {
    const Vec2 aside = towards_kerb(plan, line[k > 0 ? k - 1 : 0], line[std::min(k + 1, line.size() - 1)]);
    way.nodes.emplace_back(plan.nodes.size());
    plan.nodes.push_back(
        {.at = line[k] + aside * kTownRailOffsetM, .source_id = int64_t{plan.nodes.count()} + 1});
  }
  plan.ways.push_back(std::move(way));
}

/// After the street that crosses the edge at its even end, which always runs through.
std::string stop_name(const Layout& layout, Edge edge) {
  const int crossed = (edge.step() + 1) / 2 * 2;
  const Edge across = edge.north ? Edge{{edge.from.x, crossed}, false} : Edge{{crossed, edge.from.y}, true};
  return line_name(layout, edge) + " at " + line_name(layout, across);
}

/// Vehicles halt on the first and last edges, and on every other one between.
void add_town_pattern(const Layout& layout, const LineSpec& spec, bool back, StreetPlan& plan) {
  Timetable& timetable = plan.timetable;
  Pattern pattern;
  pattern.line = LineId(timetable.lines.size() - 1);
  pattern.drawn = true;
  std::vector<Vec2> knots;
  double along_m = 0;
  for (size_t k = 0; k < spec.edges.size(); ++k) {
    const size_t index = back ? spec.edges.size() - 1 - k : k;
    const Edge edge = spec.edges[index];
    const Vec2 from = layout.place(back ? edge.to() : edge.from);
    const Vec2 to = layout.place(back ? edge.from : edge.to());
    const Vec2 middle = layout.middle(edge);
    if (k == 0) knots.push_back(from);
    knots.push_back(to);
    if (k > 0) along_m += distance(pattern.shape.back(), from) + distance(from, middle);
    if (k > 0) pattern.shape.push_back(from);
    pattern.shape.push_back(middle);
    if (index + 1 < spec.edges.size() && (index % 2 != 0 || (index > 0 && index + 2 == spec.edges.size())))
      continue;
    const StreetSpec street = street_spec(layout, edge);
    const double kerb_m = street.forward_lanes * street.lane_width_m + street.sidewalk_m / 2;
    pattern.calls.push_back({StopId(timetable.stops.size()), static_cast<float>(along_m)});
    pattern.destination = stop_name(layout, edge);
    timetable.stops.push_back({std::to_string(timetable.stops.size() + 1), pattern.destination,
                               middle + towards_kerb(plan, from, to) * kerb_m});
  }
  if (spec.line.kind == LineKind::kTram) add_town_track(knots, plan);

  const uint32_t first_time = timetable.times.count();
  for (size_t k = 0; k < pattern.calls.size(); ++k) {
    const auto running_s = static_cast<int32_t>(pattern.calls[k].shape_m / spec.running_m_s);
    const int32_t depart_s = running_s + static_cast<int32_t>(k) * kTownDwellS;
    timetable.times.push_back({k == 0 ? 0 : depart_s - kTownDwellS, depart_s});
  }
  for (int32_t start_s = kFirstRunS + (back ? spec.headway_s / 2 : 0); start_s <= kLastRunS;
       start_s += spec.headway_s) {
    timetable.runs.push_back({spec.line.id + "-" + std::to_string(timetable.runs.size() + 1),
                              PatternId(timetable.patterns.size()), start_s,
                              start_s + timetable.times.back().depart_s, first_time});
  }
  timetable.patterns.push_back(std::move(pattern));
}

}  // namespace
}  // namespace town

/// The tram runs along the central boulevard. The bus comes from the south-west, crosses it on the central
/// avenue, and goes on to the north-east.
void add_town_lines(StreetPlan& town, double km_across) {
  const town::Layout layout(km_across * 1000);
  const int centre = layout.centre();
  const int low = std::max(0, centre - town::kLineReachBlocks);
  const int high = std::min(layout.blocks(), centre + town::kLineReachBlocks);
  town::LineSpec tram = {{"T1", "T1", "Boulevard tram", LineKind::kTram, 0xD1495B}, {}, 360, from_kmh(24)};
  town::LineSpec bus = {{"B2", "2", "Cross-town bus", LineKind::kBus, 0x1F78B4}, {}, 480, from_kmh(24)};
  for (int k = low; k < high; ++k) tram.edges.push_back({{k, centre}, false});
  for (int k = low; k < centre; ++k) bus.edges.push_back({{k, low}, false});
  for (int k = low; k < high; ++k) bus.edges.push_back({{centre, k}, true});
  for (int k = centre; k < high; ++k) bus.edges.push_back({{k, high}, false});
  for (const town::LineSpec* spec : {&tram, &bus}) {
    town.timetable.lines.push_back(spec->line);
    for (const bool back : {false, true}) add_town_pattern(layout, *spec, back, town);
  }
  std::stable_sort(town.timetable.runs.begin(), town.timetable.runs.end(),
                   [](const TransitRun& a, const TransitRun& b) { return a.start_s < b.start_s; });
}

}  // namespace boulevard
