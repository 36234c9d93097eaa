#include <gtest/gtest.h>

#include "life/life.hpp"
#include "live/rig.hpp"

namespace boulevard::live {
namespace {

const Venue& lived_venue() {
  static const Venue venue = [] {
    StreetPlan plan = generate_town(0.6);
    plan.timetable = {};
    fit_for_population(plan);
    return venue_of(std::move(plan));
  }();
  return venue;
}

RunDefinition residents(uint32_t people) {
  RunDefinition definition;
  definition.threads = 1;
  definition.demand.population = people;
  return definition;
}

class LivedView : public testing::Test {
 protected:
  LivedView() { rig.go_to(30); }

  const Days& days() const { return *rig.session.simulation().life().days(); }

  /// A resident who is at home and will walk a little way to their car; the first to do so.
  uint32_t next_driver() const {
    uint32_t first = kNoIndex;
    for (uint32_t who = 0; who < days().residents(); ++who) {
      const Someone& someone = days().everyone()[who];
      if (someone.traveller || !someone.trip.activity) continue;
      const CarId car = days().log().plan(0).tours[someone.tour].car;
      if (!car || days().fleet()[car].state != CarState::kParked) continue;
      const Habitat& habitat = days().habitat();
      const auto stall = habitat.parking->space(*habitat.network, days().fleet()[car].space).stall;
      if (!stall || !someone.at.place()) continue;
      if (distance(to_vec2(stall->centre), habitat.doorstep(someone.at.place())) < 20) continue;
      if (first == kNoIndex || someone.leaves < days().everyone()[first].leaves) first = who;
    }
    return first;
  }

  Rig rig{residents(2000), lived_venue()};
  Rig::Page& page = rig.open();
};

TEST_F(LivedView, SendsEveryParkedCarThatCanBeSeenAndOnlyWhenOneChanges) {
  const Parking& parking = *days().habitat().parking;
  std::map<uint32_t, Vec2> seen;
  for (const CarId id : IdRange<CarId>{0, days().fleet().cars().count()}) {
    if (days().fleet()[id].state != CarState::kParked) continue;
    if (const auto stall = parking.space(*days().habitat().network, days().fleet()[id].space).stall)
      seen[id.index] = to_vec2(stall->centre);
  }
  ASSERT_GT(seen.size(), 100U);
  const SentBodies sent = page.parked.back();
  ASSERT_EQ(sent.ids.size(), seen.size());
  for (size_t k = 0; k < sent.ids.size(); ++k)
    EXPECT_LT(distance(seen.at(sent.ids[k]), {sent.x[k], sent.y[k]}), 0.01);
  const size_t messages = page.parked.size();
  rig.details("street", 0);
  EXPECT_EQ(page.parked.size(), messages);
  rig.open(2, 1000, 0);
  rig.pass(0.1);
  EXPECT_TRUE(rig.pages[2].parked.empty()) << "from afar";
}

TEST_F(LivedView, FollowsAPersonFromTheirDoorIntoTheirCar) {
  const uint32_t who = next_driver();
  ASSERT_NE(who, kNoIndex);
  const Json before = rig.details("person", who);
  EXPECT_EQ(before["where"], "indoors");
  EXPECT_EQ(before["day"].back()["purpose"], "home");
  const Json building = rig.details("place", before["in"]["id"]);
  EXPECT_TRUE(std::any_of(building["people"].begin(), building["people"].end(),
                          [&](const Json& person) { return person["id"] == who; }));

  rig.details("person", who);
  const SentBodies parked = page.parked.back();
  std::vector<std::string> bodies;
  Json now;
  for (double time_s = days().everyone()[who].leaves / 10.0 - kEightS; bodies.size() < 2; time_s += 4) {
    ASSERT_LT(time_s, 3600);
    rig.go_to(time_s);
    now = rig.details("person", who);
    if (!now.contains("agent") || !now["agent"].contains("now")) continue;
    const std::string body = now["agent"]["now"]["body"];
    if (bodies.empty() || bodies.back() != body) bodies.push_back(body);
  }
  EXPECT_EQ(bodies, (std::vector<std::string>{"person", "car"}));
  EXPECT_EQ(now["cars"][0]["state"], "driving");
  EXPECT_EQ(rig.details("agent", now["agent"]["id"])["id"], who) << "a click on the car gives its driver";

  // It is the same car to the eye, and stands at the kerb no more.
  const uint32_t car = now["cars"][0]["id"];
  const SentFrame& frame = page.frames.back();
  const auto was =
      static_cast<size_t>(std::find(parked.ids.begin(), parked.ids.end(), car) - parked.ids.begin());
  const auto is = static_cast<size_t>(std::find(frame.ids.begin(), frame.ids.end(), now["agent"]["id"]) -
                                      frame.ids.begin());
  EXPECT_EQ(frame.looks.at(is), parked.looks.at(was));
  EXPECT_EQ(frame.lengths_cm.at(is), parked.lengths_cm.at(was));
  EXPECT_EQ(std::count(page.parked.back().ids.begin(), page.parked.back().ids.end(), car), 0);
}

TEST_F(LivedView, BuildingsHoldEveryoneWhoIsIndoors) {
  uint32_t inside = 0;
  for (uint32_t k = 0; k < days().habitat().places->all.count(); ++k)
    for (const Json& count : Json(rig.details("place", k)["inside"])) inside += count.get<uint32_t>();
  EXPECT_EQ(inside, page.latest["status"]["indoors"]);
  EXPECT_GT(inside, 1000U);
}

TEST_F(LivedView, ASpotIsItsBuildingOrCarPark) {
  const auto at = [&](Vec2 spot) {
    page.latest.erase("details");
    rig.say(
        {{"type", "select"}, {"kind", "spot"}, {"x", spot.x}, {"y", spot.y}, {"reach", 5}, {"ticket", 7}});
    rig.pass(0.05);
    return page.latest["details"];
  };
  const Json building = at(days().habitat().places->all[12].at);
  EXPECT_TRUE(building["kind"] == "place" && building["id"] == 12 && building["ticket"] == 7);
  EXPECT_EQ(at(to_vec2(days().habitat().parking->stalls[3].centre))["name"], "Market Car Park");
  EXPECT_TRUE(at({5000, 5000}).is_null());
  rig.say({{"type", "select"}, {"kind", "place"}, {"id", 1e7}});
  EXPECT_EQ(page.latest["refusal"]["message"], "there is no such thing to select");
}

TEST_F(LivedView, TheParkingLayerGivesEachRoadsShare) {
  rig.say({{"type", "layer"}, {"layer", "parking"}});
  rig.pass(0.1);
  const Network& network = rig.session.simulation().network();
  ASSERT_EQ(page.layer.size(), network.roads.size());
  int one_way = 0;
  for (uint32_t k = 0; k < network.streets.count(); ++k) {
    const Street& street = network.streets[k];
    const Json parking = rig.details("street", k)["parking"];
    const auto value =
        static_cast<uint8_t>(page.layer[(street.forward ? street.forward : street.backward).index]);
    EXPECT_TRUE(value == 0 || !parking.is_null());
    if (parking.is_null() || (street.forward && street.backward)) continue;
    ++one_way;
    EXPECT_NEAR((value - 1) / 254.0, parking["parked"].get<double>() / parking["spaces"].get<double>(),
                0.003);
  }
  EXPECT_GT(one_way, 0);
}

TEST_F(LivedView, WatchingChangesNothing) {
  rig.details("person", 5);
  rig.go_to(120);
  Simulation alone(lived_venue().plan, lived_venue().network, residents(2000));
  alone.advance(1200);
  EXPECT_EQ(alone.state_hash(), rig.session.simulation().state_hash());
}

}  // namespace
}  // namespace boulevard::live
