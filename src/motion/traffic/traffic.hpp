#pragma once

#include <vector>

#include "motion/beat.hpp"
#include "motion/traffic/traffic_state.hpp"

namespace boulevard {

/// All the vehicles, and the junctions that they pass. A copy has the same future as its original.
class Traffic {
 public:
  explicit Traffic(const Network& network) : state_(network) {}

  /// Spreads vehicles that never arrive over the roads. Throws `InputError` if there is no room for them.
  void place_wanderers(const Beat& beat, uint32_t count, AgentId first);

  /// Queues a vehicle at the kerb, from which it pulls out on the first beat with a gap.
  void start(const Beat& beat, const StartLeg& leg);
  void change_route(const ChangeRoute& change);
  void redirect(const Redirect& redirect);
  void set_road_times(std::vector<float> times_s);

  /// A beat is these three in turn. The first takes in the commands and what the ticks have brought.
  void advance(const Beat& beat);
  /// After the crowd has announced itself. Returns the vehicles that are near people.
  List<const VehicleBody> decide(const Beat& beat);
  /// Breaks deadlocks, lets vehicles out from the kerb and gives the events.
  void conclude(const Beat& beat);
  /// On each tick, after the above.
  void move(const Beat& beat);

  Count count() const { return state_.order.count(); }

  /// These are for between ticks, when `beat.now` is the next to run. The lists are in no fixed order.
  void append_poses(const Beat& beat, std::vector<Pose>& poses);
  std::vector<Whereabouts> places(const Beat& beat);
  Tally tally(const Beat& beat);

  const TrafficState& state() const { return state_; }
  /// For `Obstacles` and `Handover`.
  TrafficState& state() { return state_; }

 private:
  TrafficView view(const Beat& beat);
  void pick(const Beat& beat, Count count);
  void sort_by_road(const Beat& beat);
  void regroup(const Beat& beat);
  void take_new_goals(const Beat& beat);
  void show_driveways(const Beat& beat);
  void tidy_steps(const Beat& beat);
  void let_out(const Beat& beat);
  void hand_over_events(const Beat& beat);

  TrafficState state_;
};

}  // namespace boulevard
