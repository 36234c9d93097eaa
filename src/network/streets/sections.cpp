#include "network/streets/sections.hpp"

#include <algorithm>

#include "network/agents.hpp"

namespace boulevard::streets {
namespace {

constexpr float kNarrowestLaneM = 2.5F;  ///< Two lorries just pass.
constexpr float kSqueezedLaneM = 2.75F;  ///< The narrowest that a lane is made to leave room for a neighbour.

bool is_motor_lane(const Strip& strip) {
  return strip.kind == StripKind::kLane && (strip.modes & kVehicles) != 0;
}
bool is_walkway(const Strip& strip) {
  return strip.kind == StripKind::kSidewalk || strip.kind == StripKind::kVerge;
}
bool runs(const Strip& strip, bool forward) {
  return is_motor_lane(strip) && strip.direction != (forward ? Direction::kBackward : Direction::kForward);
}

Direction opposite(Direction direction) {
  if (direction == Direction::kBoth) return direction;
  return direction == Direction::kForward ? Direction::kBackward : Direction::kForward;
}

/// The k-th strip from a driver's left.
template <class Section>
auto& from_left(Section& section, size_t k, bool forward) {
  return section[forward ? k : section.size() - 1 - k];
}

size_t lanes_running(const CrossSection& section, Direction direction) {
  return static_cast<size_t>(std::count_if(section.begin(), section.end(), [direction](const Strip& strip) {
    return is_motor_lane(strip) && strip.direction == direction;
  }));
}

/// A lane for both directions beside others serves the direction that has none, or else only turns.
void settle_two_way_lanes(CrossSection& section, Side driving_side) {
  const Direction on_left = driving_side == Side::kRight ? Direction::kBackward : Direction::kForward;
  for (size_t k = 0; k < section.size(); ++k) {
    if (!is_motor_lane(section[k]) || section[k].direction != Direction::kBoth) continue;
    if (lane_count(section) == 1) {
      section[k].width_m /= 2;
      section[k].arrows = 0;
      section.insert(section.begin() + static_cast<std::ptrdiff_t>(k), Strip(section[k]));
    }
    if (lanes_running(section, on_left) == 0) {
      section[k].direction = on_left;
    } else if (lanes_running(section, opposite(on_left)) == 0) {
      section[k].direction = opposite(on_left);
    } else {
      section[k].kind = StripKind::kCentreTurn;
    }
  }
}

float spare_width_m(const Strip& strip) {
  if (strip.kind == StripKind::kShoulder || strip.kind == StripKind::kBuffer) return strip.width_m / 2;
  if ((strip.modes & kTrain) != 0) return 0;
  const bool lane = strip.kind == StripKind::kLane || strip.kind == StripKind::kCentreTurn;
  return lane ? std::max(0.0F, strip.width_m - kSqueezedLaneM) : 0;
}

}  // namespace

LaneLayout lane_layout(const CrossSection& section, bool forward, Side driving_side) {
  const bool kerb_on_left = driving_side == Side::kLeft;
  const double kerb_sign = kerb_on_left ? 1 : -1;
  double edge_m = half_width_of(section);  // From the centre line towards the kerb.
  LaneLayout layout;
  double standing_m = edge_m - kLargestCar.width_m / 2 - 0.2;
  for (size_t k = 0; k < section.size() && layout.count < kMostLanes; ++k) {
    const Strip& strip = from_left(section, k, forward == kerb_on_left);
    if (is_walkway(strip)) continue;
    const double middle_m = edge_m - strip.width_m / 2;
    edge_m -= strip.width_m;
    if (layout.count == 0 && (strip.kind == StripKind::kParking || is_motor_lane(strip))) {
      // Never in the lane of oncoming traffic, should that lie between.
      standing_m = strip.kind == StripKind::kParking || !runs(strip, forward)
                       ? std::min(standing_m, runs(strip, !forward) ? edge_m - 1.2 : middle_m)
                       : std::max(standing_m, middle_m);
    }
    if (!runs(strip, forward)) continue;
    layout.lanes[layout.count++] = {kerb_sign * middle_m, strip.width_m,
                                    static_cast<Modes>(strip.modes & kVehicles), strip.arrows};
  }
  layout.standing_left_m = kerb_sign * standing_m;
  return layout;
}

Modes lane_modes(const CrossSection& section, bool forward) {
  Modes modes = 0;
  for (const Strip& strip : section) {
    if (runs(strip, forward)) modes |= strip.modes & kVehicles;
  }
  return modes;
}

uint32_t lane_count(const CrossSection& section) {
  return static_cast<uint32_t>(std::count_if(section.begin(), section.end(), is_motor_lane));
}

double half_width_of(const CrossSection& section) {
  double width_m = 0;
  for (const Strip& strip : section) width_m += is_walkway(strip) ? 0 : strip.width_m;
  return width_m / 2;
}

bool has_walkway(const CrossSection& section, Side side) {
  return is_walkway(side == Side::kLeft ? section.front() : section.back());
}

bool is_shared_lane(const CrossSection& section) {
  return lane_count(section) == 1 && lanes_running(section, Direction::kBoth) == 1 &&
         !is_single_track(section);
}

bool is_single_track(const CrossSection& section) {
  return section.size() == 1 && is_motor_lane(section[0]) && section[0].direction == Direction::kBoth &&
         (section[0].modes & ~kRail) == 0;
}

bool same_strips(const CrossSection& a, const CrossSection& b, bool opposed) {
  if (a.size() != b.size()) return false;
  for (size_t k = 0; k < a.size(); ++k) {
    const Strip& other = from_left(b, k, !opposed);
    if (a[k].kind != other.kind || std::fabs(a[k].width_m - other.width_m) > 0.2F) return false;
    const Direction direction = opposed ? opposite(other.direction) : other.direction;
    if (a[k].kind == StripKind::kLane && (a[k].modes != other.modes || a[k].direction != direction))
      return false;
  }
  return true;
}

void copy_arrows(const CrossSection& from, bool from_forward, CrossSection& to, bool to_forward) {
  const LaneLayout source = lane_layout(from, from_forward, Side::kLeft);
  const bool alike = source.count == lane_layout(to, to_forward, Side::kLeft).count;
  uint32_t lane = 0;
  for (size_t k = 0; k < to.size() && lane < kMostLanes; ++k) {
    Strip& strip = from_left(to, k, to_forward);
    if (runs(strip, to_forward)) strip.arrows = alike ? source.lanes[lane++].arrows : 0;
  }
}

CrossSection as_built(const CrossSection& mapped, Side driving_side) {
  CrossSection section = mapped;
  if (!is_single_track(section)) settle_two_way_lanes(section, driving_side);
  for (const bool forward : {true, false}) {
    uint32_t seen = 0;
    for (size_t k = 0; k < section.size(); ++k) {
      Strip& strip = from_left(section, k, forward == (driving_side == Side::kLeft));
      if (!runs(strip, forward)) continue;
      strip.width_m = std::max(strip.width_m, kNarrowestLaneM);
      if (++seen > kMostLanes) strip.kind = StripKind::kBuffer;
    }
  }
  return section;
}

void narrow(CrossSection& section, double by_m) {
  float spare_m = 0;
  for (const Strip& strip : section) spare_m += spare_width_m(strip);
  if (spare_m <= 0) return;
  const float share = std::min(1.0F, static_cast<float>(by_m) / spare_m);
  for (Strip& strip : section) strip.width_m -= spare_width_m(strip) * share;
}

}  // namespace boulevard::streets
