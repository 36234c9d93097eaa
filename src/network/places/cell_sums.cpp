#include "network/places/cell_sums.hpp"

namespace boulevard::siting {

CellSums::CellSums(const Box& box, double cell_m) {
  constexpr double kMostCellsAcross = 1000;
  const bool any = box.low.x <= box.high.x;
  const Vec2 size = any ? box.high - box.low : Vec2{};
  origin_ = any ? box.low : Vec2{};
  cells_per_m_ = 1 / maths::max(cell_m, maths::max(size.x, size.y) / kMostCellsAcross);
  columns_ = 1 + static_cast<uint32_t>(size.x * cells_per_m_);
  rows_ = 1 + static_cast<uint32_t>(size.y * cells_per_m_);
  sums_.resize(cells());
}

CellSums CellSums::widened() const {
  CellSums across = *this;
  for (uint32_t first = 0; first < cells(); first += columns_) {
    for (uint32_t k = first + 1; k < first + columns_; ++k) {
      across[k] += sums_[k - 1];
      across[k - 1] += sums_[k];
    }
  }
  CellSums wide = across;
  for (uint32_t k = columns_; k < cells(); ++k) {
    wide[k] += across[k - columns_];
    wide[k - columns_] += across[k];
  }
  return wide;
}

}  // namespace boulevard::siting
