#include "life/days/days.hpp"

#include <algorithm>
#include <functional>
#include <utility>

/// Who is due when. days_trips.cpp has the legs of a trip, and days_report.cpp the answers to questions.
namespace boulevard {

Days::Days(const Habitat& habitat, DaySettings settings, Dispatch& dispatch)
    : settings_(std::move(settings)),
      first_number_(dispatch.stays().reserve_numbers(habitat.population->persons.count())),
      fleet_(habitat, dispatch.stays().reserve_numbers(habitat.population->car_owners.count())),
      drives_(settings_.measured_from),
      log_(settings_.start, settings_.measured_from),
      everyone_(residents()) {
  const Population& population = *habitat.population;
  for (uint32_t who = 0; who < residents(); ++who) {
    everyone_[who].at = Location::of(population.households[population.persons[who].household].home);
    everyone_[who].number = first_number_ + who;
  }
  open_day(day_of(settings_.start), dispatch);
  place_cars_at_start();
}

/// Those who are still out from the day before join it when they get home.
void Days::open_day(int32_t day, Dispatch& dispatch) {
  log_.add_day(std::make_shared<const DayPlan>(plan_day(*habitat().population, day, dispatch.driver())));
  for (uint32_t who = 0; who < residents(); ++who) {
    if (!everyone_[who].trip.activity) enter_day(who, day);
  }
  for (uint32_t index = 0; index < log_.plan(day).visitors.count(); ++index)
    admit_visitor(index, dispatch.stays());
  if (day == log_.first_day()) return;
  // Wrecks come back repaired.
  for (const CarId car : IdRange<CarId>{0, habitat().population->car_owners.count()}) {
    if (fleet_[car].state == CarState::kAway) fleet_.put_near(car, fleet_.home_of(car));
  }
}

/// Or the first day after it on which they have something to do.
void Days::enter_day(uint32_t who, int32_t day) {
  Someone& someone = everyone_[who];
  for (; day <= log_.last_day() && !someone.trip.activity; ++day) {
    const DayPlan& plan = log_.plan(day);
    someone.trip.day = day;
    if (plan.tours_of[who].empty()) continue;
    someone.tour = plan.tours_of[who].first;
    someone.trip.activity = plan.tours[someone.tour].activities[0];
    skip_to_start(who);
  }
}

void Days::admit_visitor(uint32_t index, Stays& stays) {
  const DayPlan& plan = log_.plan(log_.last_day());
  const Visitor& visitor = plan.visitors[index];
  if (log_.was_over(plan.activities[visitor.activities[visitor.activities.count - 1]])) return;
  if (vacant_.empty()) {
    vacant_.push_back(everyone_.count());
    everyone_.emplace_back();
  }
  const uint32_t who = vacant_.back();
  vacant_.pop_back();
  const auto known = commuter_numbers_.find(visitor.traits);
  const uint32_t number = known != commuter_numbers_.end() ? known->second : stays.reserve_numbers(2);
  if (plan.activities[visitor.activities[0]].purpose == Purpose::kWork)
    commuter_numbers_[visitor.traits] = number;
  const CarId car = fleet_.add_visitor(visitor, number + 1);
  fleet_.set_user(car, who);
  everyone_[who] = {{plan.day, visitor.activities[0]}, index, visitor.from, {}, car, number};
  skip_to_start(who);
}

/// Passes over the trips that were over before the run, and has them called for the next.
void Days::skip_to_start(uint32_t who) {
  Someone& someone = everyone_[who];
  while (log_.was_over(log_.activity(someone.trip))) {
    someone.at = log_.activity(someone.trip).at;
    if (!step_on(who)) return;
  }
  someone.leaves = log_.activity(someone.trip).set_off;
  call_at(who, someone.leaves);
}

/// Those that are out are where their drivers are. They choose last, as they did in the morning.
void Days::place_cars_at_start() {
  const auto start = static_cast<PlanTick>(settings_.start);
  for (uint32_t who = 0; who < residents(); ++who) {
    Someone& someone = everyone_[who];
    if (!someone.trip.activity) continue;
    const Tour& tour = log_.plan(someone.trip.day).tours[someone.tour];
    const bool is_out = someone.trip.activity != tour.activities[0] || someone.leaves < start;
    if (!tour.car || !is_out || fleet_[tour.car].user != kNoIndex) continue;
    someone.car = tour.car;
    fleet_.set_user(tour.car, who);
  }
  for (const CarId car : IdRange<CarId>{0, habitat().population->car_owners.count()}) {
    if (fleet_[car].user == kNoIndex) fleet_.put_near(car, fleet_.home_of(car));
  }
  for (const Someone& someone : everyone_) {
    if (!someone.car) continue;
    if (someone.leaves < start) {
      fleet_.set_state(someone.car, CarState::kDriving);
    } else if (someone.at.outside()) {
      fleet_.set_state(someone.car, CarState::kOutside, someone.at.gateway());
    } else {
      fleet_.put_near(someone.car, someone.at.place());
    }
  }
}

void Days::call_at(uint32_t who, PlanTick tick) {
  calls_.push_back(keyed(static_cast<Tick>(maths::max(tick, 0)), who));
  std::push_heap(calls_.begin(), calls_.end(), std::greater<>());
}

void Days::begin_trips(Tick due, Travellers& travellers, Dispatch& dispatch) {
  while (log_.last_day() < day_of(due)) open_day(log_.last_day() + 1, dispatch);
  log_.reach(due);
  while (!calls_.empty() && key_of(calls_.front()) <= due) {
    std::pop_heap(calls_.begin(), calls_.end(), std::greater<>());
    const uint32_t who = index_of(calls_.back());
    calls_.pop_back();
    if (get_car(who, due)) begin_trip(who, due, desk(travellers, dispatch));
  }
  drives_.end_pauses(due, desk(travellers, dispatch));
}

void Days::plan_drives(Tick due, Travellers& travellers, Dispatch& dispatch) {
  drives_.plan(due, desk(travellers, dispatch));
}

void Days::observe(const Events& events, Travellers& travellers, Dispatch& dispatch) {
  drives_.observe(events, desk(travellers, dispatch));
}

/// Moves on to the next trip of the day. False if there is none.
bool Days::step_on(uint32_t who) {
  Someone& someone = everyone_[who];
  const bool has_more = activities_of(who).contains(ActivityId(++someone.trip.activity.index));
  if (who < residents() &&
      !log_.plan(someone.trip.day).tours[someone.tour].activities.contains(someone.trip.activity)) {
    return_car(who);
    ++someone.tour;
  }
  if (!has_more) someone.trip.activity = {};
  return has_more;
}

/// For someone whose trip is due. False if they wait for the car of their tour, and will be called again.
bool Days::get_car(uint32_t who, Tick due) {
  constexpr PlanTick kLongestWaitTicks = 45 * 60 * kTicksPerSecond;
  constexpr PlanTick kLookAgainTicks = 30 * kTicksPerSecond;
  Someone& someone = everyone_[who];
  if (who >= residents() || someone.car || someone.by_other_means) return true;
  const CarId car = log_.plan(someone.trip.day).tours[someone.tour].car;
  if (!car) return true;
  const auto now = static_cast<PlanTick>(due);
  const bool is_taken = fleet_[car].user != kNoIndex;
  if (is_taken && now - someone.leaves < kLongestWaitTicks) {
    call_at(who, now + kLookAgainTicks);
    return false;
  }
  someone.by_other_means = is_taken || fleet_[car].state == CarState::kAway;
  if (someone.by_other_means) return true;
  someone.car = car;
  fleet_.set_user(car, who);
  return true;
}

void Days::return_car(uint32_t who) {
  Someone& someone = everyone_[who];
  someone.by_other_means = false;
  const CarId car = std::exchange(someone.car, {});
  if (!car) return;
  fleet_.set_user(car, kNoIndex);
  if (fleet_.is_households(car)) return;
  fleet_.set_state(car, CarState::kAway);
  fleet_.remove_visitor(car);
}

void Days::end_trip(TravellerId id, TripStatus status, Tick now, Travellers& travellers) {
  const uint32_t who = travellers[id].trip;
  Someone& someone = everyone_[who];
  const Activity& here = log_.activity(someone.trip);
  if (log_[someone.trip].status != TripStatus::kCrashed) log_end(travellers[id], status, now);
  if (status != TripStatus::kUnroutable) someone.at = here.at;
  someone.traveller = {};
  travellers.remove(id);
  if (step_on(who)) {
    someone.leaves = leaving_time(here, static_cast<PlanTick>(now), log_.activity(someone.trip));
    call_at(who, someone.leaves);
  } else if (who < residents()) {
    enter_day(who, someone.trip.day + 1);
    someone.leaves = maths::max(someone.leaves, static_cast<PlanTick>(now));
  } else {
    return_car(who);
    someone = {};
    vacant_.push_back(who);
  }
}

}  // namespace boulevard
