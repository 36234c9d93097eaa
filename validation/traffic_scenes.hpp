#pragma once

#include "plan/plan_builder.hpp"

/// Small plans for experiments and tests. Each junction is at the origin, and its arms run to the map's edge.
namespace boulevard::scenes {

inline constexpr double kArmM = 400;
inline constexpr Vec2 kWest = {-kArmM, 0};
inline constexpr Vec2 kEast = {kArmM, 0};
inline constexpr Vec2 kSouth = {0, -kArmM};
inline constexpr Vec2 kNorth = {0, kArmM};

struct Crossroads {
  StreetSpec main = {.way_class = WayClass::kPrimary};  ///< From west to east.
  StreetSpec minor = {};
  Control control = Control::kNone;     ///< Of the whole junction.
  Control minor_sign = Control::kNone;  ///< On the minor road's approaches.
  Side driving_side = Side::kRight;
};
StreetPlan crossroads(const Crossroads& scene);

/// One lane round an island, with four arms.
StreetPlan roundabout();

/// One one-way lane in a circle.
StreetPlan ring_road(double length_m, float speed_m_s);

/// One street from west to east; with a crossing at the origin, if a kind is given.
StreetPlan straight_road(const StreetSpec& spec, CrossingKind crossing = CrossingKind::kNone);

/// Marks places as lying on the map's edge, so that vehicles come and go there at speed.
void mark_edges(PlanBuilder& builder, const std::vector<Vec2>& places);

}  // namespace boulevard::scenes
