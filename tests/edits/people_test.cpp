#include "days/lived_town.hpp"
#include "edits/edited_grid.hpp"
#include "edits/jump_watch.hpp"
#include "motion/onlooker.hpp"

namespace boulevard {
namespace {

/// They close two streets of the lived town, and take the parking from two.
std::vector<Edit> upheaval() {
  const StreetPlan& plan = *lived_town().plan;
  std::vector<Edit> edits;
  for (const PlanWay& way : plan.ways) {
    const auto names_it = [&](const Edit& edit) { return edit.place.street == way.name; };
    if (way.name.empty() || way.section.size() < 3 || std::any_of(edits.begin(), edits.end(), names_it))
      continue;
    edits.push_back(
        edit_on(edits.size() % 2 == 0 ? EditKind::kClose : EditKind::kRemoveParking, {.street = way.name}));
    if (edits.size() == 4) break;
  }
  return edits;
}

TEST(EditedPeople, KeepTheirHomesJobsAndWishes) {
  RunDefinition definition = living(600, 7.5);
  Simulation base = in_lived_town(definition);
  definition.edits = upheaval();
  Simulation changed = in_lived_town(definition);
  const Population& before = *days_of(base).habitat().population;
  const Population& after = *days_of(changed).habitat().population;
  ASSERT_EQ(before.persons.size(), after.persons.size());
  for (uint32_t k = 0; k < before.persons.count(); ++k) {
    EXPECT_EQ(before.households[before.persons[k].household].home,
              after.households[after.persons[k].household].home);
    EXPECT_EQ(before.persons[k].base, after.persons[k].base);
  }
  EXPECT_NE(days_of(base).habitat().parking->spaces, days_of(changed).habitat().parking->spaces);

  const auto first_trips = [](Simulation& simulation) {
    simulation.advance(10 * kMinute);
    std::map<uint32_t, std::string> wishes;
    for (const TripResult& trip : simulation.trip_results()) {
      if (trip.person)
        wishes.emplace(*trip.person, fmt::format("{} {} {}", trip.id, trip.purpose, trip.depart_s));
    }
    return wishes;
  };
  const auto wishes = first_trips(base);
  EXPECT_GT(wishes.size(), 10U);
  EXPECT_EQ(first_trips(changed), wishes);
}

TEST(EditedPeople, SlowADriverWhoseStreetClosesParksElsewhere) {
  Simulation simulation = in_lived_town(living(2500, 7.9));
  std::set<std::string> caught;
  for (int round = 0; round < 12; ++round) {
    simulation.advance(10 * kTicksPerSecond);
    for (const Pose& pose : simulation.poses()) {
      const std::optional<Doings> doings = simulation.onlooker().vehicle_doings(pose.agent);
      if (!doings || doings->ahead.steps.size() != 1 || pose.speed_m_s < 3) continue;
      if (!caught.insert(simulation.agent_name(pose.agent)).second) continue;
      const LonLat at = simulation.plan().projection.to_lon_lat(to_vec2(pose.centre));
      simulation.add_edit(edit_on(EditKind::kClose, {.at = at}));
      break;
    }
  }
  ASSERT_GT(caught.size(), 4U);
  simulation.advance(8 * kMinute);
  for (const Pose& pose : simulation.poses()) EXPECT_EQ(caught.count(simulation.agent_name(pose.agent)), 0U);
}

TEST(EditedPeople, SlowNobodyIsLostOrJumpsAsEditsComeAndGo) {
  RunDefinition definition = living(2500, 7.75);
  definition.edits = upheaval();
  for (Edit& edit : definition.edits) {
    edit.start_s = 7.75 * 3600 + 200;
    edit.end_s = 7.75 * 3600 + 320;
  }
  Simulation simulation = in_lived_town(definition);
  for (const double until_s : {199, 319}) {
    simulation.advance(simulation.start() + ticks_of(until_s) - simulation.now());
    JumpWatch watch(simulation);
    watch.run(15);
    EXPECT_EQ(watch.faults, std::vector<std::string>());
    expect_conserved(simulation.life(), simulation.poses());
  }
  simulation.advance(5 * kMinute);
  expect_conserved(simulation.life(), simulation.poses());
}

}  // namespace
}  // namespace boulevard
