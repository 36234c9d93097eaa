#include "days/lived_town.hpp"
#include "network/tracks/lay_tracks.hpp"

namespace boulevard {
namespace {

TEST(WhereaboutsSlow, AreThoseOfThePosesAmongParkingCarsBusesAndTrams) {
  StreetPlan town = generate_town(1);
  add_town_lines(town, 1);
  lay_tracks(town);
  fit_for_population(town);
  const auto plan = std::make_shared<const StreetPlan>(std::move(town));
  Simulation simulation(plan, std::make_shared<const Network>(compile(*plan)), living(4000, 8));
  std::set<AgentKind> kinds;
  for (int round = 0; round < 300; ++round) {
    simulation.advance(13);
    std::map<uint32_t, Pose> poses;
    for (const Pose& pose : simulation.poses()) poses.emplace(pose.agent.index, pose);
    std::vector<Whereabouts> places = simulation.people_places();
    const std::vector<Whereabouts> nameless = simulation.people_places(Naming::kNameless);
    ASSERT_TRUE(std::ranges::equal(places, nameless, [](const Whereabouts& a, const Whereabouts& b) {
      return distance(to_vec2(a.centre), to_vec2(b.centre)) == 0;
    }));
    for (const Whereabouts& place : simulation.vehicle_places()) places.push_back(place);
    ASSERT_EQ(places.size(), poses.size());
    for (const Whereabouts& place : places) {
      const Pose& pose = poses.at(place.agent.index);
      kinds.insert(pose.kind);
      ASSERT_LT(distance(to_vec2(place.centre), to_vec2(pose.centre)), 0.002);
      ASSERT_EQ(place.speed_m_s, pose.speed_m_s);
    }
  }
  for (const AgentKind kind : {AgentKind::kPerson, AgentKind::kCar, AgentKind::kBus, AgentKind::kTram})
    EXPECT_TRUE(kinds.contains(kind));
}

}  // namespace
}  // namespace boulevard
