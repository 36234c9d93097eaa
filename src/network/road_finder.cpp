#include "network/road_finder.hpp"

namespace boulevard {

PathPlace place_beside(Span<const PathPoint> line, Point point) {
  PathPlace best;
  float least_m2 = 1e30F;
  for (uint32_t k = 0; k + 1 < line.size(); ++k) {
    const Vec2f direction = unit(line[k + 1].at - line[k].at);
    const Vec2f offset = point - line[k].at;
    const float ahead_m = dot(offset, direction);
    const float on_m = maths::clamp(ahead_m, 0.0F, line[k + 1].along_m - line[k].along_m);
    const Vec2f aside = offset - direction * on_m;
    if (dot(aside, aside) >= least_m2) continue;
    least_m2 = dot(aside, aside);
    const bool beyond_end = (k == 0 && ahead_m < 0) || (k + 2 == line.size() && ahead_m > 0);
    const float left_m = cross(direction, offset);
    best = beyond_end ? PathPlace{line[k].along_m + ahead_m, left_m}
                      : PathPlace{line[k].along_m + on_m, left_m < 0 ? -length(aside) : length(aside)};
  }
  return best;
}

RoadFinder::RoadFinder(const Network& network) {
  Table<Box> boxes(network.roads.size());
  const auto add = [&](RoadId road, const Path& path) {
    for (const PathPoint& point : network.line(path)) boxes[road].add(to_vec2(point.at));
  };
  for (const Turn& turn : network.turns) add(network.lanes[turn.to].road, turn.path);
  for (const RoadId road : IdRange<RoadId>{0, network.roads.count()}) {
    add(road, network.roads[road].path);
    boxes[road] = boxes[road].grown(network.roads[road].path.width_m / 2);
  }
  grid_ = BoxGrid(std::move(boxes), 64);
}

void RoadFinder::near(Point place, float within_m, std::vector<RoadId>& roads) const {
  grid_.near(box_of(to_vec2(place), to_vec2(place)).grown(within_m),
             [&](uint32_t road) { roads.emplace_back(road); });
}

}  // namespace boulevard
