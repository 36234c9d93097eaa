#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "scene/live/details.hpp"
#include "scene/live/frame.hpp"

namespace boulevard::live {
namespace {

constexpr std::array kClassNames = {"motorway",     "trunk",       "primary",       "secondary", "tertiary",
                                    "unclassified", "residential", "living street", "service",   "pedestrian",
                                    "footway",      "steps",       "tramway",       "railway"};
constexpr std::array kStripNames = {"lane",   "centre_turn", "cycle", "parking", "shoulder",
                                    "buffer", "sidewalk",    "verge", "footway", "track"};
constexpr std::array kDirectionNames = {"forward", "backward", "both"};
constexpr std::array kJunctionNames = {"priority",        "signal",  "all_way_stop",
                                       "mini_roundabout", "narrows", "dead_end"};
constexpr std::array kStageNames = {"green", "amber", "clearance"};

template <size_t Count, class Enum>
const char* name_in(const std::array<const char*, Count>& names, Enum value) {
  return names.at(static_cast<size_t>(value));
}

/// Degrees clockwise from north.
double compass_deg(Vec2f direction) {
  return std::round(maths::degrees(maths::atan2(direction.x, direction.y)));
}

Json road_details(const Network& network, const Gauges& gauges, RoadId id, Vec2f direction) {
  const Road& road = network.roads[id];
  Json out;
  out["heading"] = compass_deg(direction);
  out["lanes"] = road.lanes.count;
  out["limitKmh"] = std::round(to_kmh(road.speed_m_s));
  out["vehicles"] = gauges.census(id).vehicles;
  out["standing"] = gauges.census(id).standing;
  out["flow"] = std::round(gauges.flow_per_hour(id));
  if (gauges.speed_m_s(id) >= 0) out["speedKmh"] = tenths(to_kmh(gauges.speed_m_s(id)));
  return out;
}

Json strip_details(const Strip& strip) {
  Json out;
  out["kind"] =
      strip.kind == StripKind::kLane && (strip.modes & kCar) == 0 ? "bus" : name_in(kStripNames, strip.kind);
  out["direction"] = name_in(kDirectionNames, strip.direction);
  out["width"] = tenths(strip.width_m);
  return out;
}

/// The signal groups of the turns from a road, as bits.
uint64_t groups_from(const Network& network, RoadId road) {
  uint64_t groups = 0;
  for (const LaneId lane : network.roads[road].lanes) {
    for (const TurnId turn : network.lanes[lane].turns)
      groups |= uint64_t{1} << network.turns[turn].signal_group;
  }
  return groups;
}

Json signal_details(const Simulation& simulation, const Junction& junction, const Lights& lights) {
  const Network& network = simulation.network();
  const bool fixed = simulation.onlooker().fixed_time_signals() || network.signals[junction.signal].fixed;
  uint64_t walking = 0;
  for (const CrossingId id : junction.crossings) walking |= uint64_t{1} << network.crossings[id].signal_group;
  Json out;
  out["phase"] = lights.phase;
  out["stage"] = name_in(kStageNames, lights.stage);
  if (!fixed) out["elapsed"] = seconds_of(simulation.now() - std::max(lights.since, simulation.start()));
  for (const SignalPhase& phase : network.signal_phases[network.signals[junction.signal].phases]) {
    Json& item = out["phases"].emplace_back();
    item["shortest"] = std::round(fixed ? phase.fixed_s : phase.shortest_s);
    item["longest"] = std::round(fixed ? phase.fixed_s : phase.longest_s);
    item["people"] = (phase.green & walking) != 0;
    Json& green = item["green"] = Json::array();
    for (const ArmId arm : junction.arms) {
      const RoadId road = network.arms[arm].in;
      if (road) green.push_back((groups_from(network, road) & phase.green) != 0);
    }
  }
  return out;
}

/// The node of a junction that is nearest its middle.
int64_t source_node(const Simulation& simulation, const Junction& junction) {
  int64_t nearest = 0;
  double least_m = 1e30;
  for (const NodeId id : simulation.network().plan_nodes[junction.nodes]) {
    const PlanNode& node = simulation.plan().nodes[id];
    const double away_m = distance(node.at, to_vec2(junction.centre));
    if (node.source_id <= 0 || away_m >= least_m) continue;
    nearest = node.source_id;
    least_m = away_m;
  }
  return nearest;
}

}  // namespace

Json street_details(const Simulation& simulation, const Gauges& gauges, StreetId id) {
  const Network& network = simulation.network();
  const Street& street = network.streets[id];
  const PlanWay& way = simulation.plan().ways[street.way];
  Json out;
  out["kind"] = "street";
  out["id"] = id.index;
  out["name"] = way.name;
  out["class"] = name_in(kClassNames, way.way_class);
  out["way"] = way.source_id;
  out["length"] = tenths(street.centre.length_m);
  const Vec2f ahead = sample(network.line(street.centre), street.centre.length_m / 2).direction;
  out["heading"] = compass_deg(ahead);
  out["strips"] = out["roads"] = Json::array();
  for (const Strip& strip : network.strips[street.strips]) out["strips"].push_back(strip_details(strip));
  for (const RoadId road : {street.forward, street.backward}) {
    if (road)
      out["roads"].push_back(road_details(network, gauges, road, road == street.forward ? ahead : -ahead));
  }
  uint32_t people = 0;
  for (const WalkwaySample& crowd : gauges.crowds()) {
    people += network.walkways[crowd.walkway].street == id ? crowd.people : 0;
  }
  out["people"] = people;
  return out;
}

Json junction_details(const Simulation& simulation, const Gauges& gauges, JunctionId id) {
  const Network& network = simulation.network();
  const Junction& junction = network.junctions[id];
  const Lights lights = junction.signal ? simulation.onlooker().lights(junction.signal) : Lights();
  Json out;
  out["kind"] = "junction";
  out["id"] = id.index;
  out["control"] = name_in(kJunctionNames, junction.kind);
  out["node"] = source_node(simulation, junction);
  out["crossings"] = junction.crossings.count;
  out["streets"] = out["approaches"] = Json::array();
  for (const ArmId arm_id : junction.arms) {
    const Arm& arm = network.arms[arm_id];
    const std::string& name = simulation.plan().ways[network.streets[arm.street].way].name;
    out["streets"].push_back(name);
    if (!arm.in) continue;
    const Path& path = network.roads[arm.in].path;
    const Vec2f inwards = sample(network.line(path), path.length_m).direction;
    Json& approach = out["approaches"].emplace_back(road_details(network, gauges, arm.in, inwards));
    approach["street"] = name;
    const uint64_t groups = groups_from(network, arm.in);
    if (junction.signal) {
      approach["faces"] = (groups & lights.green) != 0           ? "green"
                          : (groups & amber_groups(lights)) != 0 ? "amber"
                                                                 : "red";
    } else if (arm.sign == Control::kStop || arm.sign == Control::kGiveWay) {
      approach["faces"] = arm.sign == Control::kStop ? "stop" : "give_way";
    }
  }
  if (junction.signal) out["signal"] = signal_details(simulation, junction, lights);
  return out;
}

}  // namespace boulevard::live
