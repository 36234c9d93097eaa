#pragma once

#include "network/geometry/curves.hpp"
#include "network/streets/draft.hpp"

namespace boulevard::streets {

/// Room for a vehicle to turn back, short of a dead end or a barrier.
inline constexpr double kTurningRoomM = 8.0;
/// From the centre of a turning loop to the edge of the ground that a car sweeps on it.
inline constexpr double kLoopReachM = kLoopRadiusM + 1.2;
/// The length of junction in which a lorry moves across `lanes` lanes without cutting into the one beside it.
constexpr double weaving_length_m(double lanes) { return lanes > 1 ? 4 * lanes + 3 : 0; }
/// Of the path round a mini-roundabout that is mapped as one node.
inline constexpr double kMiniRingRadiusM = 3.5;

/// Whether traffic that comes in by an arm has no way on from its vertex, as at a dead end or a barrier.
bool must_turn_back(const Draft& draft, End arm);

/// Sets `Cluster::arms`, in no order, and each arm's `clear_m` and `least_m`.
void measure_arms(Draft& draft, Cluster& cluster);

/// Sets a link's mouths, stop lines and crossings, and takes the marks near its ends into the junctions
/// there. `ease` runs from 1, for roomy junctions, to 0, for the tightest. Returns the length of road that is
/// left.
double fit_link(Draft& draft, LinkId id, double ease);

}  // namespace boulevard::streets
