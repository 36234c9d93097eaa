#pragma once

#include <vector>

#include "network/walkways/stages.hpp"

namespace boulevard::walk {

/// A place where people enter a square.
struct Entrance {
  Vec2 at;
  SpotId spot;  ///< That of the footway which comes in; none where people step in from a street.
};

/// Draws the lines over a square, after adding entrances wherever it borders on a street or on `neighbours`.
void sketch_square(Site& site, const Area& area, std::vector<Entrance> entrances,
                   const std::vector<const Area*>& neighbours);

}  // namespace boulevard::walk
