#include "network/compile.hpp"
#include "network/walkways/stages.hpp"

namespace boulevard {

void build_walkways(const StreetPlan& plan, const Driver& driver, Network& network) {
  walk::Site site = {plan, driver, network, walk::Hazards(network, driver), walk::Walls(plan)};
  walk::measure_margins(site);
  walk::sketch_streets(site);
  walk::close_gates(site);
  walk::sketch_footways(site);
  walk::drop_doubles(site);
  walk::give_way_to_vehicles(site);
  walk::mend(site);
  walk::tidy(site);
  walk::publish(site);
  walk::find_crossing_conflicts(site.hazards, driver, network);
}

}  // namespace boulevard
