#include "life/days/day_log.hpp"

#include <algorithm>
#include <functional>

namespace boulevard {
namespace {

constexpr uint32_t kModeCodes = 4;

}  // namespace

void DayLog::add_day(std::shared_ptr<const DayPlan> plan) {
  const PlanTick day_start = start_of_day(plan->day);
  if (!days_.empty()) reach(static_cast<Tick>(day_start - 1));
  LivedDay& day = days_.emplace_back(LivedDay{std::move(plan), {}});
  day.outcomes.resize(day.plan->activities.size());
  for (const Tour& tour : day.plan->tours) {
    for (const ActivityId id : tour.activities) day.outcomes[id].mode = tour.mode;
  }
  for (uint32_t k = 0; k < day.outcomes.count(); ++k) {
    const Activity& activity = day.plan->activities[k];
    day.outcomes[k].depart = activity.set_off;
    if (was_over(activity)) continue;
    coming_.push_back(static_cast<uint32_t>(activity.set_off - day_start) * kModeCodes +
                      static_cast<uint32_t>(day.outcomes[k].mode));
  }
  std::sort(coming_.begin(), coming_.end(), std::greater<>());
}

void DayLog::reach(Tick tick) {
  reached_ = static_cast<PlanTick>(tick);
  const auto within_day = static_cast<uint32_t>(reached_ - start_of_day(last_day()));
  for (; !coming_.empty() && coming_.back() / kModeCodes <= within_day; coming_.pop_back()) {
    ++counts_[static_cast<size_t>(TripStatus::kWaiting)];
    ++not_begun_;
    ++tallies_[coming_.back() % kModeCodes].trips;
  }
}

void DayLog::set_status(DayOutcome& outcome, TripStatus status) {
  --counts_[static_cast<size_t>(outcome.status)];
  ++counts_[static_cast<size_t>(status)];
  outcome.status = status;
}

void DayLog::begin(DayTrip trip, PlanTick depart) {
  outcome(trip).depart = depart;
  outcome(trip).begun = true;
  --not_begun_;
}

void DayLog::end(DayTrip trip, TripStatus status, TravelMode mode, Tick now, float travelled_m,
                 float free_s) {
  DayOutcome& ended = outcome(trip);
  set_status(ended, status);
  --tallies_[static_cast<size_t>(ended.mode)].trips;
  ended = {ended.depart, now, travelled_m, free_s, status, mode, true};
  ModeTally& tally = tallies_[static_cast<size_t>(mode)];
  ++tally.trips;
  if (status == TripStatus::kArrived) ++tally.arrived;
  if (status != TripStatus::kUnroutable) time(ended, now, tally);
  hash_ += mix(keyed(static_cast<uint32_t>(trip.day), trip.activity.index),
               keyed(static_cast<uint32_t>(status), now));
}

Tick DayLog::ticks_spent(const DayOutcome& outcome, Tick now) const {
  if (!outcome.begun || outcome.status == TripStatus::kUnroutable) return 0;
  const bool over = outcome.status == TripStatus::kArrived || outcome.status == TripStatus::kCrashed;
  const Tick end = over ? outcome.ended : now;
  return end - maths::min(end, static_cast<Tick>(maths::max(outcome.depart, static_cast<PlanTick>(start_))));
}

void DayLog::time(const DayOutcome& outcome, Tick now, ModeTally& tally) const {
  if (outcome.depart < static_cast<PlanTick>(measured_from_)) return;
  ++tally.timed;
  tally.ticks += ticks_spent(outcome, now);
  if (outcome.status != TripStatus::kArrived) return;
  tally.arrived_ticks += ticks_spent(outcome, now);
  tally.arrived_m += static_cast<uint64_t>(outcome.travelled_m);
}

}  // namespace boulevard
