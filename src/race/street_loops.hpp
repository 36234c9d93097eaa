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
};

/// Loops that would make a good race, the best first: about 2 km of wide streets round an open middle.
/// One-way streets count in both directions, since the circuit is closed to traffic.
std::vector<StreetLoop> find_street_loops(const Network& network);

}  // namespace boulevard::race
