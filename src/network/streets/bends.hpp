#pragma once

#include "network/streets/draft.hpp"

namespace boulevard::streets {

/// A stretch of a link, as distances along its line.
struct Bend {
  double from_m = 0;
  double to_m = 0;
};

/// The stretches, in order, where a lorry that cuts the corner reaches into the lane beside it. They must lie
/// in junctions, whose conflicts keep vehicles apart.
std::vector<Bend> find_bends(const Link& link);

}  // namespace boulevard::streets
