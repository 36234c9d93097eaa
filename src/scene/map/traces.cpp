#include "scene/map/traces.hpp"

#include <algorithm>

namespace boulevard::map {

Trace trace_of(Span<const PathPoint> line) {
  Trace trace;
  trace.reserve(line.size());
  for (const PathPoint& point : line)
    trace.push_back({to_vec2(point.at), static_cast<float>(point.z_cm) / 100});
  return trace;
}

Trace trace_of(const Polyline& line, float z_m) {
  Trace trace;
  trace.reserve(line.size());
  for (const Vec2 point : line) trace.push_back({point, z_m});
  return trace;
}

std::vector<Trace> rings_of(const Polygon& polygon, float z_m) {
  std::vector<Trace> rings = {trace_of(polygon.outer, z_m)};
  for (const Polyline& hole : polygon.holes) rings.push_back(trace_of(hole, z_m));
  return rings;
}

std::vector<Stretch> stretches_beyond(const Trace& line, float z_m) {
  const auto excess = [z_m](const Spot& spot) { return z_m > 0 ? spot.z_m - z_m : z_m - spot.z_m; };
  if (std::none_of(line.begin(), line.end(), [&](const Spot& spot) { return excess(spot) > 0; })) return {};
  std::vector<float> edges_m;
  if (excess(line.front()) > 0) edges_m.push_back(0);
  float along_m = 0;
  for (size_t k = 1; k < line.size(); ++k) {
    const auto piece_m = static_cast<float>(distance(line[k - 1].at, line[k].at));
    const float before = excess(line[k - 1]);
    const float after = excess(line[k]);
    if ((before > 0) != (after > 0)) edges_m.push_back(along_m + piece_m * before / (before - after));
    along_m += piece_m;
  }
  if (edges_m.size() % 2 == 1) edges_m.push_back(along_m);
  std::vector<Stretch> stretches;
  for (size_t k = 0; k < edges_m.size(); k += 2) stretches.push_back({edges_m[k], along_m - edges_m[k + 1]});
  return stretches;
}

void add_deck(Band& band, float left_m, float right_m) {
  for (const auto [from_m, short_m] : stretches_beyond(band.line, kRaisedM)) {
    band.stripes.push_back(
        {Paint::kDeck, (left_m - right_m) / 2, left_m + right_m + 2 * kRimM, from_m, short_m});
  }
}

void add_tunnel_edges(Band& band, float left_m, float right_m) {
  for (const auto [from_m, short_m] : stretches_beyond(band.line, kBuriedM)) {
    for (const float side_m : {left_m + kRimM / 2, -right_m - kRimM / 2})
      band.stripes.push_back({Paint::kTunnelEdge, side_m, kRimM, from_m, short_m});
  }
}

bool polygon_holds(const Polygon& polygon, Vec2 point) {
  return ring_contains(polygon.outer, point) &&
         std::none_of(polygon.holes.begin(), polygon.holes.end(),
                      [point](const Polyline& hole) { return ring_contains(hole, point); });
}

}  // namespace boulevard::map
