#include <gtest/gtest.h>

#include <bit>
#include <functional>

#include "measure/details.hpp"
#include "study/scenes.hpp"

namespace boulevard {
namespace {

/// Plays made-up sightings at the crossroads for twenty seconds.
class NearMisses : public testing::Test {
 protected:
  static constexpr float kDriveMs = 8;
  static constexpr float kCarM = 4;
  using Actor = std::function<void(float time_s, Events& events)>;

  TurnId straight_on(Vec2f heading) const {
    for (uint32_t k = 0; k < network.turns.count(); ++k) {
      const auto line = network.line(network.turns[k].path);
      if (dot(unit(line.back().at - line.front().at), heading) > 0.99F &&
          length(to_vec2(line.front().at)) < 30 &&
          network.movements[network.turns[k].movement].bearing == Bearing::kThrough)
        return TurnId(k);
    }
    return {};
  }
  Conflict conflict_of(TurnId turn, TurnId other) const {
    for (const Conflict& conflict : network.conflicts[network.turns[turn].conflicts]) {
      if (conflict.other == other) return conflict.between_short_bodies();
    }
    return {};
  }

  /// Its front is `front_m` along the turn at the time `at_s`.
  Actor car(uint32_t agent, TurnId turn, float front_m, float at_s) const {
    return [=, this](float time_s, Events& events) {
      const float now_m = front_m + (time_s - at_s) * kDriveMs;
      if (now_m < -30 || now_m > network.turns[turn].path.length_m + kCarM) return;
      VehicleSighting sighting = {
          AgentId(agent), network.lanes[network.turns[turn].from].road, 0, kDriveMs, kCarM, {}};
      sighting.turns.at(now_m > 0 ? 0 : 1) = {turn, now_m};
      events.vehicle_sightings.push_back(sighting);
    };
  }

  /// It stands in the middle of the slices that a turn sweeps, from one time to another.
  Actor person(const CrossingConflict& sweep, float from_s, float to_s) const {
    const Crossing& crossing = network.crossings[sweep.crossing];
    const float slice =
        static_cast<float>(std::countr_zero(sweep.slices) + 32 - std::countl_zero(sweep.slices)) / 2;
    const float along_m = crossing.near_kerb_m + (crossing.far_kerb_m - crossing.near_kerb_m) * slice / 32;
    const Point at = sample(network.line(network.walkways[crossing.walkway].path), along_m).at;
    return [=](float time_s, Events& events) {
      if (time_s >= from_s && time_s <= to_s)
        events.walker_sightings.push_back({AgentId(9), sweep.crossing, at, {}});
    };
  }

  StreetResults play(const std::vector<Actor>& actors) const {
    Details details(network);
    for (Tick now = 0; now < 200; now += kTicksPerBeat) {
      Events events;
      for (const Actor& actor : actors) actor(static_cast<float>(now) * kTickS, events);
      details.observe(events, 1000 + now, false);
    }
    StreetResults results;
    results.streets.resize(network.streets.size());
    details.report(results);
    return results;
  }

  const Network network = compile(crossroads_plan(Control::kSignal));
  const TurnId east = straight_on({1, 0});
  const TurnId north = straight_on({0, 1});
  const CrossingConflict far_crossing = network.crossing_conflicts[network.turns[east].crossings].back();
};

TEST_F(NearMisses, ClosingOnTheCarAheadIsOneNearMissWithItsLeastTime) {
  const auto closing_to = [](float least_gap_m) {
    return [=](float time_s, Events& events) {
      events.vehicle_sightings.push_back(
          {AgentId(1), RoadId(0), 50, 10, kCarM, AgentId(2), least_gap_m + std::fabs(time_s - 5), 6});
    };
  };
  const std::vector<NearMiss> misses = play({closing_to(4)}).near_misses;
  ASSERT_EQ(misses.size(), 1U);
  EXPECT_EQ(misses[0].closeness, Closeness::kTimeToCollision);
  EXPECT_FLOAT_EQ(misses[0].seconds, 1);
  EXPECT_EQ(misses[0].tick, 1050U);
  EXPECT_TRUE(play({closing_to(6.1F)}).near_misses.empty());
}

TEST_F(NearMisses, ACarThatCrossesBehindAnotherHasThatTimeOfPostEncroachment) {
  const Conflict conflict = conflict_of(east, north);
  const auto after = [&](float seconds) {
    return play({car(1, east, conflict.leave_m + kCarM, 5.2F),
                 car(2, north, conflict.other_enter_m, 5.2F + seconds)});
  };
  const StreetResults results = after(2.6F);
  ASSERT_EQ(results.near_misses.size(), 1U);
  EXPECT_EQ(results.near_misses[0].closeness, Closeness::kPostEncroachment);
  EXPECT_NEAR(results.near_misses[0].seconds, 2.6, 0.01);
  EXPECT_EQ(results.totals.value_or(DetailTotals()).near_misses.vehicles_pet, 1U);
  EXPECT_TRUE(after(5.1F).near_misses.empty());
}

TEST_F(NearMisses, CarsOnACollisionCourseHaveATimeToCollision) {
  const Conflict conflict = conflict_of(east, north);
  const StreetResults results =
      play({car(1, east, conflict.enter_m, 5), car(2, north, conflict.other_enter_m, 5.3F)});
  EXPECT_EQ(results.totals.value_or(DetailTotals()).near_misses.vehicles_ttc, 1U);
}

TEST_F(NearMisses, ACarThatGlidesToAHaltToGiveWayHasNone) {
  constexpr float kBrakingMs2 = 1;
  const Actor yields = [this](float time_s, Events& events) {
    const float speed_m_s = std::max(0.0F, kBrakingMs2 * (5 - time_s));
    VehicleSighting sighting = {AgentId(1), network.lanes[network.turns[east].from].road, 0, speed_m_s, kCarM,
                                {}};
    sighting.turns[0] = {east, far_crossing.enter_m - 0.2F - speed_m_s * speed_m_s / (2 * kBrakingMs2)};
    events.vehicle_sightings.push_back(sighting);
  };
  EXPECT_TRUE(play({yields, person(far_crossing, 0, 20)}).near_misses.empty());
}

TEST_F(NearMisses, OncomingCarsThatPassEachOtherHaveNone) {
  EXPECT_TRUE(play({car(1, east, 0, 5), car(2, straight_on({-1, 0}), 0, 5)}).near_misses.empty());
}

TEST_F(NearMisses, ACarBehindAPersonOrAPersonBehindACarIsOne) {
  for (const float from_s : {3.0F, 12.0F}) {
    const std::vector<NearMiss> misses =
        play({car(1, east, far_crossing.enter_m, 8), person(far_crossing, from_s, from_s + 2)}).near_misses;
    ASSERT_EQ(misses.size(), 1U) << from_s;
    EXPECT_TRUE(misses[0].with_person);
    EXPECT_EQ(misses[0].closeness, Closeness::kPostEncroachment);
    EXPECT_NEAR(misses[0].seconds, 2.8, 0.5);
    EXPECT_EQ(misses[0].speed_m_s, kDriveMs);
  }
  EXPECT_TRUE(play({car(1, east, far_crossing.enter_m, 8), person(far_crossing, 0, 2)}).near_misses.empty());
}

TEST_F(NearMisses, APersonInACarsWayHasATimeToCollision) {
  const StreetResults results = play({car(1, east, far_crossing.enter_m, 8), person(far_crossing, 5, 7)});
  ASSERT_EQ(results.totals.value_or(DetailTotals()).near_misses.people_ttc, 1U);
  // A second to the crossing's edge, and a little more to its middle.
  EXPECT_GT(results.near_misses[0].seconds, 1.05);
  EXPECT_LT(results.near_misses[0].seconds, 1.4);
}

TEST_F(NearMisses, AWaitIsTheTimeStoodAtTheCrossing) {
  const Actor leaves = [this](float time_s, Events& events) {
    const WalkwayId walkway = network.crossings[far_crossing.crossing].walkway;
    if (time_s == 15) events.left_walkway.push_back({AgentId(9), 0, Traversal::of(walkway, false)});
  };
  const DetailTotals totals = play({person(far_crossing, 2.5F, 9), leaves}).totals.value_or(DetailTotals());
  EXPECT_EQ(totals.crossings, 1U);
  EXPECT_NEAR(totals.crossing_wait_s, 7, 1e-6);
}

}  // namespace
}  // namespace boulevard
