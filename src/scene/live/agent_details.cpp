#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "life/schedule.hpp"
#include "scene/drive/players.hpp"
#include "scene/live/details.hpp"
#include "scene/live/transit_details.hpp"

namespace boulevard::live {
namespace {

constexpr std::array kAgentKindNames = {"person", "car", "van", "lorry", "bus", "tram", "train"};
constexpr std::array kWaitNames = {"none",           "red_light", "stop_sign", "gives_way",
                                   "junction_taken", "no_room",   "people",    "lane_change",
                                   "deadlock",       "traffic",   "crowd"};

/// A route as x, y and z in turn.
struct RouteLine {
  void add(Point point, float z_m) {
    const Vec2 at = to_vec2(point);
    if (!numbers.empty()) length_m += distance(last, at);
    last = at;
    numbers.insert(numbers.end(), {tenths(at.x), tenths(at.y), tenths(z_m)});
  }

  /// The stretch may run against the polyline.
  void add(Span<const PathPoint> line, float from_m, float to_m) {
    const auto add_end = [&](float along_m) {
      const PathSample end = sample(line, along_m);
      add(end.at, end.z_m);
    };
    add_end(from_m);
    for (uint32_t k = 0; k < line.size(); ++k) {
      const PathPoint& point = line[from_m <= to_m ? k : line.size() - 1 - k];
      if ((point.along_m - from_m) * (to_m - point.along_m) > 0)
        add(point.at, static_cast<float>(point.z_cm) / 100);
    }
    add_end(to_m);
  }

  std::vector<double> numbers;
  Vec2 last;
  double length_m = 0;
};

const Turn* turn_between(const Network& network, RoadId from, RoadId to) {
  for (const LaneId lane : network.roads[from].lanes) {
    for (const TurnId turn : network.lanes[lane].turns) {
      if (network.lanes[network.turns[turn].to].road == to) return &network.turns[turn];
    }
  }
  return nullptr;
}

RouteLine line_of(const Network& network, const Doings& doings) {
  const Pose& pose = doings.figure.pose;
  const std::vector<Traversal>& steps = doings.ahead.steps;
  const bool walks = pose.kind == AgentKind::kPerson;
  RouteLine line;
  line.add(pose.centre, pose.z_m);
  for (size_t k = 0; k < steps.size(); ++k) {
    const Path& path =
        walks ? network.walkways[steps[k].walkway()].path : network.roads[steps[k].road()].path;
    const float entry_m = steps[k].backward() ? path.length_m : 0;
    const float from_m = k == 0 ? maths::clamp(doings.ahead.start_m, 0.0F, path.length_m) : entry_m;
    const Turn* turn =
        walks || k == 0 ? nullptr : turn_between(network, steps[k - 1].road(), steps[k].road());
    if (turn != nullptr) line.add(network.line(turn->path), 0, turn->path.length_m);
    line.add(network.line(path), from_m,
             k + 1 == steps.size() ? doings.ahead.end_m : path.length_m - entry_m);
  }
  return line;
}

std::string name_of_step(const Simulation& simulation, Traversal step, bool walks) {
  const Network& network = simulation.network();
  const StreetId street = walks ? network.walkways[step.walkway()].street : network.roads[step.road()].street;
  const WayId way = street ? network.streets[street].way : network.walkways[step.walkway()].way;
  return way ? simulation.plan().ways[way].name : "";
}

/// Many trips end in a yard or on a path with no name, which is known by the street before it.
std::string name_of_goal(const Simulation& simulation, const std::vector<Traversal>& steps, bool walks) {
  constexpr size_t kMostStepsBack = 8;
  for (size_t back = 0; back < std::min(steps.size(), kMostStepsBack); ++back) {
    const std::string name = name_of_step(simulation, steps[steps.size() - 1 - back], walks);
    if (!name.empty()) return back == 0 ? name : "off " + name;
  }
  return "";
}

}  // namespace

std::optional<Doings> doings_of(const Onlooker& onlooker, AgentId agent) {
  std::optional<Doings> doings = onlooker.vehicle_doings(agent);
  return doings ? doings : onlooker.person_doings(agent);
}

Json agent_details(const Simulation& simulation, AgentId agent) {
  Json out;
  out["kind"] = "agent";
  out["id"] = agent.index;
  out["name"] = simulation.agent_name(agent);
  if (const ScheduledTrip* trip = simulation.trip_of(agent)) {
    out["departs"] = seconds_of(trip->depart);
    out["status"] = name_of(simulation.trip_status(agent));
  }
  const std::optional<Doings> doings = doings_of(simulation.onlooker(), agent);
  describe_free_car(simulation, agent, out);
  if (!doings) return out;
  add_run(simulation, agent, out);

  const Pose& pose = doings->figure.pose;
  const bool walks = pose.kind == AgentKind::kPerson;
  const RouteLine line = line_of(simulation.network(), *doings);
  Json& now = out["now"];
  now["body"] = kAgentKindNames.at(static_cast<size_t>(pose.kind));
  now["street"] = name_of_step(simulation, doings->ahead.steps.front(), walks);
  now["speedKmh"] = tenths(to_kmh(pose.speed_m_s));
  now["travelled"] = tenths(pose.travelled_m);
  now["wait"] = kWaitNames.at(static_cast<size_t>(doings->wait));
  now["queuedAhead"] = doings->queued_ahead;
  now["waited"] = tenths(doings->waited_s);
  now["route"] = line.numbers;
  if (doings->has_goal) {
    now["goal"]["street"] = name_of_goal(simulation, doings->ahead.steps, walks);
    now["goal"]["distance"] = tenths(line.length_m);
  }
  return out;
}

}  // namespace boulevard::live
