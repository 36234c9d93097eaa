#include <fmt/core.h>

#include <algorithm>

#include "network/faults.hpp"
#include "network/geometry/profile.hpp"

namespace boulevard {
namespace {

class StructureCheck {
 public:
  explicit StructureCheck(const Network& network) : network_(network) {
    for (uint32_t index = 0; index < network.roads.count(); ++index) check_road(RoadId(index));
    for (uint32_t index = 0; index < network.movements.count(); ++index) check_movement(MovementId(index));
    for (uint32_t index = 0; index < network.turns.count(); ++index) check_turn(TurnId(index));
    for (const Junction& junction : network.junctions) check_outline(junction);
  }

  const std::vector<Fault>& faults() const { return faults_; }

 private:
  void require(bool holds, const char* kind) {
    if (!holds) faults_.push_back({kind, here_});
  }

  void prefer(bool holds, const char* kind) {
    if (!holds) faults_.push_back({kind, here_, true});
  }

  void check_path(const Path& path) {
    const Span<const PathPoint> line = network_.line(path);
    here_ = to_vec2(line.front().at);
    require(line.size() >= 2 && line.front().along_m == 0 && line.back().along_m == path.length_m,
            "path_length");
    for (uint32_t k = 1; k < line.size(); ++k) require(line[k].along_m > line[k - 1].along_m, "path_stalls");
    for (uint32_t k = 2; k < line.size(); ++k) {
      if (dot(unit(line[k].at - line[k - 1].at), unit(line[k - 1].at - line[k - 2].at)) > 0) continue;
      prefer(false, "path_kink");
      break;
    }
  }

  void check_road(RoadId id) {
    const Road& road = network_.roads[id];
    check_path(road.path);
    require(road.path.length_m >= kShortestRoadM, "road_short");
    require(road.lanes.count >= 1 && road.lanes.count <= kMostLanes && road.speed_m_s > 0, "road_lanes");
    require(id.index == 0 || !(road.to < network_.roads[id.index - 1].to), "road_order");
    for (const LaneId lane : road.lanes) {
      Modes onward = 0;
      for (const MovementId movement : road.movements) onward |= network_.movements[movement].modes;
      Modes turning = 0;
      for (const TurnId turn : network_.lanes[lane].turns) {
        require(network_.turns[turn].from == lane, "turn_order");
        turning |= network_.turns[turn].modes;
      }
      require((onward & network_.lanes[lane].modes & ~turning) == 0, "lane_without_turn");
    }
  }

  bool has_turn(MovementId movement, LaneId from, LaneId to) const {
    for (const TurnId id : network_.lanes[from].turns) {
      const Turn& turn = network_.turns[id];
      if (turn.movement == movement && turn.to == to && (turn.modes & kCar) != 0) return true;
    }
    return false;
  }

  void check_movement(MovementId id) {
    const Movement& movement = network_.movements[id];
    const Road& from = network_.roads[movement.from];
    const Road& to = network_.roads[movement.to];
    here_ = to_vec2(network_.junctions[from.to].centre);
    require(from.movements.contains(id) && from.to == to.from, "movement_order");
    require(movement.modes != 0 && movement.length_m > 0 && movement.speed_m_s > 0, "movement_empty");
    if ((movement.modes & kCar) == 0) return;
    for (const LaneId target : to.lanes) {
      if ((network_.lanes[target].modes & kCar) == 0) continue;
      uint32_t reached_from = 0;
      for (uint32_t k = 0; k < from.lanes.count; ++k)
        reached_from |= has_turn(id, from.lanes[k], target) ? 1U << k : 0;
      require(to.path.length_m < kLaneChangeRoomM ? reached_from == movement.car_lanes : reached_from != 0,
              "lane_not_reached");
    }
  }

  void check_turn(TurnId id) {
    const Turn& turn = network_.turns[id];
    check_path(turn.path);
    for (const bool start : {true, false}) {
      const Lane& lane = network_.lanes[start ? turn.from : turn.to];
      const Path& road = network_.roads[lane.road].path;
      const PathSample on_lane = sample(network_.line(road), start ? road.length_m : 0, lane.left_m);
      const PathSample on_turn = sample(network_.line(turn.path), start ? 0 : turn.path.length_m);
      require(length(on_lane.at - on_turn.at) < 0.03F && std::fabs(on_lane.z_m - on_turn.z_m) < 0.1F,
              "turn_gap");
      prefer(dot(on_lane.direction, on_turn.direction) > 0.7F, "turn_not_tangent");
    }
    require(network_.junctions[turn.junction].turns.contains(id) && turn.speed_m_s > 0 && turn.modes != 0,
            "turn_order");
    const Span<const PathPoint> line = network_.line(turn.path);
    float chord_m = 6;  // Between places 6 m apart: 4.3 m on a radius of 2.2 m.
    for (int half_metres = 12; static_cast<float>(half_metres) / 2 < turn.path.length_m; ++half_metres) {
      const float along_m = static_cast<float>(half_metres) / 2;
      const Point at = sample(line, along_m - 3).at;
      const float here_m = length(sample(line, along_m).at - sample(line, along_m - 6).at);
      if (here_m < chord_m) here_ = to_vec2(at);
      chord_m = std::min(chord_m, here_m);
    }
    prefer(chord_m > 4.3F, "turn_folds");
    TurnId before;
    for (const Conflict& conflict : network_.conflicts[turn.conflicts]) {
      require(!before || before < conflict.other, "conflict_order");
      before = conflict.other;
      const Span<const Conflict> others = network_.conflicts[network_.turns[conflict.other].conflicts];
      const auto mirrors = [&](const Conflict& other) {
        return other.other == id && other.enter_m == conflict.other_enter_m &&
               other.other_leave_m == conflict.leave_m && other.long_only == conflict.long_only;
      };
      require(std::any_of(others.begin(), others.end(), mirrors), "conflict_one_sided");
      require(conflict.enter_m >= 0 && conflict.enter_m < conflict.leave_m &&
                  conflict.leave_m <= turn.path.length_m,
              "conflict_extent");
    }
  }

  void check_outline(const Junction& junction) {
    here_ = to_vec2(junction.centre);
    Polyline ring;
    for (const Point point : network_.outlines[junction.outline]) ring.push_back(to_vec2(point));
    require(ring.size() >= 3 && signed_area(ring) > 0, "outline_empty");
    if (ring.size() < 3) return;
    Polyline closed = ring;
    closed.push_back(ring.front());
    bool crosses = false;
    for (size_t i = 0; i < ring.size(); ++i) {
      for (size_t k = i + 2; k < ring.size() - (i == 0 ? 1 : 0); ++k) {
        crosses = crosses || pieces_meet(closed[i], closed[i + 1], closed[k], closed[k + 1]);
      }
    }
    require(!crosses, "outline_crosses_itself");
    bool inside = true;
    for (const TurnId id : junction.turns) {
      for (const PathPoint& point : network_.line(network_.turns[id].path)) {
        const Vec2 at = to_vec2(point.at);
        inside = inside && (ring_contains(ring, at) || nearest_on(closed, at).distance_m < 0.5);
      }
    }
    prefer(inside, "turn_outside_outline");
  }

  const Network& network_;
  std::vector<Fault> faults_;
  Vec2 here_;
};

}  // namespace

std::vector<Fault> structure_faults(const Network& network) { return StructureCheck(network).faults(); }

std::string describe(const std::vector<Fault>& faults) {
  std::string text;
  for (size_t k = 0; k < std::min<size_t>(faults.size(), 5); ++k) {
    text += fmt::format("{} at {:.1f},{:.1f}; ", faults[k].kind, faults[k].at.x, faults[k].at.y);
  }
  return text;
}

}  // namespace boulevard
