#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/random.hpp"
#include "motion/motion.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

/// Runs Motion on a small plan with routes of the fewest roads, and keeps the events. For experiments and
/// tests.
class TrafficRig {
 public:
  explicit TrafficRig(const StreetPlan& plan, const MotionSettings& settings = {});

  /// The road nearest to a place, of those that run along `heading` there.
  RoadId road(Vec2 at, Vec2 heading) const;
  /// The road from the end of an arm towards the origin, and the one back.
  RoadId inward(Vec2 end) const { return road(end, -end); }
  RoadId outward(Vec2 end) const { return road(end, end); }

  /// From the start of one road to the end of another, unless distances are given.
  Route route(RoadId from, RoadId to, float start_m = 0, float end_m = -1) const;
  AgentId drive(const Route& route, AgentKind kind = AgentKind::kCar);
  AgentId start(StartLeg leg);
  /// Sends vehicles at random moments from now on. `lorry_share` of them are lorries.
  void add_stream(RoadId from, RoadId to, double per_hour, float lorry_share = 0);
  void stop_streams() { streams_.clear(); }

  /// Calls `after_tick`, if given, after each tick.
  void run(double seconds, const std::function<void()>& after_tick = {});

  /// When vehicles passed the end of a road, from `since_s` on.
  std::vector<double> passings_s(RoadId road, double since_s = 0) const;
  /// The time that an arrival took from being sent, beyond what it would have taken alone.
  double delay_s(const Arrived& arrival) const;
  double sent_at_s(AgentId agent) const { return seconds_of(sent_at_[agent.index]); }
  uint32_t sent() const { return static_cast<uint32_t>(sent_at_.size()); }
  double now_s() const { return seconds_of(motion.now()); }

  std::shared_ptr<const Network> network;
  Motion motion;
  Events log;

 private:
  struct Stream {
    Route route;
    double mean_gap_s;
    float lorry_share;
    double next_s;
  };

  Random random_;
  std::vector<Stream> streams_;
  std::vector<Tick> sent_at_;
};

}  // namespace boulevard
