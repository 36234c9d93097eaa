#pragma once

#include <vector>

#include "network/network.hpp"

namespace boulevard::race {

struct LoopStep {
  StreetId street;
  bool backward = false;
};

/// Streets that lead from a junction back to it, and pass no other twice.
struct StreetLoop {
  std::vector<LoopStep> steps;
  double merit = 0;
  bool there_and_back = false;  ///< The steps are one way of a path that does not close.
};

/// Loops that would make a good race, the best first: about 2 km of wide streets round an open middle.
/// One-way streets count in both directions, since the circuit is closed to traffic. After them come
/// paths to race up and down, for a map with no such loop.
std::vector<StreetLoop> find_street_loops(const Network& network);

}  // namespace boulevard::race
