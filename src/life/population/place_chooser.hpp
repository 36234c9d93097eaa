#pragma once

#include <cstdint>

#include "base/random.hpp"
#include "network/places/places.hpp"

namespace boulevard {

struct SizedPlace {
  PlaceId place;
  Vec2 at;
  double size = 0;
};

/// How far someone is willing to go, in straight lines.
struct Willingness {
  double median_m = 0;  ///< Of the distances chosen, were places spread evenly without end.
  double most_m = 1e9;
};

/// The pull of a place at a distance, from 1 down. On an even plane the share of choices within d is
/// (d / (d + r))², which follows surveyed trip lengths closely.
inline double pull_at(double distance_m, double median_m) {
  constexpr double kRangeInMedians = 0.41421356237309515;  // √2 - 1
  const double fall = 1 / (1 + distance_m / (median_m * kRangeInMedians));
  return fall * fall * fall;
}

/// Draws places in proportion to their size, or to their size times their pull. The cost of a draw hardly
/// depends on how many there are. Threads may share it.
class PlaceChooser {
 public:
  PlaceChooser() = default;
  /// Those of no size are never drawn.
  explicit PlaceChooser(Table<SizedPlace> places);

  bool empty() const { return places_.empty(); }
  /// The place that lies a fraction `bits` / 2^64 of the way through all the sizes. It must not be empty.
  PlaceId at_fraction(uint64_t bits) const;
  /// None if it found no place within `most_m` but `not_this`.
  PlaceId near(Vec2 from, Willingness willingness, PlaceId not_this, Random& random) const;

 private:
  /// Cells from the first column and row up to, but without, the last.
  struct Block {
    uint32_t left, right, bottom, top;
  };
  struct Cell {
    int32_t column, row;
  };

  Cell cell_of(Vec2 at) const;
  Block block_round(Cell centre, int32_t cells) const;
  uint32_t size_in(Block block) const;
  uint32_t index_at(uint32_t mark, uint32_t first, uint32_t last) const;
  uint32_t draw_from(Block block, Random& random) const;

  Table<SizedPlace> places_;  ///< Row by row, and cell by cell.
  Table<uint32_t> before_;    ///< The sizes before each place, and then of all, as integers.
  Table<uint32_t> first_in_;  ///< The first place of each cell, and then their number.
  Table<uint32_t> summed_;    ///< For each corner of the cells, the sizes below it and to its left.
  Vec2 origin_;
  double cell_m_ = 1;
  uint32_t columns_ = 0;
  uint32_t rows_ = 0;
};

}  // namespace boulevard
