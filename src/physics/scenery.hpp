#pragma once

#include <optional>
#include <vector>

#include "network/geometry/box_grid.hpp"
#include "physics/contact.hpp"

namespace boulevard::physics {

enum class WallKind : uint8_t { kBuilding, kBarrier };

/// Solid on its left, looking from `from` to `to`. It stops only what comes from its right, so a body that
/// finds itself behind one can always get out.
struct Wall {
  Vec2 from;
  Vec2 to;
  Height height = {};
  WallKind kind = WallKind::kBarrier;
};

/// A straight piece of something to drive on.
struct Deck {
  Vec2 from;
  Vec2 to;
  float from_z_m = 0;
  float to_z_m = 0;
  float half_width_m = 0;
  int8_t level = 0;
};

struct WallContact {
  Contact contact;  ///< The normal points into the wall.
  WallKind kind = WallKind::kBarrier;
};

/// Finds the decks at a place.
class Ground {
 public:
  Ground() = default;
  explicit Ground(std::vector<Deck> decks);

  /// The height of the nearest deck that carries on from `before`. With none, the body sinks or climbs
  /// towards the ground.
  Height height_at(Vec2 place, Height before) const;
  bool any_near(const Box& box) const;
  /// Whether a deck at that height comes within `margin_m` of the place, which is 1 m at most.
  bool covers(Vec2 place, Height height, double margin_m) const;

 private:
  std::vector<Deck> decks_;
  BoxGrid grid_;
};

/// All that stands still. It never changes, so worlds share it.
class Scenery {
 public:
  /// A body's corners are this round where they meet a wall, so that it slides over the joints.
  static constexpr double kCornerRadiusM = 0.5;

  Scenery() = default;
  Scenery(std::vector<Wall> walls, Ground ground);

  const std::vector<Wall>& walls() const { return walls_; }
  const Ground& ground() const { return ground_; }
  std::optional<WallContact> deepest_contact(const Body& body) const;

 private:
  std::vector<Wall> walls_;
  BoxGrid grid_;
  Ground ground_;
};

}  // namespace boulevard::physics
