#pragma once

#include <cstdint>
#include <vector>

#include "network/geometry/box_grid.hpp"
#include "network/network.hpp"
#include "network/places/shapes.hpp"

namespace boulevard::siting {

/// What lies on the ground, as a set of bits.
using Surfaces = uint8_t;
inline constexpr Surfaces kWall = 1;
inline constexpr Surfaces kCarriageway = 2;  ///< A street's, the rim of a junction's, or a railway.
inline constexpr Surfaces kShore = 4;
inline constexpr Surfaces kTramTrack = 8;
inline constexpr Surfaces kFootpath = 16;  ///< Any walkway, or the rim of a square.
inline constexpr Surfaces kHalt = 32;      ///< The kerb at a stop.

/// A few pieces of a line, and all within a radius of them.
struct Strand {
  const PathPoint* points = nullptr;
  uint32_t owner = kNoIndex;  ///< The street or the walkway, if it is one.
  float radius_m = 0;
  uint8_t pieces = 0;
  Surfaces surface = 0;

  Vec2 at(uint32_t k) const { return to_vec2(points[k].at); }
};

/// Lines cut into short strands, so that few are near any place. Stretches off the ground are left out.
class StrandList {
 public:
  /// It borrows the points.
  void add(Span<const PathPoint> line, float radius_m, Surfaces surface, uint32_t owner,
           bool any_level = false);
  void index();

  template <class Visit>
  void near(const Box& box, const Visit& visit) const {
    grid_.near(box, [&](uint32_t k) { visit(strands_[k]); });
  }
  bool empty() const { return strands_.empty(); }

 private:
  std::vector<Strand> strands_;
  std::vector<Box> boxes_;
  BoxGrid grid_;
};

/// A rectangle at any angle.
struct Patch {
  Vec2 centre;
  Vec2 along;  ///< A unit vector.
  double half_length_m = 0;
  double half_width_m = 0;

  Box box() const;
  /// Whether a straight piece comes within the distance.
  bool is_near(Vec2 from, Vec2 to, double within_m) const;
  bool overlaps(const Patch& other) const;
};

/// What stands in the way of a path or a parked car. It borrows the buildings and the network, and threads
/// may share it.
class Ground {
 public:
  Ground(const StreetPlan& plan, const std::vector<Building>& buildings, const Network& network,
         Surfaces surfaces);
  Ground(const Ground&) = delete;
  Ground& operator=(const Ground&) = delete;

  const BuildingFinder& buildings() const { return buildings_; }
  bool in_junction(Vec2 point) const;
  template <class Visit>
  void near(const Box& box, const Visit& visit) const {
    strands_.near(box, visit);
  }

  /// Whether a straight piece touches nothing.
  bool is_clear(Vec2 from, Vec2 to) const;

  /// Whether a patch is out of doors and touches nothing. `room_m(strand, piece)` is how far it must keep
  /// from that piece's line; a negative one lets it off.
  template <class Room>
  bool is_clear(const Patch& patch, double most_margin_m, const Room& room_m) const {
    bool clear = true;
    strands_.near(patch.box().grown(most_margin_m), [&](const Strand& strand) {
      for (uint32_t k = 0; clear && k < strand.pieces; ++k) {
        const double keep_m = room_m(strand, k);
        clear = keep_m < 0 || !patch.is_near(strand.at(k), strand.at(k + 1), keep_m);
      }
    });
    return clear && !buildings_.indoors(patch.centre);
  }

 private:
  struct Outline {
    Range points;
    float radius_m;
    Surfaces surface;
  };

  template <class Points>
  void keep(const Points& line, bool closed, float radius_m, Surfaces surface);
  void keep_plan(const StreetPlan& plan, Surfaces surfaces);
  void keep_rims(const Network& network, Surfaces surfaces);

  Table<PathPoint> points_;  ///< Of the lines that are no paths of the network.
  std::vector<Outline> outlines_;
  StrandList strands_;
  BuildingFinder buildings_;
  const Network* network_;
  BoxGrid junctions_;
};

}  // namespace boulevard::siting
