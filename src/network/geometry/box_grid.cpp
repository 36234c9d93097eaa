#include "network/geometry/box_grid.hpp"

#include <array>
#include <numeric>
#include <utility>

namespace boulevard {
namespace {

/// Four levels of the curve at once. The index holds how the square is mirrored, then four bits each of x and
/// y. The entry holds how the cell is mirrored, then its place in the square.
constexpr std::array<uint16_t, 1024> kHilbertSteps = [] {
  std::array<uint16_t, 1024> steps = {};
  for (uint32_t index = 0; index < steps.size(); ++index) {
    uint32_t swapped = index >> 9U;
    uint32_t flipped = index >> 8U & 1U;
    uint32_t place = 0;
    for (uint32_t bit = 4; bit-- > 0;) {
      const uint32_t east = (index >> (swapped != 0 ? bit : bit + 4) & 1U) ^ flipped;
      const uint32_t north = (index >> (swapped != 0 ? bit + 4 : bit) & 1U) ^ flipped;
      place = place << 2U | ((3 * east) ^ north);
      // The southern quarters are mirrored in one diagonal or the other.
      swapped ^= north ^ 1U;
      flipped ^= east & (north ^ 1U);
    }
    steps[index] = static_cast<uint16_t>(swapped << 9U | flipped << 8U | place);
  }
  return steps;
}();

}  // namespace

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

uint32_t hilbert_key(Point point) {
  const uint32_t x = static_cast<uint32_t>(point.x) ^ 0x80000000U;
  const uint32_t y = static_cast<uint32_t>(point.y) ^ 0x80000000U;
  uint32_t key = 0;
  uint32_t step = 0;
  for (uint32_t shift = 28; shift >= 16; shift -= 4) {
    step = kHilbertSteps[(step & 0x300U) | (x >> shift & 15U) << 4U | (y >> shift & 15U)];
    key = key << 8U | (step & 0xFFU);
  }
  return key;
}

}  // namespace boulevard
