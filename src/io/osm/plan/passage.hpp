#pragma once

#include <algorithm>

#include "network/geometry/box_grid.hpp"

namespace boulevard::osm {

/// The shares of a segment's length at which it enters and leaves a box. It misses unless `enters` is the
/// less.
struct Passage {
  double enters = 0;
  double leaves = 1;
};

inline Passage passage_through(const Box& box, Vec2 from, Vec2 to) {
  Passage passage;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double span = to.*axis - from.*axis;
    if (span == 0) {
      if (from.*axis < box.low.*axis || from.*axis > box.high.*axis) return {1, 0};
      continue;
    }
    const double at_low = (box.low.*axis - from.*axis) / span;
    const double at_high = (box.high.*axis - from.*axis) / span;
    passage = {std::max(passage.enters, std::min(at_low, at_high)),
               std::min(passage.leaves, std::max(at_low, at_high))};
  }
  return passage;
}

}  // namespace boulevard::osm
