#include "scene/map/map_bytes.hpp"

#include "scene/map/draw.hpp"

namespace boulevard {

map::Drawing map::draw_city(const StreetPlan& plan, const Network& network, const Settlement* settlement) {
  Drawing drawing;
  draw_land(plan, network, drawing);
  draw_streets(plan, network, drawing);
  draw_junctions(network, drawing);
  draw_rails(network, drawing);
  draw_approaches(network, drawing);
  draw_walkways(plan, network, drawing);
  draw_furniture(plan, network, drawing);
  if (settlement != nullptr) draw_places(plan, network, *settlement, drawing);
  draw_labels(plan, network, drawing);
  find_views(plan, network, settlement, drawing);
  return drawing;
}

std::vector<uint8_t> map_bytes(const StreetPlan& plan, const Network& network, const Settlement* settlement) {
  return map::encode(map::draw_city(plan, network, settlement), plan, network);
}

}  // namespace boulevard
