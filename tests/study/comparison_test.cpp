#include <gtest/gtest.h>

#include "io/report/findings.hpp"
#include "io/report/pages.hpp"
#include "io/study/study_files.hpp"
#include "network/places/places.hpp"
#include "study/scenes.hpp"

namespace boulevard {
namespace {

bool any_says(const std::vector<std::string>& sentences, std::string_view words) {
  return std::any_of(sentences.begin(), sentences.end(), [words](const std::string& sentence) {
    return sentence.find(words) != std::string::npos;
  });
}

TEST(Details, ChangeNothingAndAreTheSameOnAnyThreads) {
  RunParts parts = busy_crossroads();
  Simulation plain = begin_run(parts);
  parts.definition.in_detail = true;
  Simulation detailed = begin_run(parts);
  for (Simulation* simulation : {&plain, &detailed}) simulation->advance(3000);
  EXPECT_EQ(plain.state_hash(), detailed.state_hash());
  EXPECT_FALSE(plain.street_results().totals);

  const std::string on_one = to_json(study_of(parts, parts, 3));
  parts.definition.threads = 7;
  EXPECT_EQ(to_json(study_of(parts, parts, 3)), on_one);
}

TEST(Details, ASignalCostsFuelAndMakesPeopleWait) {
  RunParts signalled = busy_crossroads();
  signalled.definition.fixed_time_signals = true;
  const Study study = study_of(busy_crossroads(Control::kNone), signalled, 3);
  const Difference co2_kg = difference_in(study, "car.co2_kg");
  const double km = 24 * 0.24;
  EXPECT_GT(co2_kg.base * 1000 / km, 150);
  EXPECT_LT(co2_kg.change * 1000 / km, 700);
  EXPECT_GT(co2_kg.difference, 0);
  EXPECT_GT(difference_in(study, "walk.mean_crossing_wait_s").difference, 1);
  EXPECT_GT(difference_in(study, "near_misses.vehicles_pet").base, 0);
}

TEST(Comparison, NoChangeGivesExactlyNoDifference) {
  const Study study = study_of(busy_crossroads(), busy_crossroads(), 2);
  for (const ComparedMeasure& measure : study.comparison.measures) {
    EXPECT_EQ(measure.runs.result().difference, 0) << measure.reading.key;
    EXPECT_FALSE(measure.runs.result().is_clear()) << measure.reading.key;
  }
  EXPECT_TRUE(any_says(findings_of(study), "no clear difference"));
  EXPECT_TRUE(cautions_of(study).empty());
}

TEST(SlowComparison, AnEditThatChangesNothingChangesNoTripOfAPopulationThatKeepsLeft) {
  StreetPlan town = generate_town(0.6, Side::kLeft);
  fit_for_population(town);
  RunParts base = parts_of(town);
  base.definition.demand.population = 1500;
  base.definition.duration_s = 300;
  RunParts change = base;
  const PlanWay& way = *std::find_if(town.ways.begin(), town.ways.end(),
                                     [](const PlanWay& one) { return one.speed_forward_m_s > 5; });
  change.definition.edits.push_back({.kind = EditKind::kSpeedLimit,
                                     .place = {.way = way.source_id},
                                     .speed_kmh = to_kmh(way.speed_forward_m_s)});
  const Study study = study_of(base, change, 2);
  EXPECT_GT(difference_in(study, "car.mean_length_m").base, 0);
  for (const ComparedMeasure& measure : study.comparison.measures)
    EXPECT_EQ(measure.runs.result().difference, 0) << measure.reading.key;
}

TEST(Comparison, LostAndUnfinishedTripsAreWarnedOfAndLostOnesLeftOut) {
  RunParts base = busy_crossroads();
  base.definition.duration_s = 100;
  RunParts change = base;
  std::vector<Trip>& trips = change.definition.demand.trips;
  const auto earlier = [](const Trip& a, const Trip& b) { return a.depart_s < b.depart_s; };
  std::min_element(trips.begin(), trips.begin() + 14, earlier)->to = spot({9000, 0});
  const Study study = study_of(base, change, 2);
  EXPECT_EQ(study.comparison.troubles.lost, 1U);
  EXPECT_EQ(difference_in(study, "car.trips").difference, 0);
  EXPECT_EQ(difference_in(study, "car.trips").base,
            difference_in(study_of(base, base, 2), "car.trips").base - 1);
  EXPECT_TRUE(
      any_says(cautions_of(study),
               "lost their route in the change, and are left out of both scenarios' figures: up to 1 "));
  EXPECT_TRUE(any_says(cautions_of(study), "unfinished when the runs ended"));
}

TEST(Comparison, ASegmentThatAnEditSplitsIsSetAgainstTheWhole) {
  const RunParts base = busy_crossroads();
  RunParts change = base;
  change.definition.edits.push_back({.kind = EditKind::kCrossing, .place = {.at = spot({70, 0})}});
  const Study study = study_of(base, change, 2);
  EXPECT_GT(study.comparison.segments.size(), base.network->streets.size());
  for (const auto& [id, segment] : study.comparison.segments)
    EXPECT_EQ(segment.measures[kSegmentCars].result().difference, 0) << id;
}

TEST(Comparison, NoSeedServesBothScenariosInDifferentPairs) {
  EXPECT_EQ(seeds_of_pair(1, 1, 3), (std::pair<uint64_t, uint64_t>(4, 4)));
  for (uint32_t k = 0; k < 20; ++k) {
    for (uint32_t other = 0; other < 20; ++other)
      EXPECT_NE(seeds_of_pair(1, 3, k).first, seeds_of_pair(1, 3, other).second);
  }
}

TEST(Report, KeepsNamesAsTextAndNeedsNoOtherFile) {
  const std::string name = R"(<script>alert("x")</script> & {0} 'Street')";
  StreetPlan plan = crossroads_plan(Control::kSignal);
  plan.ways[0].name = name;
  RunParts base = parts_of(plan);
  base.definition = busy_crossroads().definition;
  base.scenario.files = {"<img src=a>.toml"};
  base.scenario.counts = {{name, {.at = spot({-50, 0})}, kMorningS, kMorningS + 120, 14, 2}};
  RunParts change = base;
  change.definition.edits.push_back(
      {.kind = EditKind::kSpeedLimit, .place = {.street = name}, .speed_kmh = 10});
  const Study study = study_of(base, change, 3);

  base.definition.in_detail = true;
  Simulation simulation = begin_run(base);
  simulation.advance(3000);
  const StreetResults results = simulation.street_results();
  const ObservedRun run = observe_run(simulation, results, base.scenario);
  for (const std::string& page : {study_page(study), run_page(facts_of(base.scenario, {}, run), run.outcome,
                                                              plan, results.near_misses)}) {
    EXPECT_NE(page.find("&#60;script&#62;alert(&#34;x&#34;)&#60;/script&#62; &#38; {0} &#39;Street"),
              std::string::npos);
    for (const char* forbidden : {"<script", "<img", "http://", "https://", "nan", "inf "})
      EXPECT_EQ(page.find(forbidden), std::string::npos) << forbidden;
  }
  EXPECT_TRUE(any_says(findings_of(study), "mean car trip rises"));
}

}  // namespace
}  // namespace boulevard
