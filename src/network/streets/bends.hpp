#pragma once

#include "network/streets/draft.hpp"

namespace boulevard::streets {

/// The stretches, in order, where a lorry that cuts the corner reaches into the lane beside it. They must lie
/// in junctions, whose conflicts keep vehicles apart.
std::vector<Stretch> find_bends(const Link& link);

}  // namespace boulevard::streets
