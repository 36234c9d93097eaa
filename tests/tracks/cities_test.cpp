#include "base/random.hpp"
#include "io/gtfs/read_gtfs.hpp"
#include "io/inspect/line_report.hpp"
#include "network/random_plan.hpp"
#include "osm/map_text.hpp"
#include "plan/split_ways.hpp"
#include "plan/town.hpp"
#include "tracks/matched_city.hpp"

namespace boulevard {
namespace {

std::string broken_contracts(const Network& network) {
  std::vector<Fault> faults = structure_faults(network);
  std::erase_if(faults, [](const Fault& fault) { return fault.cosmetic; });
  return describe(faults);
}

TEST(TownLines, ServeEveryStopAtAnySizeAndOnEitherSide) {
  for (const double km : {kSmallestTownKm, 0.8, kDefaultTownKm}) {
    for (const Side side : {Side::kRight, Side::kLeft}) {
      StreetPlan plan = generate_town(km, side);
      add_town_lines(plan, km);
      const MatchedCity city(std::move(plan));
      EXPECT_EQ(city.notes() + broken_contracts(city.network), "") << km;
      for (const Road& road : city.roads(0)) EXPECT_EQ(road.modes, kMotor | kTram) << km;
    }
  }
}

TEST(SplitWays, KeepARestrictionThatRunsOverAllThreeOfItsWays) {
  PlanBuilder builder;
  const WayId from = builder.street({{0, 0}, {100, 0}, {200, 0}});
  const WayId via = builder.street({{200, 300}, {200, 200}, {200, 100}, {200, 0}});
  const WayId to = builder.street({{0, 300}, {100, 300}, {200, 300}});
  builder.plan().restrictions.push_back({1, from, builder.node({200, 0}), {via}, to});
  StreetPlan plan = builder.take();
  const auto pieces = split_ways(plan, {{from, 1}, {via, 1}, {via, 2}, {via, 2}, {to, 1}, {to, 0}});
  const TurnRestriction& restriction = plan.restrictions.at(0);
  EXPECT_EQ(restriction.from, pieces[from].at(1));
  EXPECT_EQ(restriction.via_ways, (std::vector{pieces[via].at(2), pieces[via].at(1), via}));
  EXPECT_EQ(restriction.to, pieces[to].at(1));
}

/// Stops anywhere, some on top of each other, with or without a shape and a track.
PatternSpec random_pattern(Random& random, StreetPlan& plan) {
  PatternSpec spec = {static_cast<LineKind>(random.below(4)), {}};
  for (uint32_t k = 2 + random.below(4); k > 0; --k) {
    const Vec2 aside = {random.between(-8, 8), random.between(-8, 8)};
    spec.stops.push_back(plan.nodes[random.below(plan.nodes.count())].at + aside);
  }
  if (random.chance(0.5F)) spec.shape = spec.stops;
  if (spec.kind == LineKind::kBus || random.chance(0.3F)) return spec;
  PlanWay& way = plan.ways.emplace_back();
  way.way_class = spec.kind == LineKind::kTram ? WayClass::kTramway : WayClass::kRailway;
  way.rail = spec.kind == LineKind::kTram ? RailKind::kTram : RailKind::kRailway;
  way.section = {{StripKind::kTrack, Direction::kBoth, mode_of(spec.kind), 0, 3}};
  for (const Vec2 at : round_corners(spec.stops, 30, 20)) {
    way.nodes.emplace_back(plan.nodes.size());
    plan.nodes.push_back({.at = at});
  }
  return spec;
}

TEST(RandomLinesSlow, GiveRoutesThatCanBeDrivenOnANetworkThatKeepsItsContracts) {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    StreetPlan plan = seed % 2 == 0 ? random_plan(seed) : tangled_plan(seed);
    Random random(seed, 0, purpose("random lines"));
    std::vector<PatternSpec> patterns;
    for (int k = 0; k < 3; ++k) {
      patterns.push_back(random_pattern(random, plan));
      patterns.push_back(patterns.back().back());
    }
    SCOPED_TRACE(seed);
    EXPECT_EQ(broken_contracts(MatchedCity(std::move(plan), patterns).network), "");
  }
}

/// Whether a bus could halt for any of a pattern's stops, by the streets as they are mapped.
bool has_street_near_a_stop(const StreetPlan& plan, const Pattern& pattern) {
  constexpr double kWithinM = 50;
  for (const PlanWay& way : plan.ways) {
    const auto for_buses = [](const Strip& strip) { return (strip.modes & kBus) != 0; };
    if (std::none_of(way.section.begin(), way.section.end(), for_buses)) continue;
    Polyline line;
    for (const NodeId node : way.nodes) line.push_back(plan.nodes[node].at);
    for (const Call& call : pattern.calls) {
      if (nearest_on(line, plan.timetable.stops[call.stop].at).distance_m < kWithinM) return true;
    }
  }
  return false;
}

/// Every pattern is in one piece, but for those of buses whose streets the extract lacks. Returns their
/// number.
uint32_t count_stranded_patterns(const MatchedCity& city) {
  uint32_t stranded = 0;
  for (uint32_t k = 0; k < city.lines.patterns.count(); ++k) {
    if (city.lines.patterns[k].parts.size() == 1) continue;
    ++stranded;
    EXPECT_TRUE(city.lines.patterns[k].parts.empty()) << k;
    EXPECT_EQ(city.mode(k), kBus) << k;
    EXPECT_FALSE(has_street_near_a_stop(city.plan, city.plan.timetable.patterns[k])) << k;
  }
  return stranded;
}

TEST(RealLinesSlow, ServeEveryStopOnRailsAndNearlyEveryBusStopOnAnyNumberOfThreads) {
  if (!std::filesystem::exists(osm::shared_data("gtfs")))
    GTEST_SKIP() << "no feeds in " << osm::shared_data("gtfs");
  for (const std::string name : {"sao-paulo", "milan"}) {
    StreetPlan plan = read_osm(osm::shared_data("maps") / (name + ".osm.pbf"));
    plan.timetable =
        gtfs::read_gtfs(gtfs::open_source(osm::shared_data("gtfs") / (name + ".gtfs.zip")), plan, {})
            .timetable;
    const MatchedCity city(std::move(plan));
    const std::vector<LineReport> reports = report_on_lines(city.plan, city.network, city.lines);
    for (const LineReport& report : reports)
      EXPECT_GE(report.stops_served, report.stops * (report.line.kind == LineKind::kBus ? 0.85 : 1))
          << report.line.name;
    EXPECT_EQ(count_stranded_patterns(city), name == "milan" ? 0U : 2U);
    const MatchedLines again = match_lines(city.plan, city.network, Driver(3));
    for (uint32_t k = 0; k < again.patterns.count(); ++k) {
      ASSERT_EQ(again.patterns[k].parts.size(), city.lines.patterns[k].parts.size());
      for (const PatternPart& part : again.patterns[k].parts)
        EXPECT_TRUE(part.route.steps == city.route(k).steps);
    }
  }
}

}  // namespace
}  // namespace boulevard
