#include "io/osm/rules/access.hpp"

#include <algorithm>

namespace boulevard::osm {
namespace {

/// In rising order of freedom.
enum class Grant : uint8_t { kUnsaid, kClosed, kPrivate, kDestination, kOpen };

Grant grant_of_word(std::string_view word, Modes mode) {
  if (is_one_of(word, {"yes", "permissive", "designated", "official", "public", "true", "1"}))
    return Grant::kOpen;
  if (is_one_of(word, {"destination", "customers", "customer", "discouraged", "visitors", "local"}))
    return Grant::kDestination;
  if (is_one_of(word, {"private", "permit", "residents", "employees", "restricted"})) return Grant::kPrivate;
  if (is_one_of(word, {"no", "false", "0", "use_sidepath", "military"})) return Grant::kClosed;
  // A class of vehicle as the value shuts the other vehicles out, and says nothing of walkers.
  if (is_one_of(word, {"psv", "bus"})) return mode == kCar ? Grant::kClosed : Grant::kOpen;
  if (is_one_of(word, {"delivery", "emergency", "agricultural", "forestry", "taxi", "hov", "hgv", "goods",
                       "disabled", "bicycle", "foot"}))
    return mode == kWalk ? Grant::kUnsaid : Grant::kClosed;
  return Grant::kUnsaid;
}

/// The most specific key decides. Of a list of values, the freest does.
Grant grant_by(const Tags& tags, Literals keys, Modes mode, std::string_view direction = {}) {
  for (const std::string_view key : keys) {
    std::string_view value = direction.empty() ? direction : tags.joined({key, direction});
    if (value.empty()) value = tags[key];
    if (value.empty()) continue;
    Grant grant = Grant::kUnsaid;
    for (const std::string_view word : split(value, ";,")) grant = std::max(grant, grant_of_word(word, mode));
    if (grant != Grant::kUnsaid) return grant;
  }
  return Grant::kUnsaid;
}

Grant walk_grant(const Tags& tags) { return grant_by(tags, {"foot", "access"}, kWalk); }

bool is_for_buses(const Tags& tags) {
  return is_one_of(tags["highway"], {"busway", "bus_guideway"}) ||
         is_one_of(tags["service"], {"bus", "busway"});
}

Grant car_grant(const Tags& tags, WayClass way_class, std::string_view direction) {
  // `access=yes` on a path invites those whom a path is for. Access for the few cars that serve a pedestrian
  // street or a farm does not make it a street.
  const Grant named = grant_by(tags, {"motorcar", "motor_vehicle"}, kCar, direction);
  if (way_class >= WayClass::kPedestrian) {
    const bool wide = way_class == WayClass::kPedestrian || tags["highway"] == "track";
    return wide && named == Grant::kOpen ? Grant::kDestination : Grant::kClosed;
  }
  if (named != Grant::kUnsaid) return named;
  if (is_for_buses(tags) || tags["service"] == "emergency_access") return Grant::kClosed;
  const Grant general = grant_by(tags, {"vehicle", "access"}, kCar, direction);
  const Grant grant = general == Grant::kUnsaid ? Grant::kOpen : general;
  return way_class == WayClass::kService ? std::min(grant, Grant::kDestination) : grant;
}

/// Where cars may not go, buses do only if the map says so.
bool admits_buses(const Tags& tags, WayClass way_class, std::string_view direction, Grant car) {
  if (way_class > WayClass::kPedestrian && car == Grant::kClosed) return false;
  const Grant named = grant_by(tags, {"bus", "psv"}, kBus, direction);
  if (named != Grant::kUnsaid) return named > Grant::kClosed;
  const Literals general = {"motor_vehicle", "vehicle", "access"};
  return car > Grant::kClosed || is_for_buses(tags) ||
         grant_by(tags, general, kBus, direction) > grant_by(tags, general, kCar, direction);
}

bool admits_walkers(const Tags& tags, WayClass way_class, const Country& country) {
  const Grant named = grant_by(tags, {"foot"}, kWalk);
  if (named != Grant::kUnsaid) return named > Grant::kPrivate;
  if (!is_open_to_walkers(tags)) return false;
  for (const std::string_view side : Literals{"", "both", "left", "right"})
    if (is_one_of(tags.joined({"sidewalk", side}), {"yes", "both", "left", "right"})) return true;
  if (way_class == WayClass::kMotorway || is_yes(tags["motorroad"]) || is_for_buses(tags)) return false;
  if (way_class == WayClass::kTrunk) return country.walks_on_trunks && !tags.affirms("tunnel");
  if (is_one_of(tags["highway"], {"cycleway", "bridleway"}))
    return country.walks_on_cycleways || tags.has("segregated");
  return true;
}

bool has_contraflow_busway(const Tags& tags) {
  const Literals sides = {"", "left", "right"};
  return std::any_of(sides.begin(), sides.end(), [&](std::string_view side) {
    return tags.joined({"busway", side}).starts_with("opposite");
  });
}

Direction implied_oneway(const Tags& tags, const Reporter& report) {
  if (is_roundabout(tags) || tags["lanes:backward"] == "0" || has_contraflow_busway(tags))
    return Direction::kForward;
  if (tags["lanes:forward"] == "0") return Direction::kBackward;
  if (tags.has("lanes:backward")) return Direction::kBoth;
  if (tags["highway"] == "motorway_link") report(kOnewayGuessed);
  return tags["highway"].starts_with("motorway") ? Direction::kForward : Direction::kBoth;
}

bool buses_run_against(const Tags& tags, std::string_view direction) {
  const std::string_view own = tags.first({"oneway:bus", "oneway:psv"});
  if (!own.empty())
    return is_no(own) ||
           read_oneway(own) == (direction == "forward" ? Direction::kForward : Direction::kBackward);
  for (const std::string_view key : Literals{"bus", "psv"}) {
    if (parse_whole(tags.joined({"lanes", key, direction}), 1, 9) ||
        !tags.joined({key, "lanes", direction}).empty() ||
        grant_of_word(tags.joined({key, direction}), kBus) == Grant::kOpen)
      return true;
  }
  return has_contraflow_busway(tags);
}

void apply_oneway(const Tags& tags, const Reporter& report, Access& access) {
  const std::string_view value =
      tags.first({"oneway:motorcar", "oneway:motor_vehicle", "oneway:vehicle", "oneway"});
  if (value == "reversible" ||
      (value.find("yes") != std::string_view::npos && value.find("-1") != std::string_view::npos)) {
    report(kWayReversible);
    access.forward = access.backward = 0;
    return;
  }
  Direction direction = read_oneway(value);
  if (direction == Direction::kBoth && !is_no(value) && value != "alternating") {
    if (!value.empty()) report(kValueUnreadable);
    direction = implied_oneway(tags, report);
  }
  if (direction == Direction::kForward) access.backward &= buses_run_against(tags, "backward") ? kBus : 0;
  if (direction == Direction::kBackward) access.forward &= buses_run_against(tags, "forward") ? kBus : 0;
}

Modes stopped_by_default(const Tags& tags) {
  const std::string_view barrier = tags["barrier"];
  if (is_yes(tags["locked"]) || is_one_of(barrier, {"wall", "fence", "hedge", "retaining_wall"}))
    return kMotor | kWalk;
  if (is_one_of(barrier, {"bus_trap", "sump_buster"}) ||
      (barrier == "bollard" && tags["bollard"] == "rising"))
    return kCar;
  if (is_one_of(barrier, {"bollard",
                          "block",
                          "cycle_barrier",
                          "motorcycle_barrier",
                          "jersey_barrier",
                          "planter",
                          "chain",
                          "rope",
                          "log",
                          "debris",
                          "stile",
                          "horse_stile",
                          "kissing_gate",
                          "wicket_gate",
                          "turnstile",
                          "full-height_turnstile",
                          "guard_rail",
                          "barrier_board",
                          "tank_trap",
                          "yes"}))
    return kMotor;
  constexpr double kCarWidthM = 1.8;
  return parse_length_m(tags.first({"maxwidth:physical", "maxwidth"})).value_or(kCarWidthM) < kCarWidthM
             ? kMotor
             : 0;
}

}  // namespace

Access read_access(const Tags& tags, WayClass way_class, const Country& country, const Reporter& report) {
  const Grant ahead = car_grant(tags, way_class, "forward");
  const Grant back = car_grant(tags, way_class, "backward");
  const auto modes = [&](Grant car, std::string_view direction) {
    return static_cast<Modes>((car > Grant::kClosed ? kCar : 0) |
                              (admits_buses(tags, way_class, direction, car) ? kBus : 0));
  };
  Access access = {modes(ahead, "forward"), modes(back, "backward"),
                   admits_walkers(tags, way_class, country)};
  if ((access.forward | access.backward) == 0) return access;
  apply_oneway(tags, report, access);
  const Grant freest = std::max((access.forward & kCar) != 0 ? ahead : Grant::kClosed,
                                (access.backward & kCar) != 0 ? back : Grant::kClosed);
  access.local = freest == Grant::kPrivate || freest == Grant::kDestination;
  return access;
}

bool is_open_to_walkers(const Tags& tags) {
  const Grant grant = walk_grant(tags);
  return grant == Grant::kUnsaid || grant > Grant::kPrivate;
}

Modes read_barrier(const Tags& tags) {
  if (!tags.affirms("barrier")) return 0;
  const Modes by_default = stopped_by_default(tags);
  const auto stops = [&](Modes mode, Literals own_keys) {
    Grant grant = grant_by(tags, own_keys, mode);
    // `access=yes` on a bollard does not let a car through it.
    if (grant == Grant::kUnsaid && (by_default & mode) == 0) grant = grant_by(tags, {"access"}, mode);
    if (grant == Grant::kUnsaid) return static_cast<Modes>(by_default & mode);
    return grant > Grant::kPrivate ? Modes{0} : mode;
  };
  return stops(kCar, {"motorcar", "motor_vehicle", "vehicle"}) |
         stops(kBus, {"bus", "psv", "motor_vehicle", "vehicle"}) | stops(kWalk, {"foot"});
}

Direction read_oneway(std::string_view value) {
  if (is_yes(value) || value == "forward") return Direction::kForward;
  return is_one_of(value, {"-1", "reverse", "backward", "opposite"}) ? Direction::kBackward
                                                                     : Direction::kBoth;
}

bool is_roundabout(const Tags& tags) { return is_one_of(tags["junction"], {"roundabout", "circular"}); }

}  // namespace boulevard::osm
