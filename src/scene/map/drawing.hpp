#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "network/geometry/box_grid.hpp"
#include "network/path.hpp"

/// What lies where on the map. Colours, patterns and triangles are the page's business.
namespace boulevard::map {

/// In the order of `PAINTS` in web/src/render/map/paints.ts.
enum class Paint : uint8_t {
  kPark,
  kWater,
  kShore,
  kDeck,  ///< The body of a bridge or an embankment, which hangs below its outline.
  kBallast,
  kSleepers,
  kSquare,
  kPavement,
  kFootway,
  kSteps,
  kKerb,
  kTunnelEdge,
  kAsphalt,
  kBusLane,
  kCycleLane,
  kParking,
  kHatching,
  kIslandKerb,
  kIsland,
  kLawn,
  kLine,
  kDashes,
  kYellowLine,
  kYellowDashes,
  kStopLine,
  kGiveWay,
  kZebra,
  kRail,
  kCount,
};

struct Spot {
  Vec2 at;
  float z_m = 0;
};
using Trace = std::vector<Spot>;

/// Paint along a band's line. Beyond an end the line goes straight on.
struct Stripe {
  Paint paint = Paint::kAsphalt;
  float left_m = 0;  ///< Of its middle.
  float width_m = 0;
  float from_m = 0;   ///< From the line's start.
  float short_m = 0;  ///< From the line's end.
};

struct Band {
  Trace line;
  std::vector<Stripe> stripes;
  bool round = false;  ///< At its ends and sharp corners.
  bool fine = true;    ///< Seen only from near.
};

/// The outer ring runs anticlockwise, and holes follow it.
struct Surface {
  std::vector<Trace> rings;
  Paint paint = Paint::kAsphalt;
  bool fine = true;
};

struct Block {
  std::vector<Trace> rings;
  float height_m = 0;
  uint8_t use = 0;  ///< A `BuildingUse`.
};

/// In the order of `Prop` in web/src/render/map/props.ts.
enum class PropKind : uint8_t {
  kArrow,       ///< `detail` holds its `Arrows`, and 64 where it turns back to the right.
  kTree,        ///< `size_m` is its crown's radius.
  kStreetLamp,  ///< Its arm points ahead, and its light reaches `size_m`.
  kPathLamp,
  kPier,        ///< From the ground up to its place, and `size_m` across.
  kSignalBar,   ///< The light of one lane, on the road and `size_m` across.
  kSignalHead,  ///< It faces those who come along its direction.
  kWalkSignal,
  kJunctionLight,  ///< Lamplight with no lamp, `size_m` in radius.
  kDoor,           ///< It faces its direction, and is `size_m` wide.
};

struct Prop {
  PropKind kind = PropKind::kTree;
  Spot spot;
  Vec2f direction = {1, 0};
  float size_m = 0;
  uint32_t detail = 0;  ///< For signals: 64 times the `SignalId`, plus the group.
};

/// A street, walkway or track as one line, for views from afar, layers and picks.
struct Link {
  Trace line;  ///< A street's starts and ends at its junctions' centres.
  float width_m = 0;
  uint8_t way_class = 0;
  RoadId forward = {};
  RoadId backward = {};
};

/// Streets have the rank of their `WayClass`.
enum class AreaRank : uint8_t { kWater = 16, kPark, kSquare };

/// A straight stretch along which a name may be written. An area's gives its middle and its size.
struct Label {
  uint32_t name = 0;
  uint8_t rank = 0;
  Spot from;
  Spot to;
  float error_m =
      0;  ///< How far the street may stray from the stretch; 0 for one that keeps out of junctions.
  float width_m = 0;
};

struct Drawing {
  std::vector<Surface> land;  ///< Parks and water, each over those before it.
  std::vector<Surface> surfaces;
  std::vector<Band> bands;
  std::vector<Block> blocks;
  std::vector<Prop> props;

  std::vector<Link> streets;    ///< By `StreetId`.
  std::vector<Trace> outlines;  ///< By `JunctionId`.
  std::vector<Link> walkways;   ///< By `WalkwayId`.
  std::vector<Link> tracks;
  std::vector<std::string> names;
  std::vector<Label> labels;

  Box bulk;    ///< Round the streets, but for a few far ones.
  Vec2 heart;  ///< A busy junction to open on.
};

}  // namespace boulevard::map
