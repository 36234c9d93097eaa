#pragma once

#include <cstdint>

#include "life/population/population.hpp"

namespace boulevard {

using TourId = Id<struct TourTag>;
using ActivityId = Id<struct ActivityTag>;

/// A `Tick` that is negative on the evening before the first midnight.
using PlanTick = int32_t;

inline constexpr PlanTick kTicksPerDay = 864'000;
/// Day 0 runs from 04:00 after the first midnight until 04:00 after the second. Every trip of a day is
/// planned within it, so at each day's start all residents and their cars are meant to be at home.
inline constexpr PlanTick kDayStart = 144'000;

/// -1 before the first 04:00.
constexpr int32_t day_of(Tick tick) {
  return (static_cast<PlanTick>(tick) + kTicksPerDay - kDayStart) / kTicksPerDay - 1;
}
constexpr PlanTick start_of_day(int32_t day) { return day * kTicksPerDay + kDayStart; }

/// What a trip's destination is for. Only traffic that crosses the map without a stop is `kThrough`.
enum class Purpose : uint8_t { kHome, kWork, kSchool, kShop, kErrand, kLeisure, kThrough };

/// As files spell it.
const char* name_of(Purpose purpose);

/// A trip, and the stay at its end.
struct Activity {
  Location at;
  PlanTick set_off = 0;  ///< From the activity before, if that has not run late: see `leaving_time`.
  PlanTick arrive = 0;   ///< As the traveller expects, judging by distance. It is before the next `set_off`.
  uint16_t least_stay_s = 0;
  Purpose purpose = Purpose::kHome;
};

/// When someone who reached `here` at `arrived` sets off for `next`. A little lateness shortens the stay, and
/// more moves the rest of the day. It holds at home between two tours as well.
constexpr PlanTick leaving_time(const Activity& here, PlanTick arrived, const Activity& next) {
  return maths::max(next.set_off, arrived + here.least_stay_s * static_cast<PlanTick>(kTicksPerSecond));
}

/// From home and back, in one mode. No two locations in a row are the same. Only a tour by car goes outside,
/// and then never twice in a row. It comes back through the gateway by which it left: see `Gateway`.
struct Tour {
  IdRange<ActivityId> activities;  ///< At least two. The last is at home.
  PersonId person;
  /// Only for `TravelMode::kCar`. One car's tours are planned with time between them, but if one runs late
  /// the next must wait for the car.
  CarId car;
  TravelMode mode = TravelMode::kWalk;
};

/// A vehicle from outside. A commuter or caller has two activities, the first at a place and the second
/// outside; through traffic has one, outside.
struct Visitor {
  uint64_t traits = 0;  ///< The lasting id. A commuter has the same on every day.
  IdRange<ActivityId> activities;
  Location from;  ///< The gateway that it enters by, at its first `set_off`.
  AgentKind vehicle = AgentKind::kCar;
};

/// What everybody means to do on one day. Its times count from the first midnight, whatever the day.
struct DayPlan {
  int32_t day = 0;
  Table<IdRange<TourId>> tours_of;  ///< By `PersonId`, each in order of time. Empty for who stays at home.
  Table<Tour> tours;
  Table<Visitor> visitors;
  /// A person's are consecutive over all their tours, so the one after a homecoming is the next tour's first.
  Table<Activity> activities;
};

/// Any day from -1 on can be planned, in any order. Homes, jobs and schools stay, and the rest is drawn anew.
DayPlan plan_day(const Population& population, int32_t day, const Driver& driver);

}  // namespace boulevard
