#include "motion/traffic/phases.hpp"
#include "motion/traffic/traffic.hpp"
#include "traffic/watch.hpp"

namespace boulevard {

using scenes::kEast;
using scenes::kNorth;
using scenes::kSouth;
using scenes::kWest;

namespace {

/// Traffic among people who never move, as no real crowd would oblige.
struct AmongStatues {
  explicit AmongStatues(const StreetPlan& plan) : rig(plan), traffic(*rig.network), meeting(*rig.network) {}

  Beat beat() { return {*rig.network, settings, driver, meeting, log, clock, now}; }
  void drive(uint32_t agent, const Route& route) {
    traffic.start(beat(), {AgentId(agent), agent, AgentKind::kCar, route, {}});
  }

  void run(double seconds, const std::function<void(const MeetingView&)>& stand) {
    for (const Tick end = now + ticks_of(seconds); now < end; ++now) {
      if (now % kTicksPerBeat == 0) {
        meeting.clear();
        stand(meeting.view());
        traffic.advance(beat());
        traffic.decide(beat());
        traffic.conclude(beat());
      }
      traffic.move(beat());
    }
  }

  /// The crossing that a road's vehicles pass over as they come onto it.
  CrossingId crossing_onto(RoadId road) const {
    const Network& network = *rig.network;
    for (const Turn& turn : network.turns) {
      if (network.lanes[turn.to].road == road && turn.crossings.count > 0)
        return network.crossing_conflicts[turn.crossings].back().crossing;
    }
    return {};
  }

  TrafficRig rig;
  Traffic traffic;
  Meeting meeting;
  MotionSettings settings;
  Driver driver;
  Events log;
  PhaseClock clock;
  Tick now = 0;
};

/// Claims that are put before a junction by hand, by vehicles that have stood since the first tick.
struct StagedClaims {
  explicit StagedClaims(const StreetPlan& plan) : rig(plan), state(*rig.network), meeting(*rig.network) {
    state.reserve_slots(2);
    t = state.view(rig.network->view(), 100);
    t.meeting = meeting.view();
  }

  Passage& claim(uint32_t slot, Vec2 from, Claim kind, float front_m, Tick since) {
    const LaneId lane = t.net.roads[rig.inward(from)].lanes[0];
    Vehicle& vehicle = t.vehicles[slot];
    vehicle.agent = AgentId(slot);
    vehicle.traits = {4.5F, 1.7F, 1, 1};
    vehicle.to_line_m = -front_m;
    vehicle.movement = movement_between(t.net, rig.inward(from), rig.outward(-from));
    wish_passages(t, slot, lane);
    Passage& passage = t.passage(slot, 0);
    passage.claim = kind;
    passage.since = since;
    hand_in_passages(t, slot);
    return passage;
  }

  void grant(JunctionId junction) {
    t.picked = {&junction.index, 1};
    grant_passages(t, 0);
  }

  TrafficRig rig;
  TrafficState state;
  Meeting meeting;
  TrafficView t;
};

/// A crossroads whose four arms are joined by a ring road.
StreetPlan crossroads_in_a_ring() {
  PlanBuilder builder;
  builder.street({kWest, {0, 0}, kEast});
  builder.street({kSouth, {0, 0}, kNorth});
  builder.street({kWest, kNorth, kEast, kSouth, kWest});
  return builder.take();
}

}  // namespace

TEST(StandOff, ADriverTakesAnotherWayRoundACrossingThatNeverEmpties) {
  AmongStatues scene(crossroads_in_a_ring());
  const RoadId in = scene.rig.road(kWest / 2.0, kEast);
  const RoadId out = scene.rig.road(kEast / 2.0, kEast);
  const CrossingId crowded = scene.crossing_onto(out);
  const auto crowd = [&](const MeetingView& people) { people.use(crowded).occupied = ~0U; };
  scene.drive(0, scene.rig.route(in, out, 300));
  scene.run(70, crowd);
  EXPECT_TRUE(scene.log.left_road.empty());
  scene.run(50, crowd);
  ASSERT_FALSE(scene.log.left_road.empty());
  const Network& network = *scene.rig.network;
  EXPECT_FALSE(network.lanes[network.turns[scene.log.left_road[0].turn].to].road == out);
  EXPECT_FALSE(scene.log.needs_route.empty());
}

TEST(StandOff, ATurnThatNoVehicleCanUseEndsAndPeopleGetTheirs) {
  AmongStatues scene(scenes::straight_road({}, CrossingKind::kZebra));
  const CrossingId zebra = scene.crossing_onto(scene.rig.outward(kEast));
  scene.drive(0, scene.rig.route(scene.rig.inward(kWest), scene.rig.outward(kEast), 350));
  float shut_s = 0;
  float longest_s = 0;
  scene.run(300, [&](const MeetingView& people) {
    CrossingState& crossing = people.use(zebra);
    crossing.occupied = ~0U;
    shut_s = crossing.gate == Gate::kOpen ? 0 : shut_s + kBeatS;
    longest_s = std::max(longest_s, shut_s);
  });
  EXPECT_GT(longest_s, 30);
  EXPECT_LT(longest_s, 60);
}

TEST(StandOff, APassageThatCannotBeUsedIsGivenBack) {
  AmongStatues scene(scenes::crossroads({}));
  const RoadId main = scene.rig.inward(kWest);
  const StreetId street = scene.rig.network->roads[main].street;
  scene.drive(0, scene.rig.route(main, scene.rig.outward(kEast), 200));
  const auto in_the_road = [&](const MeetingView& people) { people.use(street).in_the_way = 1U << 31U; };
  // Somebody steps out in front of a car that has been let through.
  const auto short_of_line_m = [&] {
    std::vector<Pose> poses;
    scene.traffic.append_poses(scene.beat(), poses);
    return poses.empty() ? 1000 : -to_vec2(poses[0].centre).x;
  };
  while (short_of_line_m() > 42) scene.run(0.5, [](const MeetingView&) {});
  scene.drive(1, scene.rig.route(scene.rig.inward(kSouth), scene.rig.outward(kNorth), 380));
  scene.run(40, in_the_road);
  ASSERT_FALSE(scene.log.left_road.empty());
  for (const LeftRoad& left : scene.log.left_road) EXPECT_EQ(left.agent.index, 1U);
}

TEST(StandOff, NobodyWaitsForOneWhoWasLetThroughLater) {
  // As when two have yet to merge into a short lane, and the nearer is to come second.
  StagedClaims scene(scenes::crossroads({}));
  const Passage& senior = scene.claim(0, kWest, Claim::kGranted, -12, 10);
  const Passage& junior = scene.claim(1, kWest, Claim::kGranted, -10, 20);
  scene.grant(senior.junction);
  EXPECT_EQ(senior.leader, kNoIndex);
  EXPECT_EQ(senior.hold_m, kFarM);
  EXPECT_EQ(junior.answer, Answer::kNone);
}

TEST(StandOff, AWaitThroughPeopleOnACrossingLeadsToTheLaneThatHoldsThem) {
  StagedClaims scene(scenes::straight_road({}, CrossingKind::kZebra));
  const Passage& across = scene.claim(0, kWest, Claim::kGranted, 3, 10);
  const Passage& waiting = scene.claim(1, kEast, Claim::kAsking, -0.3F, 90);
  const CrossingId zebra = scene.t.net.junctions[across.junction].crossings[0];
  CrossingState& people = scene.t.meeting.use(zebra);
  people.occupied = ~0U;
  people.blocked = scene.t.net.crossing_conflicts[scene.t.net.turns[across.turn].crossings].front().slices;
  scene.t.junctions[across.junction].has_people = 1;
  scene.grant(across.junction);
  EXPECT_EQ(waiting.answer, Answer::kPeople);
  EXPECT_TRUE(waiting.waits_for == across.exit);
}

}  // namespace boulevard
