#include "physics/detection.hpp"

#include <cstdlib>

namespace boulevard::physics {

const std::vector<Pair>& Detector::find(Span<const Body> bodies, const Shapes& shapes, uint32_t headings) {
  gather(bodies, shapes, headings);
  pairs_.clear();
  if (bodies.size() > kMostForAllPairs) {
    search_grid();
    return pairs_;
  }
  for (uint32_t second = 1; second < bodies.size(); ++second) {
    for (uint32_t first = 0; first < second; ++first) test_pair(first, second);
  }
  return pairs_;
}

void Detector::gather(Span<const Body> bodies, const Shapes& shapes, uint32_t headings) {
  const auto pixel = [](double metres) {
    return static_cast<int32_t>(std::floor(metres * kPixelsPerMetre + 0.5));
  };
  spots_.resize(bodies.size());
  flags_.resize(bodies.size());
  for (uint32_t k = 0; k < bodies.size(); ++k) {
    const Body& body = bodies[k];
    const Shape& shape = *shapes[body.shape];
    spots_[k] = {pixel(body.centre.x),
                 pixel(body.centre.y),
                 shape.half_square(),
                 kNoIndex,
                 &shape.mask(heading_index(body.heading_rad, headings)),
                 body.height};
    flags_[k] = !body.is_free() ? kStirring : body.disturbed ? kFree | kStirring : kFree;
  }
}

inline void Detector::test_pair(uint32_t first, uint32_t second) {
  if ((flags_[first] | flags_[second]) != (kFree | kStirring)) return;
  const Spot& a = spots_[first];
  const Spot& b = spots_[second];
  const int32_t east = b.x - a.x;
  const int32_t north = b.y - a.y;
  if (maths::max(std::abs(east), std::abs(north)) >= a.half_square + b.half_square) return;
  if (!masks_overlap(*a.mask, *b.mask, east, north) || !a.height.meets(b.height)) return;
  auto place = pairs_.end();
  while (place != pairs_.begin() && (place - 1)->second == second && (place - 1)->first > first) --place;
  pairs_.insert(place, {first, second});
}

/// The grid wraps round, so its size follows the number of bodies and not how far apart they are. Each body
/// meets those that were put in before it.
void Detector::search_grid() {
  constexpr int32_t kOriginPixels = 1 << 30;
  uint32_t side = 4;
  while (side * side < spots_.size()) side *= 2;
  cells_.assign(side * side, kNoIndex);
  int32_t cell_pixels = 1;
  for (const Spot& spot : spots_) cell_pixels = maths::max(cell_pixels, 2 * spot.half_square);

  const auto cell = [&](uint32_t column, uint32_t row) -> uint32_t& {
    return cells_[(row & (side - 1)) * side + (column & (side - 1))];
  };
  for (uint32_t k = 0; k < spots_.size(); ++k) {
    const auto column = static_cast<uint32_t>((spots_[k].x + kOriginPixels) / cell_pixels);
    const auto row = static_cast<uint32_t>((spots_[k].y + kOriginPixels) / cell_pixels);
    for (uint32_t near_row = row - 1; near_row <= row + 1; ++near_row) {
      for (uint32_t near_column = column - 1; near_column <= column + 1; ++near_column) {
        for (uint32_t other = cell(near_column, near_row); other != kNoIndex; other = spots_[other].next)
          test_pair(other, k);
      }
    }
    spots_[k].next = cell(column, row);
    cell(column, row) = k;
  }
}

}  // namespace boulevard::physics
