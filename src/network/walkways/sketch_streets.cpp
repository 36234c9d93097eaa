#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "network/walkways/mouth.hpp"
#include "network/walkways/stages.hpp"

namespace boulevard::walk {
namespace {

constexpr double kBareCornerM = 1.8;  ///< The width of a corner between two crossings with no sidewalks.

/// Where an arm's sidewalks, corners and crossing meet, on its left and right looking outward.
struct Ports {
  SpotId left;
  SpotId right;
};

/// Whether two crossings lead over the same lanes, side by side.
bool same_crossing(const CrossingFit& a, const CrossingFit& b) {
  constexpr double kSideBySideM = 7;
  if (std::fabs(dot(a.band.direction, b.band.direction)) < 0.8) return false;
  const Vec2 middle = a.band.local(b.band.origin);
  return std::fabs(middle.y) < kSideBySideM && middle.x > a.kerbs.from_m && middle.x < a.kerbs.to_m;
}

void fit_junction(const Site& site, JunctionId id, Table<std::optional<CrossingFit>>& fits) {
  const Junction& junction = site.network.junctions[id];
  for (const ArmId arm : junction.arms) {
    const CrossingKind kind = site.network.arms[arm].crossing;
    if (kind == CrossingKind::kNone || kind == CrossingKind::kForbidden) continue;
    fits[arm] = fit_arm_crossing(site, id, site.network.arms[arm]);
    for (uint32_t other = junction.arms.first; other < arm.index; ++other)
      if (fits[arm] && fits[other] && same_crossing(*fits[other], *fits[arm])) fits[arm].reset();
  }
}

/// A sidewalk runs to its crossing's end, unless the crossing had to go on over another arm.
SpotId port_for(const Mouth& mouth, Side side, SpotId crossing_end, Sketch& sketch) {
  constexpr double kMostDetourM = 3.5;
  const Margin& margin = side == Side::kLeft ? mouth.left : mouth.right;
  const Vec2 aside = left_of(mouth.outward) * (side == Side::kLeft ? 1.0 : -1.0);
  if (crossing_end) {
    const double beyond_m = dot(sketch.spots[crossing_end].at - mouth.at, aside) - mouth.half_width_m;
    const bool own = beyond_m < margin.width_m / 2 + kMostDetourM;
    if (!own || margin.width_m == 0) sketch.loosen(crossing_end);
    if (own) return crossing_end;
  }
  if (margin.width_m == 0) return {};
  return sketch.add({.at = mouth.at + aside * margin.offset_m, .z_m = mouth.z_m});
}

Ports make_ports(Site& site, JunctionId junction, const Arm& arm, const Mouth& mouth,
                 const std::optional<CrossingFit>& fit) {
  Ports ends;
  if (fit) {
    const uint32_t stroke = add_crossing(*fit, junction, arm.crossing, site.network.junctions[junction].level,
                                         mouth.z_m, site.sketch);
    ends = {site.sketch.strokes[stroke].to, site.sketch.strokes[stroke].from};
  }
  return {port_for(mouth, Side::kLeft, ends.left, site.sketch),
          port_for(mouth, Side::kRight, ends.right, site.sketch)};
}

uint32_t nearest_vertex(Span<const Point> ring, Vec2 place) {
  uint32_t nearest = 0;
  double least_m2 = 1e30;
  for (uint32_t k = 0; k < ring.size(); ++k) {
    const Vec2 offset = to_vec2(ring[k]) - place;
    nearest = dot(offset, offset) < least_m2 ? k : nearest;
    least_m2 = std::min(least_m2, dot(offset, offset));
  }
  return nearest;
}

/// The junction's outline from the left of one arm to the right of the next.
Polyline kerb_between(Span<const Point> outline, const Mouth& from, const Mouth& to) {
  const Vec2 start = from.at + left_of(from.outward) * from.half_width_m;
  const Vec2 end = to.at - left_of(to.outward) * to.half_width_m;
  Polyline kerb;
  kerb.reserve(outline.size() + 2);
  kerb.push_back(start);
  if (!outline.empty()) {
    const uint32_t last = nearest_vertex(outline, end);
    for (uint32_t k = nearest_vertex(outline, start); k != last;) {
      k = (k + 1) % outline.size();
      if (k != last) extend(kerb, to_vec2(outline[k]));
    }
  }
  extend(kerb, end);
  return kerb;
}

/// Whether a point of a corner would make it set off backwards from its port.
bool behind_port(Vec2 point, Vec2 port, const Mouth& mouth) {
  return dot(port - point, mouth.outward) < 0.7 && distance(point, port) < 7;
}

void add_corner(Site& site, const Junction& junction, const Mouth& from, SpotId start, const Mouth& to,
                SpotId end) {
  constexpr double kKerbErrorM = 0.22;
  Sketch& sketch = site.sketch;
  if (!start || !end) {
    if (start || end) sketch.loosen(start ? start : end);
    return;
  }
  double width_m = std::min(from.left.width_m, to.right.width_m);
  if (width_m == 0) width_m = std::max(from.left.width_m, to.right.width_m);
  if (width_m == 0) width_m = kBareCornerM;
  Polyline line;
  line.reserve(8);
  line.push_back(sketch.spots[start].at);
  const Polyline kerb =
      simplify(kerb_between(site.network.outlines[junction.outline], from, to), kKerbErrorM);
  if (kerb.size() > 2) {
    const Polyline beside = offset(kerb, -width_m / 2 - kKerbErrorM);
    size_t first = 0;
    size_t stop = beside.size();
    while (first < stop && behind_port(beside[first], line.front(), from)) ++first;
    while (first < stop && behind_port(beside[stop - 1], sketch.spots[end].at, to)) --stop;
    for (size_t k = first; k < stop; ++k) extend(line, beside[k]);
  }
  line.push_back(sketch.spots[end].at);
  sketch.strokes.push_back(
      {std::move(line), start, end, static_cast<float>(width_m), WalkwayKind::kCorner, junction.level});
}

/// Leads the end of a sidewalk on to its port, bending towards it over the last metres if it lies aside.
void lead_to_port(Polyline& line, Vec2 port) {
  constexpr double kBendM = 3;
  const Vec2 direction = unit(line.back() - line[line.size() - 2]);
  if (std::fabs(cross(direction, port - line.back())) < 0.15) {
    line.back() = port;
    return;
  }
  const double length_m = length_of(line);
  line = cut(line, 0, length_m - std::min(kBendM, length_m / 3));
  line.push_back(port);
}

/// One stroke for each level that the street runs on.
void add_sidewalk(Site& site, StreetId id, Side side, SpotId start, SpotId end) {
  const Street& street = site.network.streets[id];
  const Margin margin = site.margin(id, side);
  if (margin.width_m == 0 || !start || !end) return;
  Sketch& sketch = site.sketch;
  const Span<const PathPoint> centre = site.network.points[street.centre.points];
  Stroke model = {{}, {}, {}, static_cast<float>(margin.width_m), margin.kind, 0, side, false, id};
  for (uint32_t first = 0, last = 1; last < centre.size(); first = last++) {
    while (last + 1 < centre.size() && centre[last].level == centre[first].level) ++last;
    Polyline line = offset(polyline_of(centre[Range{first, last - first + 1}]),
                           side == Side::kLeft ? margin.offset_m : -margin.offset_m);
    SpotId to = end;
    if (last + 1 == centre.size()) {
      lead_to_port(line, sketch.spots[end].at);
    } else {
      to = sketch.add({.at = line.back(), .z_m = static_cast<float>(centre[last].z_cm) / 100});
    }
    std::reverse(line.begin(), line.end());
    lead_to_port(line, sketch.spots[start].at);
    model.level = centre[first].level;
    sketch.add_like(model, reversed(std::move(line)), start, to);
    start = to;
  }
}

}  // namespace

void sketch_streets(Site& site) {
  const Network& network = site.network;
  Table<std::optional<CrossingFit>> fits(network.arms.size());
  site.driver.blocks(network.junctions.count(), 256, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) fit_junction(site, JunctionId(k), fits);
  });

  site.sketch.spots.reserve(3 * network.arms.size());
  site.sketch.strokes.reserve(4 * network.arms.size() + 2 * site.plan.ways.size());
  Table<std::array<Ports, 2>> street_ports(network.streets.size());
  std::vector<Mouth> mouths;
  std::vector<Ports> ports;
  for (uint32_t k = 0; k < network.junctions.count(); ++k) {
    const Junction& junction = network.junctions[k];
    mouths.clear();
    ports.clear();
    for (const ArmId id : junction.arms) {
      const Arm& arm = network.arms[id];
      mouths.push_back(mouth_of(site, arm));
      ports.push_back(make_ports(site, JunctionId(k), arm, mouths.back(), fits[id]));
      street_ports[arm.street][arm.at_start ? 0 : 1] = ports.back();
    }
    if (is_locked_gate(site, junction)) continue;
    for (size_t i = 0; i < ports.size(); ++i) {
      const size_t next = (i + 1) % ports.size();
      add_corner(site, junction, mouths[i], ports[i].left, mouths[next], ports[next].right);
    }
  }
  for (uint32_t k = 0; k < network.streets.count(); ++k) {
    add_sidewalk(site, StreetId(k), Side::kLeft, street_ports[k][0].left, street_ports[k][1].right);
    add_sidewalk(site, StreetId(k), Side::kRight, street_ports[k][0].right, street_ports[k][1].left);
  }
}

}  // namespace boulevard::walk
