#pragma once

#include <vector>

#include "life/population/draws.hpp"
#include "life/population/tour_draft.hpp"

namespace boulevard {

/// Plans the day of one household after another. Its members plan together because they share its cars.
class HouseholdPlanner {
 public:
  HouseholdPlanner(const Population& population, int32_t day);

  /// Appends the members' tours and activities, and an entry of `tours_of` for each member.
  void plan(const Household& household, DayPlan& into);

 private:
  void plan_base(PersonId person);
  void plan_outings(PersonId person);
  bool try_outing(PersonId person, Random& random);
  CarId free_car(PersonId person, double begin_s, double end_s) const;
  bool is_free(PersonId person, double begin_s, double end_s) const;
  void write_tours(PersonId person, DayPlan& into) const;

  const Population& population_;
  const Opportunities& world_;
  int32_t day_;
  Poisson busy_outings_;
  Poisson free_outings_;
  Household household_;
  std::vector<TourDraft> drafts_;  ///< Those that the household has agreed on so far.
};

}  // namespace boulevard
