#include <map>
#include <set>
#include <vector>

#include "routing/travel_graph.hpp"

namespace boulevard {
namespace {

// Drivers keep to main roads and turn seldom. Without that, each delay sends them zigzagging through side
// streets, whose junctions pass the fewest vehicles: in an overloaded grid, trips then take up to twice as
// long.
constexpr float kSideStreetDislike = 0.5F;  ///< Of the time spent there.
constexpr float kTurnDislikeS = 8;
constexpr float kUTurnDislikeS = 60;
/// Charged on entering roads that are only for access. It outweighs any jam, so a route pays it only to end
/// there, or where no other road leads.
constexpr float kLocalAccessDislikeS = 7200;
/// The usual rate of slowing for a turn and of speeding up after it.
constexpr float kTurnAccelerationMS2 = 2.0F;
constexpr float kSlowestDriveMS = 0.5F;

bool only_for_access(const Road& road) { return road.local_access || road.way_class >= WayClass::kService; }

float free_drive_s(const Network& network, const Road& road) {
  const float speed_m_s = maths::max(road.speed_m_s, kSlowestDriveMS);
  float time_s = road.path.length_m / speed_m_s;
  for (const SlowStretch& slow : network.slow_stretches[road.slow]) {
    const float slow_m_s = maths::clamp(slow.speed_m_s, kSlowestDriveMS, speed_m_s);
    time_s += (slow.to_m - slow.from_m) * (1 / slow_m_s - 1 / speed_m_s);
  }
  return time_s;
}

/// The time lost in changing between a road's speed and a turn's.
float speed_change_loss_s(const Road& road, float turn_m_s) {
  if (road.speed_m_s <= turn_m_s) return 0;
  return maths::square(road.speed_m_s - turn_m_s) / (2 * kTurnAccelerationMS2 * road.speed_m_s);
}

TravelArc drive_through(const Network& network, const Movement& movement, float road_s) {
  const Road& from = network.roads[movement.from];
  const Road& to = network.roads[movement.to];
  const float turn_m_s = maths::max(movement.speed_m_s, kSlowestDriveMS);
  const float turn_s =
      movement.length_m / turn_m_s + speed_change_loss_s(from, turn_m_s) + speed_change_loss_s(to, turn_m_s);
  float dislike_s = from.way_class >= WayClass::kUnclassified ? kSideStreetDislike * road_s : 0;
  if (movement.bearing != Bearing::kThrough) {
    dislike_s += movement.bearing == Bearing::kBack ? kUTurnDislikeS : kTurnDislikeS;
  }
  if (only_for_access(to) && !only_for_access(from)) dislike_s += kLocalAccessDislikeS;
  return {Traversal::of(movement.from), from.path.length_m + movement.length_m,
          road_s + turn_s + movement.wait_s, movement.wait_s, dislike_s};
}

/// Gives a vertex to each proper start of a banned sequence, so that a path remembers what it has just done.
class BanTracker {
 public:
  using History = std::vector<MovementId>;
  /// Sorted by road, so that a road's copies are numbered together.
  using Copies = std::map<std::pair<RoadId, History>, uint32_t>;

  explicit BanTracker(const Network& network) : network_(network) {
    for (const BannedSequence& ban : network.bans) {
      if ((ban.modes & kCar) == 0) continue;
      History history;
      for (const MovementId movement : network.banned_movements[ban.movements]) {
        if (!history.empty()) copies_[{network.movements[history.back()].to, history}] = 0;
        history.push_back(movement);
      }
      banned_.insert(history);
    }
    uint32_t vertex = network.roads.count();
    for (auto& copy : copies_) copy.second = vertex++;
  }

  const Copies& copies() const { return copies_; }

  /// The vertex that a movement leads to after a history; `kNoIndex` if that completes a ban.
  uint32_t after(const History& before, MovementId movement) const {
    const RoadId road = network_.movements[movement].to;
    if (before.empty() && !network_.movements[movement].starts_ban) return road.index;
    History history = before;
    history.push_back(movement);
    uint32_t vertex = road.index;
    for (; !history.empty(); history.erase(history.begin())) {
      if (banned_.count(history) != 0) return kNoIndex;
      const auto copy = copies_.find({road, history});
      if (copy != copies_.end() && vertex == road.index) vertex = copy->second;
    }
    return vertex;
  }

 private:
  const Network& network_;
  Copies copies_;
  std::set<History> banned_;
};

void add_road_vertex(const Network& network, const BanTracker& bans, RoadId id,
                     const BanTracker::History& history, TravelGraph& result) {
  const Road& road = network.roads[id];
  for (const MovementId movement : road.movements) {
    if ((network.movements[movement].modes & road.modes & kCar) == 0) continue;
    const uint32_t head = bans.after(history, movement);
    if (head == kNoIndex) continue;
    result.graph.head.push_back(head);
    result.arcs.push_back(
        drive_through(network, network.movements[movement], result[Traversal::of(id)].free_s));
  }
  result.graph.close_vertex(network.line(road.path).front().at - Point());
}

}  // namespace

TravelGraph car_graph(const Network& network) {
  const BanTracker bans(network);
  TravelGraph result;
  result.steps.resize(2 * network.roads.size());
  for (const RoadId id : IdRange<RoadId>{0, network.roads.count()}) {
    const Road& road = network.roads[id];
    StepArcs& step = result.steps[Traversal::of(id).code];
    step.length_m = road.path.length_m;
    step.free_s = free_drive_s(network, road);
    if ((road.modes & kCar) != 0) step.vertex = id.index;
    step.arcs.first = result.graph.arcs();
    add_road_vertex(network, bans, id, {}, result);
    step.arcs.count = result.graph.arcs() - step.arcs.first;
  }
  for (const auto& [key, vertex] : bans.copies()) {
    Range& copies = result.steps[Traversal::of(key.first).code].copies;
    if (copies.count++ == 0) copies.first = vertex;
    add_road_vertex(network, bans, key.first, key.second, result);
  }
  return result;
}

}  // namespace boulevard
