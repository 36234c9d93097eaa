#include "days/lived_town.hpp"
#include "motion/motion.hpp"

namespace boulevard {
namespace {

/// The town with one space in each public lot, and no private ones.
Habitat scarce_habitat(uint32_t people) {
  const LivedTown& town = lived_town();
  Habitat habitat = tie_habitat(settle_habitat(*town.plan, living(people, 0).demand, 1, Driver()), *town.plan,
                                *town.network, Driver());
  const Parking& whole = *habitat.parking;
  Parking scarce = whole;
  scarce.lots.resize(whole.public_lots);
  scarce.private_lot.assign(whole.private_lot.size(), {});
  scarce.spaces = 0;
  for (Lot& lot : scarce.lots) {
    lot.spaces = {scarce.spaces++, 1};
    lot.stalls.count = std::min(lot.stalls.count, lot.spaces.count);
  }
  habitat.parking = std::make_shared<const Parking>(std::move(scarce));
  return habitat;
}

/// Life and Motion alone, on parking that a test has chosen.
struct ScarceRun {
  ScarceRun(const Habitat& habitat, Tick start)
      : life(*lived_town().network, std::make_shared<const Schedule>(), 0, 1, Driver()),
        motion(lived_town().network, {1, start}, Driver()) {
    life.open_days(habitat, start, start);
  }

  void run(Tick ticks) {
    for (const Tick end = motion.now() + ticks; motion.now() < end;) {
      const Tick now = motion.now();
      if (now % kTicksPerBeat == 0) motion.submit(life.beat(now));
      const Events& events = motion.tick();
      for (const SeeksSpace& seeker : events.seeks_space) {
        const Someone& someone =
            days().everyone()[days().who_is(seeker.agent, life.stays(), life.travellers())];
        const Vec2 at = days().habitat().position(RoadSpot{seeker.road, 0, 0});
        looks[life.stays().find(seeker.agent)->name].push_back(
            distance(at, days().habitat().position(days().log().activity(someone.trip).at)));
      }
      life.observe(events, now);
    }
  }

  const Days& days() const { return *life.days(); }

  Life life;
  Motion motion;
  /// By drive: how far from its goal each road was that it looked along.
  std::map<std::string, std::vector<double>> looks;
};

uint32_t household_cars(const Habitat& habitat) { return habitat.population->car_owners.count(); }

TEST(SlowParking, AFullStreetMakesDriversSearchEverWider) {
  const Habitat habitat = scarce_habitat(450);
  ASSERT_GT(habitat.parking->spaces, household_cars(habitat));
  ASSERT_LT(habitat.parking->spaces, 2 * household_cars(habitat));
  ScarceRun run(habitat, 7 * kHour);
  for (int k = 0; k < 30 && !HasFailure(); ++k) {
    run.run(10 * kMinute);
    expect_conserved(run.life, run.motion.poses());
  }
  const ParkingTally& tally = run.days().drives().tally();
  EXPECT_GT(tally.searches, 10U);
  EXPECT_GT(seconds_of(tally.search_ticks) / tally.searches, 20);
  double first_m = 0;
  double last_m = 0;
  for (const auto& [name, looks] : run.looks) {
    EXPECT_LE(looks.size(), 12U) << name;
    if (looks.size() < 4) continue;
    first_m += looks.front();
    last_m += looks.back();
  }
  EXPECT_GT(last_m, 1.2 * first_m);
}

TEST(SlowParking, WithNoSpaceAnywhereDriversLeaveTheCarOutsideAndWalk) {
  const Habitat habitat = scarce_habitat(1000);
  ASSERT_LT(habitat.parking->spaces, household_cars(habitat));
  ScarceRun run(habitat, 4 * kHour);
  EXPECT_EQ(run.days().fleet().parked(), habitat.parking->spaces);
  for (int k = 0; k < 30 && !HasFailure(); ++k) {
    run.run(10 * kMinute);
    expect_conserved(run.life, run.motion.poses());
  }
  EXPECT_GT(run.days().drives().tally().turned_away, 0U);
  EXPECT_EQ(run.days().fleet().peak_parked(), habitat.parking->spaces);
  uint32_t put_off = 0;
  for (const TripResult& trip : run.life.results(run.motion.poses(), run.motion.now())) {
    if (trip.depart_s < 8.25 * 3600 && trip.status != TripStatus::kWaiting) {
      EXPECT_EQ(trip.status, TripStatus::kArrived) << trip.id;
    }
  }
  // Lateness moves the rest of the day, and leaves each stay its least length.
  for (uint32_t who = 0; who < run.days().residents(); ++who) {
    const std::vector<DayEntry> day = run.days().day_of_someone(who);
    for (size_t k = 1; k < day.size() && day[k].outcome.begun; ++k) {
      EXPECT_EQ(day[k].outcome.depart,
                leaving_time(day[k - 1].plan, static_cast<PlanTick>(day[k - 1].outcome.ended), day[k].plan));
      if (day[k].outcome.depart > day[k].plan.set_off) ++put_off;
    }
  }
  EXPECT_GT(put_off, 0U);
}

}  // namespace
}  // namespace boulevard
