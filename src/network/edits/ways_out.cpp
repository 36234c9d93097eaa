#include "network/edits/ways_out.hpp"

#include <functional>
#include <queue>
#include <utility>

namespace boulevard {
namespace {

/// What a metre against the rules counts for, and what a turn against them adds.
constexpr double kShutMetre = 20;
constexpr double kShutTurnM = 500;

void open_to_leavers(Network& network, MovementId id) {
  Movement& movement = network.movements[id];
  const Road& road = network.roads[movement.from];
  movement.leads_out = true;
  if ((movement.modes & road.modes & kCar) != 0) return;
  for (uint32_t index = 0; index < road.lanes.count; ++index) {
    for (const TurnId turn_id : network.lanes[road.lanes[index]].turns) {
      Turn& turn = network.turns[turn_id];
      if (turn.movement != id || (turn.modes & kLeaver) == 0) continue;
      turn.modes |= kMotor;
      movement.car_lanes |= static_cast<uint8_t>(1U << index);
    }
  }
}

}  // namespace

void find_ways_out(Network& network) {
  Table<std::vector<MovementId>> ways_in(network.roads.size());
  for (const MovementId id : IdRange<MovementId>{0, network.movements.count()}) {
    const Movement& movement = network.movements[id];
    if (network.roads[movement.from].part != 0 && (movement.modes & (kCar | kLeaver)) != 0)
      ways_in[movement.to].push_back(id);
  }
  using Entry = std::pair<double, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  const auto spread = [&](RoadId road, double cost_m) {
    for (const MovementId id : ways_in[road]) {
      const Movement& movement = network.movements[id];
      const Road& from = network.roads[movement.from];
      queue.emplace(cost_m + from.path.length_m * ((from.modes & kCar) != 0 ? 1 : kShutMetre) +
                        ((movement.modes & kCar) != 0 || (from.modes & kCar) == 0 ? 0 : kShutTurnM),
                    id.index);
    }
  };
  Table<uint8_t> done(network.roads.size());
  // Where nothing leads to the main part, as on another island, any loop will do.
  for (const uint32_t last_part : {0U, kNoIndex - 1}) {
    for (const RoadId road : IdRange<RoadId>{0, network.roads.count()}) {
      if (network.roads[road].part <= last_part && std::exchange(done[road], 1) == 0) spread(road, 0);
    }
    while (!queue.empty()) {
      const auto [cost_m, index] = queue.top();
      queue.pop();
      const RoadId road = network.movements[index].from;
      if (std::exchange(done[road], 1) != 0) continue;
      open_to_leavers(network, MovementId(index));
      spread(road, cost_m);
    }
  }
}

bool is_shut_in(const Network& network, RoadId road) {
  if ((network.roads[road].modes & (kCar | kLeaver)) == kLeaver) return true;
  const NetworkView view = network.view();
  while (const MovementId next = way_out_of(view, road)) {
    if ((network.movements[next].modes & kCar) == 0) return true;
    road = network.movements[next].to;
  }
  return false;
}

std::vector<Traversal> route_out_of(const Network& network, RoadId road) {
  const NetworkView view = network.view();
  std::vector<Traversal> steps = {Traversal::of(road)};
  while (const MovementId next = way_out_of(view, steps.back().road()))
    steps.push_back(Traversal::of(network.movements[next].to));
  return steps;
}

}  // namespace boulevard
