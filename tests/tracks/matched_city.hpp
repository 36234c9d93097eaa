#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "network/compile.hpp"
#include "network/faults.hpp"
#include "network/geometry/profile.hpp"
#include "network/tracks/lay_tracks.hpp"
#include "plan/plan_builder.hpp"
#include "routing/matching/matched_lines.hpp"
#include "routing/matching/road_arcs.hpp"
#include "walkways/safety_check.hpp"

namespace boulevard {

struct PatternSpec {
  LineKind kind = LineKind::kBus;
  Polyline stops;
  Polyline shape = {};  ///< Empty if the feed has none.
  int runs_an_hour = 2;
  bool enters = false;
  bool leaves = false;

  /// The same the other way.
  PatternSpec back() const { return {kind, reversed(stops), reversed(shape), runs_an_hour, leaves, enters}; }
};

/// Adds a line of one pattern, which runs at 10 m/s.
inline void add_pattern(StreetPlan& plan, const PatternSpec& spec) {
  Timetable& table = plan.timetable;
  const std::string name = std::to_string(table.lines.size() + 1);
  Pattern pattern = {
      LineId(table.lines.size()), "End",       {},         spec.shape.empty() ? spec.stops : spec.shape,
      !spec.shape.empty(),        spec.enters, spec.leaves};
  table.lines.push_back({name, name, "", spec.kind, 0});
  const double length_m = length_of(pattern.shape);
  const uint32_t first_time = table.times.count();
  double shape_m = 0;
  for (const Vec2 stop : spec.stops) {
    if (shape_m < length_m) shape_m += nearest_on(cut(pattern.shape, shape_m, length_m), stop).along_m;
    const std::string letter(1, static_cast<char>('A' + pattern.calls.size()));
    pattern.calls.push_back({StopId(table.stops.size()), static_cast<float>(shape_m)});
    table.stops.push_back({name + letter, letter, stop});
    table.times.push_back({static_cast<int32_t>(shape_m / 10), static_cast<int32_t>(shape_m / 10)});
  }
  for (int k = 0; k < spec.runs_an_hour; ++k) {
    const int32_t start_s = k * 3600 / spec.runs_an_hour;
    table.runs.push_back({fmt::format("{}/{}", name, k), PatternId(table.patterns.size()), start_s,
                          start_s + static_cast<int32_t>(length_m / 10), first_time});
  }
  table.patterns.push_back(pattern);
}

inline PlanWay& draw_track(PlanBuilder& builder, const Polyline& line, RailKind kind,
                           Direction direction = Direction::kBoth) {
  const bool tram = kind == RailKind::kTram;
  PlanWay& way = builder.plan().ways[builder.street(line)];
  way.way_class = tram ? WayClass::kTramway : WayClass::kRailway;
  way.rail = kind;
  way.section = {{StripKind::kTrack, direction, tram ? kTram : kTrain, 0, 3}};
  return way;
}

inline std::string describe(const std::map<uint32_t, Intrusion>& intrusions) {
  std::string text;
  for (const auto& [walkway, one] : intrusions)
    text += fmt::format("{} at {:.0f},{:.0f}; ", one.cause, one.at.x, one.at.y);
  return text;
}

/// A plan whose tracks are laid, compiled and matched. It fails the test if a route cannot be driven.
struct MatchedCity {
  explicit MatchedCity(StreetPlan drawn, const std::vector<PatternSpec>& patterns = {})
      : plan(std::move(drawn)) {
    for (const PatternSpec& spec : patterns) add_pattern(plan, spec);
    lay_tracks(plan);
    network = compile(plan);
    lines = match_lines(plan, network);
    for (uint32_t k = 0; k < lines.patterns.count(); ++k) check_pattern(k);
  }

  Modes mode(uint32_t pattern) const {
    return mode_of(plan.timetable.lines[plan.timetable.patterns[pattern].line].kind);
  }
  const Route& route(uint32_t pattern = 0) const { return lines.patterns.at(pattern).parts.at(0).route; }

  std::vector<Road> roads(uint32_t pattern = 0) const {
    std::vector<Road> found;
    for (const Traversal step : route(pattern).steps) found.push_back(network.roads[step.road()]);
    return found;
  }
  /// The first of a pattern's roads that passes within 6 m; null if none does.
  const Road* road_by(Vec2 place, uint32_t pattern = 0) const {
    for (const Traversal step : route(pattern).steps) {
      const Road& road = network.roads[step.road()];
      if (nearest_on(polyline_of(network.line(road.path)), place).distance_m < 6) return &road;
    }
    return nullptr;
  }
  const Road& halt_road(uint32_t call, uint32_t pattern = 0) const {
    const MatchedHalt& halt = lines.patterns[pattern].halts[call];
    return network.roads[lines.patterns[pattern].parts.at(halt.part).route.steps[halt.step].road()];
  }
  PathSample front(uint32_t call, uint32_t pattern = 0) const {
    return sample(network.line(halt_road(call, pattern).path), lines.patterns[pattern].halts[call].front_m);
  }
  const Junction& junction_near(Vec2 place) const {
    return *std::min_element(network.junctions.begin(), network.junctions.end(),
                             [&](const Junction& a, const Junction& b) {
                               return distance(to_vec2(a.centre), place) < distance(to_vec2(b.centre), place);
                             });
  }
  /// The conflicts in which a turn for cars gives way to one on rails.
  int cars_giving_way(const Junction& junction) const {
    int count = 0;
    for (const TurnId id : junction.turns) {
      for (const Conflict& conflict : network.conflicts[network.turns[id].conflicts])
        count += conflict.gives_way && (network.turns[id].modes & kCar) != 0 &&
                         (network.turns[conflict.other].modes & kRail) != 0
                     ? 1
                     : 0;
    }
    return count;
  }

  /// Such as "gap@2 ".
  std::string notes() const {
    constexpr std::array kNames = {"no_road",    "out_of_reach", "gap",   "off_shape",
                                   "short_kerb", "no_walkway",   "closed"};
    std::string text;
    for (const MatchNote& note : lines.notes)
      text += fmt::format("{}@{} ", kNames[static_cast<size_t>(note.fault)], note.call);
    return text;
  }

  /// Where a body on rails can touch a car, another such body or a walkway, unannounced.
  std::string rail_faults() const {
    std::string text;
    for (const Driven body : {Driven{kTramSection, kTram}, Driven{kTrainSection, kTrain}}) {
      text += describe(driven_faults(network, body, {kLargestCar, kCar})) +
              describe(driven_faults(network, body, body)) + describe(SafetyCheck(network).run(body));
    }
    return text;
  }

  StreetPlan plan;
  Network network;
  MatchedLines lines;

 private:
  void check_pattern(uint32_t index) const {
    const MatchedPattern& pattern = lines.patterns[index];
    for (const PatternPart& part : pattern.parts) {
      const std::vector<Traversal>& steps = part.route.steps;
      for (size_t k = 1; k < steps.size(); ++k)
        EXPECT_TRUE(movement_between(network, steps[k - 1].road(), steps[k].road(), mode(index)));
    }
    MatchedHalt before;
    for (uint32_t call = 0; call < pattern.halts.size(); ++call) {
      const MatchedHalt& halt = pattern.halts[call];
      if (!halt.served()) continue;
      EXPECT_TRUE(halt.front_m > 0 && halt.front_m <= halt_road(call, index).path.length_m);
      EXPECT_TRUE(halt.part != before.part || (halt.step >= before.step && halt.route_m >= before.route_m));
      before = halt;
    }
  }
};

}  // namespace boulevard
