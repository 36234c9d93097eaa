#pragma once

#include <gtest/gtest.h>

#include "network/compile.hpp"
#include "plan/plan_builder.hpp"
#include "walkways/safety_check.hpp"
#include "walkways/walk_finder.hpp"

namespace boulevard {

/// Checks what `walkways.hpp` promises of the walkways, their nodes and crossings.
inline void expect_well_formed(const Network& network) {
  for (const Walkway& walkway : network.walkways) {
    const auto line = network.points[walkway.path.points];
    EXPECT_LT(length(line.front().at - network.walk_nodes[walkway.from].at), 0.02F);
    EXPECT_LT(length(line.back().at - network.walk_nodes[walkway.to].at), 0.02F);
    EXPECT_NE(walkway.from, walkway.to);
    EXPECT_GE(walkway.path.width_m, 0.89F);
    EXPECT_EQ(network.walk_nodes[walkway.from].part, network.walk_nodes[walkway.to].part);
    EXPECT_EQ(walkway.kind == WalkwayKind::kCrossing, static_cast<bool>(walkway.crossing));
    for (uint32_t k = 1; k < line.size(); ++k) EXPECT_GT(line[k].along_m, line[k - 1].along_m);
  }
  for (uint32_t k = 0; k < network.walk_nodes.count(); ++k) {
    for (const Traversal exit : network.walk_exits[network.walk_nodes[k].exits]) {
      const Walkway& walkway = network.walkways[exit.walkway()];
      EXPECT_EQ((exit.backward() ? walkway.to : walkway.from).index, k);
    }
  }
  for (uint32_t k = 0; k < network.crossings.count(); ++k) {
    const Crossing& crossing = network.crossings[k];
    EXPECT_TRUE(network.junctions[crossing.junction].crossings.contains(CrossingId(k)));
    EXPECT_GT(crossing.near_kerb_m, 2 * kPersonRadiusM);
    EXPECT_LT(crossing.near_kerb_m, crossing.far_kerb_m);
    EXPECT_LT(crossing.far_kerb_m, network.walkways[crossing.walkway].path.length_m - 2 * kPersonRadiusM);
  }
}

inline void expect_safe(const Network& network) {
  for (const auto& [walkway, intrusion] : SafetyCheck(network).run()) {
    ADD_FAILURE() << intrusion.cause << " reaches " << intrusion.depth_m << " m into walkway " << walkway
                  << " at " << intrusion.at.x << "," << intrusion.at.y;
  }
}

/// Compiles a plan, and fails the test unless its walkways are well formed and safe.
inline Network compile_checked(const StreetPlan& plan) {
  Network network = compile(plan);
  expect_well_formed(network);
  expect_safe(network);
  return network;
}

inline double total_length_m(const Network& network, WalkwayKind kind) {
  double sum_m = 0;
  for (const Walkway& walkway : network.walkways) sum_m += walkway.kind == kind ? walkway.path.length_m : 0;
  return sum_m;
}

inline uint32_t count_parts(const Network& network) {
  uint32_t count = 0;
  for (const WalkNode& node : network.walk_nodes) count = std::max(count, node.part + 1);
  return count;
}

inline uint32_t count_warnings(const Network& network, const std::string& kind) {
  for (const Warnings::Group& group : network.warnings.groups())
    if (group.kind == kind) return group.count;
  return 0;
}

}  // namespace boulevard
