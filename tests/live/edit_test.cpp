#include <gtest/gtest.h>

#include "edits/edited_grid.hpp"
#include "live/rig.hpp"
#include "scene/map/map_bytes.hpp"

namespace boulevard::live {
namespace {

Json spot_of(double x_m, double y_m) { return {{"x", x_m}, {"y", y_m}}; }

class LiveEdits : public testing::Test {
 protected:
  LiveEdits() {
    rig.open();
    rig.say({{"type", "map"}});
    rig.pass(3.2);
  }

  Json ask(const char* type, Json command = Json::object()) {
    command["type"] = type;
    command["ticket"] = 1;
    rig.say(command);
    rig.pass(0.2);
    return rig.pages[1].latest["editAnswer"];
  }
  Json make(const Json& edit) { return ask("edit", {{"edit", edit}}); }
  Json listed(ViewerId viewer = 1) { return rig.pages[viewer].latest["edits"]["edits"]; }
  const Simulation& simulation() const { return rig.session.simulation(); }

  const Json closure = {{"kind", "close"}, {"at", spot_of(100, 0)}};
  Rig rig{wanderers(60, 60), {"grid", false, grid_with_buses().plan, grid_with_buses().network}};
};

TEST_F(LiveEdits, AnEditReachesEveryPageWithANewMap) {
  rig.open(2);
  rig.say({{"type", "map"}}, 2);
  const std::string before = rig.pages[2].map;
  EXPECT_FALSE(make(closure).contains("error"));
  ASSERT_EQ(listed(2).size(), 1U);
  EXPECT_EQ(listed(2)[0]["description"], "Close 200 m of High Road to motor traffic");
  EXPECT_EQ(listed(2)[0]["standing"], "on");
  EXPECT_EQ(listed(2)[0]["skipped"][0]["stop"], "C");
  EXPECT_NE(rig.pages[2].map, before);
  ask("undo");
  EXPECT_TRUE(listed(2).empty());
  EXPECT_EQ(rig.pages[2].map, before);
}

TEST_F(LiveEdits, UndoBringsBackOneThatWasRemoved) {
  make(closure);
  make({{"kind", "speed_limit"}, {"street", "East Street"}, {"speedKmh", 20}});
  ask("removeEdit", {{"id", listed()[0]["id"]}});
  EXPECT_EQ(listed().size(), 1U);
  for (const size_t left : {2U, 1U, 0U}) {
    ask("undo");
    EXPECT_EQ(listed().size(), left);
  }
  EXPECT_EQ(ask("undo")["error"], "there is nothing to undo");
}

TEST_F(LiveEdits, OneThatMakesNoSenseIsRefusedInWords) {
  EXPECT_TRUE(mentions(make({{"kind", "close"}, {"at", spot_of(100, 100)}})["error"].get<std::string>(),
                       "more than 50 m"));
  EXPECT_TRUE(mentions(make({{"kind", "lanes"}, {"at", spot_of(100, 0)}})["error"].get<std::string>(),
                       "lanes needs"));
  EXPECT_TRUE(make({{"kind", "close"}, {"at", "here"}}).contains("error"));
  EXPECT_TRUE(listed().empty());
}

TEST_F(LiveEdits, ASelectedStreetStaysSelected) {
  const RoadId road = locate_roads(simulation().plan(), simulation().network(), {.at = place(250, 200)})[0];
  const Json before = rig.details("street", simulation().network().roads[road].street.index);
  make({{"kind", "new_street"}, {"line", {spot_of(-200, -100), spot_of(200, -100)}}});
  rig.pass(11);
  const Json after = rig.pages[1].latest["details"];
  EXPECT_NE(after["id"], before["id"]);
  EXPECT_EQ(after["name"], "North Road");
  EXPECT_EQ(after["length"], before["length"]);
}

TEST_F(LiveEdits, GoingBackInTimeKeepsThem) {
  make(closure);
  const std::vector<uint8_t> edited = map_bytes(simulation().plan(), simulation().network());
  rig.go_to(1);
  EXPECT_EQ(listed().size(), 1U);
  EXPECT_EQ(map_bytes(simulation().plan(), simulation().network()), edited);
  EXPECT_FALSE(ask("undo").contains("error"));
}

TEST_F(LiveEdits, AClickFindsAStopAJunctionOrAStreet) {
  EXPECT_EQ(ask("spot", {{"at", spot_of(101, -5)}, {"reach", 4}})["answer"]["name"], "C");
  EXPECT_EQ(ask("spot", {{"at", spot_of(60, 2)}, {"reach", 4}})["answer"]["name"], "High Road");
  const JunctionId middle = locate_junction(simulation().plan(), simulation().network(), place(0, 0));
  const Json junction = ask("spot", {{"at", spot_of(0, 0)}, {"junction", middle.index}})["answer"];
  EXPECT_EQ(junction["control"], "signal");
  EXPECT_EQ(ask("spot", {{"at", spot_of(2, 3)}})["answer"], junction);
  EXPECT_GE(junction["turns"].size(), 12U);
}

}  // namespace
}  // namespace boulevard::live
