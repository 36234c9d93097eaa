#pragma once

#include <cstdint>

#include "plan/cross_section.hpp"

/// Changes to the lanes of a cross-section. Kerbs stay where they are unless more room is needed, and a lane
/// with rails is never taken away. A direction of `kBoth` means each.
namespace boulevard::edits {

constexpr Direction reverse_of(Direction direction) {
  if (direction == Direction::kBoth) return direction;
  return direction == Direction::kForward ? Direction::kBackward : Direction::kForward;
}

/// Whether some lane for motor traffic runs that way, open or not.
bool has_lanes(const CrossSection& section, Direction direction);
uint32_t count_car_lanes(const CrossSection& section, Direction direction);

/// Takes modes off the lanes, which stay for those already on them.
void shut_lanes(CrossSection& section, Direction direction, Modes modes, Side driving_side);
/// Shuts the lanes against `direction`. A street that was one-way against it is turned round.
void make_one_way(CrossSection& section, Direction direction, bool contraflow_buses, Side driving_side);
/// Adds or takes away lanes for cars, farthest from the kerb. One that goes is hatched over.
void set_car_lanes(CrossSection& section, uint32_t forward, uint32_t backward, Side driving_side);
/// Gives the kerb lane to buses. Where cars have no other, a lane is added, over the parking if there is any.
void add_bus_lane(CrossSection& section, Direction direction, Side driving_side);

/// The lanes of one direction, as far as it takes to tell which became which.
struct LaneRow {
  int count = 0;
  int first_for_cars = -1;  ///< From the kerb.
};

/// What is added to a lane's number from the kerb to give its counterpart's, which may not exist.
constexpr int lane_shift(LaneRow before, LaneRow after) {
  const bool has_cars = before.first_for_cars >= 0 && after.first_for_cars >= 0;
  const int shift = after.first_for_cars - before.first_for_cars;
  return has_cars && shift * (after.count - before.count) > 0 ? shift : 0;
}

/// Shuts the lanes that `next` has no counterpart of. Gives whether there are any.
bool shut_doomed_lanes(CrossSection& section, const CrossSection& next, Side driving_side);

}  // namespace boulevard::edits
