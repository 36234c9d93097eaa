#pragma once

#include <cstdint>
#include <vector>

#include "base/maths.hpp"
#include "base/vec2.hpp"

namespace boulevard {

/// A rectangle along the axes. A default one holds nothing.
struct Box {
  Vec2 low = {1e30, 1e30};
  Vec2 high = {-1e30, -1e30};

  void add(Vec2 point) {
    low = {maths::min(low.x, point.x), maths::min(low.y, point.y)};
    high = {maths::max(high.x, point.x), maths::max(high.y, point.y)};
  }
  Box grown(double by_m) const { return {low - Vec2{by_m, by_m}, high + Vec2{by_m, by_m}}; }
  bool meets(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }
};

inline Box box_of(Vec2 a, Vec2 b) {
  return {{maths::min(a.x, b.x), maths::min(a.y, b.y)}, {maths::max(a.x, b.x), maths::max(a.y, b.y)}};
}
Box box_of(const std::vector<Vec2>& points);

/// Finds the boxes that meet another. It never changes, so threads may share it. Cells grow beyond the size
/// asked for where the boxes are few or far apart, so memory follows their number and not their extent.
class BoxGrid {
 public:
  BoxGrid() = default;
  BoxGrid(std::vector<Box> boxes, double cell_m);

  const Box& box(uint32_t index) const { return boxes_[index]; }

  /// Calls `visit(index)` once for each box that meets `query`, in an order fixed by the boxes alone.
  template <class Visit>
  void near(const Box& query, const Visit& visit) const {
    if (entries_.empty()) return;
    const Cells cells = cells_of(query);
    for (uint32_t row = cells.first_row; row <= cells.last_row; ++row) {
      for (uint32_t column = cells.first_column; column <= cells.last_column; ++column) {
        const uint32_t cell = row * columns_ + column;
        // A box is reported from the first cell that it shares with the query.
        const uint32_t needed =
            (row == cells.first_row ? 0 : kFirstRow) | (column == cells.first_column ? 0 : kFirstColumn);
        for (uint32_t k = starts_[cell]; k < starts_[cell + 1]; ++k) {
          const uint32_t index = entries_[k] >> 2U;
          if ((entries_[k] & needed) == needed && boxes_[index].meets(query)) visit(index);
        }
      }
    }
  }

 private:
  static constexpr uint32_t kFirstRow = 1;
  static constexpr uint32_t kFirstColumn = 2;

  struct Cells {
    uint32_t first_column, last_column, first_row, last_row;
  };
  Cells cells_of(const Box& box) const;
  void fit_cells(double cell_m);

  std::vector<Box> boxes_;
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> entries_;  ///< A box's index, then two bits that mark its first row and column.
  Vec2 origin_;
  double cells_per_m_ = 0;
  uint32_t columns_ = 1;
  uint32_t rows_ = 1;
};

/// The place of a point along a Hilbert curve through 16 m cells, over the whole range of `Point`.
uint32_t hilbert_key(Point point);

}  // namespace boulevard
