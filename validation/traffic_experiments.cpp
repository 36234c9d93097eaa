#include "validation/traffic_experiments.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "validation/traffic_rig.hpp"
#include "validation/traffic_scenes.hpp"

namespace boulevard::experiments {
namespace {

using scenes::kEast;
using scenes::kNorth;
using scenes::kSouth;
using scenes::kWest;

constexpr double kSettleS = 120;
constexpr double kSaturatedPerHour = 1900;

/// A fixed-time crossroads, whose first phase serves the main road from the start of each cycle.
struct FixedSignal {
  TrafficRig rig{scenes::crossroads({.control = Control::kSignal}), {.fixed_time_signals = true}};
  RoadId in = rig.inward(kWest);
  double green_s = rig.network->signal_phases.front().fixed_s;
  double cycle_s = 0;

  explicit FixedSignal(double per_hour) {
    const Signal& signal = rig.network->signals.front();
    for (const SignalPhase& phase : rig.network->signal_phases) {
      cycle_s += phase.fixed_s + signal.amber_s + signal.clearance_s;
    }
    rig.add_stream(in, rig.outward(kEast), per_hour);
  }
};

double per_hour_past(const TrafficRig& rig, RoadId road) {
  return static_cast<double>(rig.passings_s(road, kSettleS).size()) * 3600 / (rig.now_s() - kSettleS);
}

/// From being sent to passing the stop line, which is where Webster's queue is served.
double mean_approach_s(const TrafficRig& rig, RoadId road) {
  double sum_s = 0;
  for (const LeftRoad& left : rig.log.left_road) {
    if (left.road == road) sum_s += seconds_of(left.tick) - rig.sent_at_s(left.agent);
  }
  return sum_s / static_cast<double>(rig.passings_s(road).size());
}

/// Runs with a queue always waiting to go from `in` to `out`, and returns the flow.
double saturated_per_hour(TrafficRig& rig, RoadId in, RoadId out, double minutes) {
  const Route route = rig.route(in, out);
  for (size_t waiting = 0, seen = 0; rig.now_s() < kSettleS + minutes * 60; rig.run(5)) {
    for (; seen < rig.log.left_road.size(); ++seen) waiting -= rig.log.left_road[seen].road == in ? 1 : 0;
    for (; waiting < 40; ++waiting) rig.drive(route);
  }
  return per_hour_past(rig, in);
}

}  // namespace

Discharge queue_discharge(double minutes) {
  constexpr size_t kCounted = 12;
  FixedSignal signal(1500);
  signal.rig.run(3 * signal.cycle_s + minutes * 60);
  const std::vector<double> passings_s = signal.rig.passings_s(signal.in);
  Discharge result;
  result.mean_passing_s.resize(kCounted);
  const int cycles = static_cast<int>(minutes * 60 / signal.cycle_s);
  for (int cycle = 3; cycle < 3 + cycles; ++cycle) {
    const double green_at_s = cycle * signal.cycle_s;
    const auto first = std::lower_bound(passings_s.begin(), passings_s.end(), green_at_s);
    for (size_t k = 0; k < kCounted; ++k) {
      // A passing is reported on the beat after it.
      result.mean_passing_s[k] += (first[static_cast<ptrdiff_t>(k)] - kBeatS / 2 - green_at_s) / cycles;
    }
  }
  const double headway_s = (result.mean_passing_s.back() - result.mean_passing_s[3]) / (kCounted - 4);
  result.per_hour = 3600 / headway_s;
  result.lost_s = result.mean_passing_s[3] - 4 * headway_s;
  return result;
}

Capacity two_way_stop(StopMovement movement, double priority_per_hour, double minutes) {
  struct Row {
    Vec2 from;
    Vec2 to;
    double eastbound_share;
    double critical_s;
    double follow_up_s;
  };
  constexpr std::array<Row, 4> kRows = {{{kEast, kSouth, 1, 4.1, 2.2},
                                         {kSouth, kEast, 1, 6.2, 3.3},
                                         {kSouth, kNorth, 0.5, 6.5, 4.0},
                                         {kSouth, kWest, 0.5, 7.1, 3.5}}};
  const Row& row = kRows[static_cast<size_t>(movement)];
  TrafficRig rig(scenes::crossroads({.main = {.way_class = WayClass::kPrimary, .sidewalk_m = 0},
                                     .minor = {.sidewalk_m = 0},
                                     .minor_sign = Control::kStop}));
  const bool both_ways = row.eastbound_share < 1;
  rig.add_stream(rig.inward(kWest), rig.outward(kEast), priority_per_hour * row.eastbound_share);
  if (both_ways)
    rig.add_stream(rig.inward(kEast), rig.outward(kWest), priority_per_hour * (1 - row.eastbound_share));
  const double measured = saturated_per_hour(rig, rig.inward(row.from), rig.outward(row.to), minutes);
  const double q =
      per_hour_past(rig, rig.inward(kWest)) + (both_ways ? per_hour_past(rig, rig.inward(kEast)) : 0);
  return {q, measured,
          q * std::exp(-q * row.critical_s / 3600) / (1 - std::exp(-q * row.follow_up_s / 3600))};
}

Capacity roundabout_entry(double ring_per_hour, double minutes) {
  TrafficRig rig(scenes::roundabout());
  rig.add_stream(rig.inward(kWest), rig.outward(kNorth), ring_per_hour);
  const double measured = saturated_per_hour(rig, rig.inward(kSouth), rig.outward(kEast), minutes);
  const double q = per_hour_past(rig, rig.inward(kWest));
  return {q, measured, 1380 * std::exp(-0.00102 * q)};
}

SignalDelay fixed_signal_delay(double saturation, double minutes) {
  const FixedSignal timing(1);
  const double cycle_s = timing.cycle_s;
  const double share = timing.green_s / cycle_s;
  FixedSignal signal(saturation * share * kSaturatedPerHour);
  signal.rig.run(kSettleS + minutes * 60);
  // What the same stream loses by itself, behind slower drivers, is not owed to the signal.
  TrafficRig unsignalled(scenes::crossroads({}));
  unsignalled.add_stream(unsignalled.inward(kWest), unsignalled.outward(kEast),
                         saturation * share * kSaturatedPerHour);
  unsignalled.run(kSettleS + minutes * 60);
  const double q = per_hour_past(signal.rig, signal.in) / 3600;
  const double x = q * 3600 / (share * kSaturatedPerHour);
  return {x, mean_approach_s(signal.rig, signal.in) - mean_approach_s(unsignalled, unsignalled.inward(kWest)),
          cycle_s * maths::square(1 - share) / (2 * (1 - share * x)) + x * x / (2 * q * (1 - x)) -
              0.65 * std::cbrt(cycle_s / (q * q)) * std::pow(x, 2 + 5 * share)};
}

RingJam ring_jam(double minutes, uint64_t seed) {
  constexpr double kRingM = 230;
  constexpr int kCars = 22;
  TrafficRig rig(scenes::ring_road(kRingM, from_kmh(40)), {.seed = seed});
  // The cars join from the kerb, each with a route of more laps than it can finish.
  const RoadId road = rig.road({kRingM, 0}, {0, 1});
  std::vector<Traversal> laps = {Traversal::of(road)};
  while (laps.size() < 2000) {
    const Road& last = rig.network->roads[laps.back().road()];
    laps.push_back(Traversal::of(rig.network->movements[last.movements[0]].to));
  }
  const float length_m = rig.network->roads[road].path.length_m;
  for (int k = 0; k < kCars; ++k) rig.drive({laps, length_m * (1 - static_cast<float>(k) / kCars) - 1, 10});

  RingJam result;
  result.slowest_m_s = 100;
  double jam_angle = 0;
  double turned = 0;
  const int seconds = static_cast<int>(minutes * 60);
  for (int second = 0; second < seconds; ++second) {
    rig.run(1);
    Vec2 pull;  // Points at the fastest part of the ring, which goes round with the jam.
    const std::vector<Pose> poses = rig.motion.poses();
    double mean_m_s = 0;
    for (const Pose& pose : poses) mean_m_s += pose.speed_m_s / static_cast<double>(poses.size());
    for (const Pose& pose : poses) {
      const Vec2 at = to_vec2(pose.centre);
      const double along_m = (std::atan2(at.y, at.x) / (2 * maths::kPi) + 0.5) * kRingM;
      result.samples.push_back({static_cast<float>(second), static_cast<float>(along_m), pose.speed_m_s});
      pull = pull + unit(at) * (pose.speed_m_s - mean_m_s);
      if (second < seconds / 2) continue;
      result.slowest_m_s = std::min<double>(result.slowest_m_s, pose.speed_m_s);
      result.fastest_m_s = std::max<double>(result.fastest_m_s, pose.speed_m_s);
    }
    const double angle = std::atan2(pull.y, pull.x);
    if (second >= seconds / 2) turned += std::remainder(angle - jam_angle, 2 * maths::kPi);
    jam_angle = angle;
  }
  const int timed_s = seconds - seconds / 2;
  result.wave_kmh = to_kmh(turned / (2 * maths::kPi) * kRingM / timed_s);
  return result;
}

}  // namespace boulevard::experiments
