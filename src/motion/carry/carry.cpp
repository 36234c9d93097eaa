#include "motion/carry/carry.hpp"

#include <algorithm>
#include <iterator>

#include "motion/motion_state.hpp"

namespace boulevard {

Fit Motion::fit_for(const Remap& remap) {
  State& s = *state_;
  s.move_home();
  return std::max(carry::fit_of_vehicles(s.traffic.state(), remap, s.now),
                  carry::fit_of_walkers(s.crowd.state(), remap));
}

void Motion::remap(const Remap& remap, std::shared_ptr<const Network> network) {
  State& s = *state_;
  s.move_home();
  const std::vector<Pose> shown = poses();
  // A walk that goes nowhere holds no ids, and its events belong to the beat.
  Commands commands = std::exchange(s.pending, {});
  const auto goes_nowhere = [](const StartLeg& leg) { return leg.route.steps.empty(); };
  std::copy_if(commands.starts.begin(), commands.starts.end(), std::back_inserter(s.pending.starts),
               goes_nowhere);
  std::erase_if(commands.starts, goes_nowhere);
  for (const StartLeg& leg : commands.starts) {
    if (leg.kind != AgentKind::kPerson) s.traffic.start(s.present(), leg);
  }
  s.crowd.start(s.present(), commands.starts);
  std::vector<AgentId> unanswered;
  unanswered.reserve(commands.reroutes.size());
  for (const ChangeRoute& change : commands.reroutes) unanswered.push_back(change.agent);

  s.network = std::move(network);
  s.meeting.remap(remap);
  carry::carry_vehicles(s.traffic.state(), remap, s.now, std::move(unanswered));
  carry::carry_walkers(s.crowd.state(), remap, s.present());
  s.handover.remap(remap);
  s.obstacles.remap(s.traffic.state(), remap);
  s.easings = {};
  s.easings = Easings(shown, poses(), s.now);
}

void Meeting::remap(const Remap& remap) {
  clear();
  Meeting moved(remap.after());
  for (const CrossingId id : IdRange<CrossingId>{0, remap.before().crossings.count()}) {
    if (remap(id)) moved.crossings_[remap(id)] = crossings_[id];
  }
  *this = std::move(moved);
}

void Handover::remap(const Remap& remap) {
  network_ = &remap.after();
  for (Released& released : released_) carry::carry_goal(remap, released.kept.journey);
}

void Obstacles::remap(TrafficState& state, const Remap& remap) {
  network_ = &remap.after();
  road_finder_ = nullptr;
  for (Overtaking& overtaking : overtakings_) overtaking.lane = remap(overtaking.lane);
  std::erase_if(overtakings_, [](const Overtaking& overtaking) { return !overtaking.lane; });
  borrowed_.clear();
  mark_blockages(state);
}

}  // namespace boulevard
