#include <algorithm>
#include <set>

#include "network/faults.hpp"
#include "network/geometry/box_grid.hpp"

namespace boulevard {
namespace {

constexpr float kForgivenM = 0.25F;  ///< Of overlap, on each side of each body.
constexpr float kPoseStepM = 1.5F;

/// A vehicle wholly in a lane, or with some of it on a turn.
struct Placed {
  Point centre;
  Vec2f heading;
  LaneId from;
  LaneId to;
  TurnId turn;
  float front_m = 0;
  int8_t level = 0;
};

PathSample on_lane(const Network& network, LaneId id, float along_m) {
  const Lane& lane = network.lanes[id];
  return sample(network.line(network.roads[lane.road].path), along_m, lane.left_m);
}

PathSample on_course(const Network& network, const Placed& body, float along_m) {
  if (!body.turn) return on_lane(network, body.from, along_m);
  const Path& path = network.turns[body.turn].path;
  if (along_m > path.length_m) return on_lane(network, body.to, along_m - path.length_m);
  if (along_m >= 0) return sample(network.line(path), along_m);
  return on_lane(network, body.from, network.roads[network.lanes[body.from].road].path.length_m + along_m);
}

void place_bodies(const Network& network, Placed body, float first_m, float last_m, Driven driven,
                  std::vector<Placed>& all) {
  const int steps =
      static_cast<int>(std::ceil((last_m - first_m) / (body.turn ? kPoseStepM : 2 * kPoseStepM)));
  for (int step = 0; step <= steps && last_m > first_m; ++step) {
    body.front_m = first_m + (last_m - first_m) * static_cast<float>(step) / static_cast<float>(steps);
    const PathSample front = on_course(network, body, body.front_m - driven.overhang_m);
    const Vec2f chord =
        front.at - on_course(network, body, body.front_m - driven.size.length_m + driven.overhang_m).at;
    body.centre = front.at + chord * -0.5F;
    body.heading = unit(chord);
    body.level = front.level;
    all.push_back(body);
  }
}

std::vector<Placed> place_everywhere(const Network& network, Driven driven) {
  const float length_m = driven.size.length_m;
  std::vector<Placed> all;
  const auto lane_m = [&](LaneId lane) { return network.roads[network.lanes[lane].road].path.length_m; };
  for (uint32_t index = 0; index < network.lanes.count(); ++index) {
    const LaneId lane(index);
    if ((network.lanes[lane].modes & driven.modes) == 0) continue;
    place_bodies(network, {{}, {}, lane, lane, {}}, length_m, lane_m(lane), driven, all);
  }
  for (uint32_t index = 0; index < network.turns.count(); ++index) {
    const Turn& turn = network.turns[index];
    if ((turn.modes & driven.modes) == 0) continue;
    place_bodies(network, {{}, {}, turn.from, turn.to, TurnId(index)},
                 std::max(0.1F, length_m - lane_m(turn.from)),
                 turn.path.length_m + std::min(length_m - 0.1F, lane_m(turn.to)), driven, all);
  }
  return all;
}

float half_extent_m(const Placed& body, BodySize size, Vec2f axis) {
  return (size.length_m / 2 - kForgivenM) * std::fabs(dot(body.heading, axis)) +
         (size.width_m / 2 - kForgivenM) * std::fabs(cross(body.heading, axis));
}

bool bodies_overlap(const Placed& a, BodySize a_size, const Placed& b, BodySize b_size) {
  const auto meet_on = [&](Vec2f axis) {
    return std::fabs(dot(a.centre - b.centre, axis)) <
           half_extent_m(a, a_size, axis) + half_extent_m(b, b_size, axis);
  };
  return a.level == b.level && meet_on(left_of(a.heading)) && meet_on(left_of(b.heading)) &&
         meet_on(a.heading) && meet_on(b.heading);
}

Box box_round(const Placed& body, BodySize size) {
  const Vec2 reach = {half_extent_m(body, size, {1, 0}), half_extent_m(body, size, {0, 1})};
  return {to_vec2(body.centre) - reach, to_vec2(body.centre) + reach};
}

/// Whether one follows the other along a lane, or through a junction too short to lie between them.
bool in_file(const Placed& a, const Placed& b) {
  return a.from == b.from || a.to == b.to || a.to == b.from || a.from == b.to;
}

bool kept_apart(const Network& network, const Placed& a, BodySize a_size, const Placed& b, BodySize b_size) {
  if (!a.turn || !b.turn) return false;
  const bool any_long = std::max(a_size.length_m, b_size.length_m) > kLargestVan.length_m;
  for (const Conflict& conflict : network.conflicts[network.turns[a.turn].conflicts]) {
    if (conflict.other != b.turn) continue;
    return (any_long || !conflict.long_only) && a.front_m >= conflict.enter_m &&
           a.front_m - a_size.length_m <= conflict.leave_m && b.front_m >= conflict.other_enter_m &&
           b.front_m - b_size.length_m <= conflict.other_leave_m;
  }
  return false;
}

const char* kind_of_overlap(const Network& network, const Placed& a, const Placed& b) {
  const Road& a_road = network.roads[network.lanes[a.from].road];
  const Road& b_road = network.roads[network.lanes[b.from].road];
  if (!a.turn && !b.turn)
    return a_road.street == b_road.street ? "lanes_of_one_street" : "lanes_of_two_streets";
  if (a.turn && b.turn) return a_road.to == b_road.to ? "turns_of_one_junction" : "turns_of_two_junctions";
  const Road& lane_road = a.turn ? b_road : a_road;
  const JunctionId junction = a.turn ? a_road.to : b_road.to;
  return lane_road.to == junction || lane_road.from == junction ? "turn_and_own_arm"
                                                                : "turn_and_other_street";
}

}  // namespace

std::vector<Fault> body_faults(const Network& network, BodySize one, BodySize other) {
  return driven_faults(network, {one}, {other});
}

std::vector<Fault> driven_faults(const Network& network, Driven first, Driven second) {
  const BodySize one = first.size;
  const BodySize other = second.size;
  const std::vector<Placed> others = place_everywhere(network, second);
  std::vector<Box> boxes;
  boxes.reserve(others.size());
  for (const Placed& body : others) boxes.push_back(box_round(body, other));
  const BoxGrid grid(std::move(boxes), 6);
  const auto path_of = [&](const Placed& body) {
    return body.turn ? network.lanes.count() + body.turn.index : body.from.index;
  };
  std::set<std::pair<uint32_t, uint32_t>> seen;
  std::vector<Fault> faults;
  for (const Placed& a : place_everywhere(network, first)) {
    grid.near(box_round(a, one), [&](uint32_t index) {
      const Placed& b = others[index];
      if (in_file(a, b) || !bodies_overlap(a, one, b, other) || kept_apart(network, a, one, b, other)) return;
      if (!seen.emplace(std::min(path_of(a), path_of(b)), std::max(path_of(a), path_of(b))).second) return;
      faults.push_back({kind_of_overlap(network, a, b), lerp(to_vec2(a.centre), to_vec2(b.centre), 0.5)});
    });
  }
  return faults;
}

}  // namespace boulevard
