#include "plan/edits/carve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/random.hpp"
#include "plan/edits/way_graph.hpp"
#include "plan/split_ways.hpp"

namespace boulevard::edits {
namespace {

constexpr double kCarveSnapM = 3;

}  // namespace

int64_t made_up_id(Vec2 at) {
  const Point point = to_point(at);
  return -1 -
         static_cast<int64_t>(mix(static_cast<uint32_t>(point.x), static_cast<uint32_t>(point.y)) >> 24U);
}

size_t node_along(StreetPlan& plan, WayId way, double along_m, double snap_m) {
  std::vector<NodeId>& nodes = plan.ways[way].nodes;
  const std::vector<double> node_m = distances_along(plan, plan.ways[way]);
  const auto next =
      static_cast<size_t>(std::lower_bound(node_m.begin() + 1, node_m.end() - 1, along_m) - node_m.begin());
  const double past_m = along_m - node_m[next - 1];
  const double short_m = node_m[next] - along_m;
  if (snap_m > 0 && std::min(past_m, short_m) < snap_m) return past_m < short_m ? next - 1 : next;
  const double margin = std::min(0.5, 0.5 / (past_m + short_m));
  const Vec2 at = lerp(plan.nodes[nodes[next - 1]].at, plan.nodes[nodes[next]].at,
                       std::clamp(past_m / (past_m + short_m), margin, 1 - margin));
  nodes.insert(nodes.begin() + static_cast<std::ptrdiff_t>(next), NodeId(plan.nodes.size()));
  plan.nodes.push_back({.at = at, .source_id = made_up_id(at)});
  return next;
}

void carve(StreetPlan& plan, std::vector<WayPart>& parts) {
  // A way keeps its start, so cutting from its end leaves the distances of its other parts true.
  std::vector<size_t> order(parts.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return parts[a].from_m > parts[b].from_m; });
  for (const size_t k : order) {
    WayPart& part = parts[k];
    const size_t first = node_along(plan, part.way, part.from_m, kCarveSnapM);
    const size_t last = node_along(plan, part.way, part.to_m, kCarveSnapM);
    if (last <= first) {
      part.way = {};
      continue;
    }
    const std::vector<WayCut> cuts = {{part.way, static_cast<uint32_t>(first)},
                                      {part.way, static_cast<uint32_t>(last)}};
    const std::vector<WayId> pieces = split_ways(plan, cuts)[part.way];
    if (first > 0) part.way = pieces[1];
    part.from_m = 0;
    part.to_m = distances_along(plan, plan.ways[part.way]).back();
  }
  std::erase_if(parts, [](const WayPart& part) { return !part.way; });
}

void note_part(const StreetPlan& plan, const WayPart& part, EditRecord& record) {
  record.lines.push_back(line_of(plan, part));
  record.length_m += part.to_m - part.from_m;
  note_street(plan.ways[part.way].name, record);
}

void note_street(const std::string& name, EditRecord& record) {
  if (!name.empty() && std::count(record.streets.begin(), record.streets.end(), name) == 0)
    record.streets.push_back(name);
}

std::string list_streets(const std::vector<std::string>& names) {
  if (names.empty()) return "an unnamed street";
  if (names.size() == 1) return names[0];
  if (names.size() == 2) return fmt::format("{} and {}", names[0], names[1]);
  if (names.size() == 3) return fmt::format("{}, {} and {}", names[0], names[1], names[2]);
  return fmt::format("{}, {} and {} more streets", names[0], names[1], names.size() - 2);
}

}  // namespace boulevard::edits
