#include "validation/demand_survey.hpp"

#include <algorithm>

namespace boulevard::experiments {

double DaySurvey::share_of(TravelMode mode) const {
  double count = 0;
  for (const ByMode& hour : by_hour) count += hour.at(static_cast<size_t>(mode));
  return count / trips;
}

double DaySurvey::share_of(Purpose purpose) const {
  const double count = by_purpose.at(static_cast<size_t>(purpose));
  return count / (trips - by_purpose.at(static_cast<size_t>(Purpose::kHome)));
}

double DaySurvey::share_in_hours(size_t first_hour, size_t end_hour) const {
  double count = 0;
  for (size_t hour = first_hour; hour < end_hour; ++hour) {
    for (const uint32_t of_mode : by_hour.at(hour)) count += of_mode;
  }
  return count / trips;
}

size_t hour_of(double time_s) { return static_cast<size_t>(time_s / 3600 + 24) % 24; }

DaySurvey survey_day(const Places& places, const Population& population, const DayPlan& plan) {
  constexpr uint32_t kLeastDiaryAge = 16;
  constexpr double kMileAsLineKm = 1.609 / 1.33;
  DaySurvey survey;
  survey.people = population.persons.count();
  for (const Tour& tour : plan.tours) {
    const auto mode = static_cast<size_t>(tour.mode);
    const Person& person = population.persons[tour.person];
    PlaceId from = population.households[person.household].home;
    for (const ActivityId id : tour.activities) {
      const Activity& activity = plan.activities[id];
      const PlaceId to = activity.at.place();
      ++survey.trips;
      const size_t hour = hour_of(static_cast<double>(activity.set_off) / kTicksPerSecond);
      const bool commutes = activity.purpose == Purpose::kWork || activity.purpose == Purpose::kSchool;
      ++survey.by_hour.at(hour).at(mode);
      if (commutes && (hour == 7 || hour == 8)) ++survey.early_commutes;
      ++survey.by_purpose.at(static_cast<size_t>(activity.purpose));
      if (from && to) {
        const double km = distance(places.all[from].at, places.all[to].at) / 1000;
        const auto* band = std::upper_bound(kDistanceBandsKm.begin(), kDistanceBandsKm.end(), km);
        if (person.age >= kLeastDiaryAge)
          ++survey.by_distance.at(static_cast<size_t>(band - kDistanceBandsKm.begin())).at(mode);
        if (km < kMileAsLineKm) ++survey.under_a_mile.at(mode);
      } else {
        ++survey.crossing_edge;
      }
      from = to;
    }
  }
  return survey;
}

}  // namespace boulevard::experiments
