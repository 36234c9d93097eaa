#include "life/population/place_chooser.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "network/geometry/box_grid.hpp"

namespace boulevard {
namespace {

constexpr double kSmallestChoiceCellM = 60;
constexpr uint32_t kMostChoiceCellsAcross = 400;
/// Half the side of each square that is laid round the one who chooses, in cells. The last holds any grid.
constexpr std::array<int32_t, 15> kChoiceSquares = {1, 2, 3, 4, 6, 9, 13, 19, 28, 42, 63, 95, 145, 230, 402};
constexpr uint32_t kMostChoiceTries = 100;
constexpr double kAllSizes = 2e9;  ///< Leaves room in 32 bits for rounding every size up.

}  // namespace

PlaceChooser::PlaceChooser(Table<SizedPlace> places) : places_(std::move(places)) {
  std::erase_if(places_, [](const SizedPlace& place) { return !(place.size > 0); });
  if (places_.empty()) return;
  Box box;
  double total = 0;
  for (const SizedPlace& place : places_) {
    box.add(place.at);
    total += place.size;
  }
  const Vec2 extent = box.high - box.low;
  // A small zone has a chooser too, so memory follows the number of places.
  const double across = maths::min<double>(kMostChoiceCellsAcross, 8 * std::sqrt(places_.size() + 0.0));
  origin_ = box.low;
  cell_m_ = maths::max(kSmallestChoiceCellM, maths::max(extent.x, extent.y) / across);
  columns_ = static_cast<uint32_t>(extent.x / cell_m_) + 1;
  rows_ = static_cast<uint32_t>(extent.y / cell_m_) + 1;

  const auto cell_index = [&](const SizedPlace& place) {
    const Cell cell = cell_of(place.at);
    return static_cast<uint32_t>(cell.row) * columns_ + static_cast<uint32_t>(cell.column);
  };
  first_in_.assign(columns_ * rows_ + 1, 0);
  for (const SizedPlace& place : places_) ++first_in_[cell_index(place) + 1];
  std::partial_sum(first_in_.begin(), first_in_.end(), first_in_.begin());
  Table<uint32_t> next = first_in_;
  Table<SizedPlace> sorted(places_.size());
  for (const SizedPlace& place : places_) sorted[next[cell_index(place)]++] = place;
  places_ = std::move(sorted);

  before_.push_back(0);
  for (const SizedPlace& place : places_)
    before_.push_back(before_.back() + 1 + static_cast<uint32_t>(place.size / total * kAllSizes));
  summed_.assign((columns_ + 1) * (rows_ + 1), 0);
  for (uint32_t row = 0; row < rows_; ++row) {
    for (uint32_t column = 0; column <= columns_; ++column) {
      const uint32_t in_row =
          before_[first_in_[row * columns_ + column]] - before_[first_in_[row * columns_]];
      summed_[(row + 1) * (columns_ + 1) + column] = summed_[row * (columns_ + 1) + column] + in_row;
    }
  }
}

/// The nearest cell, for a point beyond them all.
PlaceChooser::Cell PlaceChooser::cell_of(Vec2 at) const {
  const Vec2 cells = (at - origin_) / cell_m_;
  return {static_cast<int32_t>(maths::clamp(cells.x, 0.0, columns_ - 1.0)),
          static_cast<int32_t>(maths::clamp(cells.y, 0.0, rows_ - 1.0))};
}

PlaceChooser::Block PlaceChooser::block_round(Cell centre, int32_t cells) const {
  const auto within = [](int32_t index, uint32_t most) {
    return maths::min(static_cast<uint32_t>(maths::max(index, 0)), most);
  };
  return {within(centre.column - cells, columns_), within(centre.column + cells + 1, columns_),
          within(centre.row - cells, rows_), within(centre.row + cells + 1, rows_)};
}

uint32_t PlaceChooser::size_in(Block block) const {
  const uint32_t top = block.top * (columns_ + 1);
  const uint32_t bottom = block.bottom * (columns_ + 1);
  return summed_[top + block.right] - summed_[top + block.left] - summed_[bottom + block.right] +
         summed_[bottom + block.left];
}

/// Of the places from `first` up to `last`, the one whose size covers `mark`.
uint32_t PlaceChooser::index_at(uint32_t mark, uint32_t first, uint32_t last) const {
  const uint32_t* sums = before_.data();
  return static_cast<uint32_t>(std::upper_bound(sums + first, sums + last, mark) - sums) - 1;
}

PlaceId PlaceChooser::at_fraction(uint64_t bits) const {
  const auto mark = static_cast<uint32_t>(((bits >> 32U) * before_.back()) >> 32U);
  return places_[index_at(mark, 0, places_.count())].place;
}

/// By size alone. It halves the block down to one row, whose places are consecutive.
uint32_t PlaceChooser::draw_from(Block block, Random& random) const {
  uint32_t mark = random.below(size_in(block));
  while (block.top - block.bottom > 1) {
    const uint32_t middle = (block.bottom + block.top) / 2;
    const uint32_t lower = size_in({block.left, block.right, block.bottom, middle});
    if (mark < lower) {
      block.top = middle;
    } else {
      block.bottom = middle;
      mark -= lower;
    }
  }
  const uint32_t first = first_in_[block.bottom * columns_ + block.left];
  return index_at(before_[first] + mark, first, first_in_[block.bottom * columns_ + block.right]);
}

/// Nested squares, stacked like a stepped pyramid, bound the pull from above. A place is drawn from under the
/// pyramid and kept with the chance that its real pull bears to that bound, so the choice is exact.
PlaceId PlaceChooser::near(Vec2 from, Willingness willingness, PlaceId not_this, Random& random) const {
  if (empty()) return {};
  const Cell centre = cell_of(from);
  const Vec2 far_corner = origin_ + Vec2{columns_ * cell_m_, rows_ * cell_m_};
  const double off_grid_m = distance(
      from, {maths::clamp(from.x, origin_.x, far_corner.x), maths::clamp(from.y, origin_.y, far_corner.y)});
  if (off_grid_m > willingness.most_m) return {};
  std::array<double, kChoiceSquares.size() + 1> bound = {pull_at(off_grid_m, willingness.median_m)};
  std::array<double, kChoiceSquares.size()> stacked = {};
  uint32_t squares = 0;
  for (double sum = 0; bound[squares] > 0; ++squares) {
    const uint32_t size = size_in(block_round(centre, kChoiceSquares[squares]));
    const double least_beyond_m = length(Vec2{kChoiceSquares[squares] * cell_m_, off_grid_m});
    const bool last = size == before_.back() || least_beyond_m > willingness.most_m;
    bound[squares + 1] = last ? 0 : pull_at(least_beyond_m, willingness.median_m);
    sum += (bound[squares] - bound[squares + 1]) * size;
    stacked[squares] = sum;
  }
  const double total = stacked[squares - 1];
  PlaceId in_reach;
  for (uint32_t tries = 0; total > 0 && tries < kMostChoiceTries; ++tries) {
    const auto square = std::upper_bound(stacked.begin(), stacked.begin() + squares, total * random.unit());
    const int32_t cells = kChoiceSquares[static_cast<size_t>(square - stacked.begin())];
    const SizedPlace& place = places_[draw_from(block_round(centre, cells), random)];
    const double distance_m = distance(from, place.at);
    if (place.place == not_this || distance_m > willingness.most_m) continue;
    in_reach = place.place;
    const Cell cell = cell_of(place.at);
    const int32_t cells_off =
        maths::max(std::abs(cell.column - centre.column), std::abs(cell.row - centre.row));
    const auto step = std::lower_bound(kChoiceSquares.begin(), kChoiceSquares.end(), cells_off);
    if (random.unit() * bound[static_cast<size_t>(step - kChoiceSquares.begin())] <
        pull_at(distance_m, willingness.median_m))
      break;
  }
  return in_reach;
}

}  // namespace boulevard
