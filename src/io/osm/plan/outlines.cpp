#include "io/osm/plan/outlines.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "network/geometry/box_grid.hpp"
#include "network/geometry/polyline.hpp"

namespace boulevard::osm {
namespace {

constexpr double kLeastAreaM2 = 0.1;

using Chain = std::vector<int64_t>;

/// Ways meet by place, since Overpass gives members no node ids. A missing node has only its id.
std::pair<bool, int64_t> joint_of(const Draft& draft, int64_t node_id) {
  const Location at = draft.data.location_of(node_id);
  return {at.known(), at.known() ? static_cast<int64_t>(at.key()) : node_id};
}

bool is_closed(const Draft& draft, const Chain& chain) {
  return chain.size() > 3 && joint_of(draft, chain.front()) == joint_of(draft, chain.back());
}

std::vector<Chain> chains_of(const Draft& draft, std::vector<int64_t> ids) {
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  std::vector<Chain> chains;
  for (const int64_t id : ids)
    if (const OsmGroup* way = draft.data.ways().find(id); way != nullptr && way->parts.count > 1)
      chains.emplace_back(draft.data.nodes_of(*way).begin(), draft.data.nodes_of(*way).end());
  return chains;
}

/// Joins chains end to end. Those that were used up are left empty.
void join_chains(const Draft& draft, std::vector<Chain>& chains) {
  std::multimap<std::pair<bool, int64_t>, size_t> open_ends;
  for (size_t k = 0; k < chains.size(); ++k)
    if (!is_closed(draft, chains[k]))
      for (const int64_t end : {chains[k].front(), chains[k].back()})
        open_ends.emplace(joint_of(draft, end), k);
  const auto grow_and_turn = [&](size_t k) {
    Chain& chain = chains[k];
    while (!chain.empty() && !is_closed(draft, chain)) {
      const auto joint = joint_of(draft, chain.back());
      const auto found = open_ends.lower_bound(joint);
      if (found == open_ends.end() || found->first != joint) break;
      const size_t other = found->second;
      open_ends.erase(found);
      if (other <= k || chains[other].empty()) continue;
      Chain next = std::exchange(chains[other], {});
      if (joint_of(draft, next.front()) != joint) std::reverse(next.begin(), next.end());
      chain.insert(chain.end(), next.begin() + 1, next.end());
    }
    std::reverse(chain.begin(), chain.end());
  };
  for (size_t k = 0; k < chains.size(); ++k) {
    grow_and_turn(k);
    grow_and_turn(k);
  }
}

bool side_crosses_ring(const Polyline& ring, size_t side_end) {
  const size_t count = ring.size();
  const Vec2 from = ring[(side_end + count - 1) % count];
  const Vec2 to = ring[side_end % count];
  for (size_t k = side_end + 1; k + 2 < side_end + count; ++k)
    if (pieces_meet(from, to, ring[k % count], ring[(k + 1) % count])) return true;
  return false;
}

/// Anticlockwise, without its first point repeated; empty if it has no area.
Polyline tidy_ring(Polyline ring) {
  while (ring.size() > 1 && distance(ring.front(), ring.back()) < 0.01) ring.pop_back();
  const double area_m2 = ring.size() < 3 ? 0 : signed_area(ring);
  if (std::fabs(area_m2) < kLeastAreaM2) return {};
  return area_m2 > 0 ? ring : reversed(std::move(ring));
}

Polyline ring_of(const Draft& draft, const Chain& chain, bool mend) {
  constexpr size_t kMostGaps = 8;
  if (!is_closed(draft, chain)) return {};
  Polyline ring;
  std::vector<size_t> gaps;
  for (size_t k = 0; k + 1 < chain.size(); ++k) {
    if (const std::optional<Vec2> point = draft.project(draft.data.location_of(chain[k]))) {
      extend(ring, *point);
    } else if (gaps.empty() || gaps.back() != ring.size()) {
      gaps.push_back(ring.size());
    }
  }
  if (ring.size() < 3 || gaps.size() > (mend ? kMostGaps : 0) ||
      std::any_of(gaps.begin(), gaps.end(), [&](size_t gap) { return side_crosses_ring(ring, gap); }))
    return {};
  return tidy_ring(std::move(ring));
}

/// A hole may touch its outer ring, so the middles of several sides are asked.
bool ring_encloses(const Polyline& outer, const Polyline& inner) {
  int inside = 0;
  for (size_t k = 0; k < 3; ++k) {
    const size_t side = k * inner.size() / 3;
    const Vec2 from = inner[side];
    const Vec2 to = inner[(side + 1) % inner.size()];
    if (ring_contains(outer, (from + to) / 2.0 + left_of(unit(to - from)) * 0.02)) ++inside;
  }
  return inside >= 2;
}

/// The first two nodes of each inner way, which tell the chain that starts with it.
std::set<std::pair<int64_t, int64_t>> inner_openings(const Draft& draft, const OsmGroup& relation) {
  std::set<std::pair<int64_t, int64_t>> openings;
  for (const Member& member : draft.data.members_of(relation)) {
    const OsmGroup* way = member.role == Role::kInner ? draft.data.ways().find(member.object.id) : nullptr;
    if (way != nullptr && way->parts.count > 1)
      openings.emplace(draft.data.nodes_of(*way)[0], draft.data.nodes_of(*way)[1]);
  }
  return openings;
}

}  // namespace

std::vector<Polygon> read_outline(const Draft& draft, const OsmGroup& object, MapObject::Type type,
                                  bool mend) {
  if (type == MapObject::Type::kWay) {
    const Span<const int64_t> ids = draft.data.nodes_of(object);
    Polyline ring = ring_of(draft, Chain(ids.begin(), ids.end()), mend);
    if (ring.empty()) return {};
    return {Polygon{std::move(ring), {}}};
  }
  std::vector<Chain> chains = chains_of(draft, outline_members(draft, object));
  join_chains(draft, chains);
  std::vector<Polyline> rings;
  const std::set<std::pair<int64_t, int64_t>> inner = inner_openings(draft, object);
  std::vector<Vec2> inner_starts;
  for (const Chain& chain : chains) {
    Polyline ring = ring_of(draft, chain, mend);
    if (ring.empty()) continue;
    if (inner.contains({chain[0], chain[1]})) inner_starts.push_back(ring.front());
    rings.push_back(std::move(ring));
  }
  std::vector<Polygon> polygons = nest_rings(std::move(rings));
  // Without its outer ring, a courtyard would be taken for the building.
  std::erase_if(polygons, [&](const Polygon& polygon) {
    return polygon.holes.empty() &&
           std::find(inner_starts.begin(), inner_starts.end(), polygon.outer.front()) != inner_starts.end();
  });
  return polygons;
}

std::vector<Polygon> nest_rings(std::vector<Polyline> rings) {
  std::vector<std::pair<double, size_t>> by_size;
  for (size_t k = 0; k < rings.size(); ++k) {
    rings[k] = tidy_ring(std::move(rings[k]));
    if (!rings[k].empty()) by_size.emplace_back(-signed_area(rings[k]), k);
  }
  std::sort(by_size.begin(), by_size.end());
  struct Placed {
    Box box;
    size_t polygon;
    size_t hole;  // Counted from 1, with 0 for the outer ring.
  };
  std::vector<Polygon> polygons;
  std::vector<Placed> placed;
  for (const auto& sized : by_size) {
    Polyline& ring = rings[sized.second];
    const Box box = box_of(ring);
    const auto parent = std::find_if(placed.rbegin(), placed.rend(), [&](const Placed& other) {
      const Polygon& polygon = polygons[other.polygon];
      return other.box.meets(box) &&
             ring_encloses(other.hole == 0 ? polygon.outer : polygon.holes[other.hole - 1], ring);
    });
    if (parent != placed.rend() && parent->hole == 0) {
      std::vector<Polyline>& holes = polygons[parent->polygon].holes;
      holes.push_back(reversed(std::move(ring)));
      placed.push_back({box, parent->polygon, holes.size()});
    } else {
      placed.push_back({box, polygons.size(), 0});
      polygons.push_back({std::move(ring), {}});
    }
  }
  return polygons;
}

std::vector<int64_t> outline_members(const Draft& draft, const OsmGroup& relation) {
  std::vector<int64_t> ids;
  for (const Member& member : draft.data.members_of(relation))
    if (member.object.type == MapObject::Type::kWay && member.role >= Role::kOuter)
      ids.push_back(member.object.id);
  return ids;
}

std::vector<Polyline> joined_lines(const Draft& draft, std::vector<int64_t> way_ids) {
  std::vector<Chain> chains = chains_of(draft, std::move(way_ids));
  join_chains(draft, chains);
  std::vector<Polyline> lines;
  for (Chain& chain : chains) {
    const auto missing = std::find_if(chain.begin(), chain.end(),
                                      [&](int64_t id) { return !draft.data.location_of(id).known(); });
    if (missing != chain.end() && is_closed(draft, chain)) std::rotate(chain.begin(), missing, chain.end());
    lines.emplace_back();
    for (const int64_t id : chain) {
      if (const std::optional<Vec2> point = draft.project(draft.data.location_of(id))) {
        extend(lines.back(), *point);
      } else if (!lines.back().empty()) {
        lines.emplace_back();
      }
    }
  }
  std::erase_if(lines, [](const Polyline& line) { return line.size() < 2; });
  return lines;
}

}  // namespace boulevard::osm
