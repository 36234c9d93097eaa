#include "network/geometry/cutting.hpp"

#include <algorithm>
#include <utility>

#include "network/geometry/box_grid.hpp"

namespace boulevard {
namespace {

/// A stretch of a ring that lies outside a cutter, from where it comes out to where it goes in again.
struct Chain {
  Polyline line;
  bool used = false;
};

class Cutter {
 public:
  explicit Cutter(const Polyline& ring) : ring_(ring), box_(box_of(ring)) {
    for (const Vec2 point : ring) centre_ = centre_ + point / static_cast<double>(ring.size());
  }

  /// The rings have the polygon on their left. Returns whether they changed.
  bool cut(std::vector<Polyline>& rings) const {
    std::vector<Chain> chains;
    std::vector<size_t> touched;
    for (size_t k = 0; k < rings.size(); ++k)
      if (add_chains(rings[k], chains)) touched.push_back(k);
    std::vector<Polyline> joined;
    for (Chain& chain : chains) {
      // Only a ring that crosses itself fails to close, and it is left as it is.
      if (!chain.used && !close_ring(chain, chains, joined.emplace_back())) return false;
    }
    for (size_t k = touched.size(); k-- > 0;) rings.erase(rings.begin() + static_cast<ptrdiff_t>(touched[k]));
    for (Polyline& ring : joined)
      if (ring.size() >= 3) rings.push_back(std::move(ring));
    return !touched.empty();
  }

 private:
  double depth(size_t side, Vec2 point) const {
    return cross(ring_[(side + 1) % ring_.size()] - ring_[side], point - ring_[side]);
  }

  bool holds(Vec2 point) const {
    for (size_t side = 0; side < ring_.size(); ++side)
      if (depth(side, point) <= 0) return false;
    return true;
  }

  /// The shares of a piece at which it enters and leaves. The second is the smaller if it misses.
  std::pair<double, double> shares_inside(Vec2 from, Vec2 to) const {
    std::pair<double, double> shares = {0, 1};
    for (size_t side = 0; side < ring_.size(); ++side) {
      const double before = depth(side, from);
      const double after = depth(side, to);
      if (before <= 0 && after <= 0) return {1, 0};
      if (before <= 0) shares.first = std::max(shares.first, before / (before - after));
      if (after <= 0) shares.second = std::min(shares.second, before / (before - after));
    }
    return shares;
  }

  /// Returns whether any of the ring lies inside.
  bool add_chains(const Polyline& ring, std::vector<Chain>& chains) const {
    const auto outside = std::find_if(ring.begin(), ring.end(), [&](Vec2 point) { return !holds(point); });
    if (outside == ring.end()) return true;
    const size_t first_chain = chains.size();
    const auto start = static_cast<size_t>(outside - ring.begin());
    Polyline line = {*outside};
    for (size_t k = start; k < start + ring.size(); ++k) {
      const Vec2 from = ring[k % ring.size()];
      const Vec2 to = ring[(k + 1) % ring.size()];
      const auto [enters, leaves] =
          box_.meets(box_of(from, to)) ? shares_inside(from, to) : std::pair(1., 0.);
      const bool ends_inside = leaves == 1 && holds(to);
      if (!line.empty() && (ends_inside || (leaves - enters) * distance(from, to) > kSamePlaceM)) {
        line.push_back(lerp(from, to, enters));
        chains.push_back({std::exchange(line, {})});
      }
      if (ends_inside) continue;
      if (line.empty()) line.push_back(lerp(from, to, leaves));
      line.push_back(to);
    }
    if (chains.size() == first_chain) return false;
    Polyline& first = chains[first_chain].line;
    first.insert(first.begin(), line.begin(), line.end() - 1);
    return true;
  }

  /// From 0 to 4, clockwise round the cutter.
  double way_round(Vec2 from, Vec2 to) const {
    const double turn = angle_order(from - centre_) - angle_order(to - centre_);
    return turn < 0 ? turn + 4 : turn;
  }

  /// Follows chains, and the cutter's edge clockwise from each to the next.
  bool close_ring(Chain& first, std::vector<Chain>& chains, Polyline& ring) const {
    Chain* chain = &first;
    while (!chain->used) {
      chain->used = true;
      for (const Vec2 point : chain->line) extend(ring, point);
      const Vec2 end = chain->line.back();
      chain = &*std::min_element(chains.begin(), chains.end(), [&](const Chain& a, const Chain& b) {
        return way_round(end, a.line.front()) < way_round(end, b.line.front());
      });
      Polyline corners = ring_;
      std::sort(corners.begin(), corners.end(),
                [&](Vec2 a, Vec2 b) { return way_round(end, a) < way_round(end, b); });
      for (const Vec2 corner : corners)
        if (way_round(end, corner) < way_round(end, chain->line.front())) extend(ring, corner);
    }
    if (distance(ring.front(), ring.back()) <= kSamePlaceM) ring.pop_back();
    return chain == &first;
  }

  const Polyline& ring_;
  Box box_;
  Vec2 centre_;
};

std::vector<Polygon> polygons_of(std::vector<Polyline> rings) {
  std::stable_sort(rings.begin(), rings.end(),
                   [](const Polyline& a, const Polyline& b) { return signed_area(a) > signed_area(b); });
  std::vector<Polygon> pieces;
  for (Polyline& ring : rings) {
    if (signed_area(ring) > 0) {
      pieces.push_back({std::move(ring), {}});
      continue;
    }
    const auto holder = std::find_if(pieces.rbegin(), pieces.rend(), [&](const Polygon& piece) {
      return ring_contains(piece.outer, ring.front());
    });
    if (holder != pieces.rend()) holder->holes.push_back(std::move(ring));
  }
  return pieces;
}

}  // namespace

bool polygon_contains(const Polygon& shape, Vec2 point) {
  const auto holds = [&](const Polyline& ring) { return ring_contains(ring, point); };
  return holds(shape.outer) && std::none_of(shape.holes.begin(), shape.holes.end(), holds);
}

double distance_to_edge_m(const Polygon& shape, Vec2 point) {
  const auto to_ring_m = [&](const Polyline& ring) {
    return std::min(nearest_on(ring, point).distance_m,
                    distance(nearest_on_piece(ring.back(), ring.front(), point), point));
  };
  double least_m = to_ring_m(shape.outer);
  for (const Polyline& hole : shape.holes) least_m = std::min(least_m, to_ring_m(hole));
  return least_m;
}

std::optional<std::vector<Polygon>> cut_away(const Polygon& shape, std::vector<Polyline> cutters) {
  std::vector<Polyline> rings = {shape.outer};
  rings.insert(rings.end(), shape.holes.begin(), shape.holes.end());
  const size_t all = cutters.size();
  // One that lay wholly inside may reach an edge once others have cut.
  for (size_t before = all + 1; cutters.size() < before;) {
    before = cutters.size();
    std::vector<Polyline> idle;
    for (Polyline& cutter : cutters)
      if (!Cutter(cutter).cut(rings)) idle.push_back(std::move(cutter));
    std::reverse(idle.begin(), idle.end());
    cutters = std::move(idle);
  }
  if (cutters.size() == all) return std::nullopt;
  return polygons_of(std::move(rings));
}

}  // namespace boulevard
