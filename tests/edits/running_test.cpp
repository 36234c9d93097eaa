#include "edits/edited_grid.hpp"
#include "edits/jump_watch.hpp"
#include "simulation/edit_timeline.hpp"

namespace boulevard {
namespace {

Edit timed(Edit edit, double from_s, std::optional<double> to_s = {}) {
  edit.start_s = kEightS + from_s;
  if (to_s) edit.end_s = kEightS + *to_s;
  return edit;
}

Simulation busy_grid(std::vector<Edit> edits, uint32_t threads = 1) {
  RunDefinition definition = random_trips(240, 100);
  definition.threads = threads;
  definition.edits = std::move(edits);
  return {grid_with_buses().plan, grid_with_buses().network, definition};
}

std::vector<Edit> all_kinds_in_turn() {
  std::vector<Edit> edits;
  for (const Edit& edit : an_edit_of_each_kind()) {
    const auto from_s = static_cast<double>(30 + 4 * edits.size());
    edits.push_back(timed(edit, from_s, from_s + 40));
  }
  return edits;
}

class EditOfKind : public testing::TestWithParam<size_t> {};

TEST_P(EditOfKind, StartsAndEndsUnderTrafficWithoutAJump) {
  Simulation simulation = busy_grid({timed(an_edit_of_each_kind().at(GetParam()), 60, 100)});
  simulation.advance(ticks_of(59));
  const uint32_t routable = simulation.trip_counts().total - simulation.trip_counts().unroutable;
  EXPECT_EQ(&simulation.network(), grid_with_buses().network.get());
  JumpWatch watch(simulation);
  watch.run(8);
  simulation.advance(ticks_of(32));
  EXPECT_EQ(simulation.edit_timeline().edits()[0].stage, EditStage::kOn);
  JumpWatch again(simulation);
  again.run(8);
  run_to_end(simulation);
  EXPECT_EQ(watch.faults, std::vector<std::string>());
  EXPECT_EQ(again.faults, std::vector<std::string>());
  EXPECT_EQ(&simulation.network(), grid_with_buses().network.get());
  EXPECT_EQ(simulation.trip_counts().arrived, routable);
}

INSTANTIATE_TEST_SUITE_P(Each, EditOfKind, testing::Range<size_t>(0, kEditKindWords.size()),
                         [](const auto& kind) { return std::string(kEditKindWords.at(kind.param)); });

TEST(TimedEdit, HoldsOnlyBetweenItsTimes) {
  const std::vector<Edit> closed = {timed(edit_at(EditKind::kClose, 100, 0), 100, 300)};
  const auto uses_it = [&](double after_s) {
    return Trail(trip_between({-50, -2}, {260, -2}, TravelMode::kCar, after_s), closed).passes(100, 0);
  };
  EXPECT_TRUE(uses_it(0));
  EXPECT_FALSE(uses_it(150));
  EXPECT_TRUE(uses_it(310));
}

TEST(TimedEdit, ACarOnTheWayGoesRoundAndOneInsideDrivesOut) {
  const std::vector<Edit> closed = {timed(edit_at(EditKind::kClose, 100, 0), 5)};
  const Trail coming(trip_between({-180, -2}, {260, -2}), closed);
  EXPECT_TRUE(coming.arrived());
  EXPECT_FALSE(coming.passes(100, 0));
  const Trail inside(trip_between({30, -2}, {260, -2}), closed);
  EXPECT_TRUE(inside.arrived() && inside.passes(150, 0));
}

TEST(TimedEdit, ACarWhoseGoalClosesStopsAtTheNearestOpenKerb) {
  const Trail drive(trip_between({-180, -2}, {170, -2}), {timed(edit_at(EditKind::kClose, 100, 0), 5)});
  ASSERT_TRUE(drive.arrived());
  EXPECT_LT(distance(to_vec2(drive.poses.back().centre), {170, 0}), 50);
  EXPECT_FALSE(drive.passes(100, 0));
}

TEST(TimedEdit, ANewStreetGoesOnlyWhenItsLastCarHasLeft) {
  const Trail drive(trip_between({-198, 60}, {198, 140}),
                    {timed(street_through({{-200, 100}, {200, 100}}), 0, 20)});
  EXPECT_TRUE(drive.arrived() && drive.passes(-50, 100));
}

TEST(TimedEdit, NoCarIsLeftWhereNoLaneLeadsOut) {
  Edit eastwards = edit_between(EditKind::kLanes, {0, 0}, {200, 0});
  eastwards.backward_lanes = 0;
  const Edit against = timed(edit_between(EditKind::kOneWay, {200, 0}, {140, 0}), 3);
  const Trail drive(trip_between({30, -2}, {260, -2}), {eastwards, against});
  ASSERT_TRUE(drive.arrived());
  EXPECT_TRUE(drive.passes(260, 0));
}

TEST(TimedEdit, OneThatWillMatchNothingIsRefusedAtOnce) {
  const Edit lost = timed(edit_on(EditKind::kClose, {.street = "Hihg Road"}), 3000);
  EXPECT_TRUE(mentions(refusal_of([&] { run_of({}, {lost}); }), "did you mean \"High Road\""));
}

TEST(SlowTimedEdit, GivesOneResultOnAnyThreadsAndInACopy) {
  Simulation serial = busy_grid(all_kinds_in_turn());
  Simulation parallel = busy_grid(all_kinds_in_turn(), 3);
  serial.advance(ticks_of(61.2));
  Simulation copy = serial;
  serial.advance(ticks_of(88.8));
  for (int k = 0; k < 888; ++k) copy.tick();
  parallel.advance(ticks_of(150));
  EXPECT_EQ(copy.state_hash(), serial.state_hash());
  EXPECT_EQ(parallel.state_hash(), serial.state_hash());
}

TEST(LiveEdit, OneThatIsRefusedChangesNothing) {
  Simulation simulation = busy_grid({});
  simulation.advance(200);
  Simulation untouched = simulation;
  EXPECT_TRUE(mentions(refusal_of([&] { simulation.add_edit(edit_at(EditKind::kClose, 100, 100)); }),
                       "more than 50 m"));
  EXPECT_TRUE(simulation.edits().empty());
  simulation.advance(200);
  untouched.advance(200);
  EXPECT_EQ(simulation.state_hash(), untouched.state_hash());
}

TEST(LiveEdit, APlayersCarIsHandedBackToTheEditedStreets) {
  Simulation simulation = run_of({trip_between({-180, -2}, {260, -2})}, {});
  simulation.advance(ticks_of(5));
  ASSERT_TRUE(simulation.take_wheel(AgentId(0)));
  simulation.add_edit(street_through({{-200, -100}, {200, -100}}));
  simulation.add_edit(edit_at(EditKind::kClose, 100, 0));
  simulation.advance(ticks_of(1));
  simulation.hand_back(AgentId(0));
  simulation.advance(ticks_of(300));
  const TripResult trip = simulation.trip_results().front();
  EXPECT_EQ(trip.status, TripStatus::kArrived);
  EXPECT_GT(trip.length_m, 550);
}

TEST(LiveEdit, WanderersLeaveAClosedStreetAndStayOut) {
  RunDefinition definition;
  definition.threads = 1;
  definition.demand.wandering_cars = 80;
  Simulation simulation(grid_city().plan, grid_city().network, definition);
  const auto on_middle_street = [&] {
    const std::vector<Pose> poses = simulation.poses();
    return std::count_if(poses.begin(), poses.end(), [](const Pose& pose) {
      const Vec2 at = to_vec2(pose.centre);
      return std::fabs(at.x) < 8 && std::fabs(std::remainder(at.y, 200)) > 15;
    });
  };
  ASSERT_GT(on_middle_street(), 5);
  simulation.add_edit(edit_on(EditKind::kClose, {.street = "Middle Street"}));
  simulation.advance(ticks_of(240));
  EXPECT_EQ(on_middle_street(), 0);
  EXPECT_EQ(simulation.poses().size(), 80U);
}

TEST(LiveEdit, OneThatAnotherNeedsCannotBeRemovedFirst) {
  Simulation simulation = run_of({}, {});
  const uint32_t street = simulation.add_edit(street_through({{0, 100}, {200, 100}}));
  const uint32_t crossing = simulation.add_edit(edit_at(EditKind::kCrossing, 100, 100));
  EXPECT_TRUE(mentions(refusal_of([&] { simulation.remove_edit(street); }), "more than 50 m"));
  simulation.remove_edit(crossing);
  simulation.remove_edit(street);
  EXPECT_EQ(&simulation.network(), grid_city().network.get());
}

}  // namespace
}  // namespace boulevard
