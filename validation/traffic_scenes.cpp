#include "validation/traffic_scenes.hpp"

#include "base/maths.hpp"

namespace boulevard::scenes {

void mark_edges(PlanBuilder& builder, const std::vector<Vec2>& places) {
  for (const Vec2 place : places) {
    const NodeId node = builder.node(place);
    builder.plan().nodes[node].map_edge = true;
  }
}

StreetPlan crossroads(const Crossroads& scene) {
  PlanBuilder builder(scene.driving_side);
  builder.street({kWest, {0, 0}, kEast}, scene.main);
  builder.street({kSouth, {0, -10}, {0, 0}, {0, 10}, kNorth}, scene.minor);
  builder.control({0, 0}, scene.control);
  builder.control({0, -10}, scene.minor_sign, Direction::kForward);
  builder.control({0, 10}, scene.minor_sign, Direction::kBackward);
  mark_edges(builder, {kWest, kEast, kSouth, kNorth});
  return builder.take();
}

StreetPlan roundabout() {
  PlanBuilder builder;
  const std::vector<Vec2> ends = {kEast, kNorth, kWest, kSouth};
  const std::vector<Vec2> entries =
      builder.roundabout({0, 0}, 20, ends, {.lane_width_m = 4.5F, .sidewalk_m = 0});
  for (size_t k = 0; k < ends.size(); ++k) builder.street({ends[k], entries[k]}, {.sidewalk_m = 0});
  mark_edges(builder, ends);
  return builder.take();
}

StreetPlan ring_road(double length_m, float speed_m_s) {
  constexpr int kCorners = 72;
  std::vector<Vec2> line;
  for (int k = 0; k <= kCorners; ++k) {
    const double angle = 2 * maths::kPi * (k % kCorners) / kCorners;
    line.push_back(Vec2{maths::cos(angle), maths::sin(angle)} * (length_m / (2 * maths::kPi)));
  }
  PlanBuilder builder;
  builder.street(line, {.backward_lanes = 0, .speed_m_s = speed_m_s, .sidewalk_m = 0});
  return builder.take();
}

StreetPlan straight_road(const StreetSpec& spec, CrossingKind crossing) {
  PlanBuilder builder;
  builder.street({kWest, {0, 0}, kEast}, spec);
  builder.crossing({0, 0}, crossing);
  mark_edges(builder, {kWest, kEast});
  return builder.take();
}

}  // namespace boulevard::scenes
