#include "days/lived_town.hpp"
#include "edits/edited_grid.hpp"
#include "edits/jump_watch.hpp"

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
