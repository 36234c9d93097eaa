#include "plan/edits/lanes.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace boulevard::edits {
namespace {

constexpr float kAddedLaneM = 3.0F;
constexpr float kLeastLaneM = 2.5F;
constexpr Modes kOpenLane = kMotor | kLeaver;

bool is_lane_for(const Strip& strip, Direction direction, Modes modes = kOpenLane) {
  return strip.kind == StripKind::kLane && (strip.modes & modes) != 0 &&
         (direction == Direction::kBoth || strip.direction != reverse_of(direction));
}

void shut_strip(Strip& strip, Modes modes) {
  strip.modes = static_cast<Modes>((strip.modes & ~modes) | kLeaver);
}

/// Turns a section so that it starts at the kerb of one direction, for as long as it lives.
class FromKerb {
 public:
  FromKerb(CrossSection& section, Direction direction, Side driving_side)
      : section_(section), turned_((direction == Direction::kForward) != (driving_side == Side::kLeft)) {
    turn();
  }
  FromKerb(const FromKerb&) = delete;
  FromKerb& operator=(const FromKerb&) = delete;
  ~FromKerb() { turn(); }

 private:
  void turn() {
    if (turned_) std::reverse(section_.begin(), section_.end());
  }

  CrossSection& section_;
  bool turned_;
};

std::vector<size_t> lanes_for(const CrossSection& section, Direction direction, Modes modes = kOpenLane) {
  std::vector<size_t> found;
  for (size_t k = 0; k < section.size(); ++k) {
    if (is_lane_for(section[k], direction, modes)) found.push_back(k);
  }
  return found;
}

bool has_one_shared_lane(const CrossSection& section) {
  const std::vector<size_t> lanes = lanes_for(section, Direction::kBoth);
  return lanes.size() == 1 && section[lanes[0]].direction == Direction::kBoth;
}

/// Gives each direction a lane of its own where they share one.
void part_directions(CrossSection& section, Side driving_side) {
  const FromKerb turned(section, Direction::kForward, driving_side);
  const bool alone = has_one_shared_lane(section);
  for (size_t k = 0; k < section.size(); ++k) {
    if (!is_lane_for(section[k], Direction::kBoth) || section[k].direction != Direction::kBoth) continue;
    if (alone) {
      section[k].width_m = std::max(section[k].width_m / 2, kLeastLaneM);
      section.insert(section.begin() + static_cast<std::ptrdiff_t>(k), Strip(section[k]));
    }
    const auto runs = [&](Direction direction) {
      return std::any_of(section.begin(), section.end(), [&](const Strip& strip) {
        return is_lane_for(strip, direction) && strip.direction == direction;
      });
    };
    if (runs(Direction::kForward) && runs(Direction::kBackward)) {
      section[k] = {StripKind::kCentreTurn, Direction::kBoth, 0, 0, section[k].width_m};
    } else {
      section[k].direction = runs(Direction::kForward) ? Direction::kBackward : Direction::kForward;
    }
  }
}

/// Its place can be given to a new lane.
bool is_spare(const Strip& strip) {
  return strip.kind == StripKind::kBuffer || strip.kind == StripKind::kCentreTurn ||
         strip.kind == StripKind::kShoulder || (strip.kind == StripKind::kLane && strip.modes == kLeaver);
}

/// In a section that starts at that direction's kerb.
void add_car_lane(CrossSection& section, Direction direction) {
  const std::vector<size_t> own = lanes_for(section, direction, kMotor | kRail);
  size_t at = own.empty() ? 0 : own.back() + 1;
  if (own.empty()) {
    const auto is_busy = [](const Strip& strip) {
      return strip.kind == StripKind::kLane && !is_spare(strip);
    };
    const auto can_be_lane = [&](const Strip& strip) {
      return is_busy(strip) || (is_spare(strip) && strip.width_m >= kLeastLaneM);
    };
    at = static_cast<size_t>(std::find_if(section.begin(), section.end(), can_be_lane) - section.begin());
  }
  Strip lane = {StripKind::kLane, direction, kOpenLane, 0, kAddedLaneM};
  if (at < section.size() && is_spare(section[at])) {
    lane.width_m = section[at].width_m >= kLeastLaneM ? section[at].width_m : kAddedLaneM;
    section[at] = lane;
  } else {
    section.insert(section.begin() + static_cast<std::ptrdiff_t>(at), lane);
  }
}

void clear_arrows(CrossSection& section, Direction direction) {
  for (const size_t k : lanes_for(section, direction)) section[k].arrows = 0;
}

void remove_car_lanes(CrossSection& section, Direction direction, uint32_t count, Side driving_side) {
  const FromKerb turned(section, direction, driving_side);
  const std::vector<size_t> lanes = lanes_for(section, direction, kCar);
  if (lanes.size() > count) clear_arrows(section, direction);
  for (size_t k = count; k < lanes.size(); ++k) {
    Strip& strip = section[lanes[k]];
    // Lanes are known by their number from the kerb, so none may go from between others.
    const bool must_stay =
        (strip.modes & kRail) != 0 || lanes_for(section, direction, kVehicles).back() > lanes.back();
    if (must_stay) {
      shut_strip(strip, kMotor);
    } else {
      strip = {StripKind::kBuffer, Direction::kBoth, 0, 0, strip.width_m};
    }
  }
}

void add_car_lanes(CrossSection& section, Direction direction, uint32_t count, Side driving_side) {
  const FromKerb turned(section, direction, driving_side);
  while (count_car_lanes(section, direction) < count) {
    add_car_lane(section, direction);
    clear_arrows(section, direction);
  }
}

LaneRow row_of(const CrossSection& from_kerb, Direction direction) {
  LaneRow row;
  for (const size_t k : lanes_for(from_kerb, direction, kVehicles)) {
    if (row.first_for_cars < 0 && (from_kerb[k].modes & kCar) != 0) row.first_for_cars = row.count;
    ++row.count;
  }
  return row;
}

}  // namespace

bool has_lanes(const CrossSection& section, Direction direction) {
  return std::any_of(section.begin(), section.end(),
                     [&](const Strip& strip) { return is_lane_for(strip, direction); });
}

uint32_t count_car_lanes(const CrossSection& section, Direction direction) {
  return static_cast<uint32_t>(lanes_for(section, direction, kCar).size());
}

void shut_lanes(CrossSection& section, Direction direction, Modes modes, Side driving_side) {
  if (direction != Direction::kBoth) part_directions(section, driving_side);
  for (const size_t k : lanes_for(section, direction)) shut_strip(section[k], modes);
}

void make_one_way(CrossSection& section, Direction direction, bool contraflow_buses, Side driving_side) {
  const Direction against = reverse_of(direction);
  if (has_one_shared_lane(section) && !contraflow_buses) {
    Strip& lane = section[lanes_for(section, Direction::kBoth)[0]];
    if ((lane.modes & kRail) == 0) lane.direction = direction;
  }
  if (const uint32_t lanes = count_car_lanes(section, against);
      lanes > 0 && count_car_lanes(section, direction) == 0) {
    const uint32_t kept = contraflow_buses ? 1 : 0;
    remove_car_lanes(section, against, kept, driving_side);
    add_car_lanes(section, direction, std::max(lanes - kept, 1U), driving_side);
  }
  shut_lanes(section, against, contraflow_buses ? kCar : kMotor, driving_side);
}

void set_car_lanes(CrossSection& section, uint32_t forward, uint32_t backward, Side driving_side) {
  if (has_one_shared_lane(section) && forward + backward == 1)
    return make_one_way(section, forward > 0 ? Direction::kForward : Direction::kBackward, false,
                        driving_side);
  part_directions(section, driving_side);
  remove_car_lanes(section, Direction::kForward, forward, driving_side);
  remove_car_lanes(section, Direction::kBackward, backward, driving_side);
  add_car_lanes(section, Direction::kForward, forward, driving_side);
  add_car_lanes(section, Direction::kBackward, backward, driving_side);
}

void add_bus_lane(CrossSection& section, Direction direction, Side driving_side) {
  part_directions(section, driving_side);
  const FromKerb turned(section, direction, driving_side);
  const std::vector<size_t> for_cars = lanes_for(section, direction, kCar);
  if (for_cars.empty() || lanes_for(section, direction, kBus).size() > for_cars.size()) return;
  const size_t kerb = for_cars.front();
  if (for_cars.size() > 1) {
    section[kerb].modes |= kBus;
    shut_strip(section[kerb], kCar);
    return clear_arrows(section, direction);
  }
  const Strip lane = {StripKind::kLane, direction, kBus, 0, kAddedLaneM};
  if (kerb > 0 && (section[kerb - 1].kind == StripKind::kParking || is_spare(section[kerb - 1]))) {
    section[kerb - 1] = lane;
  } else {
    section.insert(section.begin() + static_cast<std::ptrdiff_t>(kerb), lane);
  }
}

bool shut_doomed_lanes(CrossSection& section, const CrossSection& next, Side driving_side) {
  bool any = false;
  const CrossSection before = section;
  for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
    CrossSection was = before;
    CrossSection will_be = next;
    const FromKerb turned(section, direction, driving_side);
    const FromKerb was_turned(was, direction, driving_side);
    const FromKerb next_turned(will_be, direction, driving_side);
    const LaneRow after = row_of(will_be, direction);
    int number = lane_shift(row_of(was, direction), after);
    for (const size_t k : lanes_for(was, direction, kVehicles)) {
      const bool doomed = number < 0 || number >= after.count;
      if (doomed) shut_strip(section[k], kMotor);
      any = any || doomed;
      ++number;
    }
  }
  return any;
}

}  // namespace boulevard::edits
