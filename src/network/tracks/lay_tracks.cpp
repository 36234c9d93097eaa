#include "network/tracks/lay_tracks.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "network/tracks/align_pattern.hpp"
#include "network/tracks/rail_graph.hpp"

namespace boulevard {
namespace tracks {
namespace {

/// A track at the edge of the map is entered at speed if it gives this much room to brake for the first stop.
constexpr double kLeastRunInM = 450;

struct PatternLoad {
  PatternId pattern;
  uint32_t runs = 0;
  uint32_t peak_runs = 0;  ///< In the hour in which most vehicles on rails start.
  int32_t duration_s = 0;
};

/// The patterns that run on rails, the busiest first.
std::vector<PatternLoad> rail_patterns(const Timetable& timetable) {
  const auto on_rails = [&](const TransitRun& run) {
    return timetable.lines[timetable.patterns[run.pattern].line].kind != LineKind::kBus;
  };
  std::map<int32_t, uint32_t> by_hour;
  for (const TransitRun& run : timetable.runs) by_hour[run.start_s / 3600] += on_rails(run) ? 1 : 0;
  const auto peak =
      std::max_element(by_hour.begin(), by_hour.end(), [](auto a, auto b) { return a.second < b.second; });
  Table<PatternLoad> loads(timetable.patterns.size());
  for (const TransitRun& run : timetable.runs) {
    if (!on_rails(run)) continue;
    PatternLoad& load = loads[run.pattern];
    load = {run.pattern, load.runs + 1, load.peak_runs + (run.start_s / 3600 == peak->first ? 1 : 0),
            run.end_s - run.start_s};
  }
  std::erase_if(loads, [](const PatternLoad& load) { return !load.pattern; });
  std::stable_sort(loads.begin(), loads.end(),
                   [](const PatternLoad& a, const PatternLoad& b) { return a.runs > b.runs; });
  return loads;
}

/// By `LineKind`: the highest levels under the ground that no way is on.
std::array<int8_t, 4> free_levels(const StreetPlan& plan) {
  std::array<bool, 256> taken = {};
  for (const PlanWay& way : plan.ways) taken[static_cast<uint8_t>(way.level)] = true;
  std::array<int8_t, 4> levels = {};
  // The first level down is left for footways that are put under a road.
  int8_t level = -2;
  for (const LineKind kind : {LineKind::kMetro, LineKind::kTram, LineKind::kTrain}) {
    while (taken[static_cast<uint8_t>(level)]) --level;
    levels[static_cast<size_t>(kind)] = level--;
  }
  return levels;
}

/// Sets the plan's courses.
std::vector<Alignment> align_patterns(const std::vector<PatternLoad>& loads, TrackMap& map,
                                      StreetPlan& plan) {
  const std::array<int8_t, 4> levels = free_levels(plan);
  LegSearch search(map.graph());
  std::vector<Alignment> alignments;
  for (const PatternLoad& load : loads) {
    const Pattern& pattern = plan.timetable.patterns[load.pattern];
    const LineKind kind = plan.timetable.lines[pattern.line].kind;
    AlignedPattern aligned =
        align_pattern(plan, load.pattern, levels[static_cast<size_t>(kind)], map, search);
    const RailCourse& course = aligned.course;
    if (course.line.size() < 2) continue;
    const double length_m = length_of(course.line);
    aligned.alignments.front().enters = pattern.enters && course.calls_m.front() > kLeastRunInM;
    aligned.alignments.back().leaves = pattern.leaves;
    for (Alignment& alignment : aligned.alignments) {
      alignment.tram = kind == LineKind::kTram;
      alignment.runs = load.peak_runs;
      alignment.seconds_per_m = load.duration_s / length_m;
      alignments.push_back(std::move(alignment));
    }
    plan.rails.courses.push_back(std::move(aligned.course));
  }
  std::sort(plan.rails.courses.begin(), plan.rails.courses.end(),
            [](const RailCourse& a, const RailCourse& b) { return a.pattern < b.pattern; });
  return alignments;
}

RailGraph graph_of(std::vector<Alignment> alignments, bool tram, StreetPlan& plan) {
  std::erase_if(alignments, [tram](const Alignment& alignment) { return alignment.tram != tram; });
  RailGraph graph;
  graph.tram = tram;
  if (tram) add_streets_near(plan, alignments, graph);
  for (const Alignment& alignment : alignments) add_alignment(plan, alignment, graph);
  settle_single_track(plan, graph);
  return graph;
}

}  // namespace
}  // namespace tracks

void lay_tracks(StreetPlan& plan) {
  const std::vector<tracks::PatternLoad> loads = tracks::rail_patterns(plan.timetable);
  if (loads.empty() || !plan.rails.courses.empty()) return;
  tracks::TrackMap map(plan);
  const std::vector<tracks::Alignment> alignments = align_patterns(loads, map, plan);
  tracks::RailGraph trams = tracks::graph_of(alignments, true, plan);
  tracks::RailGraph trains = tracks::graph_of(alignments, false, plan);
  put_rails_in_streets(trams, plan);
  const WayId first_track(plan.ways.size());
  add_track_ways(trams, plan);
  add_track_ways(trains, plan);
  tracks::join_at_grade(first_track, plan);
  map.remove_used(plan);
}

}  // namespace boulevard
