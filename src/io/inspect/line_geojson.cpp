#include "io/inspect/line_geojson.hpp"

#include <set>

#include "network/geometry/profile.hpp"
#include "routing/matching/road_arcs.hpp"

namespace boulevard {
namespace {

constexpr double kRouteBandM = 0.6;
constexpr double kHaltBandM = 2.5;
constexpr double kStopSquareM = 2;

Polygon ribbon_along(const Polyline& line, double width_m) {
  Polyline ring = offset(line, -width_m / 2);
  for (const Vec2 point : reversed(offset(line, width_m / 2))) extend(ring, point);
  return {ring, {}};
}

/// The offset of the lane nearest the kerb that a mode may use.
double first_lane_left_m(const Network& network, const Road& road, Modes mode) {
  for (const LaneId lane : road.lanes) {
    if ((network.lanes[lane].modes & mode) != 0) return network.lanes[lane].left_m;
  }
  return 0;
}

Polyline line_driven(const Network& network, const Route& route, Modes mode) {
  Polyline line;
  for (size_t k = 0; k < route.steps.size(); ++k) {
    const RoadId id = route.steps[k].road();
    const Road& road = network.roads[id];
    const bool last = k + 1 == route.steps.size();
    const double to_m = last ? route.end_m : road.path.length_m;
    const Polyline driven = cut(polyline_of(network.line(road.path)),
                                std::min<double>(k == 0 ? route.start_m : 0, to_m - 1), to_m);
    for (const Vec2 point : offset(driven, first_lane_left_m(network, road, mode))) extend(line, point);
    if (last) break;
    const MovementId movement = movement_between(network, id, route.steps[k + 1].road(), mode);
    for (const TurnId turn : network.junctions[road.to].turns) {
      if (network.turns[turn].movement != movement || (network.turns[turn].modes & mode) == 0) continue;
      for (const PathPoint& point : network.line(network.turns[turn].path)) extend(line, to_vec2(point.at));
      break;
    }
  }
  return line;
}

}  // namespace

void write_line_features(GeoJsonWriter& out, const StreetPlan& plan, const Network& network,
                         const MatchedLines& lines) {
  const Timetable& timetable = plan.timetable;
  const auto feature = [&](const Polygon& shape, const char* kind, uint32_t index, int level) -> JsonWriter& {
    return out.polygons({shape}).key("kind").text(kind).key("index").integer(index).key("level").integer(
        level);
  };
  std::set<std::pair<StopId, RoadId>> halts;
  for (uint32_t index = 0; index < timetable.patterns.count(); ++index) {
    const Pattern& pattern = timetable.patterns[index];
    const MatchedPattern& matched = lines.patterns[index];
    const TransitLine& line = timetable.lines[pattern.line];
    for (const PatternPart& part : matched.parts) {
      JsonWriter& json = feature(
          ribbon_along(line_driven(network, part.route, mode_of(line.kind)), kRouteBandM), "route", index, 0);
      json.key("line")
          .text(line.name)
          .key("vehicle")
          .text(name_of(line.kind))
          .key("destination")
          .text(pattern.destination);
    }
    for (size_t call = 0; call < pattern.calls.size(); ++call) {
      const MatchedHalt& halt = matched.halts[call];
      const StopId stop = pattern.calls[call].stop;
      const RoadId id = halt.served() ? matched.parts[halt.part].route.steps[halt.step].road() : RoadId();
      if (!id || !halts.emplace(stop, id).second) continue;
      const Span<const PathPoint> road = network.line(network.roads[id].path);
      const Polyline body =
          offset(cut(polyline_of(road), halt.front_m - platform_length_m(line.kind), halt.front_m),
                 first_lane_left_m(network, network.roads[id], mode_of(line.kind)));
      feature(ribbon_along(body, kHaltBandM), "halt", stop.index, sample(road, halt.front_m).level)
          .key("stop_id")
          .text(timetable.stops[stop].id)
          .key("vehicle")
          .text(name_of(line.kind));
    }
  }
  for (uint32_t index = 0; index < timetable.stops.count(); ++index) {
    const WaitingPlace& place = lines.waiting[index];
    const Vec2 at = place.walkway ? to_vec2(place.at) : timetable.stops[index].at;
    const Vec2 half = {kStopSquareM / 2, 0};
    const int level =
        place.walkway ? sample(network.line(network.walkways[place.walkway].path), place.along_m).level : 0;
    JsonWriter& json = feature(ribbon_along({at - half, at + half}, kStopSquareM), "stop", index, level);
    json.key("stop_id").text(timetable.stops[index].id).key("name").text(timetable.stops[index].name);
    json.key("served").boolean(static_cast<bool>(place.walkway));
  }
}

}  // namespace boulevard
