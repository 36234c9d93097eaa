#include "io/inspect/reach.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace boulevard {
namespace {

using RoadLinks = Table<std::vector<RoadId>>;

/// Flags all that `links` lead to from the roads that `is_source` picks.
template <class IsSource>
Table<uint8_t> spread_from(const Network& network, const RoadLinks& links, IsSource is_source) {
  Table<uint8_t> reached(network.roads.size());
  std::vector<RoadId> open;
  for (uint32_t k = 0; k < network.roads.size(); ++k) {
    if (is_source(network.roads[k])) open.emplace_back(k);
  }
  while (!open.empty()) {
    const RoadId road = open.back();
    open.pop_back();
    if (reached[road] != 0) continue;
    reached[road] = 1;
    open.insert(open.end(), links[road].begin(), links[road].end());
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
  RoadLinks onward(network.roads.size());
  RoadLinks backward(network.roads.size());
  for (const Movement& movement : network.movements) {
    if ((movement.modes & kCar) == 0) continue;
    onward[movement.from].push_back(movement.to);
    backward[movement.to].push_back(movement.from);
  }
  const auto from_main = spread_from(network, onward, [](const Road& road) { return road.part == 0; });
  const auto to_main = spread_from(network, backward, [](const Road& road) { return road.part == 0; });
  const auto from_edge = spread_from(network, onward, [](const Road& road) { return road.enters_map; });
  const auto to_edge = spread_from(network, backward, [](const Road& road) { return road.leaves_map; });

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
