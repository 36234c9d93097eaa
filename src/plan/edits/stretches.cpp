#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/maths.hpp"
#include "base/units.hpp"
#include "plan/edits/apply.hpp"
#include "plan/edits/carve.hpp"
#include "plan/edits/edit_keys.hpp"
#include "plan/edits/kerbside.hpp"
#include "plan/edits/lanes.hpp"

/// The edits that change a length of street.
namespace boulevard::edits {
namespace {

/// Both, or the one that is named, as the way has them.
std::vector<Side> sides_of(const Edit& edit, const WayPart& part) {
  if (!edit.side) return {Side::kLeft, Side::kRight};
  return {(*edit.side == Side::kLeft) != part.reversed ? Side::kLeft : Side::kRight};
}

bool close_way(PlanWay& way, const Edit& edit, Direction direction, Side driving_side) {
  if (!has_lanes(way.section, direction)) return false;
  const auto modes = static_cast<Modes>((edit.except_access ? 0 : kCar) | (edit.except_buses ? 0 : kBus));
  way.local_access = way.local_access || edit.except_access;
  shut_lanes(way.section, direction, modes, driving_side);
  return true;
}

bool change_lanes(PlanWay& way, const Edit& edit, const WayPart& part, Side driving_side) {
  const uint32_t forward = (part.reversed ? edit.backward_lanes : edit.forward_lanes)
                               .value_or(count_car_lanes(way.section, Direction::kForward));
  const uint32_t backward = (part.reversed ? edit.forward_lanes : edit.backward_lanes)
                                .value_or(count_car_lanes(way.section, Direction::kBackward));
  if (forward + backward == 0) throw InputError("that would leave no lane; use kind = \"close\" for that");
  set_car_lanes(way.section, forward, backward, driving_side);
  return true;
}

bool limit_speed(PlanWay& way, const Edit& edit, Direction direction) {
  const float speed_m_s = from_kmh(static_cast<float>(edit.speed_kmh.value()));
  if (direction != Direction::kBackward) way.speed_forward_m_s = speed_m_s;
  if (direction != Direction::kForward) way.speed_backward_m_s = speed_m_s;
  return has_lanes(way.section, direction);
}

bool widen_walkways(PlanWay& way, const Edit& edit, const WayPart& part, const std::vector<Side>& to_lay) {
  const auto width_m = static_cast<float>(edit.width_m.value());
  if (Strip& strip = way.section.front(); strip.kind == StripKind::kFootway) {
    const bool is_narrower = strip.width_m < width_m;
    strip.width_m = std::max(strip.width_m, width_m);
    return is_narrower;
  }
  bool any = false;
  for (const Side side : sides_of(edit, part)) {
    if (has_walkers_strip(way.section, side) || std::count(to_lay.begin(), to_lay.end(), side) > 0)
      any = widen_sidewalk(way.section, side, width_m) || any;
  }
  return any;
}

/// A side that has no sidewalk at all gets one if it is named, or if the other has none either.
std::vector<Side> sides_to_lay(const StreetPlan& plan, const Edit& edit, const WayPart& part) {
  const std::vector<Side> sides = sides_of(edit, part);
  const bool has_any = std::any_of(sides.begin(), sides.end(), [&](Side side) {
    return has_walkers_strip(plan.ways[part.way].section, side) || !drawn_sidewalks(plan, part, side).empty();
  });
  return has_any || plan.ways[part.way].tunnel ? std::vector<Side>() : sides;
}

/// Gives whether the way had what the edit is for.
bool change_way(const StreetPlan& plan, const Edit& edit, const WayPart& part, PlanWay& way) {
  bool any = false;
  switch (edit.kind) {
    case EditKind::kClose:
      return close_way(way, edit, part.direction, plan.driving_side);
    case EditKind::kOneWay:
      make_one_way(way.section, part.reversed ? Direction::kBackward : Direction::kForward, edit.except_buses,
                   plan.driving_side);
      return true;
    case EditKind::kLanes:
      return change_lanes(way, edit, part, plan.driving_side);
    case EditKind::kBusLane:
      for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
        if (part.direction == reverse_of(direction) || count_car_lanes(way.section, direction) == 0) continue;
        add_bus_lane(way.section, direction, plan.driving_side);
        any = true;
      }
      return any;
    case EditKind::kWidenSidewalk:
      return widen_walkways(way, edit, part, sides_to_lay(plan, edit, part));
    case EditKind::kRemoveParking:
      for (const Side side : sides_of(edit, part)) remove_parking(way.section, side);
      return true;
    default:
      return limit_speed(way, edit, part.direction);
  }
}

/// A direction that had no lanes may have had no speed either.
void give_speeds(PlanWay& way) {
  if (way.speed_forward_m_s <= 0) way.speed_forward_m_s = way.speed_backward_m_s;
  if (way.speed_backward_m_s <= 0) way.speed_backward_m_s = way.speed_forward_m_s;
}

/// Whichever of the two stands at a stage, with the lanes shut that are about to go.
PlanWay way_at_stage(PlanWay before, PlanWay after, EditStage stage, Side driving_side) {
  if (stage == EditStage::kComing && shut_doomed_lanes(before.section, after.section, driving_side))
    return before;
  if (stage == EditStage::kGoing && !shut_doomed_lanes(after.section, before.section, driving_side))
    return before;
  return after;
}

/// The footways that are drawn as the sidewalks of some streets, as whole ways.
std::vector<WayPart> carve_sidewalks(StreetPlan& plan, const Edit& edit,
                                     const std::vector<WayPart>& streets) {
  std::vector<WayPart> all;
  for (const WayPart& street : streets) {
    for (const Side side : sides_of(edit, street)) {
      if (!has_lanes(plan.ways[street.way].section, Direction::kBoth)) continue;
      std::vector<WayPart> found = drawn_sidewalks(plan, street, side);
      carve(plan, found);
      all.insert(all.end(), found.begin(), found.end());
    }
  }
  return all;
}

std::string_view compass_of(const StreetPlan& plan, const std::vector<WayPart>& parts) {
  Vec2 course;
  for (const WayPart& part : parts) {
    const std::vector<Vec2> line = line_of(plan, part);
    course = course + (line.back() - line.front()) * (part.reversed ? -1.0 : 1.0);
  }
  const double eighths = maths::atan2(course.x, course.y) / (maths::kPi / 4);
  return kCompassWords.at(static_cast<size_t>(eighths + 8.5) % 8);
}

std::string describe_lanes(const Edit& edit, std::string_view heading) {
  const auto lanes = [](uint32_t count) { return fmt::format("{} lane{}", count, count == 1 ? "" : "s"); };
  const auto place = static_cast<size_t>(std::find(kCompassWords.begin(), kCompassWords.end(), heading) -
                                         kCompassWords.begin());
  std::string text =
      edit.forward_lanes ? fmt::format("{} going {}", lanes(*edit.forward_lanes), heading) : "";
  if (!edit.backward_lanes) return text;
  return fmt::format("{}{}{} going {}", text, text.empty() ? "" : " and ", lanes(*edit.backward_lanes),
                     kCompassWords.at((place + 4) % 8));
}

std::string describe_stretch(const Edit& edit, const EditRecord& record, std::string_view heading) {
  const bool whole = !edit.place.at && !edit.place.from && !edit.place.way;
  const std::string where =
      (whole ? "" : fmt::format("{:.0f} m of ", record.length_m)) + list_streets(record.streets);
  const bool directed = edit.place.bearing_deg || edit.place.direction != Direction::kBoth;
  const std::string going = directed ? fmt::format(" going {}", heading) : "";
  const std::string side =
      edit.side ? fmt::format(", on the {} going {}", kSideWords.at(static_cast<size_t>(*edit.side)), heading)
                : "";
  const char* except = edit.except_buses
                           ? (edit.except_access ? ", except buses and for access" : ", except buses")
                           : (edit.except_access ? ", except for access" : "");
  switch (edit.kind) {
    case EditKind::kClose:
      return fmt::format("Close {} to motor traffic{}{}", where, going, except);
    case EditKind::kOneWay:
      return fmt::format("Make {} one-way, going {}{}", where, heading, except);
    case EditKind::kLanes:
      return fmt::format("Give {} {}", where, describe_lanes(edit, heading));
    case EditKind::kBusLane:
      return fmt::format("Add a bus lane to {}{}", where, going);
    case EditKind::kWidenSidewalk:
      return fmt::format("Widen the sidewalk{} of {} to {:.3g} m{}", edit.side ? "" : "s", where,
                         *edit.width_m, side);
    case EditKind::kRemoveParking:
      return fmt::format("Remove the parking from {}{}", where, side);
    default:
      return fmt::format("Limit {} to {:.3g} km/h{}", where, *edit.speed_kmh, going);
  }
}

std::string why_nothing_changed(const Edit& edit, const std::string& streets) {
  if (edit.kind == EditKind::kWidenSidewalk)
    return fmt::format("{} has no sidewalk there that is narrower than {} m", streets, *edit.width_m);
  return fmt::format("{} has no lane for cars there that goes that way", streets);
}

}  // namespace

EditRecord edit_stretch(StreetPlan& plan, const Edit& edit, EditStage stage) {
  const bool widens = edit.kind == EditKind::kWidenSidewalk;
  std::vector<WayPart> parts =
      locate(plan, edit.place, widens ? WayScope::kStreetsAndFootways : WayScope::kStreets);
  carve(plan, parts);
  if (parts.empty()) throw InputError("that is too short a stretch to change");
  const auto change = [&](const WayPart& part) {
    PlanWay changed = plan.ways[part.way];
    if (!change_way(plan, edit, part, changed)) return false;
    give_speeds(changed);
    plan.ways[part.way] = way_at_stage(plan.ways[part.way], std::move(changed), stage, plan.driving_side);
    return true;
  };
  EditRecord record;
  EditRecord named;
  for (const WayPart& part : parts) {
    note_street(plan.ways[part.way].name, named);
    bool any = false;
    if (widens) {
      for (const WayPart& sidewalk : carve_sidewalks(plan, edit, {part})) any = change(sidewalk) || any;
    }
    if (change(part) || any) note_part(plan, part, record);
  }
  if (record.lines.empty()) throw InputError(why_nothing_changed(edit, list_streets(named.streets)));
  record.description = describe_stretch(edit, record, compass_of(plan, parts));
  return record;
}

}  // namespace boulevard::edits
