#pragma once

#include <vector>

#include "network/walkways/joinery.hpp"

namespace boulevard::walk {

/// Two spots that still have walkways, and that only gaps lie between.
struct Break {
  SpotId from;
  SpotId to;
  int8_t level = 0;
  WayId way;
};

/// None leads through a place where crossing is forbidden.
std::vector<Break> find_breaks(const Sketch& sketch, const Joinery& joinery);

}  // namespace boulevard::walk
