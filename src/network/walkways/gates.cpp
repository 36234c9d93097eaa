#include <algorithm>
#include <map>
#include <utility>

#include "network/walkways/stages.hpp"

namespace boulevard::walk {
namespace {

struct Gate {
  StreetId street;
  double distance_m = 1e30;  ///< From the street as it was trimmed.
};

bool stops_people(const Site& site, NodeId node) { return (site.plan.nodes[node].barred & kWalk) != 0; }

/// By node. Each is given to the nearest street that was drawn through it, so that a drive's gate close to a
/// junction leaves the sidewalk that passes it open.
std::map<uint32_t, Gate> find_gates(const Site& site) {
  const Network& network = site.network;
  std::map<uint32_t, Gate> gates;
  for (uint32_t k = 0; k < network.streets.count(); ++k) {
    const Street& street = network.streets[k];
    for (const NodeId node : network.plan_nodes[street.nodes]) {
      if (!stops_people(site, node)) continue;
      const double distance_m =
          nearest_on(polyline_of(network.line(street.centre)), site.plan.nodes[node].at).distance_m;
      if (Gate& gate = gates[node.index]; distance_m < gate.distance_m) gate = {StreetId(k), distance_m};
    }
  }
  for (const Junction& junction : network.junctions) {
    // Nothing lies beyond a dead end but footways, which have their own gates.
    if (junction.arms.count > 2) continue;
    for (const NodeId node : network.plan_nodes[junction.nodes]) gates.erase(node.index);
  }
  return gates;
}

/// Leaves a slit in a stroke, and adds what lies beyond it as the sketch's last.
void slit(Sketch& sketch, uint32_t index, double along_m) {
  constexpr double kSlitM = 0.5;
  const Stroke whole = sketch.strokes[index];
  const double length_m = length_of(whole.line);
  const double margin_m = std::min(2.0, length_m / 3);
  const double from_m = std::clamp(along_m, margin_m, length_m - margin_m) - std::min(kSlitM, margin_m / 2);
  const double to_m = from_m + std::min(2 * kSlitM, margin_m);
  const auto barred_spot = [&](double at_m) {
    const SpotId spot = sketch.add_on(whole, place_along(whole.line, at_m).at, at_m);
    sketch.spots[spot].barred = true;
    return spot;
  };
  sketch.strokes[index].line = cut(whole.line, 0, from_m);
  sketch.strokes[index].to = barred_spot(from_m);
  sketch.add_like(whole, cut(whole.line, to_m, length_m), barred_spot(to_m), whole.to);
}

}  // namespace

bool is_locked_gate(const Site& site, const Junction& junction) {
  const Span<const NodeId> nodes = std::as_const(site.network).plan_nodes[junction.nodes];
  return junction.arms.count == 2 &&
         std::any_of(nodes.begin(), nodes.end(), [&](NodeId node) { return stops_people(site, node); });
}

void close_gates(Site& site) {
  Sketch& sketch = site.sketch;
  const std::map<uint32_t, Gate> gates = find_gates(site);
  if (gates.empty()) return;
  Table<uint8_t> gated(site.network.streets.size());
  for (const auto& [node, gate] : gates) gated[gate.street] = 1;
  std::map<std::pair<uint32_t, Side>, std::vector<uint32_t>> sidewalks;
  for (uint32_t k = 0; k < sketch.strokes.count(); ++k) {
    const Stroke& stroke = sketch.strokes[k];
    if (stroke.street && gated[stroke.street] != 0)
      sidewalks[{stroke.street.index, stroke.side}].push_back(k);
  }
  for (const auto& [node, gate] : gates) {
    const auto nearest = [&, at = site.plan.nodes[node].at](uint32_t k) {
      return nearest_on(sketch.strokes[k].line, at);
    };
    for (const Side side : {Side::kLeft, Side::kRight}) {
      std::vector<uint32_t>& strokes = sidewalks[{gate.street.index, side}];
      if (strokes.empty()) continue;
      const uint32_t index = *std::min_element(strokes.begin(), strokes.end(), [&](uint32_t a, uint32_t b) {
        return nearest(a).distance_m < nearest(b).distance_m;
      });
      slit(sketch, index, nearest(index).along_m);
      strokes.push_back(sketch.strokes.count() - 1);
    }
  }
}

}  // namespace boulevard::walk
