#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "plan/edits/apply.hpp"
#include "plan/edits/edit_keys.hpp"
#include "plan/edits/near_names.hpp"
#include "plan/edits/way_graph.hpp"

namespace boulevard {
namespace {

constexpr double kFarthestStopMoveM = 2000;
/// A stop that ends up farther from a line's shape takes the line with it.
constexpr double kBesideShapeM = 25;

std::vector<StopId> stops_called(const Timetable& timetable, const std::string& name) {
  std::vector<std::string_view> names;
  for (const TransitStop& stop : timetable.stops) names.emplace_back(stop.name);
  const NameMatcher is_it(name, names);
  std::vector<StopId> stops;
  for (const StopId id : IdRange<StopId>{0, timetable.stops.count()}) {
    if (!name.empty() && timetable.stops[id].id == name) return {id};
    if (name.empty() || is_it(timetable.stops[id].name)) stops.push_back(id);
  }
  if (!stops.empty()) return stops;
  throw InputError(fmt::format("no stop is called {}{}", toml_string(name), suggest_names(name, names)));
}

/// Leads a pattern's shape to a call's new place, and measures the calls along it again.
void reshape_pattern(Pattern& pattern, size_t call, Vec2 at) {
  std::vector<Call>& calls = pattern.calls;
  const bool is_start = call == 0 && !pattern.enters;
  const bool is_end = call + 1 == calls.size() && !pattern.leaves;
  const double from_m = call > 0 ? calls[call - 1].shape_m : 0;
  const double to_m = call + 1 < calls.size() ? calls[call + 1].shape_m : 1e9;
  std::vector<Vec2> before;
  std::vector<Vec2> after;
  double least_m = kBesideShapeM;
  double along_m = 0;
  for (size_t k = 0; k + 1 < pattern.shape.size(); ++k) {
    const Vec2 a = pattern.shape[k];
    const Vec2 b = pattern.shape[k + 1];
    const auto point = [&](double at_m) {
      return a + unit(b - a) * std::clamp(at_m - along_m, 0.0, distance(a, b));
    };
    const double end_m = along_m + distance(a, b);
    if (along_m <= from_m) before.push_back(a);
    if (along_m <= from_m && end_m > from_m) before.push_back(point(from_m));
    if (along_m < to_m && end_m >= to_m) after.push_back(point(to_m));
    if (end_m >= to_m) after.push_back(b);
    const Vec2 foot = edits::foot_on(point(from_m), point(to_m), at);
    if (end_m >= from_m && along_m <= to_m && distance(foot, at) < least_m) {
      least_m = distance(foot, at);
      calls[call].shape_m = static_cast<float>(std::clamp(along_m + distance(a, foot), from_m, to_m));
    }
    along_m = end_m;
  }
  if (least_m < kBesideShapeM) return;

  if (is_start) before.clear();
  if (after.empty() && !is_end) after.push_back(pattern.shape.back());
  const double at_m = before.empty() ? 0 : from_m + distance(before.back(), at);
  const double gain_m = after.empty() ? 0 : at_m + distance(at, after.front()) - to_m;
  calls[call].shape_m = static_cast<float>(at_m);
  for (size_t k = call + 1; k < calls.size(); ++k) calls[k].shape_m += static_cast<float>(gain_m);
  pattern.shape = before;
  pattern.shape.push_back(at);
  pattern.shape.insert(pattern.shape.end(), after.begin(), after.end());
  pattern.drawn = false;
}

}  // namespace

StopId locate_stop(const StreetPlan& plan, const std::optional<LonLat>& at, const std::string& name) {
  const Table<TransitStop>& all = plan.timetable.stops;
  if (all.empty())
    throw InputError("there are no stops, since this run has no timetable; give one with gtfs");
  const std::vector<StopId> stops = stops_called(plan.timetable, name);
  if (!at) {
    if (stops.size() == 1) return stops[0];
    std::string places;
    for (size_t k = 0; k < std::min<size_t>(stops.size(), 4); ++k) {
      const LonLat place = plan.projection.to_lon_lat(all[stops[k]].at);
      places += fmt::format("{}at = [{:.6f}, {:.6f}]", k == 0 ? "" : " or ", place.lon, place.lat);
    }
    throw InputError(
        fmt::format("{} stops are called {}; say which with {}", stops.size(), toml_string(name), places));
  }
  const Vec2 point = plan.projection.to_plane(*at);
  const StopId nearest = *std::min_element(stops.begin(), stops.end(), [&](StopId a, StopId b) {
    return distance(all[a].at, point) < distance(all[b].at, point);
  });
  if (distance(all[nearest].at, point) <= kFarthestPlaceM) return nearest;
  throw InputError(fmt::format(
      "at = [{}, {}] is more than {} m from a stop; the nearest, {}, is {:.0f} m away", at->lon, at->lat,
      kFarthestPlaceM, toml_string(all[nearest].name), distance(all[nearest].at, point)));
}

EditRecord edits::move_stop(StreetPlan& plan, const Edit& edit) {
  const StopId id = locate_stop(plan, edit.place.at, edit.stop);
  TransitStop& stop = plan.timetable.stops[id];
  const Vec2 to = plan.projection.to_plane(edit.place.to.value());
  const double moved_m = distance(stop.at, to);
  if (!(moved_m <= kFarthestStopMoveM)) {
    throw InputError(fmt::format("that would move the stop {} by more than {} m", toml_string(stop.name),
                                 kFarthestStopMoveM));
  }
  const WayPart kerb = locate_point(plan, {.at = edit.place.to});
  for (Pattern& pattern : plan.timetable.patterns) {
    for (size_t call = 0; call < pattern.calls.size(); ++call) {
      if (pattern.calls[call].stop != id) continue;
      if (plan.timetable.lines[pattern.line].kind != LineKind::kBus)
        throw InputError(
            fmt::format("{} is a stop on rails; only a bus stop can move", toml_string(stop.name)));
      reshape_pattern(pattern, call, to);
    }
  }
  const std::string& street = plan.ways[kerb.way].name;
  EditRecord record;
  record.description = fmt::format("Move the stop {} by {:.0f} m{}", stop.name, moved_m,
                                   street.empty() ? "" : ", to " + street);
  if (!street.empty()) record.streets = {street};
  record.lines = {{stop.at}, {to}};
  stop.at = to;
  return record;
}

}  // namespace boulevard
