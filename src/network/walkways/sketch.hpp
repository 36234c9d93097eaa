#pragma once

#include <cstdint>
#include <vector>

#include "network/geometry/polyline.hpp"
#include "network/geometry/profile.hpp"
#include "network/walkways.hpp"
#include "network/walkways/hazards.hpp"

namespace boulevard::walk {

using SpotId = Id<struct SpotTag>;

/// How far an end that was cut off, or left without its sidewalk, looks for a walkway to join.
inline constexpr float kLooseReachM = 12;

/// A node of the sketch.
struct Spot {
  Vec2 at;
  float z_m = 0;
  float reach_m = 0;  ///< It is to be joined to the walkways within this distance.
  Levels street_levels =
      0;                 ///< Of the street that it was drawn on, which it may join whatever its own level.
  bool in_road = false;  ///< Whatever ends here must stop short.
  bool no_crossing = false;  ///< In a road that may not be crossed here.
  bool pinned = false;       ///< The end of a crossing, which cannot move.
  bool barred = false;       ///< At a barrier, which nothing may lead round.
};

/// A walkway of the sketch, all on one level.
struct Stroke {
  Polyline line;  ///< Empty once it has been dropped.
  SpotId from;
  SpotId to;
  float width_m = 0;
  WalkwayKind kind = WalkwayKind::kFootway;
  int8_t level = 0;
  Side side = Side::kLeft;
  bool link = false;  ///< It is there only to join others.
  StreetId street = {};
  WayId way = {};
  SquareId square = {};
  uint32_t crossing = kNoIndex;  ///< In `Sketch::crossings`.

  bool dropped() const { return line.empty(); }
  bool beside_street() const { return kind == WalkwayKind::kSidewalk || kind == WalkwayKind::kVerge; }
  /// Whether it leads anywhere that people might want to be.
  bool is_destination() const {
    return !link && kind != WalkwayKind::kCorner && kind != WalkwayKind::kCrossing;
  }
};

/// A stretch that was taken out of a stroke because vehicles sweep it.
struct Gap {
  SpotId from;
  SpotId to;
  float length_m = 0;
  int8_t level = 0;
  WayId way;
};

/// The walking network while it is being worked on.
struct Sketch {
  Table<Spot> spots;
  Table<Stroke> strokes;
  Table<Gap> gaps;
  Table<Crossing> crossings;

  SpotId add(const Spot& spot) {
    spots.push_back(spot);
    return SpotId(spots.size() - 1);
  }
  /// The stroke's height along its line.
  Profile profile(const Stroke& stroke) const;
  /// A new spot on a stroke's line, at the height that the stroke has there.
  SpotId add_on(const Stroke& stroke, Vec2 at, double along_m);
  /// Adds a stroke like `model` between two spots, and puts the ends of `line` on them.
  void add_like(const Stroke& model, Polyline line, SpotId from, SpotId to);
  void loosen(SpotId spot, float reach_m = kLooseReachM) {
    spots[spot].reach_m = maths::max(spots[spot].reach_m, reach_m);
  }
};

/// The indices of the strokes that are not dropped, keyed by their places on the curve that junctions follow.
Table<uint64_t> in_curve_order(const Sketch& sketch, const Driver& driver);

/// Starts to load the strokes that come soon after the `k`-th in that order.
void prefetch_after(const Sketch& sketch, const Table<uint64_t>& order, uint32_t k);

/// The strokes that end at each spot, as they were when this was made. A loop is listed twice.
class Incidence {
 public:
  explicit Incidence(const Sketch& sketch);
  Span<const uint32_t> at(SpotId spot) const {
    return strokes_[Range{starts_[spot], starts_[spot.index + 1] - starts_[spot]}];
  }

 private:
  Table<uint32_t> starts_;
  Table<uint32_t> strokes_;
};

/// Which spots are connected.
class Parts {
 public:
  explicit Parts(const Sketch& sketch);
  /// The same spot for a whole part. Spots made later count as parts of their own.
  uint32_t of(SpotId spot);
  void join(SpotId a, SpotId b);

 private:
  Table<uint32_t> parents_;
};

}  // namespace boulevard::walk
