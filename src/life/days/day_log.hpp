#pragma once

#include <array>
#include <memory>

#include "life/population/day_plan.hpp"
#include "life/trip_log.hpp"

namespace boulevard {

/// One trip of the population: the way to an activity of one day.
struct DayTrip {
  int32_t day = 0;
  ActivityId activity;
};

/// What has become of it.
struct DayOutcome {
  PlanTick depart =
      0;  ///< When its maker meant to leave, which running late puts off. Until then, as planned.
  Tick ended = 0;
  float travelled_m = 0;  ///< Once it has ended, like `free_s`.
  float free_s = 0;
  TripStatus status = TripStatus::kWaiting;
  TravelMode mode = TravelMode::kCar;  ///< As planned, until it has ended.
  bool begun = false;
};

/// The plans of the days so far, and what has become of their trips. A trip counts from its planned time, so
/// the set of those that count does not depend on the traffic. Those that were over by `start` never do.
class DayLog {
 public:
  DayLog(Tick start, Tick measured_from) : start_(start), measured_from_(measured_from) {}

  /// Days are added in order.
  void add_day(std::shared_ptr<const DayPlan> plan);
  /// Counts the trips that are planned up to then.
  void reach(Tick tick);

  int32_t first_day() const { return days_.front().plan->day; }
  int32_t last_day() const { return days_.back().plan->day; }
  const DayPlan& plan(int32_t day) const { return *lived(day).plan; }
  const Activity& activity(DayTrip trip) const { return plan(trip.day).activities[trip.activity]; }
  const DayOutcome& operator[](DayTrip trip) const { return lived(trip.day).outcomes[trip.activity]; }
  bool was_over(const Activity& activity) const {
    return activity.set_off < static_cast<PlanTick>(start_) &&
           activity.arrive <= static_cast<PlanTick>(start_);
  }
  bool counts(const Activity& activity) const { return activity.set_off <= reached_ && !was_over(activity); }

  void begin(DayTrip trip, PlanTick depart);
  void start(DayTrip trip) { set_status(outcome(trip), TripStatus::kUnderWay); }
  void end(DayTrip trip, TripStatus status, TravelMode mode, Tick now, float travelled_m, float free_s);

  uint32_t count(TripStatus status) const { return counts_[static_cast<size_t>(status)]; }
  /// Those whose makers are still busy with what came before.
  uint32_t not_begun() const { return not_begun_; }
  /// The trips that have begun and not ended are still to be added with `time`.
  const ModeTally& tally(TravelMode mode) const { return tallies_[static_cast<size_t>(mode)]; }
  /// Adds a trip's time until `now`, unless it began before the measuring did.
  void time(const DayOutcome& outcome, Tick now, ModeTally& tally) const;
  /// The time that it has taken within the run.
  Tick ticks_spent(const DayOutcome& outcome, Tick now) const;
  uint64_t hash() const { return hash_; }

 private:
  struct LivedDay {
    std::shared_ptr<const DayPlan> plan;
    Table<DayOutcome> outcomes;  ///< By activity.
  };

  const LivedDay& lived(int32_t day) const { return days_[static_cast<size_t>(day - first_day())]; }
  DayOutcome& outcome(DayTrip trip) {
    return days_[static_cast<size_t>(trip.day - first_day())].outcomes[trip.activity];
  }
  void set_status(DayOutcome& outcome, TripStatus status);

  Tick start_;
  Tick measured_from_;
  std::vector<LivedDay> days_;
  PlanTick reached_ = INT32_MIN;
  /// For the last day's trips that do not count yet: the tick within the day and the mode, the latest first.
  Table<uint32_t> coming_;
  std::array<uint32_t, 5> counts_ = {};  ///< By status.
  uint32_t not_begun_ = 0;
  std::array<ModeTally, 3> tallies_ = {};  ///< By mode.
  uint64_t hash_ = 0;
};

}  // namespace boulevard
