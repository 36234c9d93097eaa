#include "physics/shape.hpp"

#include "network/geometry/box_grid.hpp"

namespace boulevard::physics {
namespace {

/// Pixel k spans k to k + 1 eighths of a metre from the centre.
int32_t first_pixel_after(double metres) {
  return static_cast<int32_t>(std::ceil(metres * kPixelsPerMetre - 0.5));
}

/// Where a line from west to east enters and leaves an outline.
Box chord_at(const Outline& outline, double north_m) {
  Box chord;
  Vec2 from = outline.back();
  for (const Vec2 to : outline) {
    if ((from.y <= north_m) != (to.y <= north_m))
      chord.add(lerp(from, to, (north_m - from.y) / (to.y - from.y)));
    from = to;
  }
  return chord;
}

/// Appends the rows to `words`. The mask does not point to them yet.
Mask draw_mask(const Outline& outline, std::vector<uint64_t>& words) {
  Box box;
  for (const Vec2 corner : outline) box.add(corner);
  Mask mask;
  mask.west = static_cast<int16_t>(first_pixel_after(box.low.x));
  mask.south = static_cast<int16_t>(first_pixel_after(box.low.y));
  mask.width = static_cast<int16_t>(first_pixel_after(box.high.x) - mask.west);
  mask.height = static_cast<int16_t>(first_pixel_after(box.high.y) - mask.south);
  const size_t first = words.size();
  words.resize(first + static_cast<size_t>((mask.width + 63) / 64 * mask.height));
  for (int32_t row = 0; row < mask.height; ++row) {
    const Box chord = chord_at(outline, (mask.south + row + 0.5) / kPixelsPerMetre);
    if (chord.low.x > chord.high.x) continue;
    const int32_t end = maths::min<int32_t>(first_pixel_after(chord.high.x) - mask.west, mask.width);
    for (int32_t column = maths::max(first_pixel_after(chord.low.x) - mask.west, 0); column < end; ++column) {
      words[first + static_cast<size_t>(column / 64 * mask.height + row)] |=
          uint64_t{1} << static_cast<uint32_t>(column % 64);
    }
  }
  return mask;
}

}  // namespace

Vec2 half_extent_of(BodySize size) {
  const auto half = [](double drawn_m) {
    constexpr double kStepsPerMetre = 2 * kPixelsPerMetre;
    return maths::max(std::floor((drawn_m / 2 - kInsetM) * kStepsPerMetre) / kStepsPerMetre, 0.25);
  };
  return {half(size.length_m), half(size.width_m)};
}

Outline outline_of(Vec2 half_extent, Vec2 forward) {
  const Vec2 outer = half_extent;
  const Vec2 inner = half_extent - Vec2{kChamferM, kChamferM};
  Outline outline = {{{outer.x, inner.y},
                      {inner.x, outer.y},
                      {-inner.x, outer.y},
                      {-outer.x, inner.y},
                      {-outer.x, -inner.y},
                      {-inner.x, -outer.y},
                      {inner.x, -outer.y},
                      {outer.x, -inner.y}}};
  for (Vec2& corner : outline) corner = forward * corner.x + left_of(forward) * corner.y;
  return outline;
}

Shape::Shape(Vec2 half_extent)
    : half_extent_(half_extent), half_square_(first_pixel_after(length(half_extent)) + 1) {
  std::array<size_t, kFineHeadings / 2> starts = {};
  for (uint32_t k = 0; k < masks_.size(); ++k) {
    starts[k] = words_.size();
    masks_[k] = draw_mask(outline_of(half_extent, direction_of(2 * maths::kPi * k / kFineHeadings)), words_);
  }
  for (uint32_t k = 0; k < masks_.size(); ++k) masks_[k].rows = words_.data() + starts[k];
}

}  // namespace boulevard::physics
