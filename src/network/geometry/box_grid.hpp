#pragma once

#include <cstdint>
#include <vector>

#include "base/maths.hpp"
#include "base/vec2.hpp"
#include "network/geometry/sift.hpp"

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
    return maths::max(maths::max(low.x - other.high.x, other.low.x - high.x),
                      maths::max(low.y - other.high.y, other.low.y - high.y)) <= 0;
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
      // A box is reported from the first cell that it shares with the query.
      const uint32_t needed = row == cells.first_row ? 0 : kFirstRow;
      const uint32_t first = row * columns_ + cells.first_column;
      const uint32_t second_from = starts_[first + 1];
      const auto wanted = [&](uint32_t k) {
        const uint32_t marks = needed | (k < second_from ? 0 : kFirstColumn);
        return both((entries_[k] & marks) == marks, boxes_[entries_[k] >> 2U].meets(query));
      };
      sift(starts_[first], starts_[row * columns_ + cells.last_column + 1], wanted,
           [&](uint32_t k) { visit(entries_[k] >> 2U); });
    }
  }

 private:
  static constexpr uint32_t kFirstRow = 1;
  static constexpr uint32_t kFirstColumn = 2;

  struct Cells {
    uint32_t first_column, last_column, first_row, last_row;
  };
  Cells cells_of(const Box& box) const {
    const auto cell = [this](double from_origin_m, uint32_t count) {
      return static_cast<uint32_t>(maths::min(maths::max(from_origin_m * cells_per_m_, 0.0), count - 1.0));
    };
    return {cell(box.low.x - origin_.x, columns_), cell(box.high.x - origin_.x, columns_),
            cell(box.low.y - origin_.y, rows_), cell(box.high.y - origin_.y, rows_)};
  }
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
