#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <set>

#include "network/edits/edited_city.hpp"
#include "network/edits/locate_roads.hpp"
#include "plan/edits/edit_keys.hpp"
#include "plan/plan_builder.hpp"
#include "simulation/town_runs.hpp"
#include "support/messages.hpp"

namespace boulevard {

/// Line 7 runs east along High Road every two minutes from 08:00, and calls at A, B, C and D.
inline Timetable line_along_high_road() {
  Timetable timetable;
  timetable.lines.push_back({"7", "7", "", LineKind::kBus});
  Pattern pattern = {LineId(0), "D", {}, {{-260, 0}, {260, 0}}};
  for (const double x_m : {-260, -100, 100, 260}) {
    const uint32_t call = timetable.stops.count();
    const std::string name(1, static_cast<char>('A' + call));
    timetable.stops.push_back({name, name, {x_m, -6}, call});
    pattern.calls.push_back({StopId(call), static_cast<float>(x_m + 260)});
    timetable.times.push_back({static_cast<int32_t>(40 * call), static_cast<int32_t>(40 * call)});
  }
  timetable.patterns.push_back(pattern);
  for (int32_t start_s = 8 * 3600; start_s < 8 * 3600 + 360; start_s += 120)
    timetable.runs.push_back({std::to_string(start_s), PatternId(0), start_s, start_s + 120});
  return timetable;
}

/// Three roads cross three streets, 200 m apart, and run on for 100 m. High Road, along y = 0, has parking.
/// Middle Street, along x = 0, has two lanes each way. They meet at signals.
inline City make_grid_city(bool with_buses, Side driving_side = Side::kRight) {
  PlanBuilder builder(driving_side);
  const auto add = [&](Vec2 through, Vec2 along, const StreetSpec& spec) {
    std::vector<Vec2> line;
    for (const double metres : {-300, -200, 0, 200, 300}) line.push_back(through + along * metres);
    builder.street(line, spec);
  };
  add({0, -200}, {1, 0}, {.name = "South Road"});
  add({0, 0}, {1, 0}, {.parking = true, .name = "High Road"});
  add({0, 200}, {1, 0}, {.name = "North Road"});
  add({-200, 0}, {0, 1}, {.name = "Rue de l’Église"});
  add({0, 0}, {0, 1}, {.forward_lanes = 2, .backward_lanes = 2, .name = "Middle Street"});
  add({200, 0}, {0, 1}, {.name = "East Street"});
  builder.control({0, 0}, Control::kSignal);
  if (with_buses) builder.plan().timetable = line_along_high_road();
  auto plan = std::make_shared<const StreetPlan>(builder.take());
  return {plan, std::make_shared<const Network>(compile(*plan))};
}

inline const City& grid_city() {
  static const City city = make_grid_city(false);
  return city;
}

inline const City& grid_with_buses() {
  static const City city = make_grid_city(true);
  return city;
}

inline Edit edit_on(EditKind kind, const Locator& where) {
  Edit edit;
  edit.kind = kind;
  edit.place = where;
  return edit;
}

inline Edit edit_at(EditKind kind, double x_m, double y_m, const std::function<void(Edit&)>& finish = {}) {
  Edit edit = edit_on(kind, {.at = place(x_m, y_m)});
  if (finish) finish(edit);
  return edit;
}

inline Edit edit_between(EditKind kind, Vec2 from, Vec2 to) {
  return edit_on(kind, {.from = place(from.x, from.y), .to = place(to.x, to.y)});
}

inline Edit street_through(const std::vector<Vec2>& line) {
  Edit edit;
  edit.kind = EditKind::kNewStreet;
  edit.name = "New Cut";
  edit.speed_kmh = 50;
  for (const Vec2 point : line) edit.line.push_back(place(point.x, point.y));
  return edit;
}

/// One for `grid_with_buses` of every kind, in the order of `EditKind`.
inline std::vector<Edit> an_edit_of_each_kind() {
  return {
      edit_at(EditKind::kClose, 100, 0),
      edit_at(EditKind::kOneWay, 100, 200, [](Edit& e) { e.place.bearing_deg = 90; }),
      edit_at(EditKind::kLanes, 0, 100, [](Edit& e) { e.forward_lanes = e.backward_lanes = 1; }),
      edit_at(EditKind::kBusLane, -100, 0),
      edit_at(EditKind::kWidenSidewalk, 0, -100, [](Edit& e) { e.width_m = 4.5; }),
      edit_at(EditKind::kRemoveParking, -250, 0, [](Edit& e) { e.side = Side::kLeft; }),
      edit_at(EditKind::kSpeedLimit, -200, 100, [](Edit& e) { e.speed_kmh = 20; }),
      edit_at(EditKind::kModalFilter, 200, -100, [](Edit& e) { e.except_buses = true; }),
      edit_at(EditKind::kCrossing, -100, 200, [](Edit& e) { e.crossing = CrossingKind::kSignal; }),
      edit_between(EditKind::kBanTurn, {-20, -200}, {0, -180}),
      edit_at(EditKind::kControl, -200, 0, [](Edit& e) { e.control = Control::kMiniRoundabout; }),
      edit_at(EditKind::kSignalTiming, 0, 0,
              [](Edit& e) {
                e.greens_s = {12, 25};
              }),
      edit_at(EditKind::kMoveStop, -100, -6, [](Edit& e) { e.place.to = place(-60, -6); }),
      street_through({{-200, -100}, {-100, -120}, {0, -140}}),
  };
}

inline EditedCity with_edits(const std::vector<Edit>& edits, const City& city = grid_city()) {
  return edit_city(city, edits, std::vector<EditStage>(edits.size(), EditStage::kOn));
}

/// The road at a place that heads that way, in degrees from north.
inline const Road& road_at(const City& city, double x_m, double y_m, double bearing_deg) {
  const Locator spot = {.at = place(x_m, y_m), .bearing_deg = bearing_deg};
  return city.network->roads[locate_roads(*city.plan, *city.network, spot).front()];
}

inline const Junction& junction_at(const City& city, double x_m, double y_m) {
  return city.network->junctions[locate_junction(*city.plan, *city.network, place(x_m, y_m))];
}

inline Trip trip_between(Vec2 from, Vec2 to, TravelMode mode = TravelMode::kCar, double after_s = 0) {
  return {"", kEightS + after_s, mode, AgentKind::kCar, place(from.x, from.y), place(to.x, to.y)};
}

inline Simulation run_of(std::vector<Trip> trips, std::vector<Edit> edits, const City& city = grid_city()) {
  RunDefinition definition;
  definition.threads = 1;
  definition.start_s = kEightS;
  for (size_t k = 0; k < trips.size(); ++k) trips[k].id = std::to_string(k + 1);
  if (trips.empty()) definition.duration_s = 600;
  definition.demand.trips = std::move(trips);
  definition.edits = std::move(edits);
  return {city.plan, city.network, definition};
}

/// Where one trip went, second by second.
struct Trail {
  Trail(const Trip& trip, const std::vector<Edit>& edits) {
    Simulation simulation = run_of({trip}, edits);
    while (!simulation.finished()) {
      simulation.advance(kTicksPerBeat);
      for (const Pose& pose : simulation.poses()) poses.push_back(pose);
    }
    result = simulation.trip_results().front();
  }

  bool arrived() const { return result.status == TripStatus::kArrived; }
  double took_s() const { return result.arrive_s.value() - result.depart_s; }
  bool passes(double x_m, double y_m, double within_m = 10) const {
    return std::any_of(poses.begin(), poses.end(), [&](const Pose& pose) {
      return distance(to_vec2(pose.centre), {x_m, y_m}) < within_m;
    });
  }

  std::vector<Pose> poses;
  TripResult result;
};

}  // namespace boulevard
