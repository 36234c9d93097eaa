#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "physics/body.hpp"

namespace boulevard::physics {

inline constexpr int32_t kPixelsPerMetre = 8;
inline constexpr uint32_t kFineHeadings = 240;
inline constexpr uint32_t kClassicHeadings = 24;
inline constexpr double kInsetM = 0.05;   ///< An outline lies at least this far inside what is drawn.
inline constexpr double kChamferM = 0.2;  ///< Cut from each side of its corners.

/// A convex polygon about a body's centre, anticlockwise.
using Outline = std::array<Vec2, 8>;

/// Half the outline's length and width. They are rounded down to half a pixel, so that like bodies share
/// their bitmaps.
Vec2 half_extent_of(BodySize size);
Outline outline_of(Vec2 half_extent, Vec2 forward);

/// A collision bitmap: the pixels whose centres lie in an outline, cropped. Its rows run northwards and its
/// bits eastwards. One wider than 64 pixels is several strips, each with all its rows.
struct Mask {
  const uint64_t* rows = nullptr;
  int16_t west = 0;  ///< Of the first pixel, from the body's centre.
  int16_t south = 0;
  int16_t width = 0;
  int16_t height = 0;
};

/// Shifts and ANDs. The centre of `b` lies that many pixels east and north of the centre of `a`.
inline bool masks_overlap(const Mask& a, const Mask& b, int32_t east, int32_t north) {
  const int32_t right = east + b.west - a.west;
  const int32_t up = north + b.south - a.south;
  const int32_t first = maths::max(up, 0);
  const int32_t count = maths::min<int32_t>(a.height, up + b.height) - first;
  if (count <= 0 || right >= a.width || -right >= b.width) return false;
  for (int32_t strip_a = 0; strip_a * 64 < a.width; ++strip_a) {
    for (int32_t strip_b = 0; strip_b * 64 < b.width; ++strip_b) {
      const int32_t shift = right + (strip_b - strip_a) * 64;
      if (shift <= -64 || shift >= 64) continue;
      const uint64_t* rows_a = a.rows + strip_a * a.height + first;
      const uint64_t* rows_b = b.rows + strip_b * b.height + (first - up);
      const uint64_t* western = shift >= 0 ? rows_a : rows_b;
      const uint64_t* eastern = shift >= 0 ? rows_b : rows_a;
      const auto bits = static_cast<uint32_t>(shift >= 0 ? shift : -shift);
      for (int32_t row = 0; row < count; ++row) {
        if (((western[row] >> bits) & eastern[row]) != 0) return true;
      }
    }
  }
  return false;
}

/// The nearest of `headings` equal steps, which divide `kFineHeadings`, as an index among the fine ones.
inline uint32_t heading_index(double heading_rad, uint32_t headings) {
  const auto step = static_cast<int32_t>(std::floor(heading_rad * (headings / (2 * maths::kPi)) + 0.5));
  const int32_t fine = step * static_cast<int32_t>(kFineHeadings / headings) % int32_t{kFineHeadings};
  return static_cast<uint32_t>(fine < 0 ? fine + int32_t{kFineHeadings} : fine);
}

/// The bitmaps of one outline at every heading. It never changes, so worlds share it.
class Shape {
 public:
  explicit Shape(Vec2 half_extent);
  Shape(const Shape&) = delete;
  Shape& operator=(const Shape&) = delete;

  Vec2 half_extent() const { return half_extent_; }
  /// Half the side of a square that holds every bitmap.
  int32_t half_square() const { return half_square_; }
  /// An outline looks the same from behind, so half the headings have bitmaps of their own.
  const Mask& mask(uint32_t heading_index) const { return masks_[heading_index % masks_.size()]; }

 private:
  Vec2 half_extent_;
  int32_t half_square_;
  std::array<Mask, kFineHeadings / 2> masks_;
  std::vector<uint64_t> words_;
};

}  // namespace boulevard::physics
