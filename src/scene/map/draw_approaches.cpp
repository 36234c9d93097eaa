#include <algorithm>

#include "scene/map/draw.hpp"
#include "scene/map/traces.hpp"

namespace boulevard::map {
namespace {

constexpr uint32_t kTurnsBackRight = 64;
constexpr float kArrowBeforeLineM = 6.5F;
constexpr float kSecondArrowM = 30.0F;

uint32_t signal_detail(const Junction& junction, uint8_t group) { return junction.signal.index * 64 + group; }

Prop prop_on(const Network& network, const Path& path, PropKind kind, float along_m, float left_m) {
  const PathSample place = sample(network.line(path), along_m, left_m);
  return {kind, spot_of(place), place.direction};
}

/// The ways that a lane leads, whatever the map says: the paint then agrees with the traffic.
Arrows arrows_of(const Network& network, const Lane& lane) {
  Arrows arrows = 0;
  for (const TurnId id : lane.turns) {
    const Movement& movement = network.movements[network.turns[id].movement];
    const bool slight = std::fabs(movement.angle_deg) < 50;
    if (movement.bearing == Bearing::kThrough) arrows |= kArrowThrough;
    if (movement.bearing == Bearing::kLeft) arrows |= slight ? kArrowSlightLeft : kArrowLeft;
    if (movement.bearing == Bearing::kRight) arrows |= slight ? kArrowSlightRight : kArrowRight;
  }
  return arrows == 0 && !lane.turns.empty() ? kArrowReverse : arrows;
}

void draw_arrows(const Network& network, const Junction& junction, const Road& road, Drawing& drawing) {
  const Street& street = network.streets[road.street];
  const bool one_way = !street.forward || !street.backward;
  const float length_m = road.path.length_m;
  for (const LaneId id : road.lanes) {
    const Lane& lane = network.lanes[id];
    const auto add = [&](Arrows arrows, float along_m) {
      drawing.props.push_back(prop_on(network, road.path, PropKind::kArrow, along_m, lane.left_m));
      drawing.props.back().detail = arrows | (network.driving_side == Side::kLeft ? kTurnsBackRight : 0);
    };
    const bool chooses = junction.arms.count > 2 && (road.lanes.count > 1 || lane.arrows != 0);
    const Arrows arrows = chooses ? arrows_of(network, lane) : 0;
    if (arrows != 0 && length_m > kArrowBeforeLineM + 3) {
      add(arrows, length_m - kArrowBeforeLineM);
      if (length_m > kSecondArrowM + 15) add(arrows, length_m - kSecondArrowM);
    } else if (one_way && !road.roundabout && length_m > 25) {
      add(kArrowThrough, length_m / 2);
    }
  }
}

/// Among equal streets with no signs, nothing is painted.
bool gives_way(const Network& network, const Junction& junction, const Arm& arm) {
  if (arm.sign == Control::kGiveWay || junction.kind == JunctionKind::kMiniRoundabout) return true;
  const Road& road = network.roads[arm.in];
  for (const LaneId lane : road.lanes) {
    for (const TurnId turn : network.lanes[lane].turns) {
      if (network.turns[turn].rank < 2) return false;
    }
  }
  for (const ArmId id : junction.arms) {
    const Arm& other = network.arms[id];
    if (!other.in || other.in == arm.in) continue;
    const Road& rival = network.roads[other.in];
    if (rival.roundabout || other.priority_road || rival.way_class < road.way_class) return true;
  }
  return false;
}

void draw_line_across(const Network& network, const Road& road, Paint paint, Drawing& drawing) {
  constexpr float kThicknessM = 0.45F;
  float left_m = -1e9F;
  float right_m = 1e9F;
  for (const LaneId id : road.lanes) {
    left_m = std::max(left_m, network.lanes[id].left_m + network.lanes[id].width_m / 2);
    right_m = std::min(right_m, network.lanes[id].left_m - network.lanes[id].width_m / 2);
  }
  const auto end = [&](float side_m) {
    return spot_of(sample(network.line(road.path), road.path.length_m - kThicknessM / 2, side_m));
  };
  drawing.bands.push_back({{end(left_m - 0.1F), end(right_m + 0.1F)}, {{paint, 0, kThicknessM}}});
}

/// That of the lane's straightest turn.
uint8_t group_of(const Network& network, const Lane& lane) {
  uint8_t group = 0;
  float least_deg = 1000;
  for (const TurnId id : lane.turns) {
    const float angle_deg = std::fabs(network.movements[network.turns[id].movement].angle_deg);
    if (angle_deg >= least_deg) continue;
    least_deg = angle_deg;
    group = network.turns[id].signal_group;
  }
  return group;
}

void draw_signals(const Network& network, const Junction& junction, const Arm& arm, Drawing& drawing) {
  const Road& road = network.roads[arm.in];
  bool has_head = false;
  for (const LaneId id : road.lanes) {
    const Lane& lane = network.lanes[id];
    if (lane.turns.empty()) continue;
    Prop bar = prop_on(network, road.path, PropKind::kSignalBar, road.path.length_m - 0.25F, lane.left_m);
    bar.size_m = lane.width_m - 0.3F;
    bar.detail = signal_detail(junction, group_of(network, lane));
    drawing.props.push_back(bar);
    if (has_head) continue;
    has_head = true;
    const Path& centre = network.streets[arm.street].centre;
    const float side = (network.driving_side == Side::kLeft) == arm.at_start ? -1.0F : 1.0F;
    Prop head = prop_on(network, centre, PropKind::kSignalHead, arm.at_start ? 0.3F : centre.length_m - 0.3F,
                        side * (centre.width_m / 2 + 0.4F));
    head.direction = bar.direction;
    head.detail = bar.detail;
    drawing.props.push_back(head);
  }
}

void draw_walk_signals(const Network& network, const Junction& junction, Drawing& drawing) {
  for (const CrossingId id : junction.crossings) {
    const Crossing& crossing = network.crossings[id];
    if (crossing.kind != CrossingKind::kSignal) continue;
    const Path& path = network.walkways[crossing.walkway].path;
    for (const float side : {-1.0F, 1.0F}) {
      const float along_m = side < 0 ? crossing.near_kerb_m - 0.4F : crossing.far_kerb_m + 0.4F;
      Prop head = prop_on(network, path, PropKind::kWalkSignal, along_m, side * path.width_m / 2);
      head.direction = head.direction * side;
      head.detail = signal_detail(junction, crossing.signal_group);
      drawing.props.push_back(head);
    }
  }
}

}  // namespace

void draw_approaches(const Network& network, Drawing& drawing) {
  for (const Junction& junction : network.junctions) {
    for (const ArmId id : junction.arms) {
      const Arm& arm = network.arms[id];
      if (!arm.in) continue;
      const Road& road = network.roads[arm.in];
      draw_arrows(network, junction, road, drawing);
      if (junction.signal || arm.sign == Control::kStop) {
        draw_line_across(network, road, Paint::kStopLine, drawing);
      } else if (gives_way(network, junction, arm)) {
        draw_line_across(network, road, Paint::kGiveWay, drawing);
      }
      if (junction.signal) draw_signals(network, junction, arm, drawing);
    }
    if (junction.signal) draw_walk_signals(network, junction, drawing);
  }
}

}  // namespace boulevard::map
