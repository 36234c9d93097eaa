#include <algorithm>

#include "network/footprints.hpp"
#include "network/geometry/profile.hpp"
#include "scene/map/draw.hpp"
#include "scene/map/traces.hpp"

namespace boulevard::map {
namespace {

constexpr float kHalfGaugeM = 0.75F;

void draw_edges(std::vector<Trace> rings, const Stripe& stripe, Drawing& drawing) {
  constexpr size_t kMostPoints = 24;  // A shore is cut up so that each tile has its own part.
  for (Trace& ring : rings) {
    if (ring.size() < 3) continue;
    ring.push_back(ring.front());
    for (size_t first = 0; first + 1 < ring.size(); first += kMostPoints) {
      const size_t end = std::min(ring.size(), first + kMostPoints + 1);
      drawing.bands.push_back({Trace(ring.data() + first, ring.data() + end), {stripe}, true});
    }
  }
}

void draw_areas(const StreetPlan& plan, Drawing& drawing) {
  std::vector<std::pair<double, const Area*>> by_size;
  for (const Area& area : plan.areas) {
    if (area.shape.outer.size() < 3) continue;
    if (area.kind == AreaKind::kSquare) {
      const float z_m = static_cast<float>(area.level) * kLevelHeightM;
      drawing.surfaces.push_back({rings_of(area.shape, z_m), Paint::kSquare, false});
      // A square is seldom mapped right up to the sidewalks round it.
      if (area.level == 0) draw_edges({trace_of(area.shape.outer)}, {Paint::kSquare, 0, 2.4F}, drawing);
      if (area.level > 0) drawing.surfaces.push_back({rings_of(area.shape, z_m), Paint::kDeck, false});
    } else if (area.level >= 0 || area.kind == AreaKind::kWater) {
      by_size.emplace_back(signed_area(area.shape.outer), &area);
    }
  }
  // The smaller lies on the larger: a pond in a park, and a garden on a pier.
  std::stable_sort(by_size.begin(), by_size.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  for (const auto& [size_m2, area] : by_size) {
    const bool water = area->kind == AreaKind::kWater;
    drawing.land.push_back({rings_of(area->shape), water ? Paint::kWater : Paint::kPark, false});
    if (water) draw_edges(rings_of(area->shape), {Paint::kShore, 0, 0.7F}, drawing);
  }
}

Trace track_line(const StreetPlan& plan, const PlanWay& way, const Table<float>& heights) {
  Polyline line;
  for (const NodeId node : way.nodes) extend(line, plan.nodes[node].at);
  if (line.size() < 2) return {};
  line = round_corners(line, 60, 0.3);
  Profile profile;
  add_stretch(profile, 0, length_of(line), way.level, heights[way.nodes.front()], heights[way.nodes.back()]);
  Table<PathPoint> points;
  add_path(points, line, 0, profile);
  return trace_of(points);
}

void draw_tracks(const StreetPlan& plan, Drawing& drawing) {
  const Table<float> heights = node_heights(plan);
  for (const PlanWay& way : plan.ways) {
    if (way.section.size() != 1 || way.section.front().kind != StripKind::kTrack) continue;
    Band band = {track_line(plan, way, heights),
                 {{Paint::kRail, kHalfGaugeM, 0.1F}, {Paint::kRail, -kHalfGaugeM, 0.1F}}};
    if (band.line.empty()) continue;
    // A tram's bed shows only where it runs over nothing else.
    band.stripes.push_back({Paint::kBallast, 0, 4.2F});
    if (way.way_class == WayClass::kRailway) band.stripes.push_back({Paint::kSleepers, 0, 2.5F});
    add_deck(band, 2.1F, 2.1F);
    drawing.tracks.push_back({band.line, 1.6F, static_cast<uint8_t>(way.way_class)});
    drawing.bands.push_back(std::move(band));
  }
}

}  // namespace

void draw_land(const StreetPlan& plan, const Network& network, Drawing& drawing) {
  draw_areas(plan, drawing);
  draw_tracks(plan, drawing);
  for (const Building& building : set_back_buildings(plan, network)) {
    for (const Polygon& part : building.parts) {
      if (part.outer.size() < 3) continue;
      drawing.blocks.push_back({rings_of(part), building.height_m, static_cast<uint8_t>(building.use)});
    }
  }
}

}  // namespace boulevard::map
