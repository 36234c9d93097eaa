#include "network/places/ground.hpp"

#include <utility>

namespace boulevard::siting {
namespace {

/// The foot of a ramp is in the way too.
bool touches_ground(const PathPoint& from, const PathPoint& to) {
  constexpr int kHeadroomCm = 220;
  return from.level == 0 || (from.level > 0 && maths::min(from.z_cm, to.z_cm) < kHeadroomCm);
}

double squared_gap(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 gap = nearest_on_piece(from, to, point) - point;
  return dot(gap, gap);
}

bool pieces_within(Vec2 a, Vec2 b, Vec2 c, Vec2 d, double within_m) {
  if (!box_of(a, b).grown(within_m).meets(box_of(c, d))) return false;
  if (cross(b - a, c - a) * cross(b - a, d - a) <= 0 && cross(d - c, a - c) * cross(d - c, b - c) <= 0)
    return true;
  return within_m > 0 &&
         maths::min(maths::min(squared_gap(a, b, c), squared_gap(a, b, d)),
                    maths::min(squared_gap(c, d, a), squared_gap(c, d, b))) < within_m * within_m;
}

Point fixed_point(Point point) { return point; }
Point fixed_point(Vec2 point) { return to_point(point); }

}  // namespace

void StrandList::add(Span<const PathPoint> line, float radius_m, Surfaces surface, uint32_t owner,
                     bool any_level) {
  constexpr uint8_t kMostPieces = 8;
  constexpr double kWidestM = 30;
  bool open = false;
  for (uint32_t k = 0; k + 1 < line.size(); ++k) {
    if (!any_level && !touches_ground(line[k], line[k + 1])) {
      open = false;
      continue;
    }
    const Box piece = box_of(to_vec2(line[k].at), to_vec2(line[k + 1].at)).grown(radius_m);
    Box joined = open ? boxes_.back() : Box();
    joined.add(piece.low);
    joined.add(piece.high);
    if (open && strands_.back().pieces < kMostPieces &&
        maths::max(joined.high.x - joined.low.x, joined.high.y - joined.low.y) < kWidestM) {
      ++strands_.back().pieces;
      boxes_.back() = joined;
    } else {
      strands_.push_back({&line[k], owner, radius_m, 1, surface});
      boxes_.push_back(piece);
      open = true;
    }
  }
}

void StrandList::index() { grid_ = BoxGrid(std::exchange(boxes_, {}), 24); }

Box Patch::box() const {
  const Vec2 reach = {std::fabs(along.x) * half_length_m + std::fabs(along.y) * half_width_m,
                      std::fabs(along.y) * half_length_m + std::fabs(along.x) * half_width_m};
  return {centre - reach, centre + reach};
}

bool Patch::is_near(Vec2 from, Vec2 to, double within_m) const {
  const auto local = [&](Vec2 point) {
    return Vec2{dot(point - centre, along), cross(along, point - centre)};
  };
  const Vec2 a = local(from);
  const Vec2 b = local(to);
  const Vec2 half = {half_length_m, half_width_m};
  const Box own = {-half, half};
  if (!own.grown(within_m).meets(box_of(a, b))) return false;
  const Vec2 span = b - a;
  if (own.meets(box_of(a, b)) &&
      std::fabs(cross(span, a)) <= std::fabs(span.x) * half.y + std::fabs(span.y) * half.x)
    return true;
  double least_m2 = 1e30;
  for (const Vec2 end : {a, b}) {
    const Vec2 out = {maths::max(std::fabs(end.x) - half.x, 0.0), maths::max(std::fabs(end.y) - half.y, 0.0)};
    least_m2 = maths::min(least_m2, dot(out, out));
  }
  for (const Vec2 corner : {half, -half, Vec2{half.x, -half.y}, Vec2{-half.x, half.y}})
    least_m2 = maths::min(least_m2, squared_gap(a, b, corner));
  return least_m2 < within_m * within_m;
}

bool Patch::overlaps(const Patch& other) const {
  for (const Vec2 axis : {along, left_of(along), other.along, left_of(other.along)}) {
    const auto reach_m = [&](const Patch& patch) {
      return std::fabs(dot(patch.along, axis)) * patch.half_length_m +
             std::fabs(cross(patch.along, axis)) * patch.half_width_m;
    };
    if (std::fabs(dot(other.centre - centre, axis)) >= reach_m(*this) + reach_m(other)) return false;
  }
  return true;
}

template <class Points>
void Ground::keep(const Points& line, bool closed, float radius_m, Surfaces surface) {
  if (line.empty()) return;
  const uint32_t first = points_.count();
  for (const auto& point : line) points_.push_back({fixed_point(point)});
  if (closed) points_.push_back({fixed_point(line.front())});
  outlines_.push_back({{first, points_.count() - first}, radius_m, surface});
}

void Ground::keep_plan(const StreetPlan& plan, Surfaces surfaces) {
  constexpr float kHaltReachM = 9;
  for (const Area& area : plan.areas)
    if (area.kind == AreaKind::kWater)
      for_each_ring(area.shape, [&](const Polyline& ring) { keep(ring, true, 0, kShore); });
  for (const PlanWay& way : plan.ways) {
    const Surfaces surface = way.way_class == WayClass::kTramway ? kTramTrack : kCarriageway;
    if (way.way_class < WayClass::kTramway || way.level != 0 || (surfaces & surface) == 0) continue;
    Polyline line;
    for (const NodeId node : way.nodes) line.push_back(plan.nodes[node].at);
    keep(line, false, way.section.front().width_m / 2, surface);
  }
  if ((surfaces & kHalt) == 0) return;
  for (const TransitStop& stop : plan.timetable.stops) keep(Polyline{stop.at}, true, kHaltReachM, kHalt);
}

void Ground::keep_rims(const Network& network, Surfaces surfaces) {
  std::vector<Box> boxes(network.junctions.size());
  for (uint32_t k = 0; k < network.junctions.count(); ++k) {
    if (network.junctions[k].level != 0) continue;
    const Span<const Point> rim = network.outlines[network.junctions[k].outline];
    keep(rim, true, 0, kCarriageway);
    for (const Point point : rim) boxes[k].add(to_vec2(point));
  }
  junctions_ = BoxGrid(std::move(boxes), 64);
  if ((surfaces & kFootpath) == 0) return;
  for (const Square& square : network.squares) {
    if (square.level != 0) continue;
    for (const Range ring : network.square_rings[square.rings])
      keep(network.outlines[ring], true, 0, kFootpath);
  }
}

Ground::Ground(const StreetPlan& plan, const std::vector<Building>& buildings, const Network& network,
               Surfaces surfaces)
    : buildings_(buildings), network_(&network) {
  for (const Building& building : buildings)
    for (const Polygon& part : building.parts)
      for_each_ring(part, [&](const Polyline& ring) { keep(ring, true, 0, kWall); });
  keep_plan(plan, surfaces);
  keep_rims(network, surfaces);
  for (const Outline& outline : outlines_)
    strands_.add(std::as_const(points_)[outline.points], outline.radius_m, outline.surface, kNoIndex);
  outlines_ = {};
  for (uint32_t k = 0; k < network.streets.count(); ++k) {
    const Path& centre = network.streets[k].centre;
    strands_.add(network.line(centre), centre.width_m / 2, kCarriageway, k);
  }
  for (uint32_t k = 0; (surfaces & kFootpath) != 0 && k < network.walkways.count(); ++k) {
    const Path& path = network.walkways[k].path;
    strands_.add(network.line(path), path.width_m / 2, kFootpath, k);
  }
  strands_.index();
}

bool Ground::in_junction(Vec2 point) const {
  bool inside = false;
  junctions_.near({point, point}, [&](uint32_t k) {
    Polyline rim;
    for (const Point corner : network_->outlines[network_->junctions[k].outline])
      rim.push_back(to_vec2(corner));
    inside = inside || ring_contains(rim, point);
  });
  return inside;
}

bool Ground::is_clear(Vec2 from, Vec2 to) const {
  bool clear = true;
  strands_.near(box_of(from, to), [&](const Strand& strand) {
    for (uint32_t k = 0; clear && k < strand.pieces; ++k)
      clear = !pieces_within(from, to, strand.at(k), strand.at(k + 1), strand.radius_m);
  });
  return clear;
}

}  // namespace boulevard::siting
