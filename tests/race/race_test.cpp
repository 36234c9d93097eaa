#include "race/race.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/random.hpp"
#include "io/race/course_file.hpp"
#include "io/race/load_race.hpp"
#include "network/compile.hpp"
#include "network/geometry/polyline.hpp"
#include "race/street_circuit.hpp"

namespace boulevard::race {
namespace {

RaceDefinition race_on(std::string_view course, uint32_t laps, uint32_t players = 0) {
  return {circuit_of(built_in_course(course)), {}, laps, players};
}

/// Gives how often the order changed. No car may leave the track on the way.
uint32_t run_to_the_flag(Race& race) {
  uint32_t changes = 0;
  double farthest_out_m = -1;
  while (!race.over()) {
    const auto before = race.order();
    race.frame();
    changes += race.order() == before ? 0 : 1;
    for (const Standing& standing : race.standings()) {
      const Station& station = race.definition().circuit[standing.station];
      farthest_out_m =
          std::max({farthest_out_m, standing.left_m - station.left_m, -standing.left_m - station.right_m});
    }
  }
  EXPECT_LT(farthest_out_m, 0);
  for (const Standing& standing : race.standings()) EXPECT_EQ(standing.laps(), race.definition().laps);
  return changes;
}

TEST(Race, NobodyMovesBeforeTheCountdownEnds) {
  Race race(race_on("oval", 1, 1));
  const Vec2 grid = race.cars()[0].centre;
  const PlayerControls flat_out = {physics::Controls::of(0, 1, 0)};
  while (race.time_s() < 0) race.frame(flat_out);
  EXPECT_EQ(race.cars()[0].centre, grid);
  race.frame(flat_out);
  EXPECT_GT(race.cars()[0].forward_m_s(), 0);
}

TEST(Race, ComputerDriversFinishEveryCourseUnderBothResponses) {
  for (const std::string_view course : built_in_courses()) {
    for (const auto response : {physics::Response::kClassic, physics::Response::kImpulse}) {
      RaceDefinition definition = race_on(course, 2);
      definition.response = response;
      Race race(definition);
      run_to_the_flag(race);
      double last_s = 0;
      for (const uint32_t car : race.order()) {
        const Standing& standing = race.standings()[car];
        EXPECT_GT(standing.lap_ends_s.back(), last_s);
        last_s = standing.lap_ends_s.back();
        EXPECT_GT(definition.circuit.length_m() / standing.lap_s(1), 14) << course;
      }
    }
  }
}

TEST(Race, ComputerDriversOvertakeAndBump) {
  Race race(race_on(kDefaultCourse, 5));
  EXPECT_GT(run_to_the_flag(race), 3U);
  EXPECT_GT(race.log().between_bodies(), 0U);
}

TEST(Race, ComputerDriversRecoverFromASpinOnTheNarrowestTrack) {
  Course course = built_in_course("oval");
  course.width_m = kNarrowestCourseM;
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    Race race({circuit_of(course), {}, 1, 0, seed});
    for (uint32_t car = 0; car < kRaceCars; ++car)
      race.car(car).turn(Random(seed, car, 0).between(1.5F, 4.8F));
    run_to_the_flag(race);
    EXPECT_LT(race.time_s(), 60) << "seed " << seed;
  }
}

TEST(Race, ComputerDriversGetRoundPlayersWhoStandStill) {
  Race race(race_on("oval", 3, 2));
  while (race.time_s() < 100) race.frame();
  EXPECT_TRUE(race.standings()[2].finished);
  EXPECT_TRUE(race.standings()[3].finished);
  EXPECT_FALSE(race.over());
}

TEST(Race, CrossingTheLineToAndFroCountsNoLap) {
  Race race(race_on("oval", 1, 1));
  uint32_t crossings = 0;
  while (race.time_s() < 14) {
    const bool past = race.standings()[0].along_m > 0;
    race.frame({physics::Controls::of(0, past || race.cars()[0].forward_m_s() > 7 ? 0 : 1, past ? 1 : 0)});
    crossings += past != (race.standings()[0].along_m > 0) ? 1 : 0;
  }
  EXPECT_GE(crossings, 3U);
  EXPECT_EQ(race.standings()[0].laps(), 0U);
}

TEST(StreetCircuit, TheTownHasOneThatLiesOnItsStreets) {
  const StreetPlan plan = generate_town(0.6);
  const Network network = compile(plan);
  const Circuit circuit = find_circuit(plan, network);
  EXPECT_GT(circuit.length_m(), 1000);
  for (uint32_t k = 0; k < circuit.count(); k += 10) {
    double nearest_m = 1e9;
    for (const PlanWay& way : plan.ways) {
      for (size_t node = 1; node < way.nodes.size() && way.way_class <= WayClass::kService; ++node) {
        const Vec2 on_way = nearest_on_piece(plan.nodes[way.nodes[node - 1]].at,
                                             plan.nodes[way.nodes[node]].at, circuit[k].at);
        nearest_m = std::min(nearest_m, distance(on_way, circuit[k].at));
      }
    }
    EXPECT_LT(nearest_m, 7);
  }
  Race race({circuit, plan.projection, 1});
  run_to_the_flag(race);
}

TEST(SlowStreetCircuit, RealCitiesCanBeRaced) {
  const std::filesystem::path maps = BOULEVARD_SOURCE_DIR "/../shared/data/maps";
  if (!exists(maps)) GTEST_SKIP() << "needs the real maps in " << maps;
  for (const char* name :
       {"monaco.osm.pbf", "tokyo-shibuya.osm.pbf", "darmstadt-station-website-export.osm.gz"}) {
    MapSource map;
    map.file = maps / name;
    Venue venue = load_streets(map, 1);
    find_circuit(venue, map);
    Race race({venue.circuit, {}, 2});
    run_to_the_flag(race);
  }
}

}  // namespace
}  // namespace boulevard::race
