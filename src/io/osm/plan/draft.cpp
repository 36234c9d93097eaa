#include "io/osm/plan/draft.hpp"

#include <algorithm>

#include "io/osm/limits.hpp"

namespace boulevard::osm {

NodeId Draft::node_with_id(int64_t id) const {
  const uint32_t index = data.nodes().index_of(id);
  return index == kNoIndex ? NodeId() : node_at[index];
}

std::optional<Vec2> Draft::project(Location place) const {
  // The extent was judged in degrees, which is right to within this.
  constexpr double kReachM = kMostExtentM / 2 * 1.03;
  if (!place.known()) return std::nullopt;
  const Vec2 point = plan.projection.to_plane(place.degrees());
  return std::fabs(point.x) <= kReachM && std::fabs(point.y) <= kReachM ? std::optional(point) : std::nullopt;
}

Table<uint32_t> Draft::degrees(Modes modes) const {
  Table<uint32_t> counts(plan.nodes.size());
  for (const DraftWay& way : ways) {
    if (!way.carries(modes)) continue;
    for (size_t k = 1; k < way.nodes.size(); ++k) {
      ++counts[way.nodes[k - 1]];
      ++counts[way.nodes[k]];
    }
  }
  return counts;
}

Vec2 median_of(std::vector<Vec2> points) {
  const auto middle = points.begin() + static_cast<ptrdiff_t>(points.size() / 2);
  Vec2 median;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    std::nth_element(points.begin(), middle, points.end(), [&](Vec2 a, Vec2 b) { return a.*axis < b.*axis; });
    median.*axis = *middle.*axis;
  }
  return median;
}

DraftWay piece_of(const DraftWay& way, size_t first, size_t last) {
  DraftWay piece = way;
  piece.nodes = std::vector<NodeId>(way.nodes.begin() + static_cast<ptrdiff_t>(first),
                                    way.nodes.begin() + static_cast<ptrdiff_t>(last) + 1);
  return piece;
}

}  // namespace boulevard::osm
