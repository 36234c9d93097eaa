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
  kCapsuleColumns
};

enum RealColumn : uint32_t {
  kVelocityX,
  kVelocityY,
  kNewVelocityX,
  kNewVelocityY,
  kWishX,  ///< The desired direction.
  kWishY,
  kWishSpeed,
  kCapsule,
  kNextCapsule = kCapsule + uint32_t{kCapsuleColumns},

  kDensity = kNextCapsule + uint32_t{kCapsuleColumns},
  kSpacing,    ///< The mean distance to the four nearest.
  kStandOff,   ///< The headway at which it stops.
  kTradeBias,  ///< Positive for passing the trader by stepping to the right.
  kTouch,      ///< The distance to others that it keeps on this tick.
  kNearest,    ///< The distance to the nearest neighbour at the start of the tick.
  kRealColumns
};

enum IntColumn : uint32_t {
  kPlaceX,
  kPlaceY,
  kNewPlaceX,
  kNewPlaceY,
  kJointX,
  kJointY,
  kNeighbourCount,
  kCompanions,  ///< Bit k: neighbour k is of the same group.
  kTrader,      ///< The row that it would trade places with, or its own.
  kNeighbour,   ///< The first of `kMostNeighbours` columns of rows, nearest first.
  kIntColumns = kNeighbour + kMostNeighbours
};

/// Rows are stored in blocks, column by column: a vector loads one column of a block, and filling a row
/// touches one stretch of memory rather than one for each column.
inline constexpr uint32_t kBlockRows = 16;
inline constexpr uint32_t kBlockWords = kBlockRows * kRealColumns;
static_assert(uint32_t{kIntColumns} <= uint32_t{kRealColumns});

/// Where the n-th row is in every column. Everything below takes and holds this in place of n.
constexpr uint32_t row_at(uint32_t n) { return n / kBlockRows * kBlockWords + n % kBlockRows; }

/// All that a tick needs, for the walkers who are not cruising. It is filled on each beat.
struct Rows {
  float* reals = nullptr;
  int32_t* ints = nullptr;
  float keep_side = 0;  ///< 1 where people keep right, -1 where left and 0 where they have no such habit.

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

}  // namespace boulevard::crowd
