#include "network/geometry/rings.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "network/geometry/box_grid.hpp"

namespace boulevard {
namespace {

constexpr double kSpikeWidthM = 0.02;

bool comes_first(Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }

Vec2 point_after(const Polyline& ring, size_t k) { return ring[k + 1 == ring.size() ? 0 : k + 1]; }

void drop_repeated_start(Polyline& ring) {
  if (ring.size() > 1 && distance(ring.back(), ring.front()) < 0.02) ring.pop_back();
}

/// Drops the points at which a ring doubles back on itself.
void drop_spikes(Polyline& ring) {
  for (size_t k = 0; k < ring.size() && ring.size() > 3;) {
    const Vec2 in = ring[k] - ring[k > 0 ? k - 1 : ring.size() - 1];
    const Vec2 out = point_after(ring, k) - ring[k];
    const double twice_area = cross(in, out);
    const bool spike =
        dot(in, out) <= 0 &&
        twice_area * twice_area <= kSpikeWidthM * kSpikeWidthM * std::max(dot(in, in), dot(out, out));
    if (spike) ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(k));
    k = spike ? k - std::min<size_t>(k, 1) : k + 1;
  }
}

/// Whether a ring goes once round the mean of its points without ever turning back, and so cannot cross
/// itself.
bool is_star_shaped(const Polyline& ring) {
  Vec2 centre;
  for (const Vec2 point : ring) centre = centre + point;
  centre = centre / static_cast<double>(ring.size());
  int laps = 0;
  for (size_t k = 0; k < ring.size(); ++k) {
    const Vec2 from = ring[k] - centre;
    const Vec2 to = point_after(ring, k) - centre;
    if (cross(from, to) <= 0) return false;
    laps += from.y < 0 && to.y >= 0 ? 1 : 0;
  }
  return laps == 1;
}

/// Where pieces `i` and `k` cross.
void keep_larger_loop(Polyline& ring, size_t i, size_t k, Vec2 at) {
  Polyline between = {at};
  Polyline around = {at};
  between.reserve(k - i + 1);
  around.reserve(ring.size());
  for (size_t n = i + 1; n <= k; ++n) extend(between, ring[n]);
  for (size_t n = k + 1; n <= i + ring.size(); ++n) extend(around, ring[n % ring.size()]);
  ring = std::move(signed_area(between) > signed_area(around) ? between : around);
  drop_repeated_start(ring);
}

/// Returns whether the ring crossed itself.
bool untangle_once(Polyline& ring) {
  constexpr size_t kRun = 8;  // Pieces that share a box.
  std::vector<Box> boxes((ring.size() + kRun - 1) / kRun);
  for (size_t k = 0; k < ring.size(); ++k) {
    boxes[k / kRun].add(ring[k]);
    boxes[k / kRun].add(point_after(ring, k));
  }
  for (size_t i = 0; i + 2 < ring.size(); ++i) {
    const Vec2 piece = ring[i + 1] - ring[i];
    const Box box = box_of(ring[i], ring[i + 1]);
    const size_t end = ring.size() - (i == 0 ? 1 : 0);
    for (size_t run = (i + 2) / kRun; run < boxes.size(); ++run) {
      if (!boxes[run].meets(box)) continue;
      for (size_t k = std::max(i + 2, run * kRun); k < std::min(end, (run + 1) * kRun); ++k) {
        const Vec2 next = point_after(ring, k);
        if (cross(piece, ring[k] - ring[i]) * cross(piece, next - ring[i]) > 0) continue;
        if (const auto meet = pieces_meet(ring[i], ring[i + 1], ring[k], next)) {
          keep_larger_loop(ring, i, k, ring[i] + unit(piece) * meet->along_a_m);
          return true;
        }
      }
    }
  }
  return false;
}

/// The piece of `ring` that leaves a line to its right soonest, and where; `ring.size()` if none does.
std::pair<size_t, Vec2> first_exit(const Polyline& ring, Vec2 from, Vec2 to) {
  std::pair<size_t, Vec2> first = {ring.size(), to};
  double first_m = 1e9;
  for (size_t k = 0; k < ring.size(); ++k) {
    if (cross(to - from, ring[k] - from) < 0 || cross(to - from, point_after(ring, k) - from) >= 0) continue;
    const auto meet = pieces_meet(from, to, ring[k], point_after(ring, k));
    if (!meet || meet->along_a_m >= first_m) continue;
    first_m = meet->along_a_m;
    first = {k, from + unit(to - from) * first_m};
  }
  return first;
}

}  // namespace

Polyline convex_hull(Polyline points) {
  std::sort(points.begin(), points.end(), comes_first);
  Polyline hull;
  hull.reserve(points.size() + 1);
  for (int half = 0; half < 2; ++half) {
    const size_t kept = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= kept + 2 &&
             cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 1e-6)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

Polyline untangled(Polyline ring) {
  drop_spikes(ring);
  size_t rounds_left = ring.size() < 4 || is_star_shaped(ring) ? 0 : ring.size();
  while (rounds_left > 0 && untangle_once(ring)) {
    drop_spikes(ring);
    --rounds_left;
  }
  return ring;
}

Polyline united(const Polyline& ring, const Polyline& other) {
  if (ring.size() < 3 || other.size() < 3) return ring;
  // From the westmost point, which is on the outer edge, take every turning to the right.
  const std::array<const Polyline*, 2> rings = {&ring, &other};
  const auto westmost = [&](size_t k) {
    return std::min_element(rings[k]->begin(), rings[k]->end(), comes_first);
  };
  const size_t first_ring = comes_first(*westmost(1), *westmost(0)) ? 1 : 0;
  const auto first_piece = static_cast<size_t>(westmost(first_ring) - rings[first_ring]->begin());
  size_t on = first_ring;
  size_t piece = first_piece;
  Vec2 at = *westmost(first_ring);
  Polyline result;
  result.reserve(ring.size() + other.size());
  for (size_t steps = 0; steps < 3 * (ring.size() + other.size()); ++steps) {
    extend(result, at);
    const auto [exit, place] = first_exit(*rings[1 - on], at, point_after(*rings[on], piece));
    at = place;
    if (exit < rings[1 - on]->size()) {
      on = 1 - on;
      piece = exit;
      continue;
    }
    piece = (piece + 1) % rings[on]->size();
    if (on != first_ring || piece != first_piece) continue;
    drop_repeated_start(result);
    return ring_contains(result, lerp(ring[0], ring[1], 0.5) + left_of(unit(ring[1] - ring[0])) * 0.02) &&
                   signed_area(result) >= signed_area(ring)
               ? result
               : ring;
  }
  return ring;
}

}  // namespace boulevard
