#pragma once

#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <set>

#include "life/life.hpp"
#include "network/compile.hpp"
#include "plan/town.hpp"
#include "simulation/simulation.hpp"

namespace boulevard {

inline constexpr Tick kMinute = 60 * kTicksPerSecond;
inline constexpr Tick kHour = 60 * kMinute;

struct LivedTown {
  std::shared_ptr<const StreetPlan> plan;
  std::shared_ptr<const Network> network;
};

inline LivedTown lived_town_of(StreetPlan plan) {
  plan.timetable = {};
  fit_for_population(plan);
  auto network = std::make_shared<const Network>(compile(plan));
  return {std::make_shared<const StreetPlan>(std::move(plan)), network};
}

/// It is 800 m across, and is compiled once.
inline const LivedTown& lived_town() {
  static const LivedTown town = lived_town_of(generate_town(0.8));
  return town;
}

/// For three days at most, on one thread.
inline RunDefinition living(uint32_t people, double start_h, uint64_t seed = 1) {
  RunDefinition definition;
  definition.seed = seed;
  definition.threads = 1;
  definition.start_s = start_h * 3600;
  definition.duration_s = 72 * 3600;
  definition.demand.population = people;
  return definition;
}

inline Simulation in_lived_town(const RunDefinition& definition) {
  return {lived_town().plan, lived_town().network, definition};
}

inline const Days& days_of(const Simulation& simulation) { return *simulation.life().days(); }

inline Vec2 space_position(const Habitat& habitat, SpaceId space) {
  return habitat.position(habitat.parking->space(*habitat.network, space).road);
}

/// Every space holds the one car that says it stands there, and the counts agree.
inline void expect_spaces_add_up(const Fleet& fleet) {
  const Parking& parking = *fleet.habitat().parking;
  std::set<uint32_t> taken;
  uint32_t parked = 0;
  for (const CarId id : IdRange<CarId>{0, fleet.cars().count()}) {
    const Car& car = fleet[id];
    if (car.space) {
      EXPECT_TRUE(taken.insert(car.space.index).second) << "space " << car.space.index;
    }
    if (car.own && car.own != car.space) {
      EXPECT_TRUE(taken.insert(car.own.index).second) << "own space " << car.own.index;
    }
    if (car.state != CarState::kParked) continue;
    ++parked;
    EXPECT_EQ(fleet.parked_in(car.space), id);
  }
  EXPECT_EQ(fleet.parked(), parked);
  size_t free = 0;
  for (const LotId lot : IdRange<LotId>{0, parking.lots.count()}) {
    EXPECT_LE(fleet.parked_in(lot) + fleet.free_in(lot), parking.lots[lot].spaces.count);
    free += fleet.free_in(lot);
    parked -= fleet.parked_in(lot);
  }
  EXPECT_EQ(parked, 0U);
  EXPECT_EQ(free + taken.size(), parking.spaces);
}

/// Everybody and every car is in exactly one place, and the street holds nobody else.
inline void expect_conserved(const Life& life, const std::vector<Pose>& poses) {
  const Days& days = *life.days();
  const Fleet& fleet = days.fleet();
  expect_spaces_add_up(fleet);
  std::set<uint32_t> on_street;
  std::set<uint32_t> driven;
  for (const Pose& pose : poses) {
    const uint32_t who = days.who_is(pose.agent, life.stays(), life.travellers());
    ASSERT_NE(who, kNoIndex) << "agent " << pose.agent.index;
    EXPECT_TRUE(on_street.insert(who).second) << "twice on the street: " << who;
    const Someone& someone = days.everyone()[who];
    EXPECT_EQ(life.travellers()[someone.traveller].agent, pose.agent);
    if (pose.kind == AgentKind::kPerson) continue;
    EXPECT_TRUE(driven.insert(someone.car.index).second);
    EXPECT_EQ(fleet[someone.car].state, CarState::kDriving);
    EXPECT_EQ(life.stays().find(pose.agent)->number, fleet[someone.car].number);
  }
  for (uint32_t who = 0; who < days.everyone().count(); ++who) {
    const Someone& someone = days.everyone()[who];
    if (who < days.residents()) {
      EXPECT_TRUE(someone.at) << who;
    }
    if (someone.traveller) {
      EXPECT_EQ(life.travellers()[someone.traveller].trip, who);
    }
    if (someone.car) {
      EXPECT_EQ(fleet[someone.car].user, who);
    }
  }
  for (const CarId id : IdRange<CarId>{0, days.habitat().population->car_owners.count()}) {
    EXPECT_NE(fleet[id].state, CarState::kAway) << id.index;
    EXPECT_EQ(fleet[id].state == CarState::kDriving, driven.count(id.index) == 1) << id.index;
  }
}

}  // namespace boulevard
