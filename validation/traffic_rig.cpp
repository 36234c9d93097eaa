#include "validation/traffic_rig.hpp"

#include <algorithm>
#include <stdexcept>

#include "network/compile.hpp"

namespace boulevard {

TrafficRig::TrafficRig(const StreetPlan& plan, const MotionSettings& settings)
    : network(std::make_shared<Network>(compile(plan))),
      motion(network, settings, Driver()),
      random_(settings.seed, 0, purpose("streams")) {}

RoadId TrafficRig::road(Vec2 at, Vec2 heading) const {
  RoadId nearest;
  double least_m = 1e9;
  for (const RoadId id : IdRange<RoadId>{0, network->roads.count()}) {
    const Path& path = network->roads[id].path;
    for (int metre = 0; metre <= static_cast<int>(path.length_m); ++metre) {
      const PathSample place = sample(network->line(path), static_cast<float>(metre));
      const double distance_m = distance(to_vec2(place.at), at);
      if (distance_m >= least_m || dot(Vec2{place.direction.x, place.direction.y}, unit(heading)) < 0.5)
        continue;
      least_m = distance_m;
      nearest = id;
    }
  }
  return nearest;
}

Route TrafficRig::route(RoadId from, RoadId to, float start_m, float end_m) const {
  Table<RoadId> reached_from(network->roads.size());
  std::vector<RoadId> queue = {from};
  for (size_t k = 0; k < queue.size(); ++k) {
    for (const MovementId id : network->roads[queue[k]].movements) {
      const RoadId next = network->movements[id].to;
      if (reached_from[next]) continue;
      reached_from[next] = queue[k];
      queue.push_back(next);
    }
  }
  Route route{{Traversal::of(to)}, start_m, end_m < 0 ? network->roads[to].path.length_m : end_m};
  for (RoadId road = to; road != from; route.steps.push_back(Traversal::of(road))) {
    road = reached_from[road];
    if (!road) throw std::logic_error("the scene has no such route");
  }
  std::reverse(route.steps.begin(), route.steps.end());
  return route;
}

AgentId TrafficRig::start(StartLeg leg) {
  const AgentId agent(sent_at_.size());
  sent_at_.push_back(motion.now());
  leg.agent = agent;
  leg.traits = agent.index;
  Commands commands;
  commands.starts.push_back(std::move(leg));
  motion.submit(std::move(commands));
  return agent;
}

AgentId TrafficRig::drive(const Route& route, AgentKind kind) { return start({{}, 0, kind, route, {}}); }

void TrafficRig::add_stream(RoadId from, RoadId to, double per_hour, float lorry_share) {
  const double mean_gap_s = 3600 / per_hour;
  streams_.push_back({route(from, to), mean_gap_s, lorry_share, now_s() + random_.exponential(mean_gap_s)});
}

void TrafficRig::run(double seconds, const std::function<void()>& after_tick) {
  const auto keep = [](auto& all, const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
  for (Tick left = ticks_of(seconds); left > 0; --left) {
    for (Stream& stream : streams_) {
      while (stream.next_s <= now_s()) {
        drive(stream.route, random_.chance(stream.lorry_share) ? AgentKind::kLorry : AgentKind::kCar);
        stream.next_s += random_.exponential(stream.mean_gap_s);
      }
    }
    const Events& events = motion.tick();
    keep(log.started, events.started);
    keep(log.arrived, events.arrived);
    keep(log.left_road, events.left_road);
    keep(log.needs_route, events.needs_route);
    keep(log.deadlocks, events.deadlocks);
    Commands answers;
    for (const NeedsRoute& need : events.needs_route) {
      answers.reroutes.push_back({need.agent, route(need.from, need.to, 0, need.end_m)});
    }
    motion.submit(std::move(answers));
    if (after_tick) after_tick();
  }
}

std::vector<double> TrafficRig::passings_s(RoadId road, double since_s) const {
  std::vector<double> times_s;
  for (const LeftRoad& left : log.left_road) {
    if (left.road == road && seconds_of(left.tick) >= since_s) times_s.push_back(seconds_of(left.tick));
  }
  return times_s;
}

double TrafficRig::delay_s(const Arrived& arrival) const {
  return seconds_of(arrival.tick) - sent_at_s(arrival.agent) - arrival.free_s;
}

}  // namespace boulevard
