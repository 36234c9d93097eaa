#include "network/streets/junction_batch.hpp"

#include <algorithm>

#include "network/geometry/curves.hpp"
#include "network/streets/connect_lanes.hpp"
#include "network/streets/find_conflicts.hpp"
#include "network/streets/limits.hpp"
#include "network/streets/rim.hpp"
#include "network/streets/shape_turn.hpp"
#include "network/streets/speeds.hpp"

namespace boulevard::streets {
namespace {

constexpr double kThroughWithinDeg = 40;
constexpr size_t kUsualTurns = 6;  ///< Of a junction.

/// A route with its geometry.
struct Way {
  Route route;
  RoadId from;
  RoadId to;
  Place start;  ///< The middles of the two roads' ends.
  Place finish;
  double angle_deg = 0;
};

Place end_of_road(const Network& network, RoadId id, bool last) {
  const Span<const PathPoint> line = network.line(network.roads[id].path);
  const uint32_t k = last ? line.size() - 2 : 0;
  return {to_vec2(line[last ? k + 1 : 0].at), unit(to_vec2(line[k + 1].at) - to_vec2(line[k].at))};
}

Way way_of(const Draft& draft, const Network& network, Route route) {
  Way way = {std::move(route), {}, {}, {}, {}, 0};
  way.from = draft.at(way.route.legs.front()).leaving;
  way.to = draft.at(way.route.legs.back()).leaving;
  way.start = end_of_road(network, way.from, true);
  way.finish = end_of_road(network, way.to, false);
  way.angle_deg = maths::degrees(angle_between(way.start.direction, way.finish.direction));
  // Turning back, the side on which the exit lies says which way round.
  const bool on_left = cross(way.start.direction - way.finish.direction, way.finish.at - way.start.at) > 0;
  if (std::fabs(way.angle_deg) > kBackBeyondDeg && on_left != (way.angle_deg > 0))
    way.angle_deg = on_left ? 180 : -180;
  return way;
}

Bearing bearing_of(const Way& way, size_t arms) {
  const bool same_street = way.route.legs.back() == way.route.legs.front().other();
  if (same_street) return Bearing::kBack;
  if (arms == 2 || std::fabs(way.angle_deg) <= kThroughWithinDeg) return Bearing::kThrough;
  if (std::fabs(way.angle_deg) > kBackBeyondDeg) return Bearing::kBack;
  return way.angle_deg > 0 ? Bearing::kLeft : Bearing::kRight;
}

/// Cars turn back on a tight loop wherever they must. Rails need a loop that is drawn as one.
bool is_too_tight_for_rails(const Draft& draft, const Way& way) {
  constexpr double kSharpestDeg = 135;
  constexpr double kShortestLoopM = 25;
  if ((way.route.modes & kRail) == 0 || std::fabs(way.angle_deg) < kSharpestDeg) return false;
  double inside_m = 0;
  for (const End leg : way.route.legs) inside_m += draft.link(leg).inner ? draft.link(leg).length_m : 0;
  return inside_m < kShortestLoopM && needs_loop(way.start, way.finish);
}

/// In a plain crossroads or a cut-out, turns and kerbs are drawn in step.
bool may_swing_wide(const Cluster& cluster, const Way& way) {
  if (cluster.cut_out) return false;
  return cluster.vertices.size() > 1 || cluster.kind == JunctionKind::kMiniRoundabout ||
         std::fabs(way.angle_deg) > 110 || distance(way.start.at, way.finish.at) > 25;
}

class JunctionFiller {
 public:
  JunctionFiller(const Draft& draft, Network& network, Batch& batch)
      : draft_(draft), network_(network), batch_(batch) {}

  void fill(JunctionId id) {
    const Cluster& cluster = draft_.clusters[id.index];
    const uint32_t first_turn = batch_.turns.count();
    ways_.clear();
    sweeps_.clear();
    wide_turns_.clear();
    for (const End arm : cluster.arms) {
      if (draft_.arriving(arm) == 0) continue;
      for (Route& route : routes_from(draft_, arm)) {
        Way way = way_of(draft_, network_, std::move(route));
        if (is_too_tight_for_rails(draft_, way)) way.route.modes &= static_cast<Modes>(~kRail);
        if (way.route.modes != 0) ways_.push_back(std::move(way));
      }
    }
    for (const End arm : cluster.arms) {
      if (draft_.arriving(arm) != 0) add_movements(id, draft_.at(arm.other()).leaving);
    }
    Junction& junction = network_.junctions[id];
    junction.turns = {first_turn, batch_.turns.count() - first_turn};
    if (junction.turns.count > kMostTurns) refuse_junction(draft_, cluster, kMostTurns, "turns");
    find_conflicts(sweeps_, batch_.turns[Range{first_turn, junction.turns.count}], first_turn,
                   batch_.conflicts);
    const Polyline outline = junction_outline(draft_, cluster, wide_turns_);
    junction.outline = {batch_.outlines.count(), static_cast<uint32_t>(outline.size())};
    for (const Vec2 point : outline) batch_.outlines.push_back(to_point(point));
  }

 private:
  Exit exit_of(const Way& way, size_t arms) const {
    const double far_sign = network_.driving_side == Side::kRight ? 1 : -1;
    const Vec2 mean = unit(way.start.direction + way.finish.direction);
    const bool goes_on = bearing_of(way, arms) == Bearing::kThrough && arms == 2;
    Exit exit = {way.to, goes_on ? 0 : far_sign * way.angle_deg, way.route.modes, 0,
                 far_sign * cross(mean, way.finish.at - way.start.at)};
    for (const Way& other : ways_) {
      if (other.to != way.to || other.from == way.from || std::fabs(other.angle_deg) > kThroughWithinDeg)
        continue;
      exit.joined = far_sign * cross(way.finish.direction, other.start.at - way.start.at) > 0 ? 1 : -1;
    }
    return exit;
  }

  void add_movements(JunctionId junction, RoadId from) {
    const Cluster& cluster = draft_.clusters[junction.index];
    Road& road = network_.roads[from];
    const auto first = static_cast<size_t>(
        std::find_if(ways_.begin(), ways_.end(), [from](const Way& way) { return way.from == from; }) -
        ways_.begin());
    exits_.clear();
    stations_.clear();
    road.movements = {batch_.movements.count(), 0};
    for (size_t k = first; k < ways_.size() && ways_[k].from == from; ++k) {
      const Way& way = ways_[k];
      exits_.push_back(exit_of(way, cluster.arms.size()));
      stations_.push_back(stations_along(draft_, cluster, way.route.legs));
      Movement movement;
      movement.from = from;
      movement.to = way.to;
      movement.angle_deg = static_cast<float>(way.angle_deg);
      movement.bearing = bearing_of(way, cluster.arms.size());
      batch_.movements.push_back(movement);
      ++road.movements.count;
    }
    const std::vector<LanePair> pairs = connect_lanes(network_, road, exits_);
    auto pair = pairs.begin();
    for (uint32_t k = 0; k < road.lanes.count; ++k) {
      IdRange<TurnId>& turns = network_.lanes[road.lanes[k]].turns;
      turns.first = batch_.turns.count();
      for (; pair != pairs.end() && pair->from == k; ++pair)
        add_turn(junction, ways_[first + pair->exit], *pair);
      turns.count = batch_.turns.count() - turns.first;
    }
  }

  LaneEnd lane_end(const Place& middle, RoadId road, uint32_t lane) const {
    const double left_m = network_.lanes[network_.roads[road].lanes[lane]].left_m;
    return {{middle.at + left_of(middle.direction) * left_m, middle.direction}, lane};
  }

  /// Going straight on, the sideways step from one lane to the next is an artefact of the map: drivers spread
  /// it over the roads on both sides.
  float speed_of(const Way& way, const Polyline& line, double length_m, bool weaves) const {
    const float limit_m_s = std::min(network_.roads[way.from].speed_m_s, network_.roads[way.to].speed_m_s);
    float speed_m_s = speed_along(line);
    if (std::fabs(way.angle_deg) < kThroughWithinDeg &&
        length_m < 1.06 * distance(way.start.at, way.finish.at) + 1) {
      const double bend = std::max(maths::radians(std::fabs(way.angle_deg)), 0.001);
      speed_m_s = std::max(speed_m_s,
                           std::min(limit_m_s, speed_on_radius(std::max(length_m, 1.5 * limit_m_s) / bend)) *
                               (weaves ? 0.7F : 1.0F));
    }
    return std::min(limit_m_s, speed_m_s);
  }

  void add_turn(JunctionId junction, const Way& way, const LanePair& pair) {
    const Road& road = network_.roads[way.from];
    const LaneEnd from = lane_end(way.start, way.from, pair.from);
    const LaneEnd to = lane_end(way.finish, way.to, pair.to);
    const Polyline line =
        shape_turn(draft_, draft_.clusters[junction.index], way.route, stations_[pair.exit], from, to);
    const double length_m = length_of(line);
    Turn turn;
    turn.from = road.lanes[pair.from];
    turn.to = network_.roads[way.to].lanes[pair.to];
    turn.path = add_path(batch_.points, line,
                         std::min(network_.lanes[turn.from].width_m, network_.lanes[turn.to].width_m),
                         profile_along(draft_, way.route.legs, line));
    turn.movement = road.movements[pair.exit];
    turn.junction = junction;
    turn.speed_m_s = speed_of(way, line, length_m, pair.weaves);
    turn.modes = pair.modes;
    turn.weaves = pair.weaves;
    batch_.turns.push_back(turn);
    const bool alone = ways_.size() == 1 && road.lanes.count == 1 && network_.roads[way.to].lanes.count == 1;
    if (!alone)
      sweeps_.add_turn(line, from.place.direction, to.place.direction,
                       network_.has_buses ? turn.modes : turn.modes & ~kBus);
    if (may_swing_wide(draft_.clusters[junction.index], way)) wide_turns_.push_back(line);

    Movement& movement = batch_.movements[turn.movement];
    movement.length_m =
        movement.modes == 0 ? turn.path.length_m : std::min(movement.length_m, turn.path.length_m);
    movement.speed_m_s = std::max(movement.speed_m_s, turn.speed_m_s);
    movement.modes |= turn.modes;
    if ((turn.modes & kCar) != 0) movement.car_lanes |= static_cast<uint8_t>(1U << pair.from);
  }

  const Draft& draft_;
  Network& network_;
  Batch& batch_;
  Sweeps sweeps_;
  std::vector<Way> ways_;
  std::vector<Polyline> wide_turns_;
  std::vector<Exit> exits_;
  std::vector<std::vector<Station>> stations_;
};

}  // namespace

Batch make_batch(const Draft& draft, IdRange<JunctionId> junctions, Network& network) {
  Batch batch;
  JunctionFiller filler(draft, network, batch);
  batch.turns.reserve(junctions.count * kUsualTurns);
  batch.points.reserve(junctions.count * kUsualTurns * 10);
  batch.conflicts.reserve(junctions.count * kUsualTurns * 8);
  for (const JunctionId id : junctions) {
    draft.prefetch_after(id.index, draft.clusters.count(), [](uint32_t later) { return later; });
    filler.fill(id);
  }
  return batch;
}

}  // namespace boulevard::streets
