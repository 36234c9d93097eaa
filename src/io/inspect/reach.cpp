#include "io/inspect/reach.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace boulevard {
namespace {

/// Calls `visit(road)` for each road that a car can drive on to from `id`, or else come from.
template <class Visit>
void for_each_neighbour(const Network& network, RoadId id, bool onward, const Visit& visit) {
  const auto for_each_exit = [&](RoadId from, const auto& take) {
    for (const MovementId movement : network.roads[from].movements)
      if ((network.movements[movement].modes & kCar) != 0) take(network.movements[movement].to);
  };
  if (onward) return for_each_exit(id, visit);
  for (const ArmId arm : network.junctions[network.roads[id].from].arms) {
    const RoadId in = network.arms[arm].in;
    if (!in) continue;
    for_each_exit(in, [&](RoadId to) {
      if (to == id) visit(in);
    });
  }
}

/// Flags all that can be driven to from the roads that `is_source` picks, or else all that lead to them. It
/// does not go through the main part, as whatever lies beyond that is reached from there anyway.
template <class IsSource>
Table<uint8_t> spread_from(const Network& network, bool onward, IsSource is_source) {
  Table<uint8_t> reached(network.roads.size());
  std::vector<RoadId> open;
  const auto reach = [&](RoadId road) {
    if (reached[road] != 0 || network.roads[road].part == 0) return;
    reached[road] = 1;
    open.push_back(road);
  };
  for (uint32_t k = 0; k < network.roads.size(); ++k) {
    if (!is_source(network.roads[k])) continue;
    reached[k] = 1;
    for_each_neighbour(network, RoadId(k), onward, reach);
  }
  while (!open.empty()) {
    const RoadId road = open.back();
    open.pop_back();
    for_each_neighbour(network, road, onward, reach);
  }
  return reached;
}

struct Finding {
  double length_m = 0;
  int64_t way = 0;
};

/// Gives their total length in kilometres.
double warn_longest_first(const std::map<uint32_t, Finding>& by_index, std::string_view kind,
                          std::string_view meaning, Warnings& warnings) {
  std::vector<Finding> findings;
  findings.reserve(by_index.size());
  for (const auto& entry : by_index) findings.push_back(entry.second);
  std::stable_sort(findings.begin(), findings.end(),
                   [](Finding a, Finding b) { return a.length_m > b.length_m; });
  double total_m = 0;
  for (const Finding finding : findings) {
    warnings.add(kind, meaning, {MapObject::Type::kWay, finding.way});
    total_m += finding.length_m;
  }
  return total_m / 1000;
}

double unreachable_lane_km(const Network& network, Warnings& warnings) {
  const auto from_main = spread_from(network, true, [](const Road& road) { return road.part == 0; });
  const auto to_main = spread_from(network, false, [](const Road& road) { return road.part == 0; });
  const auto from_edge = spread_from(network, true, [](const Road& road) { return road.enters_map; });
  const auto to_edge = spread_from(network, false, [](const Road& road) { return road.leaves_map; });

  std::map<uint32_t, Finding> cut_off;
  std::map<uint32_t, Finding> no_way_in;
  std::map<uint32_t, Finding> no_way_out;
  for (uint32_t k = 0; k < network.roads.size(); ++k) {
    const Road& road = network.roads[k];
    const bool enter = from_main[k] != 0 || (to_main[k] != 0 && from_edge[k] != 0);
    const bool leave = to_main[k] != 0 || (from_main[k] != 0 && to_edge[k] != 0);
    if ((road.modes & kCar) == 0 || (enter && leave)) continue;
    auto& one_sided = enter ? no_way_out : no_way_in;
    Finding& finding = (enter || leave ? one_sided : cut_off)[road.street.index];
    finding.length_m += car_lane_m(network, road);
    finding.way = network.streets[road.street].key_way;
  }
  double km = warn_longest_first(cut_off, "street_cut_off",
                                 "No car can get between this street and the main network.", warnings);
  km += warn_longest_first(no_way_in, "street_without_way_in",
                           "Cars can leave this street but cannot get to it.", warnings);
  return km + warn_longest_first(no_way_out, "street_without_way_out",
                                 "Cars can get to this street but cannot get back.", warnings);
}

double unreachable_walkway_km(const Network& network) {
  double length_m = 0;
  for (const Walkway& walkway : network.walkways) {
    if (network.walk_nodes[walkway.from].part != 0) length_m += walkway.path.length_m;
  }
  return length_m / 1000;
}

}  // namespace

Unreachable find_unreachable(const Network& network, Warnings& warnings) {
  return {unreachable_lane_km(network, warnings), unreachable_walkway_km(network)};
}

double car_lane_m(const Network& network, const Road& road) {
  double length_m = 0;
  for (const LaneId lane : road.lanes) {
    if ((network.lanes[lane].modes & kCar) != 0) length_m += road.path.length_m;
  }
  return length_m;
}

}  // namespace boulevard
