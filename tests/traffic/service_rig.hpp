#pragma once

#include <functional>
#include <map>
#include <set>
#include <utility>

#include "life/transit/service.hpp"
#include "network/geometry/polyline.hpp"
#include "network/tracks/lay_tracks.hpp"
#include "traffic/watch.hpp"

namespace boulevard {

struct LineSpec {
  LineKind kind = LineKind::kBus;
  std::vector<Vec2> stops;
  std::vector<int32_t> starts_s = {30};  ///< From its first stop.
  int32_t between_s = 40;                ///< From each stop to the next.
  std::vector<Vec2> shape = {};          ///< If it is not straight from stop to stop.
};

inline void add_line(StreetPlan& plan, const LineSpec& spec) {
  Timetable& table = plan.timetable;
  const std::string name = std::to_string(table.lines.size() + 1);
  Pattern pattern = {
      LineId(table.lines.size()), "End", {}, spec.shape.empty() ? spec.stops : spec.shape, true};
  table.lines.push_back({name, name, "", spec.kind, 0});
  const uint32_t first_time = table.times.count();
  double shape_m = 0;
  for (size_t k = 0; k < spec.stops.size(); ++k) {
    const Vec2 step = spec.stops[k] - spec.stops[k == 0 ? 0 : k - 1];
    shape_m += spec.shape.empty() ? length(step) : std::fabs(step.x) + std::fabs(step.y);
    pattern.calls.push_back({StopId(table.stops.size()), static_cast<float>(shape_m)});
    table.stops.push_back({name + "-" + std::to_string(k), "Stop " + std::to_string(k), spec.stops[k]});
    const int32_t time_s = static_cast<int32_t>(k) * spec.between_s;
    table.times.push_back({time_s, time_s});
  }
  for (const int32_t start_s : spec.starts_s) {
    table.runs.push_back({name + "/" + std::to_string(start_s), PatternId(table.patterns.size()), start_s,
                          start_s + table.times.back().depart_s, first_time});
  }
  table.patterns.push_back(pattern);
  std::stable_sort(table.runs.begin(), table.runs.end(),
                   [](const TransitRun& a, const TransitRun& b) { return a.start_s < b.start_s; });
}

/// A track as a map gives it.
inline void add_mapped_track(PlanBuilder& builder, const std::vector<Vec2>& line, LineKind kind,
                             Direction direction = Direction::kForward) {
  const bool tram = kind == LineKind::kTram;
  PlanWay& way = builder.plan().ways[builder.street(line, {.speed_m_s = from_kmh(tram ? 50 : 80)})];
  way.way_class = tram ? WayClass::kTramway : WayClass::kRailway;
  way.rail = tram ? RailKind::kTram : RailKind::kRailway;
  way.section = {{StripKind::kTrack, direction, tram ? kTram : kTrain, 0, tram ? 2.6F : 3.2F}};
}

inline void add_mapped_track(StreetPlan& plan, const std::vector<Vec2>& line, LineKind kind) {
  PlanBuilder builder;
  builder.plan() = std::move(plan);
  add_mapped_track(builder, line, kind);
  plan = builder.take();
}

/// People who come to every stop at one steady rate, and all board.
class SteadyPassengers : public Passengers {
 public:
  Exchange exchange(const DoorsOpen& doors, Tick now) override {
    const auto come = static_cast<uint32_t>(std::max(seconds_of(now) - from_s(doors.call), 0.0) * per_s);
    const uint32_t boarded = come - std::min(come, taken_[doors.call]) + std::exchange(crowds[doors.call], 0);
    taken_[doors.call] = come;
    loads_[doors.run] += boarded;
    return {0, boarded, 0, loads_[doors.run]};
  }
  void depart(RunId run, uint32_t call, Tick /*now*/) override { EXPECT_EQ(call, departures_[run]++); }
  void end_run(RunId run, Tick /*now*/) override { EXPECT_TRUE(ended.insert(run).second); }

  double per_s = 0;
  std::function<double(uint32_t)> from_s = [](uint32_t /*call*/) { return 0.0; };
  std::map<uint32_t, uint32_t> crowds;  ///< By call: more people, for the next vehicle.
  std::set<RunId> ended;

 private:
  std::map<uint32_t, uint32_t> taken_;
  std::map<RunId, uint32_t> loads_;
  std::map<RunId, uint32_t> departures_;
};

/// Runs a plan's timetable among a `TrafficRig`'s cars. It fails the test if a body jumps, brakes harder than
/// tyres allow, or touches another.
class ServiceRig {
 public:
  explicit ServiceRig(StreetPlan drawn, Tick start = 0)
      : plan(laid(std::move(drawn))),
        traffic(*plan, {.start = start}),
        service(*traffic.network, {plan, &plan->timetable}, match_lines(*plan, *traffic.network),
                {start, start, 0, ""}) {}

  /// Calls `look`, if given, on each beat.
  void run(double seconds, const std::function<void()>& look = {}) {
    for (Tick left = ticks_of(seconds); left > 0; --left) {
      const Tick now = traffic.motion.now();
      if (now % kTicksPerBeat == 0) {
        traffic.motion.submit(std::exchange(next_, {}));
        service.plan(now + kTicksPerBeat, passengers, stays, next_);
      }
      const Events& events = traffic.motion.tick();
      service.observe(events, stays);
      arrivals += static_cast<uint32_t>(events.arrived.size());
      if (now % kTicksPerBeat != 0) continue;
      poses = traffic.motion.poses();
      if (!testing::Test::HasFailure()) check();
      if (look) look();
    }
  }

  /// Sends a car along a route every so often.
  void run_with_cars(double seconds, const std::vector<Route>& routes, double every_s,
                     const std::function<void()>& look = {}) {
    for (int k = 0; k < static_cast<int>(seconds / every_s); ++k) {
      for (const Route& route : routes) traffic.drive(route);
      run(every_s, look);
    }
  }

  std::vector<Pose> poses_of(AgentKind kind) const {
    std::vector<Pose> found = poses;
    std::erase_if(found, [kind](const Pose& pose) { return pose.kind != kind; });
    return found;
  }
  bool is_at_stop(const Pose& pose, uint32_t call) const {
    const auto progress = service.progress(service.run_of(pose.agent, stays), traffic.motion.now());
    return progress && progress->at_stop && progress->call == call;
  }
  std::vector<HaltRecord> halts_at(uint32_t call) const {
    std::vector<HaltRecord> found = service.halts();
    std::erase_if(found, [call](const HaltRecord& halt) { return halt.call != call; });
    return found;
  }
  uint32_t completed() const {
    uint32_t count = 0;
    for (const LineTally& tally : service.tallies()) count += tally.completed;
    return count;
  }

  std::shared_ptr<const StreetPlan> plan;
  TrafficRig traffic;
  Stays stays{100'000};
  Service service;
  SteadyPassengers passengers;
  std::vector<Pose> poses;  ///< On the latest beat.
  uint32_t arrivals = 0;

 private:
  static std::shared_ptr<const StreetPlan> laid(StreetPlan plan) {
    lay_tracks(plan);
    return std::make_shared<const StreetPlan>(std::move(plan));
  }

  void check() {
    std::map<uint64_t, Pose> seen;
    for (const Pose& pose : poses) {
      const uint64_t body = keyed(pose.agent.index, pose.section);
      seen[body] = pose;
      if (!is_transit(pose.kind)) continue;
      if (const auto before = before_.find(body); before != before_.end()) check_move(before->second, pose);
      for (const Pose& other : poses) {
        const bool matters =
            other.kind == AgentKind::kPerson ? pose.speed_m_s > 0.5F : other.agent != pose.agent;
        if (!matters || length(other.centre - pose.centre) > 16 || !bodies_touch(pose, other)) continue;
        ADD_FAILURE() << pose.agent.index << " touches " << other.agent.index << " at " << traffic.now_s();
      }
    }
    before_ = std::move(seen);
  }

  void check_move(const Pose& before, const Pose& pose) const {
    const float reach_m = std::max(pose.speed_m_s, before.speed_m_s) * kBeatS * 1.15F + 1;
    EXPECT_LT(length(pose.centre - before.centre), reach_m) << traffic.now_s();
    const float hardest_m_s2 = pose.kind == AgentKind::kTrain ? 2.0F : 9.0F;
    EXPECT_LT(before.speed_m_s - pose.speed_m_s, hardest_m_s2 * kBeatS) << traffic.now_s();
  }

  Commands next_;
  std::map<uint64_t, Pose> before_;
};

}  // namespace boulevard
