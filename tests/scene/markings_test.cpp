#include "scene/drawn.hpp"

namespace boulevard::map {
namespace {

Drawn signalled(Side side) {
  PlanBuilder builder = crossroads(side);
  builder.control({0, 0}, Control::kSignal);
  return Drawn(builder.take());
}

TEST(Markings, EveryLaneAndTurnLiesOnAsphalt) {
  const Drawn drawn = signalled(Side::kRight);
  const Network& network = drawn.network;
  for (const Lane& lane : network.lanes) {
    const Path& path = network.roads[lane.road].path;
    const Point middle = sample(network.line(path), path.length_m / 2, lane.left_m).at;
    EXPECT_TRUE(drawn.has(Paint::kAsphalt, to_vec2(middle)));
  }
  for (const Turn& turn : network.turns)
    EXPECT_TRUE(
        drawn.has(Paint::kAsphalt, to_vec2(sample(network.line(turn.path), turn.path.length_m / 2).at)));
  EXPECT_FALSE(drawn.has(Paint::kAsphalt, {70, 7}));
  EXPECT_TRUE(drawn.has(Paint::kKerb, {70, 6.6}));
  EXPECT_TRUE(drawn.has(Paint::kPavement, {70, 7.5}));
}

TEST(Markings, AJunctionsKerbGoesRoundItsCornersAndNotAcrossItsMouths) {
  const Drawn drawn = signalled(Side::kRight);
  int corners = 0;
  for (const Band& band : drawn.bands_of(Paint::kKerb)) {
    if (length(band.line.front().at) > 30 || length(band.line.back().at) > 30) continue;
    ++corners;
    for (const Spot& spot : band.line) {
      EXPECT_GT(spot.at.x * band.line.front().at.x, 0);
      EXPECT_GT(spot.at.y * band.line.front().at.y, 0);
    }
  }
  EXPECT_EQ(corners, 4);
}

TEST(Markings, LaneLinesTurnSolidBeforeASignal) {
  const Drawn drawn = signalled(Side::kRight);
  EXPECT_TRUE(drawn.has(Paint::kDashes, {-70, -3.25}));
  EXPECT_TRUE(drawn.has(Paint::kLine, {-18, -3.25}));
  EXPECT_FALSE(drawn.has(Paint::kDashes, {-18, -3.25}));
  EXPECT_TRUE(drawn.has(Paint::kDashes, {-18, 3.25})) << "traffic leaves the junction on this side";
}

TEST(Markings, StopLinesAndSignalsAreOnTheDrivingSide) {
  for (const Side side : {Side::kRight, Side::kLeft}) {
    const Drawn drawn = signalled(side);
    const double kerb_side = side == Side::kLeft ? 1 : -1;
    EXPECT_EQ(drawn.bands_of(Paint::kStopLine).size(), 4);
    EXPECT_EQ(drawn.props_of(PropKind::kSignalBar).size(), 6);
    ASSERT_EQ(drawn.props_of(PropKind::kSignalHead).size(), 4);
    for (const Prop& head : drawn.props_of(PropKind::kSignalHead)) {
      const Vec2 direction = {head.direction.x, head.direction.y};
      EXPECT_LT(dot(direction, head.spot.at), 0) << "it stands before the junction";
      EXPECT_GT(kerb_side * cross(direction, head.spot.at), 3);
      EXPECT_FALSE(drawn.has(Paint::kAsphalt, head.spot.at));
    }
  }
}

TEST(Markings, CrossingStreetsNeverShowGreenTogether) {
  const Drawn drawn = signalled(Side::kRight);
  uint64_t avenue = 0;
  uint64_t side_street = 0;
  for (const Prop& bar : drawn.props_of(PropKind::kSignalBar))
    (std::fabs(bar.direction.x) > 0.9F ? avenue : side_street) |= uint64_t{1} << bar.detail % 64;
  uint64_t ever = 0;
  for (const SignalPhase& phase : drawn.network.signal_phases) {
    EXPECT_TRUE((phase.green & avenue) == 0 || (phase.green & side_street) == 0);
    ever |= phase.green;
  }
  EXPECT_EQ(ever & (avenue | side_street), avenue | side_street);
}

TEST(Markings, ArrowsShowWhereEachLaneLeads) {
  const Drawn drawn = signalled(Side::kRight);
  int seen = 0;
  for (const Prop& arrow : drawn.props_of(PropKind::kArrow)) {
    if (arrow.direction.x < 0.9F || arrow.spot.at.x > 0) continue;
    EXPECT_EQ(arrow.detail, kArrowThrough | (arrow.spot.at.y < -3.25 ? kArrowRight : kArrowLeft));
    ++seen;
  }
  EXPECT_EQ(seen, 4);
}

TEST(Markings, ZebrasHaveWholeBarsBetweenTheKerbs) {
  const Drawn drawn = signalled(Side::kRight);
  ASSERT_EQ(drawn.bands_of(Paint::kZebra).size(), 4);
  for (const Band& zebra : drawn.bands_of(Paint::kZebra)) {
    EXPECT_NEAR(std::fmod(length_of(flat(zebra.line)), 1.0), 0.5, 0.02);
    EXPECT_GT(length_of(flat(zebra.line)), 4);
    for (const Spot& spot : zebra.line) EXPECT_TRUE(drawn.has(Paint::kAsphalt, spot.at));
  }
}

TEST(Markings, OnlyASideStreetThatGivesWayHasALine) {
  PlanBuilder builder = crossroads();
  builder.control({0, 0}, Control::kGiveWay);
  const Drawn drawn(builder.take());
  EXPECT_TRUE(drawn.bands_of(Paint::kStopLine).empty());
  ASSERT_EQ(drawn.bands_of(Paint::kGiveWay).size(), 2);
  for (const Band& line : drawn.bands_of(Paint::kGiveWay)) EXPECT_GT(std::fabs(line.line[0].at.y), 6.5);

  PlanBuilder equals;
  equals.street({{-150, 0}, {0, 0}, {150, 0}});
  equals.street({{0, -150}, {0, 0}, {0, 150}});
  EXPECT_TRUE(Drawn(equals.take()).bands_of(Paint::kGiveWay).empty());
}

TEST(Markings, EachKindOfStripHasItsPaint) {
  PlanBuilder builder;
  const WayId way = builder.street({{-100, 0}, {100, 0}});
  builder.plan().country = "US";
  builder.plan().ways[way].section = {{StripKind::kParking, Direction::kBoth, 0, 0, 2},
                                      {StripKind::kLane, Direction::kBackward, kMotor, 0, 3},
                                      {StripKind::kLane, Direction::kForward, kMotor, 0, 3},
                                      {StripKind::kLane, Direction::kForward, kBus, 0, 3},
                                      {StripKind::kCycle, Direction::kForward, 0, 0, 2}};
  const Drawn drawn(builder.take());
  EXPECT_TRUE(drawn.has(Paint::kParking, {0, 5.5}));
  EXPECT_TRUE(drawn.has(Paint::kYellowLine, {0, 1.5 + kLineM}));
  EXPECT_TRUE(drawn.has(Paint::kBusLane, {0, -3}));
  EXPECT_FALSE(drawn.has(Paint::kBusLane, {0, 0}));
  EXPECT_TRUE(drawn.has(Paint::kCycleLane, {0, -5.5}));
}

}  // namespace
}  // namespace boulevard::map
