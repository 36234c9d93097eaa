#pragma once

#include <functional>

#include "base/driver.hpp"
#include "network/network.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

/// Runs the three stages below. The result does not depend on the driver.
Network compile(const StreetPlan& plan, const Driver& driver = Driver());

/// Changes that a plan cannot express, made between the stages.
struct Amendments {
  std::function<void(Network&)> to_streets;
  std::function<void(Network&)> to_control;
};
Network compile(const StreetPlan& plan, const Driver& driver, const Amendments& amend);

/// Streets, roads, lanes, junctions, movements, turns and the conflicts between turns.
void build_streets(const StreetPlan& plan, const Driver& driver, Network& network);

/// Sidewalks, corners, footways, squares, crossings and the conflicts between turns and crossings.
void build_walkways(const StreetPlan& plan, const Driver& driver, Network& network);

/// Who gives way to whom, and signal plans.
void assign_control(const StreetPlan& plan, const Driver& driver, Network& network);

}  // namespace boulevard
