// validate_demand FOLDER [INPUT...]: surveys the planned day of each map's residents, and writes the figures
// as CSV. With no input, it surveys two generated towns, and also lives the smaller one's day.

#include <fmt/core.h>

#include <cmath>
#include <exception>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "io/scenario/load.hpp"
#include "io/scenario/load_timetable.hpp"
#include "io/scenario/scenario_file.hpp"
#include "validation/demand_survey.hpp"

namespace boulevard::experiments {
namespace {

/// A city wide enough for all but the longest surveyed trips, and the built-in town.
const std::vector<std::string> kUsualInputs = {"town:25", "town:1.5"};
constexpr double kUsualSample = 100'000;

struct SurveyFiles {
  explicit SurveyFiles(const std::filesystem::path& folder)
      : totals(folder / "demand_totals.csv"),
        hours(folder / "demand_hours.csv"),
        bands(folder / "demand_bands.csv") {
    totals
        << "map,estimate,people,cars_per_person,trips_per_person,car,walk,transit,crossing_edge,from_7_to_9,"
           "from_1_to_4,work,school,shop_and_errand,leisure,visitors_per_person,walk_under_a_mile,commutes_"
           "from_7_to_9\n";
    hours << "map,hour,car,walk,transit\n";
    bands << "map,band,car,walk,transit\n";
  }

  std::ofstream totals;
  std::ofstream hours;
  std::ofstream bands;
};

void survey_input(const std::string& input, SurveyFiles& files) {
  Scenario scenario = scenario_of_input(input);
  StreetPlan plan = load_plan(scenario.map, 1);
  load_timetable(scenario.feed, scenario.map, scenario.run, true, plan, [](const std::string&) {});
  const Places places = make_places(plan);
  Demand& demand = scenario.run.demand;
  if (!scenario.population_given) {
    // A scale leaves the density, and so the cars, as the whole population has them.
    demand.population = static_cast<uint32_t>(std::lround(places.total.residents));
    demand.scale = kUsualSample / demand.population;
  }
  const Population population =
      make_population(places, demand, plan.projection, &plan.timetable, scenario.run.seed, Driver());
  const DayPlan day = plan_day(population, 0, Driver());
  const DaySurvey survey = survey_day(places, population, day);

  const std::string name = name_of(scenario.map);
  const double people = survey.people;
  const DaySurvey::ByMode& near = survey.under_a_mile;
  const double near_walks = near.at(static_cast<size_t>(TravelMode::kWalk));
  files.totals << fmt::format("{},{:.0f},{}", name, places.total.residents, survey.people);
  for (const double figure :
       {population.car_owners.count() / people, survey.trips / people, survey.share_of(TravelMode::kCar),
        survey.share_of(TravelMode::kWalk), survey.share_of(TravelMode::kTransit),
        survey.crossing_edge / static_cast<double>(survey.trips), survey.share_in_hours(7, 9),
        survey.share_in_hours(1, 4), survey.share_of(Purpose::kWork), survey.share_of(Purpose::kSchool),
        survey.share_of(Purpose::kShop) + survey.share_of(Purpose::kErrand),
        survey.share_of(Purpose::kLeisure), day.visitors.count() / people,
        near_walks / (near[0] + near[1] + near[2]),
        survey.early_commutes / (survey.share_in_hours(7, 9) * survey.trips)})
    files.totals << fmt::format(",{:.3f}", figure);
  files.totals << '\n';
  const auto write_rows = [&](std::ofstream& file, const auto& rows) {
    for (size_t k = 0; k < rows.size(); ++k)
      file << fmt::format("{},{},{},{},{}\n", name, k, rows[k][0], rows[k][1], rows[k][2]);
  };
  write_rows(files.hours, survey.by_hour);
  write_rows(files.bands, survey.by_distance);
}

/// The built-in town's own residents, from 04:00 to 04:00, with their departures as they happened.
void live_a_day(const std::filesystem::path& folder) {
  Scenario scenario = scenario_of_input(kUsualInputs.back());
  scenario.run.start_s = 4 * 3600;
  scenario.run.duration_s = 24 * 3600;
  Simulation city = load_run(scenario, [](const std::string&) {}).simulation;
  city.advance(city.end() - city.now());
  std::array<DaySurvey::ByMode, 24> by_hour = {};
  std::array<uint32_t, 24> arrived = {};
  for (const TripResult& trip : city.trip_results()) {
    if (!trip.person) continue;
    ++by_hour.at(hour_of(trip.depart_s)).at(static_cast<size_t>(trip.mode));
    if (trip.status == TripStatus::kArrived) ++arrived.at(hour_of(trip.depart_s));
  }
  std::ofstream file(folder / "demand_lived.csv");
  file << "hour,car,walk,transit,arrived\n";
  for (size_t k = 0; k < by_hour.size(); ++k)
    file << fmt::format("{},{},{},{},{}\n", k, by_hour[k][0], by_hour[k][1], by_hour[k][2], arrived[k]);
}

}  // namespace
}  // namespace boulevard::experiments

int main(int argc, char** argv) try {
  namespace experiments = boulevard::experiments;
  if (argc < 2) {
    fmt::print(stderr, "usage: validate_demand FOLDER [INPUT...]\n");
    return 2;
  }
  std::filesystem::create_directories(argv[1]);
  experiments::SurveyFiles files(argv[1]);
  const std::vector<std::string> given(argv + 2, argv + argc);
  for (const std::string& input : given.empty() ? experiments::kUsualInputs : given)
    experiments::survey_input(input, files);
  if (given.empty()) experiments::live_a_day(argv[1]);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "validate_demand: {}\n", error.what());
  return 1;
}
