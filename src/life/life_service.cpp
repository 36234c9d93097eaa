#include <algorithm>

#include "life/life.hpp"

/// Runs the timetable's vehicles.
namespace boulevard {
namespace {

std::string unused_run_prefix(const Schedule& schedule) {
  std::string prefix = "run-";
  const auto taken = [&](const ScheduledTrip& trip) { return trip.name.starts_with(prefix); };
  while (std::any_of(schedule.list.begin(), schedule.list.end(), taken)) prefix.insert(0, "_");
  return prefix;
}

}  // namespace

void Life::open_service(const std::shared_ptr<const StreetPlan>& plan, Tick start, Tick measured_from) {
  if (plan->timetable.empty()) return;
  const std::shared_ptr<const Timetable> timetable(plan, &plan->timetable);
  lines_ = std::make_shared<const MatchedLines>(match_lines(*plan, dispatch_.network(), dispatch_.driver()));
  riders_.emplace(dispatch_.network(), timetable, lines_);
  const uint32_t first_number = dispatch_.stays().reserve_numbers(timetable->runs.count());
  service_.emplace(dispatch_.network(), timetable, *lines_,
                   ServiceSettings{start, measured_from, first_number, unused_run_prefix(*schedule_)});
}

void Life::run_service(Tick due) { service_->plan(due, *riders_, dispatch_.stays(), dispatch_.commands()); }

}  // namespace boulevard
