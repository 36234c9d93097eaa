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

DaySurvey survey_day(const Places& places, const Population& population, const DayPlan& plan) {
  DaySurvey survey;
  survey.people = population.persons.count();
  for (const Tour& tour : plan.tours) {
    const auto mode = static_cast<size_t>(tour.mode);
    PlaceId from = population.households[population.persons[tour.person].household].home;
    for (const ActivityId id : tour.activities) {
      const Activity& activity = plan.activities[id];
      const PlaceId to = activity.at.place();
      ++survey.trips;
      ++survey.by_hour.at(static_cast<size_t>((activity.set_off + kTicksPerDay) / (kTicksPerDay / 24) % 24))
            .at(mode);
      ++survey.by_purpose.at(static_cast<size_t>(activity.purpose));
      if (from && to) {
        const double km = distance(places.all[from].at, places.all[to].at) / 1000;
        const auto* band = std::upper_bound(kDistanceBandsKm.begin(), kDistanceBandsKm.end(), km);
        ++survey.by_distance.at(static_cast<size_t>(band - kDistanceBandsKm.begin())).at(mode);
      } else {
        ++survey.crossing_edge;
      }
      from = to;
    }
  }
  return survey;
}

}  // namespace boulevard::experiments
