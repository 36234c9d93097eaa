#include "base/units.hpp"
#include "osm/map_text.hpp"

namespace boulevard::osm {
namespace {

/// Who may go forward, then backward, then "+walk" and "+local".
std::string users_of(std::string_view tags, LonLat place = kInAustria) {
  const PlanWay way = way_tagged(tags, place);
  Modes forward = 0;
  Modes backward = 0;
  for (const Strip& strip : way.section) {
    if (strip.direction != Direction::kBackward) forward |= strip.modes;
    if (strip.direction != Direction::kForward) backward |= strip.modes;
  }
  const auto name = [](Modes modes) {
    return (modes & kCar) != 0 ? "car" : (modes & kBus) != 0 ? "bus" : "-";
  };
  return fmt::format("{}/{}{}{}", name(forward), name(backward), (forward & kWalk) != 0 ? "+walk" : "",
                     way.local_access ? "+local" : "");
}

void expect_users(std::string_view common,
                  const std::vector<std::pair<std::string_view, std::string_view>>& cases) {
  for (const auto& [tags, users] : cases)
    EXPECT_EQ(users_of(fmt::format("{} {}", common, tags)), users) << tags;
}

TEST(Access, TheMostSpecificKeyWins) {
  expect_users("highway=residential", {{"access=no", "-/-"},
                                       {"access=no foot=yes", "-/-+walk"},
                                       {"access=no psv=yes", "bus/bus"},
                                       {"access=psv", "bus/bus+walk"},
                                       {"vehicle=no motorcar=yes", "car/car+walk"},
                                       {"access=yes motorcar=no", "-/-+walk"},
                                       {"motor_vehicle=agricultural;forestry", "-/-+walk"},
                                       {"motor_vehicle=delivery", "-/-+walk"},
                                       {"motor_vehicle:backward=no", "car/-+walk"},
                                       {"access=unknown", "car/car+walk"},
                                       {"motor_vehicle:conditional=no~@~(Mo~07:00-09:00)", "car/car+walk"}});
}

TEST(Access, PrivateAndServiceRoadsAreNoShortCut) {
  expect_users("name=A", {{"highway=residential access=private", "car/car+local"},
                          {"highway=residential motor_vehicle=delivery;destination", "car/car+walk+local"},
                          {"highway=service", "car/car+walk+local"},
                          {"highway=service motor_vehicle=yes", "car/car+walk"},
                          {"highway=service service=emergency_access", "-/-+walk"}});
}

TEST(Access, EachClassHasItsOwnUsers) {
  expect_users("name=A", {{"highway=footway access=yes", "-/-+walk"},
                          {"highway=pedestrian motor_vehicle=destination", "-/-+walk"},
                          {"highway=pedestrian bus=yes", "bus/bus+walk"},
                          {"highway=track", "-/-+walk"},
                          {"highway=track motor_vehicle=yes", "car/car+walk+local"},
                          {"highway=busway", "bus/bus"},
                          {"highway=cycleway", "-/-"},
                          {"highway=cycleway foot=designated", "-/-+walk"},
                          {"highway=trunk", "car/car"},
                          {"highway=construction", "-/-"}});
  EXPECT_EQ(users_of("highway=trunk", kInEngland), "car/car+walk");
  EXPECT_EQ(users_of("highway=cycleway", kInEngland), "-/-+walk");
}

TEST(Oneway, IsReadInEverySpelling) {
  for (const char* tags : {"oneway=yes", "oneway=true", "oneway=1", "oneway=~Yes~",
                           "oneway:motor_vehicle=yes", "junction=roundabout", "junction=circular"})
    expect_users("highway=residential", {{tags, "car/-+walk"}});
  for (const char* tags : {"oneway=-1", "oneway=reverse", "junction=roundabout oneway=-1"})
    expect_users("highway=residential", {{tags, "-/car+walk"}});
  for (const char* tags : {"oneway=no", "oneway=false", "oneway=0", "oneway=alternating", "oneway=perhaps",
                           "junction=roundabout oneway=no", "oneway=yes oneway:motorcar=no"})
    expect_users("highway=residential", {{tags, "car/car+walk"}});
  expect_users("name=A", {{"highway=motorway", "car/-"},
                          {"highway=motorway_link", "car/-"},
                          {"highway=motorway oneway=no", "car/car"},
                          {"highway=primary_link", "car/car+walk"},
                          {"highway=residential oneway=reversible", "-/-+walk"},
                          {"highway=residential oneway=-1 oneway:psv=no", "bus/car+walk"}});
}

TEST(SpeedLimit, IsReadInEverySpelling) {
  const std::vector<std::pair<std::string_view, double>> cases = {
      {"maxspeed=70", 70},
      {"maxspeed=7,5", 7.5},
      {"maxspeed=30~MPH", 48.28},
      {"maxspeed=45kph", 45},
      {"maxspeed=10~knots", 18.52},
      {"maxspeed=walk", 5},
      {"maxspeed=RU:urban", 60},
      {"maxspeed=DE:zone:30", 30},
      {"maxspeed=GB:zone20", 32.19},
      {"maxspeed=UK:nsl_single", 96.56},
      {"maxspeed=GB:nsl_dual", 112.65},
      {"maxspeed=BE-WAL:rural", 90},
      {"maxspeed=DE:living_street", 7},
      {"maxspeed=60;40", 40},
      {"maxspeed=20;30~mph", 32.19},
      {"maxspeed:lanes=80|60", 80},
      {"maxspeed:type=IT:rural", 90},
      {"zone:maxspeed=DE:20", 20},
      {"maxspeed=40 source:maxspeed=DE:rural", 40},
      {"maxspeed=0", 30},
      {"maxspeed=-20", 30},
      {"maxspeed=5000", 30},
      {"maxspeed=signals", 30},
      {"maxspeed=none", 30}};
  for (const auto& [tags, kmh] : cases)
    EXPECT_NEAR(to_kmh(way_tagged(fmt::format("highway=residential {}", tags)).speed_forward_m_s), kmh, 0.01)
        << tags;
}

TEST(SpeedLimit, MayDifferByDirection) {
  const PlanWay way = way_tagged("highway=primary maxspeed=70 maxspeed:backward=50");
  EXPECT_NEAR(to_kmh(way.speed_forward_m_s), 70, 0.01);
  EXPECT_NEAR(to_kmh(way.speed_backward_m_s), 50, 0.01);
}

TEST(SpeedLimit, DefaultsByCountryAndSetting) {
  EXPECT_NEAR(to_kmh(way_tagged("highway=primary").speed_forward_m_s), 100, 0.01);
  EXPECT_NEAR(to_kmh(way_tagged("highway=primary lit=yes", kInEngland).speed_forward_m_s), 48.28, 0.01);
  MapText town;
  for (int k = 0; k < 8; ++k)
    town.nodes(2 * k + 1, {{0, 60.0 * k}, {400, 60.0 * k}})
        .way(k + 1, {2 * k + 1, 2 * k + 2}, "highway=primary");
  EXPECT_NEAR(to_kmh(town.read().ways[4].speed_forward_m_s), 50, 0.01);
}

PlanNode node_tagged(std::string_view tags) {
  return node_of(MapText().nodes(1, {{0, 0}, {200, 0}}).node(3, {100, 0}, tags).way(1, {1, 3, 2}).read(), 3);
}

TEST(Barrier, StopsThoseWhoCannotOrMayNotPass) {
  const std::vector<std::pair<std::string_view, Modes>> cases = {
      {"barrier=bollard", kMotor},
      {"barrier=bollard access=yes", kMotor},
      {"barrier=bollard motor_vehicle=yes", 0},
      {"barrier=bollard psv=yes", kCar},
      {"barrier=bus_trap", kCar},
      {"barrier=gate", 0},
      {"barrier=lift_gate access=customers", 0},
      {"barrier=gate access=private", kMotor | kWalk},
      {"barrier=gate locked=yes foot=yes", kMotor},
      {"barrier=toll_booth", 0},
      {"barrier=kerb", 0},
      {"barrier=wall", kMotor | kWalk},
      {"barrier=entrance maxwidth=1.2", kMotor},
      {"access=no", 0}};
  for (const auto& [tags, barred] : cases) EXPECT_EQ(node_tagged(tags).barred, barred) << tags;
}

TEST(Barrier, ADrivesGateOnTheJunctionLeavesTheStreetOpen) {
  MapText map;
  map.nodes(1, {{0, 0}, {200, 0}, {100, 50}}).node(4, {100, 0}, "barrier=gate access=private");
  EXPECT_EQ(node_of(map.way(1, {1, 4, 2}).way(2, {4, 3}, "highway=service").read(), 4).barred, 0);
}

TEST(Signs, AreReadWithTheTrafficTheyFace) {
  EXPECT_EQ(node_tagged("highway=stop").control, Control::kStop);
  EXPECT_EQ(node_tagged("highway=stop stop=all").control, Control::kAllWayStop);
  EXPECT_EQ(node_tagged("highway=give_way").control, Control::kGiveWay);
  EXPECT_EQ(node_tagged("highway=mini_roundabout").control, Control::kMiniRoundabout);
  EXPECT_EQ(node_tagged("highway=traffic_signals;crossing").control, Control::kSignal);
  EXPECT_EQ(node_tagged("highway=traffic_signals traffic_signals=blinker").control, Control::kNone);
  EXPECT_EQ(node_tagged("highway=give_way direction=backward").faces, Direction::kBackward);
  EXPECT_EQ(node_tagged("highway=traffic_signals traffic_signals:direction=forward").faces,
            Direction::kForward);
}

TEST(Crossing, KindIsReadInOldAndNewTagging) {
  const std::vector<std::pair<std::string_view, CrossingKind>> cases = {
      {"crossing=no", CrossingKind::kForbidden},
      {"crossing=unmarked", CrossingKind::kUnmarked},
      {"crossing=uncontrolled crossing:markings=no", CrossingKind::kUnmarked},
      {"crossing=marked", CrossingKind::kZebra},
      {"crossing:markings=zebra", CrossingKind::kZebra},
      {"crossing=traffic_signals", CrossingKind::kSignal},
      {"crossing=marked crossing:signals=yes", CrossingKind::kSignal},
      {"crossing_ref=pelican", CrossingKind::kSignal}};
  for (const auto& [tags, kind] : cases)
    EXPECT_EQ(node_tagged(fmt::format("highway=crossing {}", tags)).crossing, kind) << tags;
}

TEST(Crossing, ItsFootwayAndItsNodeAgree) {
  MapText map;
  map.nodes(1, {{0, 0}, {200, 0}, {100, -8}, {100, 8}})
      .node(5, {100, 0}, "highway=crossing crossing=traffic_signals");
  const StreetPlan plan = map.way(1, {1, 5, 2}).way(2, {3, 5, 4}, "highway=footway footway=crossing").read();
  EXPECT_EQ(plan.ways[1].crossing, CrossingKind::kSignal);
}

TEST(Level, ComesFromLayerBridgeAndTunnel) {
  const std::vector<std::pair<std::string_view, int>> cases = {
      {"bridge=viaduct", 1},       {"bridge=yes layer=+2", 2},     {"bridge=no", 0}, {"tunnel=yes", -1},
      {"tunnel=yes layer=-3", -3}, {"tunnel=building_passage", 0}, {"level=-2", -2}, {"layer=1000", 0}};
  for (const auto& [tags, level] : cases)
    EXPECT_EQ(way_tagged(fmt::format("highway=residential {}", tags)).level, level) << tags;
}

TEST(Tracks, AreKeptBesideTheStreetTheyRunIn) {
  const StreetPlan plan =
      MapText().nodes(1, {{0, 0}, {200, 0}}).way(1, {1, 2}, "highway=residential railway=tram").read();
  ASSERT_EQ(plan.ways.size(), 2U);
  EXPECT_EQ(plan.ways[1].section[0].modes, kTram);
  EXPECT_EQ(way_tagged("railway=subway tunnel=yes").way_class, WayClass::kRailway);
  EXPECT_TRUE(way_tagged("railway=abandoned").nodes.empty());
}

}  // namespace
}  // namespace boulevard::osm
