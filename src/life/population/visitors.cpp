#include "life/population/visitors.hpp"

#include "life/population/draws.hpp"
#include "life/population/habits.hpp"

namespace boulevard {
namespace {

constexpr uint64_t kCommuterDraw = purpose("commuter");
constexpr uint64_t kCallerDraw = purpose("caller");
constexpr uint64_t kThroughDraw = purpose("through traffic");

/// In by a gateway near the place, and out by the same.
void add_visit(Visitor visitor, Location at, const Wish& wish, const Opportunities& world, int32_t day,
               DayPlan& into) {
  const double drive_s = world.usual_travel_s(TravelMode::kCar, visitor.from, at);
  const double stay_s = maths::min(wish.stay_s, kLatestPlanS - kEarliestPlanS - 2 * drive_s);
  if (stay_s <= 0) return;
  const double enter_s =
      maths::max(kEarliestPlanS, maths::min(wish.start_s - drive_s, kLatestPlanS - stay_s - 2 * drive_s));
  const double leave_s = enter_s + drive_s + stay_s;
  visitor.activities = {into.activities.count(), 2};
  into.visitors.push_back(visitor);
  into.activities.push_back(
      activity_of(at, wish.purpose, enter_s, enter_s + drive_s, stay_s * world.rates.least_stay_share, day));
  into.activities.push_back(activity_of(visitor.from, Purpose::kHome, leave_s, leave_s + drive_s, 0, day));
}

void plan_commuter(const Opportunities& world, uint32_t number, int32_t day, DayPlan& into) {
  const uint64_t traits = mix(kCommuterDraw, number);
  Random lasting(world.seed, traits, kCommuterDraw);
  Random today = random_of_day(world.seed, traits, day, kCommuterDraw);
  const PlaceChooser& jobs = world.chooser(Attraction::kJobs);
  if (jobs.empty() || !draw_chance(today, world.rates.work_share)) return;
  const Location job = Location::of(jobs.at_fraction(lasting.bits()));
  const Location gateway = world.choose_gateway(job, lasting);
  add_visit({traits, {}, gateway}, job, wish_for_base(Occupation::kWorker, world.rates, lasting, today),
            world, day, into);
}

void plan_caller(const Opportunities& world, uint32_t number, int32_t day, DayPlan& into) {
  const uint64_t traits = mix(mix(kCallerDraw, number), static_cast<uint32_t>(day));
  Random random(world.seed, traits, kCallerDraw);
  const Wish wish = wish_for_outing(world.rates, random);
  const PlaceChooser& sought = world.chooser(wish.attraction);
  if (wish.purpose == Purpose::kHome || sought.empty()) return;
  const Location at = Location::of(sought.at_fraction(random.bits()));
  add_visit({traits, {}, world.choose_gateway(at, random)}, at, wish, world, day, into);
}

/// A quarter go to work, a quarter come from it, and the rest are about all day.
double draw_through_time_s(const Rates& rates, Random& random) {
  const uint32_t kind = random.below(4);
  if (kind < 2) {
    const Wish work =
        wish_for_base(Occupation::kWorker, rates, Random(random.bits(), 0, kThroughDraw), random);
    return kind == 0 ? work.start_s - 1200 : work.start_s + work.stay_s + 1200;
  }
  return draw_normal(random, 14.5 * 3600, 4 * 3600);
}

void plan_through_vehicle(const Opportunities& world, uint32_t number, int32_t day, DayPlan& into) {
  const uint64_t traits = mix(mix(kThroughDraw, number), static_cast<uint32_t>(day));
  Random random(world.seed, traits, kThroughDraw);
  const Table<Gateway>& gateways = world.gateways;
  const uint32_t in = draw_weighted(random, gateways.count(), [&](uint32_t k) { return gateways[k].weight; });
  // Nobody comes in only to leave by the next road, so far gateways count for more.
  const uint32_t out = draw_weighted(random, gateways.count(), [&](uint32_t k) {
    return k == in ? 0 : gateways[k].weight * distance(gateways[in].at, gateways[k].out_at);
  });
  if (out == kNoIndex) return;
  const double drive_s = world.usual_travel_s(TravelMode::kCar, Location::beyond(in), Location::beyond(out));
  const double enter_s = draw_through_time_s(world.rates, random);
  if (enter_s < kEarliestPlanS || enter_s + drive_s > kLatestPlanS) return;
  const double size = random.unit();
  const AgentKind vehicle = size < world.rates.lorry_share                           ? AgentKind::kLorry
                            : size < world.rates.lorry_share + world.rates.van_share ? AgentKind::kVan
                                                                                     : AgentKind::kCar;
  into.visitors.push_back({traits, {into.activities.count(), 1}, Location::beyond(in), vehicle});
  into.activities.push_back(
      activity_of(Location::beyond(out), Purpose::kThrough, enter_s, enter_s + drive_s, 0, day));
}

}  // namespace

uint32_t count_visitors(const Opportunities& world) {
  return world.commuters + world.callers + world.through_vehicles;
}

void plan_visitor(const Opportunities& world, uint32_t number, int32_t day, DayPlan& into) {
  if (number < world.commuters) return plan_commuter(world, number, day, into);
  number -= world.commuters;
  if (number < world.callers) return plan_caller(world, number, day, into);
  plan_through_vehicle(world, number - world.callers, day, into);
}

}  // namespace boulevard
