#include "network/compile.hpp"

#include "network/places/kerbs.hpp"

namespace boulevard {

Network compile(const StreetPlan& plan, const Driver& driver) { return compile(plan, driver, {}); }

Network compile(const StreetPlan& plan, const Driver& driver, const Amendments& amend) {
  Network network;
  network.driving_side = plan.driving_side;
  network.warnings = plan.warnings;
  build_streets(plan, driver, network);
  if (amend.to_streets) amend.to_streets(network);
  build_walkways(plan, driver, network);
  assign_control(plan, driver, network);
  if (amend.to_control) amend.to_control(network);
  if (plan.land.kerb_bays) siting::open_kerb_bays(plan, driver, network);
  return network;
}

}  // namespace boulevard
