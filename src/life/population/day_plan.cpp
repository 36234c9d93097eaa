#include "life/population/day_plan.hpp"

#include <vector>

#include "life/population/household_day.hpp"
#include "life/population/visitors.hpp"

namespace boulevard {
namespace {

/// Households or visitors that are planned together, into arrays of their own.
constexpr uint32_t kPlannedAtOnce = 2048;

uint32_t plan_parts_for(uint32_t count) { return (count + kPlannedAtOnce - 1) / kPlannedAtOnce; }

void append_plan_part(DayPlan part, DayPlan& plan) {
  for (IdRange<TourId>& tours : part.tours_of) tours.first += plan.tours.count();
  for (Tour& tour : part.tours) tour.activities.first += plan.activities.count();
  for (Visitor& visitor : part.visitors) visitor.activities.first += plan.activities.count();
  const auto append = [](auto& whole, const auto& more) {
    whole.insert(whole.end(), more.begin(), more.end());
  };
  append(plan.tours_of, part.tours_of);
  append(plan.tours, part.tours);
  append(plan.visitors, part.visitors);
  append(plan.activities, part.activities);
}

DayPlan join_plan_parts(std::vector<DayPlan> parts, int32_t day) {
  DayPlan plan;
  plan.day = day;
  const auto reserve = [&](auto table) {
    size_t size = 0;
    for (const DayPlan& part : parts) size += (part.*table).size();
    (plan.*table).reserve(size);
  };
  reserve(&DayPlan::tours_of);
  reserve(&DayPlan::tours);
  reserve(&DayPlan::visitors);
  reserve(&DayPlan::activities);
  for (DayPlan& part : parts) append_plan_part(std::move(part), plan);
  return plan;
}

}  // namespace

DayPlan plan_day(const Population& population, int32_t day, const Driver& driver) {
  const uint32_t households = population.households.count();
  const uint32_t visitors = count_visitors(*population.opportunities);
  const uint32_t household_parts = plan_parts_for(households);
  std::vector<DayPlan> parts(household_parts + plan_parts_for(visitors));
  driver.blocks(static_cast<uint32_t>(parts.size()), 1, [&](uint32_t begin, uint32_t end) {
    HouseholdPlanner planner(population, day);
    for (uint32_t part = begin; part < end; ++part) {
      const bool of_households = part < household_parts;
      const uint32_t first = (of_households ? part : part - household_parts) * kPlannedAtOnce;
      const uint32_t last = maths::min(first + kPlannedAtOnce, of_households ? households : visitors);
      for (uint32_t k = first; k < last; ++k) {
        if (of_households) {
          planner.plan(population.households[k], parts[part]);
        } else {
          plan_visitor(*population.opportunities, k, day, parts[part]);
        }
      }
    }
  });
  return join_plan_parts(std::move(parts), day);
}

}  // namespace boulevard
