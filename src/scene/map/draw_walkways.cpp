#include "scene/map/draw.hpp"
#include "scene/map/traces.hpp"

namespace boulevard::map {
namespace {

/// Finds the walkways that lie within a junction's outline, on ground that no turn sweeps.
class IslandFinder {
 public:
  explicit IslandFinder(const std::vector<Trace>& outlines) : outlines_(outlines) {
    std::vector<Box> boxes;
    for (const Trace& outline : outlines) {
      Polyline& ring = rings_.emplace_back();
      for (const Spot& spot : outline) ring.push_back(spot.at);
      boxes.push_back(ring.empty() ? box_of({}, {}) : box_of(ring));
    }
    grid_ = BoxGrid(std::move(boxes), 50);
  }

  bool holds(const Spot& spot) const {
    bool held = false;
    grid_.near(box_of(spot.at, spot.at), [&](uint32_t k) {
      held = held || (rings_[k].size() > 2 && std::fabs(outlines_[k].front().z_m - spot.z_m) < 2 &&
                      ring_contains(rings_[k], spot.at));
    });
    return held;
  }

 private:
  const std::vector<Trace>& outlines_;
  std::vector<Polyline> rings_;
  BoxGrid grid_;
};

Paint paint_of(const StreetPlan& plan, const Walkway& walkway) {
  if (walkway.kind == WalkwayKind::kSteps) return Paint::kSteps;
  if (walkway.kind != WalkwayKind::kFootway || !walkway.way) return Paint::kPavement;
  const PlanWay& way = plan.ways[walkway.way];
  if (way.drawn_sidewalk || way.crossing != CrossingKind::kNone) return Paint::kPavement;
  return way.way_class == WayClass::kPedestrian ? Paint::kSquare : Paint::kFootway;
}

}  // namespace

void draw_walkways(const StreetPlan& plan, const Network& network, Drawing& drawing) {
  const IslandFinder islands(drawing.outlines);
  for (const Walkway& walkway : network.walkways) {
    const auto line = network.line(walkway.path);
    const float width_m = walkway.path.width_m;
    drawing.walkways.push_back({trace_of(line), width_m, static_cast<uint8_t>(WayClass::kFootway)});
    if (walkway.kind == WalkwayKind::kSquare) continue;
    const Paint paint = paint_of(plan, walkway);
    Band band = {trace_of(line), {{paint, 0, width_m}}, paint != Paint::kSteps, paint == Paint::kPavement};
    if (!walkway.crossing && islands.holds(spot_of(sample(line, walkway.path.length_m / 2)))) {
      band.stripes = {{Paint::kIslandKerb, 0, width_m + kKerbM}, {Paint::kIsland, 0, width_m - kKerbM}};
      band.fine = true;
    } else if (!walkway.street && !walkway.crossing && walkway.kind != WalkwayKind::kCorner) {
      add_deck(band, width_m / 2, width_m / 2);
    }
    drawing.bands.push_back(std::move(band));
  }
}

}  // namespace boulevard::map
