#include "days/lived_town.hpp"

namespace boulevard {
namespace {

/// The town with a main road that runs off the map to the west, and one to the east.
LivedTown town_on_a_main_road() {
  StreetPlan plan = generate_town(0.8);
  const auto is_main = [](const PlanWay& way) { return way.way_class == WayClass::kPrimary; };
  const PlanWay main_road = *std::find_if(plan.ways.begin(), plan.ways.end(), is_main);
  std::vector<NodeId> nodes;
  for (const PlanWay& way : plan.ways) {
    if (way.way_class <= WayClass::kResidential)
      nodes.insert(nodes.end(), way.nodes.begin(), way.nodes.end());
  }
  const auto [west, east] = std::minmax_element(nodes.begin(), nodes.end(), [&](NodeId a, NodeId b) {
    return plan.nodes[a].at.x < plan.nodes[b].at.x;
  });
  for (const auto& [node, east_m] : {std::pair(*west, -300.0), std::pair(*east, 300.0)}) {
    PlanWay way = main_road;
    way.source_id = 1'000'000 + plan.ways.count();
    way.nodes = {node, NodeId(plan.nodes.size())};
    plan.nodes.push_back({plan.nodes[node].at + Vec2{east_m, 0}, way.source_id});
    plan.ways.push_back(way);
  }
  return lived_town_of(std::move(plan));
}

/// A visitor's drive, as seen on every beat.
struct SeenDrive {
  Pose first;
  Pose last;
  Location from;
  Location to;
  uint32_t number = 0;
};

std::map<std::string, SeenDrive> watch_visitors(Simulation& simulation, Tick ticks) {
  const Days& days = days_of(simulation);
  std::map<std::string, SeenDrive> drives;
  for (const Tick end = simulation.now() + ticks; simulation.now() < end;) {
    simulation.advance(kTicksPerBeat);
    for (const Pose& pose : simulation.poses()) {
      const uint32_t who = days.who_is(pose.agent, simulation.life().stays(), simulation.life().travellers());
      if (who < days.residents() || pose.kind == AgentKind::kPerson) continue;
      const Someone& someone = days.everyone()[who];
      if (someone.leaves < static_cast<PlanTick>(simulation.start())) continue;
      const SeenDrive seen = {pose, pose, someone.at, days.log().activity(someone.trip).at,
                              simulation.agent_number(pose.agent)};
      drives.try_emplace(simulation.agent_name(pose.agent), seen).first->second.last = pose;
    }
  }
  for (const Pose& pose : simulation.poses()) drives.erase(simulation.agent_name(pose.agent));
  return drives;
}

TEST(Visitors, ComeAndGoAtSpeedWhereMainRoadsCrossTheEdge) {
  constexpr double kAtGatewayM = 30;
  RunDefinition definition = living(300, 11);
  definition.demand.rates = {{"callers", 2}, {"through_traffic", 1}};
  const LivedTown town = town_on_a_main_road();
  Simulation simulation(town.plan, town.network, definition);
  const Habitat& habitat = days_of(simulation).habitat();
  const auto off_m = [&](const Pose& pose, Location gateway) {
    return distance(to_vec2(pose.centre), habitat.position(gateway));
  };
  uint32_t through = 0;
  uint32_t at_speed = 0;
  uint32_t returns = 0;
  std::map<uint32_t, Pose> parked;
  const std::map<std::string, SeenDrive> drives = watch_visitors(simulation, 45 * kMinute);
  for (const auto& [name, drive] : drives) {
    if (HasFailure()) return;
    if (drive.from.outside()) {
      EXPECT_LT(off_m(drive.first, drive.from), kAtGatewayM) << name;
    }
    if (drive.to.outside()) {
      EXPECT_LT(off_m(drive.last, drive.to), kAtGatewayM) << name;
    }
    if (drive.from.outside() && drive.to.outside()) {
      ++through;
      at_speed += drive.first.speed_m_s > 5 && drive.last.speed_m_s > 5 ? 1 : 0;
    } else if (drive.from.outside()) {
      parked[drive.number] = drive.last;
    } else if (parked.count(drive.number) > 0) {
      ++returns;
      EXPECT_LT(length(drive.first.centre - parked[drive.number].centre), 3) << name;
    }
  }
  EXPECT_GT(through, 10U);
  EXPECT_GT(at_speed, 0.8 * through);
  EXPECT_GT(returns, 2U);
  for (const TripResult& trip : simulation.trip_results())
    EXPECT_EQ(trip.id.starts_with('p'), trip.person.has_value()) << trip.id;
}

}  // namespace
}  // namespace boulevard
