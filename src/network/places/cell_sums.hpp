#pragma once

#include <vector>

#include "network/geometry/box_grid.hpp"

namespace boulevard::siting {

/// Amounts summed by square cell, to say what a neighbourhood is like. A place beyond the box counts for the
/// nearest cell. On a huge map the cells grow, which bounds the memory.
class CellSums {
 public:
  CellSums(const Box& box, double cell_m);

  uint32_t cell_of(Vec2 at) const {
    const auto step = [this](double from_origin_m, uint32_t count) {
      return static_cast<uint32_t>(maths::clamp(from_origin_m * cells_per_m_, 0.0, count - 1.0));
    };
    return step(at.y - origin_.y, rows_) * columns_ + step(at.x - origin_.x, columns_);
  }
  uint32_t cells() const { return columns_ * rows_; }
  double cell_m2() const { return 1 / maths::square(cells_per_m_); }

  void add(Vec2 at, double amount) { sums_[cell_of(at)] += amount; }
  double& operator[](uint32_t cell) { return sums_[cell]; }
  double operator[](uint32_t cell) const { return sums_[cell]; }
  double at(Vec2 place) const { return sums_[cell_of(place)]; }

  /// Each cell summed with the eight around it.
  CellSums widened() const;

 private:
  Vec2 origin_;
  double cells_per_m_ = 0;
  uint32_t columns_ = 1;
  uint32_t rows_ = 1;
  std::vector<double> sums_;
};

}  // namespace boulevard::siting
