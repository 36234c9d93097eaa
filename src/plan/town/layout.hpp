#pragma once

#include <array>
#include <cstdint>

#include "base/random.hpp"
#include "base/vec2.hpp"

namespace boulevard::town {

inline constexpr double kRoundaboutRadiusM = 15;

/// A point of the lattice, counted from the south-west; also names the block to its north-east.
struct Knot {
  int x = 0;
  int y = 0;
  friend bool operator==(Knot, Knot) = default;
};

/// The side of a block that runs east or north from a knot.
struct Edge {
  Knot from;
  bool north = false;

  Knot to() const { return north ? Knot{from.x, from.y + 1} : Knot{from.x + 1, from.y}; }
  int line() const { return north ? from.x : from.y; }
  int step() const { return north ? from.y : from.x; }
};

enum class Rank : uint8_t { kAvenue, kCollector, kSideStreet };
enum class Paving : uint8_t { kNone, kCulDeSac, kWhole };
enum class BlockUse : uint8_t { kBuildings, kPark, kSquare };

/// The town as a warped lattice. Its even lines are unbroken two-way streets, so that all can be reached.
/// Each quarter between them has up to four side streets to its middle. Every answer is worked out from the
/// place asked about, so nothing is stored.
class Layout {
 public:
  explicit Layout(double across_m);

  /// The blocks along each side of the town; even.
  int blocks() const { return blocks_; }
  double block_m() const { return block_m_; }
  /// The line of the central avenue, on both axes.
  int centre() const { return centre_; }

  Vec2 place(Knot knot) const;
  /// Where a street bends, and where its zebra and its gates to parks and squares lie.
  Vec2 middle(Edge edge) const;
  Rank rank(int line) const;
  Paving paving(Edge edge) const;
  /// Whether the side street along an edge goes on through its quarter.
  bool runs_through(Edge edge) const;
  bool has_roundabout(Knot knot) const;
  BlockUse use(Knot block) const;

  /// Keyed by the offset from the centre, so that towns of all sizes have a family likeness.
  Random random(Knot knot, uint64_t what_for) const;

 private:
  Knot first_roundabout() const;
  double line_m(int line, bool north) const;

  int blocks_;
  int centre_;
  double block_m_;
};

/// Anticlockwise from the south.
std::array<Edge, 4> sides_of(Knot block);

}  // namespace boulevard::town
