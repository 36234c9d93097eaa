#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/units.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

/// A street for `PlanBuilder`. The defaults give a two-way side street with sidewalks.
struct StreetSpec {
  int forward_lanes = 1;
  int backward_lanes = 1;  ///< 0 makes it one-way.
  WayClass way_class = WayClass::kResidential;
  float speed_m_s = from_kmh(50);
  float lane_width_m = 3.25F;
  float sidewalk_m = 2.0F;  ///< The width of each sidewalk; 0 for none, which closes the street to walkers.
  bool verges = false;      ///< People walk at the edge of the road instead of on sidewalks.
  bool parking = false;     ///< A parking strip beside each kerb.
  int8_t level = 0;
  std::string name = {};
};

/// Makes a plan from coordinates in metres. Ways that are given the same point, to the millimetre, share a
/// node there. Nodes, ways, areas and buildings get source ids from 1, in the order of their making.
///
///     PlanBuilder builder;
///     builder.street({{-200, 0}, {0, 0}, {200, 0}}, {.forward_lanes = 2, .backward_lanes = 2});
///     builder.street({{0, 0}, {0, 200}});
///     builder.control({0, 0}, Control::kSignal);
///     const StreetPlan plan = builder.take();
class PlanBuilder {
 public:
  explicit PlanBuilder(Side driving_side = Side::kRight);

  /// The node at a place, made if there is none.
  NodeId node(Vec2 at);

  WayId street(const std::vector<Vec2>& line, const StreetSpec& spec = {});
  WayId footway(const std::vector<Vec2>& line, float width_m = 2.0F);

  /// A one-way ring, with `spec.forward_lanes` lanes, that runs as the driving side demands. It has a node on
  /// the line from its centre to each point of `towards`. Returns those nodes' places, for streets to end on.
  std::vector<Vec2> roundabout(Vec2 centre, double radius_m, const std::vector<Vec2>& towards,
                               const StreetSpec& spec = {});

  void control(Vec2 at, Control control, Direction faces = Direction::kBoth);
  void crossing(Vec2 at, CrossingKind kind);

  /// Rings may run either way round.
  void area(AreaKind kind, Polygon shape, std::string name = {});
  void building(std::vector<Vec2> outline, BuildingUse use, float height_m);

  /// The plan so far, for whatever has no method here: `builder.plan().ways[way].priority_road = true`.
  StreetPlan& plan() { return plan_; }
  /// Leaves the builder empty.
  StreetPlan take();

 private:
  WayId add_way(const std::vector<Vec2>& line, PlanWay way);

  StreetPlan plan_;
  std::unordered_map<uint64_t, NodeId> node_at_;
};

}  // namespace boulevard
