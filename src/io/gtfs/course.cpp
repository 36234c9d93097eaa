#include "io/gtfs/course.hpp"

#include <algorithm>
#include <cmath>

namespace boulevard::gtfs {
namespace {

constexpr double kStopOffShapeM = 150;
constexpr size_t kMostStopsTimesPieces = 20'000'000;  ///< Bounds the memory for one trip.

struct Placing {
  double cost_m = 0;  ///< The distances to the shape, summed over this stop and those before.
  double along_m = 0;
};

/// For each stop, the piece of the line that gives the least sum of distances with none going back.
std::vector<double> place_stops(const Polyline& line, const std::vector<Vec2>& stops) {
  const size_t pieces = line.size() - 1;
  std::vector<double> start_m(line.size());
  for (size_t k = 0; k < pieces; ++k) start_m[k + 1] = start_m[k] + distance(line[k], line[k + 1]);
  const auto place_on = [&](size_t piece, Vec2 stop) {
    const Vec2 at = nearest_on_piece(line[piece], line[piece + 1], stop);
    return Placing{distance(at, stop), start_m[piece] + distance(line[piece], at)};
  };
  std::vector<Placing> best(pieces);
  std::vector<uint32_t> came_from(stops.size() * pieces);
  for (size_t stop = 0; stop < stops.size(); ++stop) {
    double earlier_m = 1e30;
    uint32_t earlier = 0;
    for (uint32_t piece = 0; piece < pieces; ++piece) {
      const Placing before = best[piece];
      const Placing here = place_on(piece, stops[stop]);
      const double staying_m = before.cost_m + std::max(0.0, before.along_m - here.along_m);
      came_from[stop * pieces + piece] = staying_m < earlier_m ? piece : earlier;
      best[piece] = {here.cost_m + std::min(staying_m, earlier_m), here.along_m};
      if (before.cost_m >= earlier_m) continue;
      earlier_m = before.cost_m;
      earlier = piece;
    }
  }
  const auto cheaper = [](const Placing& a, const Placing& b) { return a.cost_m < b.cost_m; };
  auto piece = static_cast<size_t>(std::min_element(best.begin(), best.end(), cheaper) - best.begin());
  std::vector<double> stops_m(stops.size());
  for (size_t stop = stops.size(); stop-- > 0; piece = came_from[stop * pieces + piece]) {
    stops_m[stop] = place_on(piece, stops[stop]).along_m;
  }
  for (size_t stop = 1; stop < stops.size(); ++stop)
    stops_m[stop] = std::max(stops_m[stop], stops_m[stop - 1]);
  return stops_m;
}

/// Of the stops in the map's box, one in four may be astray.
bool passes_its_stops(const TripCourse& course, const std::vector<Vec2>& stops, const MapCover& cover) {
  size_t seen = 0;
  size_t astray = 0;
  for (size_t k = 0; k < stops.size(); ++k) {
    if (!cover.is_in_box(stops[k])) continue;
    ++seen;
    if (distance(place_along(course.line, course.stops_m[k]).at, stops[k]) > kStopOffShapeM) ++astray;
  }
  return astray * 4 <= seen && course.stops_m.back() > course.stops_m.front();
}

}  // namespace

std::optional<TripCourse> follow_shape(const Polyline& shape, const std::vector<Vec2>& stops,
                                       const MapCover& cover) {
  if (shape.size() < 2 || shape.size() * stops.size() > kMostStopsTimesPieces) return std::nullopt;
  for (const bool backwards : {false, true}) {
    TripCourse course = {backwards ? reversed(shape) : shape, {}};
    course.stops_m = place_stops(course.line, stops);
    if (passes_its_stops(course, stops, cover)) return course;
  }
  return std::nullopt;
}

TripCourse join_stops(const std::vector<Vec2>& stops) {
  TripCourse course;
  double along_m = 0;
  for (const Vec2 stop : stops) {
    const Vec2 before = course.line.empty() ? stop : course.line.back();
    extend(course.line, stop);
    along_m += distance(before, course.line.back());
    course.stops_m.push_back(along_m);
  }
  return course;
}

double last_in_box_m(const Polyline& line, double from_m, double to_m, const MapCover& cover) {
  if (std::abs(to_m - from_m) < 1) return from_m;
  const bool forwards = from_m < to_m;
  const Polyline way = forwards ? cut(line, from_m, to_m) : reversed(cut(line, to_m, from_m));
  double inside_m = 0;
  for (size_t k = 1; k < way.size() && cover.is_in_box(way[k - 1]); ++k) {
    const Vec2 span = way[k] - way[k - 1];
    const Vec2 low = cover.box().low - way[k - 1];
    const Vec2 high = cover.box().high - way[k - 1];
    double share = 1;
    if (span.x != 0) share = std::min(share, (span.x > 0 ? high.x : low.x) / span.x);
    if (span.y != 0) share = std::min(share, (span.y > 0 ? high.y : low.y) / span.y);
    inside_m += share * length(span);
  }
  return forwards ? std::min(from_m + inside_m, to_m) : std::max(from_m - inside_m, to_m);
}

}  // namespace boulevard::gtfs
