#include "scene/edit/spots.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "network/edits/junction_rules.hpp"
#include "network/geometry/profile.hpp"
#include "plan/edits/carve.hpp"
#include "plan/edits/edit_keys.hpp"
#include "plan/edits/lanes.hpp"
#include "plan/edits/way_graph.hpp"
#include "scene/edit/edit_json.hpp"

namespace boulevard::live {
namespace {

double compass_bearing_deg(Vec2 course) {
  const double degrees = std::round(maths::degrees(maths::atan2(course.x, course.y)));
  return degrees < 0 ? degrees + 360 : degrees;
}

const TransitStop* stop_clicked(const StreetPlan& plan, Vec2 at, double reach_m) {
  const TransitStop* nearest = nullptr;
  for (const TransitStop& stop : plan.timetable.stops) {
    if (distance(stop.at, at) >= reach_m) continue;
    nearest = &stop;
    reach_m = distance(stop.at, at);
  }
  return nearest;
}

JunctionId junction_under(const Network& network, Vec2 at) {
  constexpr double kJunctionMiddleM = 7;
  for (const JunctionId id : IdRange<JunctionId>{0, network.junctions.count()}) {
    const Junction& junction = network.junctions[id];
    if (junction.arms.count > 2 && distance(to_vec2(junction.centre), at) < kJunctionMiddleM) return id;
  }
  return {};
}

const char* control_word(const Network& network, const Junction& junction) {
  if (junction.kind == JunctionKind::kSignal) return "signal";
  if (junction.kind == JunctionKind::kAllWayStop) return "all_way_stop";
  if (junction.kind == JunctionKind::kMiniRoundabout) return "mini_roundabout";
  for (const ArmId arm : junction.arms) {
    if (network.arms[arm].sign != Control::kNone)
      return network.arms[arm].sign == Control::kStop ? "stop" : "give_way";
  }
  return "priority";
}

Json turn_json(const City& city, const Movement& movement) {
  constexpr std::array<const char*, 4> kBearings = {"through", "left", "right", "back"};
  constexpr float kFromJunctionM = 6;
  const Network& network = *city.network;
  const Road& from = network.roads[movement.from];
  const Road& to = network.roads[movement.to];
  const auto point = [&](const Road& road, float along_m) {
    return to_vec2(sample(network.line(road.path), along_m).at);
  };
  const auto name = [&](const Road& road) { return city.plan->ways[network.streets[road.street].way].name; };
  const Polyline line = {point(from, from.path.length_m - kFromJunctionM), point(from, from.path.length_m),
                         point(to, 0), point(to, kFromJunctionM)};
  return {{"from", name(from)},
          {"to", name(to)},
          {"heading", compass_bearing_deg(line[1] - line[0])},
          {"bearing", kBearings.at(static_cast<size_t>(movement.bearing))},
          {"line", lines_json({line})[0]}};
}

Json junction_spot(const City& city, const Junction& junction) {
  const Network& network = *city.network;
  EditRecord named;
  Json turns = Json::array();
  for (const ArmId id : junction.arms) {
    const Arm& arm = network.arms[id];
    edits::note_street(city.plan->ways[network.streets[arm.street].way].name, named);
    if (!arm.in || junction.arms.count < 3) continue;
    for (const MovementId movement : network.roads[arm.in].movements) {
      if ((network.movements[movement].modes & kCar) != 0)
        turns.push_back(turn_json(city, network.movements[movement]));
    }
  }
  Json phases = Json::array();
  if (junction.signal) {
    const Signal& signal = network.signals[junction.signal];
    for (uint32_t k = 0; k < signal.phases.count; ++k) {
      phases.push_back({{"serves", edits::describe_phase(*city.plan, network, signal, k)},
                        {"green", network.signal_phases[signal.phases][k].fixed_s}});
    }
  }
  return {{"kind", "junction"},
          {"at", point_json(to_vec2(junction.centre))},
          {"streets", named.streets},
          {"arms", junction.arms.count},
          {"control", control_word(network, junction)},
          {"turns", turns},
          {"phases", phases}};
}

}  // namespace

Json spot_json(const City& city, const Json& command) {
  const StreetPlan& plan = *city.plan;
  const Network& network = *city.network;
  Vec2 at = point_of(command.at("at"));
  if (const TransitStop* stop = stop_clicked(plan, at, command.value("reach", 0.0)))
    return {{"kind", "stop"}, {"at", point_json(stop->at)}, {"name", stop->name}};
  const auto index_at = [&](const char* key, size_t count) {
    const double index = command.value(key, -1.0);
    return index >= 0 && index < static_cast<double>(count) ? static_cast<uint32_t>(index) : kNoIndex;
  };
  const StreetId street(index_at("street", network.streets.size()));
  JunctionId clicked(index_at("junction", network.junctions.size()));
  // The page names neither if a car was in the way.
  if (!clicked && !street) clicked = junction_under(network, at);
  if (clicked) {
    const Junction& junction = network.junctions[clicked];
    if (junction.arms.count > 2 || junction.signal) return junction_spot(city, junction);
  }
  Locator place;
  // The street that was clicked may be a bridge, or lie beside another.
  if (street) {
    at = nearest_on(polyline_of(network.line(network.streets[street].centre)), at).at;
    place.way = network.streets[street].key_way;
  }
  place.at = plan.projection.to_lon_lat(at);
  const WayPart foot = locate_point(plan, place);
  return {{"kind", "street"},
          {"at", point_json(line_of(plan, foot).front())},
          {"name", plan.ways[foot.way].name}};
}

Json stretch_json(const City& city, const Json& command) {
  const StreetPlan& plan = *city.plan;
  const Locator place = locator_of(command, plan.projection);
  const std::vector<WayPart> parts = locate(plan, place);
  EditRecord record;
  Vec2 course;
  for (const WayPart& part : parts) {
    edits::note_part(plan, part, record);
    course =
        course + (record.lines.back().back() - record.lines.back().front()) * (part.reversed ? -1.0 : 1.0);
  }
  const auto is_shorter = [](const WayPart& a, const WayPart& b) {
    return a.to_m - a.from_m < b.to_m - b.from_m;
  };
  WayPart main = *std::max_element(parts.begin(), parts.end(), is_shorter);
  if (place.at) {
    main = locate_point(plan, place);
    const std::vector<Vec2> around = line_of(plan, {main.way, main.from_m - 0.5, main.to_m + 0.5});
    course = around.back() - around.front();
  }
  const PlanWay& way = plan.ways[main.way];
  const Direction forward = main.reversed ? Direction::kBackward : Direction::kForward;
  return {{"streets", record.streets},
          {"length", std::round(record.length_m)},
          {"lines", lines_json(record.lines)},
          {"heading", compass_bearing_deg(course)},
          {"forward", edits::count_car_lanes(way.section, forward)},
          {"backward", edits::count_car_lanes(way.section, edits::reverse_of(forward))},
          {"speedKmh", std::round(to_kmh(std::max(way.speed_forward_m_s, way.speed_backward_m_s)))}};
}

}  // namespace boulevard::live
