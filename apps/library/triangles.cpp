#include "library/triangles.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "network/geometry/polyline.hpp"

namespace boulevard::library {
namespace {

using map::Spot;

Spot between(const Spot& a, const Spot& b, double share) {
  return {lerp(a.at, b.at, share), a.z_m + (b.z_m - a.z_m) * static_cast<float>(share)};
}

uint32_t add_vertex(v1::Mesh& mesh, const Spot& spot) {
  mesh.vertices.push_back({static_cast<float>(spot.at.x), static_cast<float>(spot.at.y), spot.z_m});
  return static_cast<uint32_t>(mesh.vertices.size() - 1);
}

/// It is turned to face up, and left out if it has no area.
void add_flat_triangle(v1::Mesh& mesh, uint32_t a, uint32_t b, uint32_t c) {
  const auto at = [&](uint32_t k) { return Vec2{mesh.vertices[k].x, mesh.vertices[k].y}; };
  const double area = cross(at(b) - at(a), at(c) - at(a));
  if (area != 0) mesh.indices.insert(mesh.indices.end(), {a, area > 0 ? b : c, area > 0 ? c : b});
}

/// From its lower end to its upper.
struct Edge {
  Spot low;
  Spot high;

  Spot at(double y) const { return between(low, high, (y - low.at.y) / (high.at.y - low.at.y)); }
};

std::vector<Edge> edges_by_lower_end(const std::vector<map::Trace>& rings) {
  std::vector<Edge> edges;
  for (const map::Trace& ring : rings) {
    for (size_t k = 0; k < ring.size(); ++k) {
      const Spot& a = ring[k];
      const Spot& b = ring[(k + 1) % ring.size()];
      if (a.at.y != b.at.y) edges.push_back(a.at.y < b.at.y ? Edge{a, b} : Edge{b, a});
    }
  }
  std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.low.at.y < b.low.at.y; });
  return edges;
}

void add_trapezium(v1::Mesh& mesh, const Edge& left, const Edge& right, double low_y, double high_y) {
  const uint32_t first = add_vertex(mesh, left.at(low_y));
  for (const Spot& corner : {right.at(low_y), right.at(high_y), left.at(high_y)}) add_vertex(mesh, corner);
  add_flat_triangle(mesh, first, first + 1, first + 2);
  add_flat_triangle(mesh, first, first + 2, first + 3);
}

/// Where a strip's edges are found from, and the offset that moves one of them a metre to the left.
struct Rib {
  Spot spot;
  Vec2 left;
};

std::vector<Rib> ribs_of(const map::Trace& line, double from_m, double to_m) {
  constexpr double kLongestMitre = 2;
  std::vector<Rib> ribs;
  double start_m = 0;
  for (size_t k = 0; k + 1 < line.size(); ++k) {
    const double piece_m = distance(line[k].at, line[k + 1].at);
    const double first_m = k == 0 ? from_m : std::max(from_m, start_m);
    const double last_m = k + 2 == line.size() ? to_m : std::min(to_m, start_m + piece_m);
    if (piece_m > 0 && first_m < last_m) {
      const Vec2 left = left_of(line[k + 1].at - line[k].at) / piece_m;
      const auto rib = [&](double along_m) {
        return Rib{between(line[k], line[k + 1], (along_m - start_m) / piece_m), left};
      };
      if (ribs.empty()) {
        ribs.push_back(rib(first_m));
      } else {
        Vec2& mitre = ribs.back().left;
        mitre = (mitre + left) / std::max(1 + dot(mitre, left), 1 / kLongestMitre);
      }
      ribs.push_back(rib(last_m));
    }
    start_m += piece_m;
  }
  return ribs;
}

}  // namespace

/// A sweep from south to north, which takes the untidy rings of real maps as they come. A trapezium stays
/// open for as long as the same two edges bound it.
void add_surface(v1::Mesh& mesh, const std::vector<map::Trace>& rings) {
  const std::vector<Edge> edges = edges_by_lower_end(rings);
  std::vector<double> stops;
  for (const Edge& edge : edges) stops.insert(stops.end(), {edge.low.at.y, edge.high.at.y});
  std::sort(stops.begin(), stops.end());
  stops.erase(std::unique(stops.begin(), stops.end()), stops.end());

  std::vector<size_t> active;
  std::map<std::pair<size_t, size_t>, double> open;  // With where each began.
  size_t next = 0;
  for (size_t stop = 0; stop < stops.size(); ++stop) {
    const double y = stops[stop];
    std::erase_if(active, [&](size_t k) { return edges[k].high.at.y <= y; });
    for (; next < edges.size() && edges[next].low.at.y <= y; ++next) active.push_back(next);
    const double middle_y = (y + stops[std::min(stop + 1, stops.size() - 1)]) / 2;
    std::stable_sort(active.begin(), active.end(), [&](size_t a, size_t b) {
      return edges[a].at(middle_y).at.x < edges[b].at(middle_y).at.x;
    });
    decltype(open) going_on;
    for (size_t k = 0; k + 1 < active.size(); k += 2) {
      const std::pair sides = {active[k], active[k + 1]};
      const auto before = open.extract(sides);
      going_on[sides] = before ? before.mapped() : y;
    }
    for (const auto& [sides, low_y] : open)
      add_trapezium(mesh, edges[sides.first], edges[sides.second], low_y, y);
    open = std::move(going_on);
  }
}

void add_strip(v1::Mesh& mesh, const map::Trace& line, const map::Stripe& stripe, double from_m,
               double to_m) {
  const auto first = static_cast<uint32_t>(mesh.vertices.size());
  for (const Rib& rib : ribs_of(line, from_m, to_m)) {
    for (const double left_m : {stripe.left_m + stripe.width_m / 2, stripe.left_m - stripe.width_m / 2})
      add_vertex(mesh, {rib.spot.at + rib.left * left_m, rib.spot.z_m});
  }
  for (uint32_t k = first; k + 3 < mesh.vertices.size(); k += 2) {
    add_flat_triangle(mesh, k, k + 1, k + 3);
    add_flat_triangle(mesh, k, k + 3, k + 2);
  }
}

void add_disc(v1::Mesh& mesh, const Spot& centre, float radius_m) {
  constexpr uint32_t kSides = 8;
  const auto first = static_cast<uint32_t>(mesh.vertices.size());
  for (uint32_t k = 0; k < kSides; ++k)
    add_vertex(mesh, {centre.at + rotated({radius_m, 0}, 2 * maths::kPi * k / kSides), centre.z_m});
  for (uint32_t k = 1; k + 1 < kSides; ++k) add_flat_triangle(mesh, first, first + k, first + k + 1);
}

void add_walls(v1::Mesh& mesh, const map::Trace& ring, float height_m) {
  for (size_t k = 0; k < ring.size(); ++k) {
    const Spot& a = ring[k];
    const Spot& b = ring[(k + 1) % ring.size()];
    const uint32_t first = add_vertex(mesh, a);
    for (const Spot& corner : {b, Spot{b.at, b.z_m + height_m}, Spot{a.at, a.z_m + height_m}})
      add_vertex(mesh, corner);
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
  }
}

double length_of(const map::Trace& line) {
  double length_m = 0;
  for (size_t k = 0; k + 1 < line.size(); ++k) length_m += distance(line[k].at, line[k + 1].at);
  return length_m;
}

}  // namespace boulevard::library
