#include "io/osm/plan/neighbours.hpp"

#include <algorithm>

namespace boulevard::osm {
namespace {

constexpr double kGlanceEveryM = 8;
constexpr double kMostGlances = 100;
constexpr double kMostSlant =
    0.5;  ///< The tangent of the widest angle, 27 degrees, at which two ways run alongside.

}  // namespace

Neighbours::Neighbours(const Draft& draft) : draft_(draft) {
  std::vector<Box> boxes;
  for (const DraftWay& way : draft.ways) {
    if (way.way_class > WayClass::kLivingStreet) continue;
    for (size_t k = 1; k < way.nodes.size(); ++k) {
      segments_.push_back({draft.at(way.nodes[k - 1]), draft.at(way.nodes[k]), &way});
      boxes.push_back(box_of(segments_.back().from, segments_.back().to));
    }
  }
  grid_ = BoxGrid(std::move(boxes), 3 * kReachM);
}

const std::vector<Glance>& Neighbours::along(const DraftWay& way, size_t position) {
  const Vec2 start = draft_.at(way.nodes[position]);
  const Vec2 end = draft_.at(way.nodes[position + 1]);
  const Vec2 ahead = unit(end - start);
  const double count = std::min(std::ceil(distance(start, end) / kGlanceEveryM), kMostGlances);
  const double step_m = distance(start, end) / count;
  glances_.assign(static_cast<size_t>(count), {step_m, {}});
  grid_.near(box_of(start, end).grown(kReachM), [&](uint32_t index) {
    const Segment& other = segments_[index];
    if (other.way == &way || other.way->level != way.level) return;
    // x runs along this segment and y to its left.
    Vec2 from = {dot(other.from - start, ahead), cross(ahead, other.from - start)};
    Vec2 to = {dot(other.to - start, ahead), cross(ahead, other.to - start)};
    const bool same_heading = from.x < to.x;
    if (!same_heading) std::swap(from, to);
    if (std::fabs(to.y - from.y) >= kMostSlant * (to.x - from.x)) return;
    const auto glance_at = [&](double x) {
      return static_cast<size_t>(std::clamp(std::ceil(x / step_m - 0.5), 0.0, count));
    };
    for (size_t k = glance_at(from.x), last = glance_at(to.x); k < last; ++k) {
      const double left_m =
          lerp(from, to, ((static_cast<double>(k) + 0.5) * step_m - from.x) / (to.x - from.x)).y;
      Neighbour& nearest = glances_[k].sides[left_m > 0 ? 0 : 1];
      if (std::fabs(left_m) < (nearest.way != nullptr ? nearest.gap_m : kReachM))
        nearest = {other.way, std::fabs(left_m), same_heading};
    }
  });
  return glances_;
}

}  // namespace boulevard::osm
