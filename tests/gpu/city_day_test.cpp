#include "gpu/twins.hpp"
#include "network/tracks/lay_tracks.hpp"

namespace boulevard {
namespace {

/// A morning in a town with a tram, a bus and its own people.
class SlowCityDay : public OnEachGpu {
 protected:
  static RunDefinition morning() {
    RunDefinition definition;
    definition.threads = 1;
    definition.start_s = kEightS;
    definition.demand.population = 4000;
    return definition;
  }

  static Twins in_town_with_lines(const RunDefinition& definition) {
    static const auto plan = [] {
      StreetPlan town = generate_town(1);
      add_town_lines(town, 1);
      lay_tracks(town);
      return town;
    }();
    return {{plan, definition}, {plan, on_gpu(definition)}};
  }
};

TEST_P(SlowCityDay, PeopleWalkParkAndRide) {
  RunDefinition definition = morning();
  definition.in_detail = true;
  Twins twins = in_town_with_lines(definition);
  twins.expect_alike_for(2400);
  const Summary summary = twins.gpu.summary();
  EXPECT_GT(summary.parking->parkings, 0U);
  EXPECT_GT(summary.transit->runs, 0U);
  EXPECT_GT(summary.walk.arrived, 0U);
}

TEST_P(SlowCityDay, AStreetClosesAndOpensAgain) {
  RunDefinition definition = morning();
  definition.demand.wandering_cars = definition.demand.wandering_people = 50;
  Edit& closure = definition.edits.emplace_back();
  closure.place.street = "Elm Street";
  closure.start_s = kEightS + 20;
  closure.end_s = kEightS + 60;
  Twins twins = in_town_with_lines(definition);
  const Network* const unedited = &twins.gpu.network();
  twins.expect_alike_for(400);
  EXPECT_NE(&twins.gpu.network(), unedited);
  twins.expect_alike_for(600);
}

INSTANTIATE_TEST_SUITE_P(Gpu, SlowCityDay, each_gpu(), name_of_gpu);

}  // namespace
}  // namespace boulevard
