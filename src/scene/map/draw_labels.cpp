#include <algorithm>
#include <array>
#include <map>
#include <string_view>

#include "network/geometry/profile.hpp"
#include "scene/map/draw.hpp"
#include "scene/map/traces.hpp"

namespace boulevard::map {
namespace {

/// A street is straightened several times, for views from further and further off.
constexpr std::array<float, 4> kLabelErrorsM = {1.5F, 6.0F, 20.0F, 60.0F};
constexpr double kLeastLengthInErrors = 8;

using Ways = std::vector<const PlanWay*>;

/// Strings the ways of one name together, going straight on where they fork.
class Chainer {
 public:
  Chainer(const StreetPlan& plan, const Ways& ways) : plan_(plan), ways_(ways), used_(ways.size()) {
    for (size_t k = 0; k < ways.size(); ++k) {
      ends_.emplace(ways[k]->nodes.front(), k);
      ends_.emplace(ways[k]->nodes.back(), k);
    }
  }

  /// Empty if that way is in a chain already.
  Polyline chain_through(size_t way) {
    if (used_[way]) return {};
    used_[way] = true;
    std::vector<NodeId> nodes = ways_[way]->nodes;
    for (int end = 0; end < 2; ++end) {
      while (go_on(nodes, ways_[way]->level)) continue;
      std::reverse(nodes.begin(), nodes.end());
    }
    Polyline line;
    for (const NodeId node : nodes) extend(line, plan_.nodes[node].at);
    return line;
  }

 private:
  bool go_on(std::vector<NodeId>& nodes, int8_t level) {
    const Vec2 here = plan_.nodes[nodes.back()].at;
    const Vec2 heading = unit(here - plan_.nodes[nodes[nodes.size() - 2]].at);
    size_t best = ways_.size();
    double straightest = 0.5;
    for (auto [end, last] = ends_.equal_range(nodes.back()); end != last; ++end) {
      const std::vector<NodeId>& next = ways_[end->second]->nodes;
      if (used_[end->second] || ways_[end->second]->level != level) continue;
      const NodeId second = next.front() == nodes.back() ? next[1] : next[next.size() - 2];
      const double straightness = dot(heading, unit(plan_.nodes[second].at - here));
      if (straightness <= straightest) continue;
      straightest = straightness;
      best = end->second;
    }
    if (best == ways_.size()) return false;
    used_[best] = true;
    const std::vector<NodeId>& next = ways_[best]->nodes;
    if (next.front() == nodes.back()) {
      nodes.insert(nodes.end(), next.begin() + 1, next.end());
    } else {
      nodes.insert(nodes.end(), next.rbegin() + 1, next.rend());
    }
    return true;
  }

  const StreetPlan& plan_;
  const Ways& ways_;
  std::vector<bool> used_;
  std::multimap<NodeId, size_t> ends_;
};

void label_chain(const Polyline& chain, const PlanWay& way, uint32_t name, Drawing& drawing) {
  float width_m = 0;
  for (const Strip& strip : way.section) width_m += strip.kind == StripKind::kSidewalk ? 0 : strip.width_m;
  const float z_m = static_cast<float>(way.level) * kLevelHeightM;
  for (const float error_m : kLabelErrorsM) {
    const Polyline line = simplify(chain, error_m);
    for (size_t k = 1; k < line.size(); ++k) {
      if (distance(line[k - 1], line[k]) < kLeastLengthInErrors * error_m) continue;
      drawing.labels.push_back(
          {name, static_cast<uint8_t>(way.way_class), {line[k - 1], z_m}, {line[k], z_m}, error_m, width_m});
    }
  }
}

/// For views from near, where a name must not lie in a junction.
void label_block(const Network& network, const Street& street, WayClass way_class, uint32_t name,
                 Drawing& drawing) {
  const auto centre = network.line(street.centre);
  const float z_m = sample(centre, street.centre.length_m / 2).z_m;
  if (z_m < kBuriedM) return;
  const Polyline line = simplify(polyline_of(centre), 1.0);
  for (size_t k = 1; k < line.size(); ++k) {
    if (distance(line[k - 1], line[k]) < 10) continue;
    drawing.labels.push_back({name,
                              static_cast<uint8_t>(way_class),
                              {line[k - 1], z_m},
                              {line[k], z_m},
                              0,
                              street.centre.width_m});
  }
}

/// The point of a coarse lattice that lies deepest inside, and how deep.
std::pair<Vec2, double> deepest_point(const Polygon& polygon) {
  constexpr int kSteps = 10;
  const Box box = box_of(polygon.outer);
  std::vector<Polyline> edges = polygon.holes;
  edges.push_back(polygon.outer);
  for (Polyline& edge : edges) edge.push_back(edge.front());
  std::pair<Vec2, double> best = {{}, 0};
  for (int row = 1; row < kSteps; ++row) {
    for (int column = 1; column < kSteps; ++column) {
      const Vec2 at =
          box.low + Vec2{(box.high.x - box.low.x) * column, (box.high.y - box.low.y) * row} / kSteps;
      if (!polygon_holds(polygon, at)) continue;
      double depth_m = 1e9;
      for (const Polyline& edge : edges) depth_m = std::min(depth_m, nearest_on(edge, at).distance_m);
      depth_m -= 0.01 * distance(at, lerp(box.low, box.high, 0.5));
      if (depth_m > best.second) best = {at, depth_m};
    }
  }
  return best;
}

void label_area(const Area& area, Drawing& drawing) {
  if (area.name.empty() || area.level < 0 || area.shape.outer.size() < 3) return;
  const auto [middle, depth_m] = deepest_point(area.shape);
  if (depth_m < 2) return;
  AreaRank rank = area.kind == AreaKind::kPark ? AreaRank::kPark : AreaRank::kSquare;
  if (area.kind == AreaKind::kWater) rank = AreaRank::kWater;
  const Vec2 reach = {depth_m * 1.5, 0};
  drawing.labels.push_back({static_cast<uint32_t>(drawing.names.size()),
                            static_cast<uint8_t>(rank),
                            {middle - reach},
                            {middle + reach}});
  drawing.names.push_back(area.name);
}

}  // namespace

void draw_labels(const StreetPlan& plan, const Network& network, Drawing& drawing) {
  std::map<std::string_view, Ways> by_name;
  for (const PlanWay& way : plan.ways) {
    const bool repeats_its_street = way.drawn_sidewalk || way.crossing != CrossingKind::kNone;
    if (way.name.empty() || way.way_class > WayClass::kSteps || repeats_its_street || way.level < 0) continue;
    by_name[way.name].push_back(&way);
  }
  std::map<std::string_view, uint32_t> indices;
  for (auto& [name, ways] : by_name) {
    const auto index = static_cast<uint32_t>(drawing.names.size());
    indices[name] = index;
    std::stable_sort(ways.begin(), ways.end(),
                     [](const PlanWay* a, const PlanWay* b) { return a->way_class < b->way_class; });
    Chainer chainer(plan, ways);
    for (size_t k = 0; k < ways.size(); ++k) {
      const Polyline chain = chainer.chain_through(k);
      if (chain.size() > 1) label_chain(chain, *ways[k], index, drawing);
    }
    drawing.names.emplace_back(name);
  }
  for (const Street& street : network.streets) {
    const PlanWay& way = plan.ways[street.way];
    if (const auto found = indices.find(way.name); found != indices.end())
      label_block(network, street, way.way_class, found->second, drawing);
  }
  for (const Area& area : plan.areas) label_area(area, drawing);
}

}  // namespace boulevard::map
