#include "network/geometry/box_grid.hpp"

#include <numeric>
#include <utility>

namespace boulevard {

Box box_of(const std::vector<Vec2>& points) {
  Box box;
  for (const Vec2 point : points) box.add(point);
  return box;
}

BoxGrid::BoxGrid(std::vector<Box> boxes, double cell_m) : boxes_(std::move(boxes)) {
  fit_cells(cell_m);
  const auto each_entry = [this](const auto& enter) {
    for (auto index = static_cast<uint32_t>(boxes_.size()); index-- > 0;) {
      if (boxes_[index].low.x > boxes_[index].high.x) continue;
      const Cells cells = cells_of(boxes_[index]);
      for (uint32_t row = cells.first_row; row <= cells.last_row; ++row) {
        for (uint32_t column = cells.first_column; column <= cells.last_column; ++column) {
          enter(row * columns_ + column, index << 2U | (row == cells.first_row ? kFirstRow : 0) |
                                             (column == cells.first_column ? kFirstColumn : 0));
        }
      }
    }
  };
  starts_.assign(size_t{columns_} * rows_ + 1, 0);
  each_entry([this](uint32_t cell, uint32_t /*entry*/) { ++starts_[cell]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(starts_.back());
  each_entry([this](uint32_t cell, uint32_t entry) { entries_[--starts_[cell]] = entry; });
}

void BoxGrid::fit_cells(double cell_m) {
  Box all;
  double area_m2 = 0;
  for (const Box& box : boxes_) {
    if (box.low.x > box.high.x) continue;
    all.add(box.low);
    all.add(box.high);
    area_m2 += (box.high.x - box.low.x) * (box.high.y - box.low.y);
  }
  if (all.low.x > all.high.x) return;
  const Vec2 size = all.high - all.low;
  const double most_cells = 8.0 * static_cast<double>(boxes_.size()) + 1024;
  cell_m = maths::max(cell_m, std::sqrt(maths::max(size.x * size.y, area_m2) / most_cells));
  cell_m = maths::max(cell_m, (size.x + size.y) / most_cells);
  origin_ = all.low;
  cells_per_m_ = 1 / cell_m;
  columns_ = static_cast<uint32_t>(size.x * cells_per_m_) + 1;
  rows_ = static_cast<uint32_t>(size.y * cells_per_m_) + 1;
}

BoxGrid::Cells BoxGrid::cells_of(const Box& box) const {
  const auto cell = [this](double from_origin_m, uint32_t count) {
    return static_cast<uint32_t>(maths::clamp(from_origin_m * cells_per_m_, 0.0, count - 1.0));
  };
  return {cell(box.low.x - origin_.x, columns_), cell(box.high.x - origin_.x, columns_),
          cell(box.low.y - origin_.y, rows_), cell(box.high.y - origin_.y, rows_)};
}

uint32_t hilbert_key(Point point) {
  uint32_t x = (static_cast<uint32_t>(point.x) ^ 0x80000000U) >> 16U;
  uint32_t y = (static_cast<uint32_t>(point.y) ^ 0x80000000U) >> 16U;
  uint32_t key = 0;
  for (uint32_t half = 1U << 15U; half > 0; half >>= 1U) {
    const uint32_t east = (x & half) != 0 ? 1 : 0;
    const uint32_t north = (y & half) != 0 ? 1 : 0;
    key += half * half * ((3 * east) ^ north);
    if (north != 0) continue;
    if (east != 0) {
      x = ~x;
      y = ~y;
    }
    std::swap(x, y);
  }
  return key;
}

}  // namespace boulevard
