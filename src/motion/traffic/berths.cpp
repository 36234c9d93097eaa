#include "motion/traffic/berths.hpp"

#include <algorithm>

#include "motion/traffic/traffic.hpp"

namespace boulevard {

void Traffic::redirect(const Redirect& redirect) {
  const Berthing berthing = redirect.berth         ? Berthing::kBound
                            : redirect.seeks_space ? Berthing::kSeeks
                                                   : Berthing::kNone;
  state_.new_goals.push_back(
      {redirect.agent, state_.add_steps(redirect.route), redirect.route.end_m, redirect.berth, berthing});
}

void Traffic::take_new_goals(const Beat& beat) {
  if (state_.new_goals.empty()) return;
  std::stable_sort(state_.new_goals.begin(), state_.new_goals.end(),
                   [](const NewGoal& a, const NewGoal& b) { return a.agent < b.agent; });
  TrafficView t = view(beat);
  t.new_goals = beat.driver.lend(state_.new_goals);
  beat.driver.each<take_new_goal>(t, count());
  state_.new_goals.clear();
}

void Traffic::show_driveways(const Beat& beat) {
  if (!state_.has_berths || state_.order.empty()) return;
  beat.driver.each<flag_driveway>(view(beat), count());
  pick(beat, count());
  if (state_.picked.empty()) return;
  state_.bodies.fit(beat.driver.sum(state_.bodies.count(), state_.picked.count()));
  beat.driver.each<show_driveway>(view(beat), state_.picked.count());
}

}  // namespace boulevard
