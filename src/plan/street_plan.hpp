#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/projection.hpp"
#include "base/span.hpp"
#include "plan/cross_section.hpp"
#include "plan/land.hpp"
#include "plan/rails.hpp"
#include "plan/timetable.hpp"
#include "plan/warnings.hpp"

namespace boulevard {

using NodeId = Id<struct NodeTag>;
using WayId = Id<struct WayTag>;

enum class Control : uint8_t { kNone, kSignal, kStop, kGiveWay, kAllWayStop, kMiniRoundabout };
enum class CrossingKind : uint8_t { kNone, kForbidden, kUnmarked, kZebra, kSignal };

struct PlanNode {
  Vec2 at;
  int64_t source_id = 0;
  /// As mapped: on the junction's own node, or on a node of an approach some metres before it.
  Control control = Control::kNone;
  /// The traffic that `control` faces, relative to the way through the node; `kBoth` when the map does not
  /// say.
  Direction faces = Direction::kBoth;
  CrossingKind crossing = CrossingKind::kNone;
  Modes barred = 0;       ///< Who a barrier here stops.
  bool map_edge = false;  ///< The way goes on beyond the map.
};

/// From the most important to the least.
enum class WayClass : uint8_t {
  kMotorway,
  kTrunk,
  kPrimary,
  kSecondary,
  kTertiary,
  kUnclassified,
  kResidential,
  kLivingStreet,
  kService,
  kPedestrian,
  kFootway,
  kSteps,
  kTramway,
  kRailway,
};

/// A street, footway or track with one cross-section. Ways join wherever they share a node, at an end or not.
struct PlanWay {
  int64_t source_id = 0;      ///< Pieces of one clipped way share it.
  std::vector<NodeId> nodes;  ///< At least two, and no two in a row at one place.
  CrossSection section;
  std::string name;
  WayClass way_class = WayClass::kResidential;
  float speed_forward_m_s = 0;
  float speed_backward_m_s = 0;
  int8_t level = 0;
  bool slip_road = false;
  bool roundabout = false;
  bool priority_road = false;
  bool local_access = false;  ///< Open only to reach a place on it, so no route cuts through.
  bool bridge = false;
  bool tunnel = false;
  bool drawn_sidewalk = false;                  ///< A footway that is some street's sidewalk.
  CrossingKind crossing = CrossingKind::kNone;  ///< For a footway drawn across a street.
  RailKind rail = RailKind::kNone;
  bool double_track = false;  ///< A mapped track that stands for one each way.
};

/// Bans the sequence `from`, `via`, `to`; or with `only`, every other way on from `from`.
struct TurnRestriction {
  int64_t source_id = 0;
  WayId from;
  NodeId via_node;              ///< The node at which `from` is left.
  std::vector<WayId> via_ways;  ///< In order of travel; empty for a restriction at one node.
  WayId to;
  bool only = false;
  Modes modes = kMotor;  ///< Those it binds, after exceptions.
};

enum class BuildingUse : uint8_t { kUnknown, kHome, kWork, kShop, kSchool, kLeisure, kParking, kOther };

struct Building {
  MapObject source;
  std::vector<Polygon> parts;
  BuildingUse use = BuildingUse::kUnknown;
  Business business = Business::kUnknown;  ///< By its own tags alone.
  uint8_t storeys = 0;                     ///< 0 if the map gives neither them nor a height.
  float height_m = 0;
};

enum class AreaKind : uint8_t { kSquare, kPark, kWater };

/// A square can be crossed anywhere, and joins the ways that end on it or run through it.
struct Area {
  MapObject source;
  Polygon shape;
  std::string name;
  AreaKind kind = AreaKind::kPark;
  int8_t level = 0;
};

/// Who goes first where neither signs nor the class of the streets decide.
enum class DefaultPriority : uint8_t { kFromTheRight, kThroughRoad, kAllWayStop };

/// A city as it is drawn: what importers and the built-in town produce, and what `compile` turns into a
/// network.
struct StreetPlan {
  Projection projection;
  Side driving_side = Side::kRight;
  DefaultPriority default_priority = DefaultPriority::kFromTheRight;
  std::string country;  ///< ISO 3166-1 alpha-2, or empty.
  Table<PlanNode> nodes;
  Table<PlanWay> ways;
  std::vector<TurnRestriction> restrictions;
  std::vector<Building> buildings;
  std::vector<Area> areas;
  Land land;
  Warnings warnings;
  Timetable timetable;  ///< From a feed, or the town's own.
  Rails rails;
};

}  // namespace boulevard
