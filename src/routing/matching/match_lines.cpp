#include <algorithm>

#include "routing/matching/matched_lines.hpp"
#include "routing/matching/road_arcs.hpp"
#include "routing/matching/waiting_places.hpp"

namespace boulevard {
namespace {

// In metres of an easy way; a metre well off the shape costs five. So a bus goes about 800 m out of its way
// for a stop, and 2 km or more to stay in one piece.
constexpr double kSkippedCallCost = 4000;
constexpr double kBrokenLineCost = 10000;
constexpr double kBrokenCostPerM = 7;

constexpr double kOffShapeM = 50;        ///< Farther than this from the shape is off it,
constexpr double kNotedOffShapeM = 100;  ///< which is noted if it lasts so long.

/// Matches one pattern.
class PatternMatcher {
 public:
  PatternMatcher(const StreetPlan& plan, const Network& network, const tracks::ArcGraph& graph, PatternId id)
      : network_(network),
        graph_(graph),
        id_(id),
        pattern_(plan.timetable.patterns[id]),
        kind_(plan.timetable.lines[pattern_.line].kind) {
    const auto& courses = plan.rails.courses;
    const auto course =
        std::lower_bound(courses.begin(), courses.end(), id,
                         [](const RailCourse& one, PatternId other) { return one.pattern < other; });
    if (course != courses.end() && course->pattern == id) course_ = &*course;
    for (uint32_t call = 0; call < pattern_.calls.size(); ++call) {
      const Vec2 stop = plan.timetable.stops[pattern_.calls[call].stop].at;
      anchors_.push_back({stop, course_ != nullptr ? course_->calls_m[call] : pattern_.calls[call].shape_m,
                          call, berths_at_stop(network, graph, kind_, stop), kSkippedCallCost,
                          kBrokenLineCost});
    }
    constexpr double kEdgeWithinM = 20;
    if (drawn() && pattern_.enters)
      anchor_to_edge(graph, shape(), true, kEdgeWithinM, platform_length_m(kind_), anchors_);
    if (drawn() && pattern_.leaves)
      anchor_to_edge(graph, shape(), false, kEdgeWithinM, platform_length_m(kind_), anchors_);
  }

  MatchedPattern match(tracks::LegSearch& search, std::vector<MatchNote>& notes) const {
    MatchedPattern matched;
    matched.halts.resize(pattern_.calls.size());
    const tracks::Guide guide = {shape(), drawn(), course_ != nullptr ? 8.0 : 15.0, kBrokenLineCost,
                                 kBrokenCostPerM};
    for (const tracks::Trail& trail : follow_anchors(anchors_, guide, search))
      add_part(trail, matched, notes);
    for (const tracks::Anchor& anchor : anchors_) {
      if (anchor.call == kNoIndex || matched.halts[anchor.call].served()) continue;
      notes.push_back({id_, anchor.call, why_skipped(anchor)});
    }
    return matched;
  }

 private:
  const Polyline& shape() const { return course_ != nullptr ? course_->line : pattern_.shape; }
  bool drawn() const { return course_ != nullptr || pattern_.drawn; }

  MatchFault why_skipped(const tracks::Anchor& anchor) const {
    if (kind_ == LineKind::kBus && is_by_closed_road(network_, anchor.at)) return MatchFault::kClosed;
    return anchor.berths.empty() ? MatchFault::kNoRoadNear : MatchFault::kOutOfReach;
  }

  /// Returns the distance from the route's start to the start of each road.
  std::vector<float> set_route(const tracks::Trail& trail, Route& route) const {
    const Road& first = network_.roads[trail.arcs.front()];
    const Road& last = network_.roads[trail.arcs.back()];
    const auto over_edge = [&](const tracks::Visit& visit) {
      return anchors_[visit.anchor].call == kNoIndex;
    };
    route.start_m = over_edge(trail.visits.front()) && first.enters_map
                        ? 0
                        : static_cast<float>(trail.visits.front().along_m);
    route.end_m = over_edge(trail.visits.back()) && last.leaves_map
                      ? last.path.length_m
                      : static_cast<float>(trail.visits.back().along_m);
    std::vector<float> starts_m;
    float along_m = -route.start_m;
    for (const uint32_t arc : trail.arcs) {
      if (!route.steps.empty()) {
        const RoadId before = route.steps.back().road();
        const Movement& movement =
            network_.movements[movement_between(network_, before, RoadId(arc), mode_of(kind_))];
        along_m += network_.roads[before].path.length_m + movement.length_m;
        route.duration_s += movement.length_m / movement.speed_m_s + movement.wait_s;
      }
      const Road& road = network_.roads[arc];
      const float to_m = starts_m.size() + 1 == trail.arcs.size() ? route.end_m : road.path.length_m;
      route.duration_s += (to_m - (starts_m.empty() ? route.start_m : 0)) / road.speed_m_s;
      route.steps.push_back(Traversal::of(RoadId(arc)));
      starts_m.push_back(along_m);
    }
    route.length_m = along_m + route.end_m;
    return starts_m;
  }

  /// The length of the roads between two visits that lie far from the shape.
  double off_shape_m(const tracks::Trail& trail, const tracks::Visit& from, const tracks::Visit& to) const {
    if (!drawn()) return 0;
    const Polyline stretch =
        cut(shape(), anchors_[from.anchor].shape_m - 100, anchors_[to.anchor].shape_m + 100);
    double off_m = 0;
    for (uint32_t step = from.step + 1; step < to.step; ++step) {
      const tracks::Arc& arc = graph_.arcs[trail.arcs[step]];
      if (nearest_on(stretch, place_along(arc.line, arc.length_m / 2).at).distance_m > kOffShapeM)
        off_m += arc.length_m;
    }
    return off_m;
  }

  void add_part(const tracks::Trail& trail, MatchedPattern& matched, std::vector<MatchNote>& notes) const {
    PatternPart part = {{}, kNoIndex, 0};
    const std::vector<float> starts_m = set_route(trail, part.route);
    const tracks::Visit* before = nullptr;
    for (const tracks::Visit& visit : trail.visits) {
      const uint32_t call = anchors_[visit.anchor].call;
      if (call == kNoIndex || matched.halts[call].served()) continue;
      const auto front_m = static_cast<float>(visit.along_m);
      matched.halts[call] = {static_cast<uint32_t>(matched.parts.size()), visit.step, front_m,
                             starts_m[visit.step] + front_m};
      part.first_call = std::min(part.first_call, call);
      part.last_call = call;
      if (before == nullptr && !matched.parts.empty()) notes.push_back({id_, call, MatchFault::kGap});
      if (const double off_m = before != nullptr ? off_shape_m(trail, *before, visit) : 0;
          off_m > kNotedOffShapeM)
        notes.push_back({id_, call, MatchFault::kOffShape, static_cast<float>(off_m)});
      if (const float lack_m =
              platform_length_m(kind_) - network_.roads[trail.arcs[visit.step]].path.length_m;
          lack_m > 0)
        notes.push_back({id_, call, MatchFault::kShortKerb, lack_m});
      before = &visit;
    }
    if (before != nullptr) matched.parts.push_back(std::move(part));
  }

  const Network& network_;
  const tracks::ArcGraph& graph_;
  PatternId id_;
  const Pattern& pattern_;
  LineKind kind_;
  const RailCourse* course_ = nullptr;
  std::vector<tracks::Anchor> anchors_;
};

void note_stops_without_walkway(const Timetable& timetable, MatchedLines& lines) {
  for (uint32_t index = 0; index < timetable.patterns.count(); ++index) {
    const std::vector<Call>& calls = timetable.patterns[index].calls;
    for (uint32_t call = 0; call < calls.size(); ++call) {
      if (lines.patterns[index].halts[call].served() && !lines.waiting[calls[call].stop].walkway)
        lines.notes.push_back({PatternId(index), call, MatchFault::kNoWalkway});
    }
  }
}

}  // namespace

MatchedLines match_lines(const StreetPlan& plan, const Network& network, const Driver& driver) {
  constexpr uint32_t kPatternsAtOnce = 16;
  const Timetable& timetable = plan.timetable;
  MatchedLines lines;
  lines.patterns.resize(timetable.patterns.size());
  if (timetable.stops.empty()) return lines;
  Table<std::vector<MatchNote>> notes(timetable.patterns.size());
  for (const Modes mode : {kBus, kTram, kTrain}) {
    Table<PatternId> ids;
    for (uint32_t index = 0; index < timetable.patterns.count(); ++index) {
      if (mode_of(timetable.lines[timetable.patterns[index].line].kind) == mode) ids.emplace_back(index);
    }
    if (ids.empty()) continue;
    const tracks::ArcGraph graph = road_arcs(network, mode);
    driver.blocks(ids.count(), kPatternsAtOnce, [&](uint32_t begin, uint32_t end) {
      tracks::LegSearch search(graph);
      for (uint32_t k = begin; k < end; ++k)
        lines.patterns[ids[k]] = PatternMatcher(plan, network, graph, ids[k]).match(search, notes[ids[k]]);
    });
  }
  for (const std::vector<MatchNote>& some : notes)
    lines.notes.insert(lines.notes.end(), some.begin(), some.end());
  find_waiting_places(plan, network, lines);
  note_stops_without_walkway(timetable, lines);
  std::stable_sort(lines.notes.begin(), lines.notes.end(), [](const MatchNote& a, const MatchNote& b) {
    return a.pattern != b.pattern ? a.pattern < b.pattern : a.call < b.call;
  });
  return lines;
}

}  // namespace boulevard
