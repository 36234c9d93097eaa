#include "edits/edited_grid.hpp"

namespace boulevard {
namespace {

const Trip kEastOnHighRoad = trip_between({-150, -2}, {260, -2});
const Trip kWestOnHighRoad = trip_between({260, 2}, {-150, 2});

uint32_t lanes_open_to(Modes mode, const City& city, const Road& road) {
  uint32_t count = 0;
  for (const LaneId lane : road.lanes) count += (city.network->lanes[lane].modes & mode) != 0 ? 1 : 0;
  return count;
}

/// The widths of a kind of strip, from the left of a way.
std::vector<float> widths_at(const City& city, double x_m, double y_m, StripKind kind) {
  std::vector<float> widths_m;
  for (const Strip& strip : city.plan->ways[locate_point(*city.plan, {.at = place(x_m, y_m)}).way].section) {
    if (strip.kind == kind) widths_m.push_back(strip.width_m);
  }
  return widths_m;
}

TEST(Close, CarsGoRoundAndPeopleWalkOn) {
  const std::vector<Edit> closed = {edit_at(EditKind::kClose, 100, 0)};
  EXPECT_TRUE(Trail(kEastOnHighRoad, {}).passes(100, 0));
  const Trail drive(kEastOnHighRoad, closed);
  EXPECT_TRUE(drive.arrived());
  EXPECT_FALSE(drive.passes(100, 0, 80));
  EXPECT_TRUE(Trail(trip_between({40, -7}, {160, -7}, TravelMode::kWalk), closed).passes(100, -7));
  EXPECT_EQ(with_edits(closed).records[0].description, "Close 200 m of High Road to motor traffic");
}

TEST(Close, ATripToAClosedStreetEndsAtTheNearestOpenKerb) {
  const Trail drive(trip_between({-150, -2}, {170, -2}), {edit_at(EditKind::kClose, 100, 0)});
  ASSERT_TRUE(drive.arrived());
  EXPECT_LT(distance(to_vec2(drive.poses.back().centre), {170, 0}), 50);
  EXPECT_FALSE(drive.passes(170, 0, 20));
}

TEST(Close, ATripDeepInAClosedAreaStillHasAKerb) {
  std::vector<Edit> closed;
  for (const char* name : {"High Road", "Middle Street", "North Road", "East Street"})
    closed.push_back(edit_on(EditKind::kClose, {.street = name}));
  const Trail drive(trip_between({-100, -202}, {100, 200}), closed);
  ASSERT_TRUE(drive.arrived());
  EXPECT_LT(distance(to_vec2(drive.poses.back().centre), {-200, 200}), 30);
}

TEST(Close, AccessLetsInOnlyThoseWhoEndThere) {
  const std::vector<Edit> closed = {
      edit_at(EditKind::kClose, 100, 0, [](Edit& e) { e.except_access = true; })};
  EXPECT_FALSE(Trail(kEastOnHighRoad, closed).passes(100, 0));
  EXPECT_TRUE(Trail(trip_between({-150, -2}, {110, -2}), closed).passes(100, 0));
}

TEST(Close, OneDirectionLeavesTheOther) {
  const std::vector<Edit> closed = {
      edit_at(EditKind::kClose, 100, 0, [](Edit& e) { e.place.bearing_deg = 90; })};
  EXPECT_FALSE(Trail(kEastOnHighRoad, closed).passes(100, 0));
  EXPECT_TRUE(Trail(kWestOnHighRoad, closed).passes(100, 0));
}

TEST(OneWay, LeavesOneDirectionAndCanBeTurnedRound) {
  const Edit west = edit_between(EditKind::kOneWay, {200, 0}, {0, 0});
  EXPECT_FALSE(Trail(kEastOnHighRoad, {west}).passes(100, 0));
  EXPECT_TRUE(Trail(kWestOnHighRoad, {west}).passes(100, 0));
  const Edit east = edit_between(EditKind::kOneWay, {0, 0}, {200, 0});
  EXPECT_TRUE(Trail(kEastOnHighRoad, {west, east}).passes(100, 0));
  EXPECT_FALSE(Trail(kWestOnHighRoad, {west, east}).passes(100, 0));
}

TEST(Lanes, AreCountedAlongThePlacesOwnDirection) {
  for (const Side side : {Side::kLeft, Side::kRight}) {
    Edit edit = edit_between(EditKind::kLanes, {0, 200}, {0, 0});
    edit.forward_lanes = 3;
    edit.backward_lanes = 1;
    const City city = with_edits({edit}, make_grid_city(false, side)).city;
    EXPECT_EQ(lanes_open_to(kCar, city, road_at(city, 0, 100, 180)), 3U);
    EXPECT_EQ(lanes_open_to(kCar, city, road_at(city, 0, 100, 0)), 1U);
    EXPECT_EQ(lanes_open_to(kCar, city, road_at(city, 0, -100, 0)), 2U);
  }
}

TEST(BusLane, TakesTheKerbLaneOrElseTheParking) {
  const auto one_way = [](double bearing_deg) { return [=](Edit& e) { e.place.bearing_deg = bearing_deg; }; };
  const City city = with_edits({edit_at(EditKind::kBusLane, 0, 100, one_way(0)),
                                edit_at(EditKind::kBusLane, 100, 0, one_way(90))})
                        .city;
  for (const Road* road : {&road_at(city, 0, 100, 0), &road_at(city, 100, 0, 90)}) {
    EXPECT_EQ(city.network->lanes[road->lanes[0]].modes & kMotor, kBus);
    EXPECT_EQ(lanes_open_to(kCar, city, *road), 1U);
  }
  EXPECT_EQ(lanes_open_to(kCar, city, road_at(city, 0, 100, 180)), 2U);
  EXPECT_EQ(widths_at(city, 100, 0, StripKind::kParking).size(), 1U);
}

TEST(WidenSidewalk, TakesWhatTheLanesCanSpare) {
  const Edit edit = edit_at(EditKind::kWidenSidewalk, 0, 100, [](Edit& e) {
    e.width_m = 4;
    e.side = Side::kLeft;
    e.place.bearing_deg = 180;
  });
  const City city = with_edits({edit}).city;
  EXPECT_EQ(widths_at(city, 0, 100, StripKind::kSidewalk), (std::vector<float>{2, 4}));
  EXPECT_EQ(widths_at(city, 0, 100, StripKind::kLane), std::vector<float>(4, 2.75F));
  EXPECT_TRUE(mentions(refusal_of([&] {
                         with_edits({edit, edit});
                       }),
                       "no sidewalk there that is narrower than 4 m"));
}

TEST(WidenSidewalk, WidensAFootwayThatIsDrawnInItsPlace) {
  PlanBuilder builder;
  builder.street({{-100, 0}, {100, 0}});
  builder.footway({{-100, 5}, {100, 5}});
  const auto plan = std::make_shared<const StreetPlan>(builder.take());
  const City city = with_edits({edit_at(EditKind::kWidenSidewalk, 0, 0, [](Edit& e) { e.width_m = 4; })},
                               {plan, std::make_shared<const Network>(compile(*plan))})
                        .city;
  float wide_m = 0;
  for (const Walkway& walkway : city.network->walkways)
    wide_m += walkway.path.width_m > 3.5F ? walkway.path.length_m : 0;
  EXPECT_GT(wide_m, 330);
}

TEST(RemoveParking, TakesOneSideOrBoth) {
  const City city =
      with_edits({edit_at(EditKind::kRemoveParking, 100, 0),
                  edit_at(EditKind::kRemoveParking, -100, 0, [](Edit& e) { e.side = Side::kLeft; })})
          .city;
  EXPECT_EQ(widths_at(city, 100, 0, StripKind::kParking).size(), 0U);
  EXPECT_EQ(widths_at(city, -100, 0, StripKind::kParking).size(), 1U);
  EXPECT_EQ(widths_at(city, -250, 0, StripKind::kParking).size(), 2U);
}

TEST(SpeedLimit, HoldsOnItsStretchAlone) {
  Edit edit = edit_between(EditKind::kSpeedLimit, {40, 0}, {120, 0});
  edit.speed_kmh = 20;
  double inside_kmh = 0;
  double outside_kmh = 0;
  for (const Pose& pose : Trail(kEastOnHighRoad, {edit}).poses) {
    double& fastest_kmh = std::fabs(to_vec2(pose.centre).x - 85) < 30 ? inside_kmh : outside_kmh;
    fastest_kmh = std::max(fastest_kmh, to_kmh(pose.speed_m_s));
  }
  EXPECT_NEAR(inside_kmh, 20, 4);
  EXPECT_GT(outside_kmh, 35);
}

TEST(ModalFilter, StopsThroughTrafficAndLeavesBothSidesOpen) {
  const std::vector<Edit> filter = {edit_at(EditKind::kModalFilter, 100, 0)};
  EXPECT_FALSE(Trail(kEastOnHighRoad, filter).passes(100, 0, 80));
  for (const double x_m : {60, 140}) {
    const Trail drive(trip_between({-150, -2}, {x_m, 0}), filter);
    EXPECT_TRUE(drive.arrived() && drive.passes(x_m, 0)) << x_m;
    EXPECT_FALSE(drive.passes(100, 0, 2)) << x_m;
  }
}

TEST(Crossing, SavesWalkingToTheCorner) {
  const Trip over = trip_between({-8, 100}, {8, 100}, TravelMode::kWalk);
  EXPECT_GT(Trail(over, {}).result.length_m, 150);
  EXPECT_LT(Trail(over, {edit_at(EditKind::kCrossing, 0, 100)}).result.length_m, 30);
  const Edit lights =
      edit_at(EditKind::kCrossing, 0, 103, [](Edit& e) { e.crossing = CrossingKind::kSignal; });
  const EditedCity edited = with_edits({edit_at(EditKind::kCrossing, 0, 100), lights});
  EXPECT_EQ(edited.city.network->signals.size(), 2U);
  EXPECT_EQ(edited.records[1].description, "Make the crossing on Middle Street a crossing with lights");
}

TEST(BanTurn, BansThatTurnAlone) {
  const std::vector<Edit> ban = {edit_between(EditKind::kBanTurn, {-20, 0}, {0, 20})};
  const Trip left = trip_between({-100, -2}, {5, 100});
  EXPECT_GT(Trail(left, ban).result.length_m, Trail(left, {}).result.length_m + 100);
  EXPECT_EQ(Trail(kEastOnHighRoad, ban).result.length_m, Trail(kEastOnHighRoad, {}).result.length_m);
  EXPECT_EQ(with_edits(ban).records[0].description, "Ban the left turn from High Road into Middle Street");
}

TEST(Control, SetsEachKindOfJunction) {
  const auto kind_after = [](Control control, double x_m) {
    return junction_at(
               with_edits({edit_at(EditKind::kControl, x_m, 0, [=](Edit& e) { e.control = control; })}).city,
               x_m, 0)
        .kind;
  };
  EXPECT_EQ(kind_after(Control::kSignal, 200), JunctionKind::kSignal);
  EXPECT_EQ(kind_after(Control::kNone, 0), JunctionKind::kPriority);
  EXPECT_EQ(kind_after(Control::kAllWayStop, 0), JunctionKind::kAllWayStop);
  EXPECT_EQ(kind_after(Control::kMiniRoundabout, 200), JunctionKind::kMiniRoundabout);
}

TEST(Control, StopSignsFaceTheStreetsThatAreNotNamed) {
  const auto slowest_m_s = [](const char* major) {
    const Edit edit = edit_at(EditKind::kControl, 200, 0, [=](Edit& e) {
      e.control = Control::kStop;
      e.place.street = major;
    });
    float least_m_s = 99;
    for (const Pose& pose : Trail(trip_between({50, -2}, {290, -2}), {edit}).poses) {
      if (std::fabs(to_vec2(pose.centre).x - 190) < 20) least_m_s = std::min(least_m_s, pose.speed_m_s);
    }
    return least_m_s;
  };
  EXPECT_LT(slowest_m_s("East Street"), 1);
  EXPECT_GT(slowest_m_s("High Road"), 6);
}

TEST(SignalTiming, SetsGreensOrScalesThemToACycle) {
  const auto greens_after = [](const std::function<void(Edit&)>& finish) {
    const City city = with_edits({edit_at(EditKind::kSignalTiming, 0, 0, finish)}).city;
    const Signal& signal = city.network->signals[0];
    EXPECT_TRUE(signal.fixed);
    std::vector<float> greens_s;
    float cycle_s = 0;
    for (const SignalPhase& phase : city.network->signal_phases[signal.phases]) {
      greens_s.push_back(phase.fixed_s);
      cycle_s += phase.fixed_s + signal.amber_s + signal.clearance_s;
    }
    return std::pair(greens_s, cycle_s);
  };
  const std::vector<float> greens_s = greens_after([](Edit& e) { e.greens_s = {41, 7}; }).first;
  EXPECT_EQ(greens_s.at(0), 41);
  EXPECT_EQ(greens_s.at(1), 7);
  EXPECT_NEAR(greens_after([](Edit& e) { e.cycle_s = 120; }).second, 120, 0.01);
  const Edit unlit = edit_at(EditKind::kSignalTiming, 200, 0, [](Edit& e) { e.cycle_s = 60; });
  EXPECT_TRUE(mentions(refusal_of([&] { with_edits({unlit}); }), "has no signals"));
}

TEST(NewStreet, JoinsAndCrossesWhatItMeets) {
  const std::vector<Edit> cut = {street_through({{-198, 100}, {203, 100}})};
  const Trail drive(trip_between({-198, 60}, {198, 140}), cut);
  EXPECT_TRUE(drive.arrived() && drive.passes(-100, 100) && drive.passes(100, 100));
  const EditedCity edited = with_edits(cut);
  EXPECT_EQ(junction_at(edited.city, 0, 100).arms.count, 4U);
  EXPECT_EQ(edited.records[0].description,
            "Build New Cut, 400 m long, between Rue de l’Église and East Street");
  EXPECT_TRUE(mentions(refusal_of([] {
                         with_edits({street_through({{50, 50}, {150, 150}})});
                       }),
                       "neither end"));
}

TEST(NewStreet, WithNoLanesIsForPeopleAlone) {
  Edit path = street_through({{0, 100}, {200, 100}});
  path.forward_lanes = path.backward_lanes = 0;
  EXPECT_TRUE(Trail(trip_between({8, 90}, {196, 110}, TravelMode::kWalk), {path}).passes(100, 100));
  EXPECT_FALSE(Trail(trip_between({5, 60}, {198, 140}), {path}).passes(100, 100));
}

TEST(Edits, LeaveTheIdsOfOtherSegmentsAlone) {
  const auto keys_of_streets = [](const City& city) {
    std::set<std::pair<int64_t, int64_t>> keys;
    for (const Street& street : city.network->streets) keys.emplace(street.key_way, street.key_node);
    return keys;
  };
  const auto before = keys_of_streets(grid_with_buses());
  for (const Edit& edit : an_edit_of_each_kind()) {
    const auto after = keys_of_streets(with_edits({edit}, grid_with_buses()).city);
    EXPECT_TRUE(std::includes(after.begin(), after.end(), before.begin(), before.end()))
        << name_of(edit.kind);
  }
}

}  // namespace
}  // namespace boulevard
