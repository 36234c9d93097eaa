#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "motion/crowd/crowd.hpp"

/// A stage for people alone: walkways drawn by hand, and a script in place of the junctions and the traffic.
namespace boulevard::scenes {

/// Draws walkways. Those that end at the same point are joined there.
class Paths {
 public:
  WalkwayId add(const std::vector<Vec2>& line, float width_m, WalkwayKind kind = WalkwayKind::kFootway,
                int8_t level = 0) {
    Walkway walkway;
    walkway.kind = kind;
    walkway.path = {{network_.points.count(), static_cast<uint32_t>(line.size())}, 0, width_m};
    double along_m = 0;
    for (size_t k = 0; k < line.size(); ++k) {
      if (k > 0) along_m += distance(line[k - 1], line[k]);
      network_.points.push_back({to_point(line[k]), static_cast<float>(along_m), 0, level});
    }
    walkway.path.length_m = static_cast<float>(along_m);
    walkway.from = node_at(line.front());
    walkway.to = node_at(line.back());
    network_.walkways.push_back(walkway);
    return WalkwayId(network_.walkways.size() - 1);
  }

  /// A straight crossing whose kerbs lie `inset_m` from its ends.
  WalkwayId add_crossing(Vec2 from, Vec2 to, float width_m, float inset_m) {
    const WalkwayId id = add({from, to}, width_m, WalkwayKind::kCrossing);
    add_kerbs(id, inset_m, network_.walkways[id].path.length_m - inset_m);
    return id;
  }

  /// Makes a walkway a crossing.
  void add_kerbs(WalkwayId id, float near_m, float far_m) {
    network_.walkways[id].crossing = CrossingId(network_.crossings.size());
    network_.crossings.push_back({id, {}, near_m, far_m});
  }

  Network& network() { return network_; }

  Network take() {
    std::vector<std::vector<Traversal>> exits(network_.walk_nodes.size());
    for (uint32_t k = 0; k < network_.walkways.count(); ++k) {
      exits[network_.walkways[k].from.index].push_back(Traversal::of(WalkwayId(k), false));
      exits[network_.walkways[k].to.index].push_back(Traversal::of(WalkwayId(k), true));
    }
    for (uint32_t k = 0; k < exits.size(); ++k) {
      network_.walk_nodes[k].exits = {network_.walk_exits.count(), static_cast<uint32_t>(exits[k].size())};
      network_.walk_exits.insert(network_.walk_exits.end(), exits[k].begin(), exits[k].end());
    }
    return std::move(network_);
  }

 private:
  WalkNodeId node_at(Vec2 place) {
    const Point at = to_point(place);
    for (uint32_t k = 0; k < network_.walk_nodes.count(); ++k) {
      if (network_.walk_nodes[k].at == at) return WalkNodeId(k);
    }
    network_.walk_nodes.push_back({at, {}, 0});
    return WalkNodeId(network_.walk_nodes.size() - 1);
  }

  Network network_;
};

inline Traversal forward(WalkwayId walkway) { return Traversal::of(walkway, false); }
inline Traversal backward(WalkwayId walkway) { return Traversal::of(walkway, true); }

inline std::vector<Traversal> reversed(std::vector<Traversal> steps) {
  std::reverse(steps.begin(), steps.end());
  for (Traversal& step : steps) step = step.reversed();
  return steps;
}

class Scene {
 public:
  explicit Scene(Network paths, uint64_t seed = 1, bool keep_to_one_side = true, uint32_t threads = 1)
      : network(std::move(paths)), crowd(keep_to_one_side), meeting(network), driver_(threads) {
    settings_.seed = seed;
  }

  /// A walk to the end of the last step, from `skip_m` into the first.
  StartLeg leg(const std::vector<Traversal>& steps, float skip_m = 0) {
    const auto length_m = [&](Traversal step) { return network.walkways[step.walkway()].path.length_m; };
    StartLeg leg;
    leg.agent = AgentId(next_agent_++);
    leg.traits = leg.agent.index;
    leg.kind = AgentKind::kPerson;
    leg.route.steps = steps;
    leg.route.start_m = steps.front().backward() ? length_m(steps.front()) - skip_m : skip_m;
    leg.route.end_m = steps.back().backward() ? 0 : length_m(steps.back());
    return leg;
  }

  void start(const StartLeg& leg) { starting_.push_back(leg); }
  void start_group(const std::vector<Traversal>& steps, uint32_t size) {
    const AgentId first(next_agent_);
    for (uint32_t k = 0; k < size; ++k) {
      StartLeg member = leg(steps);
      if (size > 1) member.companion = first;
      start(member);
    }
  }
  void place(const StartLeg& leg, float left_m) { crowd.place(beat(), leg, left_m); }
  void send_round(const std::vector<WalkAhead>& detours) { crowd.take_detours(beat(), detours); }
  void wander(uint32_t count) {
    crowd.place_wanderers(beat(), count, AgentId(next_agent_));
    next_agent_ += count;
  }

  void tick() {
    clock.start();
    if (now % kTicksPerBeat == 0) {
      crowd.start(beat(), starting_);
      starting_.clear();
      meeting.clear();
      crowd.announce(beat());
      crowd.gather(beat());
      if (answer) answer(*this);
      crowd.steer(beat(), vehicles);
    }
    crowd.move(beat());
    ++now;
  }
  void run(double seconds) {
    for (Tick k = ticks_of(seconds); k > 0; --k) tick();
  }

  double seconds() const { return seconds_of(now); }
  uint32_t agents() const { return next_agent_; }
  bool all_arrived() const { return events.arrived.size() == next_agent_; }
  CrossingState& crossing(uint32_t index = 0) { return meeting.view().crossings[index]; }

  /// In order of id.
  std::vector<Pose> poses() const {
    std::vector<Pose> poses;
    crowd.append_poses(network.view(), poses);
    std::sort(poses.begin(), poses.end(), [](const Pose& a, const Pose& b) { return a.agent < b.agent; });
    return poses;
  }

  Network network;
  Crowd crowd;
  Meeting meeting;
  Events events;  ///< All so far.
  PhaseClock clock;
  Tick now = 0;
  std::function<void(Scene&)> answer;  ///< Plays the junctions and moves `vehicles`, on each beat.
  std::vector<VehicleBody> vehicles;

 private:
  Beat beat() { return {network, settings_, driver_, meeting, events, clock, now}; }

  MotionSettings settings_;
  Driver driver_;
  uint32_t next_agent_ = 0;
  std::vector<StartLeg> starting_;
};

/// The most people per square metre in a circle of 4 m² about anybody.
float peak_density_m2(std::vector<Pose> poses);

/// The least distance between two people on one level.
inline float closest_pair_m(std::vector<Pose> poses) {
  std::sort(poses.begin(), poses.end(), [](const Pose& a, const Pose& b) { return a.centre.x < b.centre.x; });
  float closest_m = 1000;
  for (size_t i = 0; i < poses.size(); ++i) {
    for (size_t j = i + 1; j < poses.size() && (poses[j].centre - poses[i].centre).x < closest_m; ++j) {
      if (poses[i].level == poses[j].level)
        closest_m = std::min(closest_m, length(poses[j].centre - poses[i].centre));
    }
  }
  return closest_m;
}

}  // namespace boulevard::scenes
