#pragma once

#include <cstdint>

#include "base/span.hpp"
#include "motion/crowd/walker.hpp"

namespace boulevard::crowd {

/// A capsule's columns. Distances run along its direction from the joint between the two capsules.
enum CapsuleColumn : uint32_t {
  kAxisX,
  kAxisY,
  kFarEnd,
  kHalfWidth,
  kBackLimit,
  kFrontLimit,
  kFenceX,  ///< With `kFenced`: the direction away from the edge of a square,
  kFenceY,
  kFence,  ///< and the least distance from the joint along it.
  kCapsuleColumns
};

enum RealColumn : uint32_t {
  // From the walker.
  kVelocityX,
  kVelocityY,
  kCapsule,
  kNextCapsule = kCapsule + uint32_t{kCapsuleColumns},
  kPace = kNextCapsule + uint32_t{kCapsuleColumns},
  kLikedLine,  ///< From -1 at the right edge to 1 at the left.
  kHeldLine,   ///< With `kHoldsLine`: the offset to the left that it must hold.

  // Its goal.
  kWishX,  ///< The desired direction.
  kWishY,
  kWishSpeed,
  kStraight,  ///< How far it can go on like this with nothing to decide.
  kStandOff,  ///< The headway at which it stops.
  kAhead,     ///< Of the joint, at the start of the beat and then at its end.

  // For those with neighbours.
  kNewVelocityX,
  kNewVelocityY,
  kDensity,
  kSpacing,    ///< The mean distance to the four nearest.
  kNearest,    ///< The distance to the nearest neighbour at the start of the tick.
  kTradeBias,  ///< As in `Trade`.
  kTouch,      ///< The distance to others that it keeps on this tick.
  kRealColumns
};

enum IntColumn : uint32_t {
  kPlaceX,
  kPlaceY,
  kStartX,  ///< At the start of the beat.
  kStartY,
  kJointX,
  kJointY,
  kTraits,

  // What the beat came to.
  kOutcome,
  kMovedMm,
  kCruiseBeats,
  kStrideMm,
  kFacingX,
  kFacingY,

  // For those with neighbours.
  kNewPlaceX,
  kNewPlaceY,
  kNeighbourCount,
  kCompanions,  ///< Bit k: neighbour k is of the same group.
  kTrader,      ///< The row that it would trade places with, or its own.
  kNeighbour,   ///< The first of `kMostNeighbours` columns of rows, nearest first.
  kIntColumns = kNeighbour + kMostNeighbours
};

/// The bits of `kTraits`.
enum Trait : int32_t {
  kOnLastPiece = 1,
  kDrifts = 2,  ///< To its liked line, as nobody is near.
  kHoldsLine = 4,
  kShunsWalls = 8,  ///< There are few enough people for that.
  kCrossingNext = 16,
  kTakesCare = 32,  ///< Its goal and walls are not only those of the way: see `take_care`.
  kFenced = 64,
};

/// The bits of `kOutcome`.
enum Outcome : int32_t {
  kEventful = 1,  ///< `make_progress` has something to do.
  kGotNowhere = 2,
  kJammed = 4,
  kQueued = 8,
  kSqueezed = 16,
};

/// Rows are stored in blocks, column by column: a vector loads one column of a block, and filling a row
/// touches one stretch of memory rather than one for each column.
inline constexpr uint32_t kBlockRows = 16;
inline constexpr uint32_t kBlockWords = kBlockRows * kRealColumns;
static_assert(uint32_t{kIntColumns} <= uint32_t{kRealColumns});

/// Where the n-th row is in every column. Everything below takes and holds this in place of n.
constexpr uint32_t row_at(uint32_t n) { return n / kBlockRows * kBlockWords + n % kBlockRows; }

/// The other one of a pair: their rows are in the same lane of two blocks.
constexpr uint32_t mate_of(uint32_t n) { return n ^ kBlockRows; }

/// A trail holds each row's place or velocity after each tick of the beat but the last, for onlookers.
inline constexpr uint32_t kTrailTickWords = 2 * kBlockRows;
inline constexpr uint32_t kTrailRowWords = 2 * (kTicksPerBeat - 1);
constexpr uint32_t trail_at(uint32_t n) {
  return n / kBlockRows * kBlockRows * kTrailRowWords + n % kBlockRows;
}

/// All that the kernels need, for some of the walkers who are not cruising. It lasts for one beat.
struct Rows {
  float* reals = nullptr;
  int32_t* ints = nullptr;
  float keep_side = 0;  ///< 1 where people keep right, -1 where left and 0 where they have no such habit.
  int32_t* trail_places = nullptr;  ///< For the tick that is being taken; null for the last.
  float* trail_velocities = nullptr;

  constexpr float* real(uint32_t column) const { return reals + size_t{column} * kBlockRows; }
  constexpr int32_t* whole(uint32_t column) const { return ints + size_t{column} * kBlockRows; }

  constexpr Vec2f vector(uint32_t column, uint32_t row) const {
    return {real(column)[row], real(column + 1)[row]};
  }
  constexpr Point point(uint32_t column, uint32_t row) const {
    return {whole(column)[row], whole(column + 1)[row]};
  }
  constexpr void set(uint32_t column, uint32_t row, Vec2f value) const {
    real(column)[row] = value.x;
    real(column + 1)[row] = value.y;
  }
  constexpr void set(uint32_t column, uint32_t row, Point value) const {
    whole(column)[row] = value.x;
    whole(column + 1)[row] = value.y;
  }
};

/// The trails of all rows.
struct Trails {
  int32_t* places = nullptr;
  float* velocities = nullptr;

  /// Gives some rows, which start at `first_row`, the trail for one tick of the beat.
  constexpr Rows lay(Rows rows, uint32_t first_row, uint32_t tick) const {
    if (tick + 1 == kTicksPerBeat) return rows;
    rows.trail_places = places + trail_at(first_row) + size_t{tick} * kTrailTickWords;
    rows.trail_velocities = velocities + trail_at(first_row) + size_t{tick} * kTrailTickWords;
    return rows;
  }
};

/// The places of all who are on the street, in the order of `View::order`, with a few far away at each end.
struct Ranks {
  static constexpr uint32_t kWindow = 3;  ///< So many on each side are compared with each.
  static constexpr uint32_t kMargin = kWindow + 1;
  /// In `sighted`: the window may not hold all who are near. Else bits from 1 up say who in it is.
  static constexpr uint8_t kSearch = 1;

  int32_t* x = nullptr;  ///< From the first of the margin.
  int32_t* y = nullptr;
  uint8_t* sighted = nullptr;
  uint8_t* at_top = nullptr;  ///< It is within sight of the strip to the north.

  constexpr Point operator[](uint32_t rank) const { return {x[rank + kMargin], y[rank + kMargin]}; }
};

inline constexpr uint32_t kStripShift = 16;  ///< Strips are 16 m high, and their numbers repeat every 32 km.

}  // namespace boulevard::crowd
