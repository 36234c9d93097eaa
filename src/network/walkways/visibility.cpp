#include "network/walkways/visibility.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/maths.hpp"

namespace boulevard::walk {
namespace {

constexpr double kMostStretch = 1.1;
constexpr double kBerthM = 1.2;  ///< People give a corner this much room.
constexpr size_t kMostCorners = 120;
constexpr double kUnreachedM = 1e30;

Vec2 inward_at(const Polyline& ring, size_t k) {
  const Vec2 before = ring[(k + ring.size() - 1) % ring.size()];
  return left_of(unit(unit(ring[k] - before) + unit(ring[(k + 1) % ring.size()] - ring[k])));
}

bool in_sight(const Rings& rings, Vec2 a, Vec2 b) {
  for (const Polyline& ring : rings) {
    Vec2 before = ring.back();
    for (const Vec2 point : ring) {
      if ((cross(b - a, before - a) > 0) != (cross(b - a, point - a) > 0) &&
          (cross(point - before, a - before) > 0) != (cross(point - before, b - before) > 0))
        return false;
      before = point;
    }
  }
  return true;
}

/// Places beside the corners that jut into the surface. A very ragged outline keeps only its boldest.
std::vector<Vec2> corner_places(const Rings& rings) {
  std::vector<Vec2> places;
  for (double tolerance_m = 0.3; tolerance_m < 1 || places.size() > kMostCorners; tolerance_m *= 4) {
    places.clear();
    for (Polyline ring : rings) {
      ring.push_back(ring.front());
      ring = simplify(ring, tolerance_m);
      ring.pop_back();
      for (size_t k = 0; ring.size() > 2 && k < ring.size(); ++k) {
        const Vec2 before = ring[(k + ring.size() - 1) % ring.size()];
        if (cross(ring[k] - before, ring[(k + 1) % ring.size()] - ring[k]) >= 0) continue;
        const Vec2 wide = ring[k] + inward_at(ring, k) * kBerthM;
        const Vec2 place = surface_contains(rings, wide) ? wide : lerp(ring[k], wide, 0.3);
        if (surface_contains(rings, place)) places.push_back(place);
      }
    }
  }
  return places;
}

/// The lengths of the shortest walks between all pairs of places, kept up to date as lines are added.
class WalkLengths {
 public:
  explicit WalkLengths(size_t count) : count_(count), lengths_m_(count * count, kUnreachedM) {
    for (size_t k = 0; k < count; ++k) lengths_m_[k * count + k] = 0;
  }

  double between(size_t a, size_t b) const { return lengths_m_[a * count_ + b]; }
  void add_line(size_t a, size_t b, double length_m) {
    shorten(a, b, length_m);
    shorten(b, a, length_m);
  }

 private:
  void shorten(size_t near, size_t far, double length_m) {
    for (size_t from = 0; from < count_; ++from) {
      const double to_far_m = between(from, near) + length_m;
      if (to_far_m >= between(from, far)) continue;
      for (size_t to = 0; to < count_; ++to)
        lengths_m_[from * count_ + to] = std::min(between(from, to), to_far_m + between(far, to));
    }
  }

  size_t count_;
  std::vector<double> lengths_m_;
};

bool serves_entrances(const WalkLengths& lengths, size_t entrances, std::array<uint32_t, 2> line) {
  const double length_m = lengths.between(line[0], line[1]);
  for (size_t from = 0; from < entrances; ++from) {
    if (lengths.between(from, line[0]) + length_m > lengths.between(from, line[1]) + 1e-6) continue;
    for (size_t to = 0; to < entrances; ++to) {
      const double by_line_m = lengths.between(from, line[0]) + length_m + lengths.between(line[1], to);
      if (by_line_m < kUnreachedM && by_line_m < lengths.between(from, to) + 1e-6) return true;
    }
  }
  return false;
}

}  // namespace

bool surface_contains(const Rings& rings, Vec2 point) {
  return ring_contains(rings.front(), point) &&
         std::none_of(rings.begin() + 1, rings.end(),
                      [&](const Polyline& hole) { return ring_contains(hole, point); });
}

Vec2 just_inside(const Rings& rings, Vec2 point) {
  constexpr double kInsideM = 0.4;
  Vec2 best = point;
  double best_m = kUnreachedM;
  for (const Polyline& ring : rings) {
    for (size_t k = 0; k < ring.size(); ++k) {
      const size_t next = (k + 1) % ring.size();
      const Vec2 place = nearest_on_piece(ring[k], ring[next], point);
      if (distance(place, point) >= best_m) continue;
      best_m = distance(place, point);
      Vec2 inward = left_of(unit(ring[next] - ring[k]));
      if (distance(place, ring[k]) < kInsideM) inward = inward_at(ring, k);
      if (distance(place, ring[next]) < kInsideM) inward = inward_at(ring, next);
      best = place + inward * kInsideM;
    }
  }
  return best;
}

SightLines sight_lines(const Rings& rings, std::vector<Vec2> entrances) {
  const size_t entrance_count = entrances.size();
  SightLines result = {std::move(entrances), {}};
  if (entrance_count < 2) return result;
  for (const Vec2 place : corner_places(rings)) result.places.push_back(place);

  // A greedy spanner: from the shortest line to the longest, keep those that are a real short cut.
  std::vector<std::tuple<double, uint32_t, uint32_t>> pairs;
  for (uint32_t a = 0; a < result.places.size(); ++a)
    for (uint32_t b = 0; b < a; ++b) pairs.emplace_back(distance(result.places[a], result.places[b]), b, a);
  std::sort(pairs.begin(), pairs.end());
  WalkLengths lengths(result.places.size());
  for (const auto& [length_m, a, b] : pairs) {
    if (lengths.between(a, b) <= kMostStretch * length_m ||
        !in_sight(rings, result.places[a], result.places[b]))
      continue;
    lengths.add_line(a, b, length_m);
    result.lines.push_back({a, b});
  }
  std::erase_if(result.lines, [&](std::array<uint32_t, 2> line) {
    return !serves_entrances(lengths, entrance_count, line);
  });
  return result;
}

}  // namespace boulevard::walk
