#include "network/edits/junction_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "network/control/control.hpp"
#include "network/edits/locate_roads.hpp"
#include "network/geometry/profile.hpp"
#include "plan/edits/carve.hpp"
#include "plan/edits/edit_keys.hpp"
#include "plan/edits/near_names.hpp"

namespace boulevard::edits {
namespace {

constexpr double kTurnPointReachM = 150;  ///< From the junction.
constexpr float kShortestGreenS = 2;

const std::string& name_of_street(const StreetPlan& plan, const Network& network, StreetId street) {
  return plan.ways[network.streets[street].way].name;
}

/// Names a junction's streets in its record, and gives them as a phrase.
std::string note_junction(const StreetPlan& plan, const Network& network, const Junction& junction,
                          EditRecord& record) {
  for (const ArmId arm : junction.arms)
    note_street(name_of_street(plan, network, network.arms[arm].street), record);
  record.lines = {{to_vec2(junction.centre)}};
  return (record.streets.size() > 1 ? "the junction of " : "the junction on ") + list_streets(record.streets);
}

/// The movement whose two roads pass nearest to the edit's two points.
MovementId movement_named(const StreetPlan& plan, const Network& network, const Edit& edit) {
  const Vec2 from = plan.projection.to_plane(edit.place.from.value());
  const Vec2 to = plan.projection.to_plane(edit.place.to.value());
  const JunctionId only = edit.place.at ? locate_junction(plan, network, *edit.place.at) : JunctionId();
  const auto away_m = [&](RoadId road, Vec2 point) {
    return nearest_on(polyline_of(network.line(network.roads[road].path)), point).distance_m;
  };
  MovementId best;
  double least_m = only ? 2 * kTurnPointReachM : 2 * kFarthestPlaceM;
  for (const MovementId id : IdRange<MovementId>{0, network.movements.count()}) {
    const Movement& movement = network.movements[id];
    const JunctionId at = network.roads[movement.from].to;
    const Junction& junction = network.junctions[at];
    if (only ? at != only
             : junction.arms.count < 3 || !(distance(to_vec2(junction.centre), from) < kTurnPointReachM))
      continue;
    const double off_m = away_m(movement.from, from) + away_m(movement.to, to);
    if (!(off_m < least_m)) continue;
    best = id;
    least_m = off_m;
  }
  if (!best)
    throw InputError("no turn leads from the one point to the other; give each within 50 m of the junction");
  // A turn that the map forbids already is not there, and the nearest is then some other.
  for (const ArmId id : network.junctions[network.roads[network.movements[best].from].to].arms) {
    const Polyline centre = polyline_of(network.line(network.streets[network.arms[id].street].centre));
    const auto is_nearer = [&](RoadId road, Vec2 point) {
      const Street& own = network.streets[network.roads[road].street];
      return nearest_on(centre, point).distance_m + 3 <
             nearest_on(polyline_of(network.line(own.centre)), point).distance_m;
    };
    if (is_nearer(network.movements[best].from, from) || is_nearer(network.movements[best].to, to))
      throw InputError(
          "that turn cannot be made as it is; from is where traffic comes from, and to where it goes");
  }
  return best;
}

/// The arms that keep priority: those of the street that is named, or else the two most important that are
/// most nearly in line.
std::vector<ArmId> major_arms(const StreetPlan& plan, const Network& network, const Junction& junction,
                              const std::string& street) {
  std::vector<ArmId> major;
  if (!street.empty()) {
    std::vector<std::string_view> names;
    for (const ArmId arm : junction.arms)
      names.emplace_back(name_of_street(plan, network, network.arms[arm].street));
    const NameMatcher is_it(street, names);
    for (uint32_t k = 0; k < names.size(); ++k) {
      if (is_it(names[k])) major.push_back(junction.arms[k]);
    }
    if (!major.empty()) return major;
    throw InputError(
        fmt::format("{} does not meet that junction{}", toml_string(street), suggest_names(street, names)));
  }
  const auto outward = [&](const Arm& arm) {
    const Path& centre = network.streets[arm.street].centre;
    return sample(network.line(centre), arm.at_start ? 0 : centre.length_m).direction *
           (arm.at_start ? 1.0F : -1.0F);
  };
  const auto rank = [&](const Arm& arm) {
    return static_cast<float>(plan.ways[network.streets[arm.street].way].way_class);
  };
  float least = 1e9F;
  for (const ArmId a : junction.arms) {
    for (const ArmId b : junction.arms) {
      const Arm& one = network.arms[a];
      const Arm& other = network.arms[b];
      const float score = rank(one) + rank(other) + dot(outward(one), outward(other));
      if (!(a < b) || score >= least) continue;
      least = score;
      major = {a, b};
    }
  }
  return major;
}

}  // namespace

void ban_turn(const StreetPlan& plan, const Edit& edit, Network& network, EditRecord& record) {
  const MovementId id = movement_named(plan, network, edit);
  Movement& movement = network.movements[id];
  const Road& from = network.roads[movement.from];
  const Road& to = network.roads[movement.to];
  bool has_other = false;
  for (const MovementId other : from.movements)
    has_other = has_other || (other != id && (network.movements[other].modes & kCar) != 0);
  if (!has_other && (from.modes & kCar) != 0)
    throw InputError("that is the only way on for cars there; close the street before it instead");
  const auto kept = static_cast<Modes>(~(edit.except_buses ? kCar : kMotor));
  movement.modes &= kept;
  movement.car_lanes = 0;
  for (const TurnId turn : network.junctions[from.to].turns) {
    if (network.turns[turn].movement == id) network.turns[turn].modes &= kept;
  }

  const auto name = [&](const Road& road) {
    const std::string& text = name_of_street(plan, network, road.street);
    note_street(text, record);
    return text.empty() ? list_streets({}) : text;
  };
  const std::string from_name = name(from);
  const std::string to_name = name(to);
  const auto point = [&](const Road& road, float along_m) {
    return to_vec2(sample(network.line(road.path), along_m).at);
  };
  record.lines = {{point(from, std::max(from.path.length_m - 10, 0.0F)), point(from, from.path.length_m),
                   point(to, 0), point(to, std::min(to.path.length_m, 10.0F))}};
  constexpr std::array<const char*, 4> kTurns = {"going straight on", "the left turn", "the right turn",
                                                 "the U-turn"};
  record.description =
      fmt::format("Ban {} from {} into {}{}", kTurns.at(static_cast<size_t>(movement.bearing)), from_name,
                  to_name, edit.except_buses ? ", except for buses" : "");
}

void set_control(const StreetPlan& plan, const Edit& edit, Network& network, EditRecord& record) {
  Junction& junction = network.junctions[locate_junction(plan, network, edit.place.at.value())];
  const std::string where = note_junction(plan, network, junction, record);
  if (junction.arms.count < 3)
    throw InputError(fmt::format("no streets meet at {}; for a crossing, use kind = \"crossing\"", where));
  const Control control = edit.control.value();
  const bool has_signs = control == Control::kStop || control == Control::kGiveWay;
  if (!has_signs && !edit.place.street.empty())
    throw InputError("street names the one that keeps priority, so it goes only with stop and give_way");
  const std::vector<ArmId> major =
      has_signs ? major_arms(plan, network, junction, edit.place.street) : std::vector<ArmId>();
  junction.kind = control == Control::kSignal           ? JunctionKind::kSignal
                  : control == Control::kAllWayStop     ? JunctionKind::kAllWayStop
                  : control == Control::kMiniRoundabout ? JunctionKind::kMiniRoundabout
                                                        : JunctionKind::kPriority;
  for (const ArmId id : junction.arms) {
    Arm& arm = network.arms[id];
    arm.sign = Control::kNone;
    if (arm.in && has_signs && std::count(major.begin(), major.end(), id) == 0) arm.sign = control;
    if (arm.in && control == Control::kAllWayStop) arm.sign = Control::kStop;
    if (arm.crossing == CrossingKind::kSignal) arm.crossing = CrossingKind::kZebra;
    if (arm.crossing > CrossingKind::kForbidden && control == Control::kSignal)
      arm.crossing = CrossingKind::kSignal;
  }
  constexpr std::array<const char*, 6> kControls = {"Take the signals and signs from",
                                                    "Put signals at",
                                                    "Put stop signs on the side streets at",
                                                    "Put give-way signs on the side streets at",
                                                    "Make an all-way stop of",
                                                    "Make a mini-roundabout of"};
  record.description = fmt::format("{} {}", kControls.at(static_cast<size_t>(control)), where);
}

std::string describe_phase(const StreetPlan& plan, const Network& network, const Signal& signal,
                           uint32_t phase) {
  const uint64_t green = network.signal_phases[signal.phases][phase].green;
  EditRecord served;
  bool any = false;
  bool only_turns = true;
  for (const TurnId id : network.junctions[signal.junction].turns) {
    const Turn& turn = network.turns[id];
    if ((green >> turn.signal_group & 1U) == 0) continue;
    const Movement& movement = network.movements[turn.movement];
    note_street(name_of_street(plan, network, network.roads[movement.from].street), served);
    any = true;
    only_turns = only_turns && movement.bearing != Bearing::kThrough;
  }
  return any ? (only_turns ? "turns from " : "") + list_streets(served.streets) : "people";
}

void time_signal(const StreetPlan& plan, const Edit& edit, Network& network, EditRecord& record) {
  const Junction& junction = network.junctions[locate_junction(plan, network, edit.place.at.value())];
  const std::string where = note_junction(plan, network, junction, record);
  if (!junction.signal)
    throw InputError(fmt::format("{} has no signals; add them first with kind = \"control\"", where));
  Signal& signal = network.signals[junction.signal];
  const Span<SignalPhase> phases = network.signal_phases[signal.phases];
  const auto list_phases = [&] {
    std::string list;
    for (uint32_t k = 0; k < phases.size(); ++k) {
      list += fmt::format("{}{:.0f} s for {}", k == 0 ? "" : "; ", phases[k].fixed_s,
                          describe_phase(plan, network, signal, k));
    }
    return list;
  };
  if (edit.greens_s.size() > phases.size()) {
    throw InputError(fmt::format("there are {} greens, but {} has {} phase{}: {}", edit.greens_s.size(),
                                 where, phases.size(), phases.size() == 1 ? "" : "s", list_phases()));
  }
  for (uint32_t k = 0; k < edit.greens_s.size(); ++k)
    phases[k].fixed_s = static_cast<float>(edit.greens_s[k]);
  const float changes_s =
      phases.size() > 1 ? static_cast<float>(phases.size()) * (signal.amber_s + signal.clearance_s) : 0;
  float greens_s = 0;
  for (const SignalPhase& phase : phases) greens_s += phase.fixed_s;
  if (edit.cycle_s) {
    float left_s = static_cast<float>(*edit.cycle_s) - changes_s;
    for (SignalPhase& phase : phases) {
      const float green_s = &phase == &phases.back() ? left_s : std::round(left_s * phase.fixed_s / greens_s);
      if (green_s < kShortestGreenS) {
        throw InputError(
            fmt::format("a cycle of {} s is too short for {}, whose {} phases spend {} s changing",
                        *edit.cycle_s, where, phases.size(), changes_s));
      }
      greens_s -= std::exchange(phase.fixed_s, green_s);
      left_s -= green_s;
    }
  }
  signal.fixed = true;
  signal.offset_s = static_cast<float>(edit.offset_s.value_or(signal.offset_s));
  record.description = fmt::format("Run the signals at {} on a fixed cycle of {:.0f} s: {}", where,
                                   edit.cycle_s.value_or(greens_s + changes_s), list_phases());
  reckon_signal_waits(network, signal);
}

}  // namespace boulevard::edits
