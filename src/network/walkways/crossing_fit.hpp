#pragma once

#include <optional>

#include "network/walkways/sketch.hpp"

namespace boulevard::walk {

/// Where a crossing is wanted. Distances are along the band.
struct CrossingWish {
  JunctionId junction;
  Band band;
  Stretch over;  ///< What it must cover in any case.
  /// How far its ends should lie behind the kerbs, if there is room.
  double start_behind_m = 1;
  double end_behind_m = 1;
};

struct CrossingFit {
  Band band;
  Stretch kerbs;
  Stretch ends;
};

/// Draws a crossing out along its band to the first place on each side where people can wait clear of every
/// vehicle, which may be a refuge. Fails if it would pass over anything but the junction's own turns.
std::optional<CrossingFit> fit_crossing(const Hazards& hazards, const Network& network,
                                        const CrossingWish& wish);

/// Adds the crossing between two new spots, and returns its stroke's index.
uint32_t add_crossing(const CrossingFit& fit, JunctionId junction, CrossingKind kind, int8_t level, float z_m,
                      Sketch& sketch);

}  // namespace boulevard::walk
