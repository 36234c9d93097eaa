#include "life/days/car_access.hpp"
#include "life/days/days.hpp"
#include "life/population/opportunities.hpp"

/// Decides the legs of each trip.
namespace boulevard {
namespace {

/// The walkway nearest to a place from which the traveller can go on; where they were last, if there is none.
WalkEnd walkway_near(Vec2 at, const Traveller& traveller, Dispatch& dispatch) {
  const Network& network = dispatch.network();
  const RouteSpot goal = *traveller.goal.spot.begin();
  const Point to = sample(network.line(network.walkways[goal.step.walkway()].path), goal.along_m).at;
  const RouteEnds ends = dispatch.walk_guide().router().snap(at, to_vec2(to), AgentKind::kPerson);
  return ends.failure == nullptr ? WalkEnd{ends.from} : traveller.at;
}

}  // namespace

void Days::begin_trip(uint32_t who, Tick due, const DriveDesk& desk) {
  Someone& someone = everyone_[who];
  const Activity& activity = log_.activity(someone.trip);
  const Visitor* visitor = visitor_of(who);
  Traveller traveller;
  traveller.name = trip_name(visitor == nullptr, visitor == nullptr ? who : someone.tour, someone.trip.day,
                             someone.trip.activity.index - activities_of(who).first);
  traveller.traits = visitor == nullptr ? traits_of(PersonId(who)) : mix(visitor->traits);
  traveller.number = number_of(who);
  traveller.trip = who;
  traveller.at = habitat().walk_end(someone.at);
  traveller.goal = habitat().walk_end(activity.at);
  someone.traveller = desk.travellers.add(std::move(traveller));
  log_.begin(someone.trip, someone.leaves);

  const PlanTick gone = maths::max(static_cast<PlanTick>(settings_.start) - someone.leaves, 0);
  const float skipped =
      gone == 0 ? 0 : static_cast<float>(gone) / static_cast<float>(activity.arrive - activity.set_off);
  if (someone.car && fleet_[someone.car].state == CarState::kAway) {
    return_car(who);
    someone.by_other_means = true;
  }
  if (someone.car) return go_by_car(who, skipped, due, desk);
  go_without_car(who, skipped, due, desk);
}

void Days::go_by_car(uint32_t who, float skipped, Tick due, const DriveDesk& desk) {
  const Someone& someone = everyone_[who];
  const Car& car = fleet_[someone.car];
  const Location to = log_.activity(someone.trip).at;
  if (car.state == CarState::kDriving) {
    drives_.begin_under_way(someone.traveller, someone.car, someone.at, to, skipped, desk);
  } else if (car.state == CarState::kParked) {
    desk.travellers.walk(someone.traveller, car_access(habitat(), car.space, desk.dispatch).walk,
                         Milestone::kAtCar);
  } else if (someone.at.outside()) {
    drives_.begin(someone.traveller, someone.car, to, {}, due, desk);
  } else {
    desk.travellers.walk(someone.traveller, habitat().walk_end(Location::beyond(car.gateway)),
                         Milestone::kAtCar);
  }
}

void Days::go_without_car(uint32_t who, float skipped, Tick due, const DriveDesk& desk) {
  const Someone& someone = everyone_[who];
  Traveller& traveller = desk.travellers[someone.traveller];
  if (log_[someone.trip].mode == TravelMode::kWalk) {
    traveller.last_resort = true;
    return desk.travellers.walk(someone.traveller, traveller.goal, Milestone::kArrived, skipped);
  }
  if (skipped > 0) {
    const Vec2 at = lerp(habitat().position(someone.at), habitat().position(log_.activity(someone.trip).at),
                         double{skipped});
    traveller.at = walkway_near(at, traveller, desk.dispatch);
  }
  desk.travellers.report({someone.traveller, Milestone::kWantsTransit, due});
}

void Days::follow(const Milestone& milestone, Travellers& travellers, Dispatch& dispatch) {
  const uint32_t who = travellers[milestone.traveller].trip;
  const Someone& someone = everyone_[who];
  if (milestone.kind == Milestone::kSetOff) {
    if (log_[someone.trip].status == TripStatus::kWaiting) log_.start(someone.trip);
  } else if (milestone.kind == Milestone::kAtCar) {
    const Location to = log_.activity(someone.trip).at;
    if (!to.outside() || fleet_[someone.car].state != CarState::kOutside)
      return drives_.begin(milestone.traveller, someone.car, to, longest_walk_of_tour_s(who), milestone.tick,
                           desk(travellers, dispatch));
    // The car was left beyond the edge, and need not come in again.
    fleet_.set_state(someone.car, CarState::kOutside, to.gateway());
    travellers[milestone.traveller].drove = true;
    end_trip(milestone.traveller, TripStatus::kArrived, milestone.tick, travellers);
  } else if (milestone.kind == Milestone::kLeavesCar) {
    return_car(who);
    everyone_[who].by_other_means = true;
    go_without_car(who, 0, milestone.tick, desk(travellers, dispatch));
  } else if (milestone.kind == Milestone::kNoWay) {
    find_another_way(milestone, desk(travellers, dispatch));
  } else {
    end_trip(milestone.traveller, TripStatus::kArrived, milestone.tick, travellers);
  }
}

/// Only for a resident who is leaving home, on a tour that could be walked.
std::optional<float> Days::longest_walk_of_tour_s(uint32_t who) const {
  constexpr double kPaceAsTheCrowFliesMs = 1;
  if (who >= residents()) return {};
  const Someone& someone = everyone_[who];
  const DayPlan& plan = log_.plan(someone.trip.day);
  const IdRange<ActivityId> tour = plan.tours[someone.tour].activities;
  if (someone.trip.activity != tour[0]) return {};
  Vec2 from = habitat().position(someone.at);
  double longest_m = 0;
  for (const ActivityId id : tour) {
    if (plan.activities[id].at.outside()) return {};
    const Vec2 to = habitat().position(plan.activities[id].at);
    longest_m = maths::max(longest_m, distance(from, to));
    from = to;
  }
  if (longest_m > 1000 * habitat().population->opportunities->rates.longest_walk_km) return {};
  return static_cast<float>(longest_m / kPaceAsTheCrowFliesMs);
}

/// Whoever cannot drive or ride walks, and leaves any car where it is. Through traffic stays away.
void Days::find_another_way(const Milestone& milestone, const DriveDesk& desk) {
  Traveller& traveller = desk.travellers[milestone.traveller];
  const Someone& someone = everyone_[traveller.trip];
  if (traveller.last_resort || (someone.at.outside() && log_.activity(someone.trip).at.outside()))
    return end_trip(milestone.traveller, TripStatus::kUnroutable, milestone.tick, desk.travellers);
  traveller.last_resort = true;
  desk.travellers.walk(milestone.traveller, traveller.goal, Milestone::kArrived);
}

void Days::log_end(const Traveller& traveller, TripStatus status, Tick now) {
  const DayTrip trip = everyone_[traveller.trip].trip;
  const TravelMode made = traveller.drove  ? TravelMode::kCar
                          : traveller.rode ? TravelMode::kTransit
                                           : TravelMode::kWalk;
  log_.end(trip, status, status == TripStatus::kArrived ? made : log_[trip].mode, now, traveller.travelled_m,
           traveller.free_s);
}

void Days::crash(const Pose& wreck, Tick now, Travellers& travellers, Dispatch& dispatch) {
  const TravellerId id(dispatch.stays().holder(wreck.agent, StayKeeper::kDrives));
  if (!id) return;
  drives_.crash(id, wreck, now, desk(travellers, dispatch));
  Traveller& traveller = travellers[id];
  const uint32_t who = traveller.trip;
  log_end(traveller, TripStatus::kCrashed, now);
  return_car(who);
  everyone_[who].by_other_means = true;
  // One who was bound for the outside leaves with the tow truck.
  if (log_.activity(everyone_[who].trip).at.outside())
    return end_trip(id, TripStatus::kCrashed, now, travellers);
  traveller.at = walkway_near(to_vec2(wreck.centre), traveller, dispatch);
  traveller.last_resort = true;
  travellers.walk(id, traveller.goal, Milestone::kArrived);
}

}  // namespace boulevard
