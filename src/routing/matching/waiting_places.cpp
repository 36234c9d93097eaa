#include "routing/matching/waiting_places.hpp"

#include <algorithm>

#include "network/geometry/box_grid.hpp"
#include "network/geometry/profile.hpp"

namespace boulevard {
namespace {

constexpr double kPlatformWalkMS = 1.3;
constexpr double kStairsPerLevelS = 15;
constexpr double kIntoStationS = 30;     ///< Gates and passages.
constexpr double kEntranceReachM = 150;  ///< From a stop to an entrance of its station.
constexpr double kFarthestWalkwayM = 400;

/// The halt of a stop that the most runs use.
struct BusiestHalt {
  RoadId road;
  float front_m = 0;
  LineKind kind = LineKind::kBus;
  uint32_t runs = 0;
};

Table<BusiestHalt> busiest_halts(const Timetable& timetable, const MatchedLines& lines) {
  Table<uint32_t> runs(timetable.patterns.size());
  for (const TransitRun& run : timetable.runs) ++runs[run.pattern];
  Table<BusiestHalt> halts(timetable.stops.size());
  for (uint32_t index = 0; index < timetable.patterns.count(); ++index) {
    const Pattern& pattern = timetable.patterns[index];
    const MatchedPattern& matched = lines.patterns[index];
    for (size_t call = 0; call < pattern.calls.size(); ++call) {
      const MatchedHalt& halt = matched.halts[call];
      BusiestHalt& known = halts[pattern.calls[call].stop];
      if (!halt.served() || (known.road && known.runs >= runs[index])) continue;
      known = {matched.parts[halt.part].route.steps[halt.step].road(), halt.front_m,
               timetable.lines[pattern.line].kind, runs[index]};
    }
  }
  return halts;
}

class WaitingFinder {
 public:
  WaitingFinder(const StreetPlan& plan, const Network& network) : plan_(plan), network_(network) {
    constexpr double kCellM = 100;
    std::vector<Box> boxes(network.walkways.size());
    for (size_t k = 0; k < boxes.size(); ++k) {
      const Walkway& walkway = network.walkways[k];
      for (const PathPoint& point : network.line(walkway.path)) boxes[k].add(to_vec2(point.at));
      const uint32_t part = network.walk_nodes[walkway.from].part;
      if (part >= part_m_.size()) part_m_.resize(part + 1);
      part_m_[part] += walkway.path.length_m;
    }
    grid_ = BoxGrid(std::move(boxes), kCellM);
  }

  WaitingPlace place_for(Vec2 stop, const BusiestHalt& halt) const {
    const Road& road = network_.roads[halt.road];
    const float kerb_m = (road.path.width_m / 2 + 1) * (network_.driving_side == Side::kLeft ? 1.0F : -1.0F);
    const PathSample doors =
        sample(network_.line(road.path), halt.front_m - platform_length_m(halt.kind) / 3, kerb_m);
    const bool station =
        halt.kind > LineKind::kTram || (road.way_class >= WayClass::kTramway && doors.level < -1);
    const Place wish = {station ? entrance_of(stop) : to_vec2(doors.at),
                        {doors.direction.x, doors.direction.y}};
    WaitingPlace place = nearest_walkway(wish, station ? int8_t{0} : doors.level, station);
    if (!place.walkway) return place;
    const double walk_s = distance(to_vec2(place.at), station ? stop : wish.at) / kPlatformWalkMS;
    // A platform that was laid on a level of its own is no deeper than a usual one.
    const double stairs_s = kIntoStationS + kStairsPerLevelS * std::min(std::abs(doors.level), 3);
    place.access_s = static_cast<float>(walk_s + (station ? stairs_s : 0));
    return place;
  }

 private:
  Vec2 entrance_of(Vec2 stop) const {
    Vec2 best = stop;
    double best_m = kEntranceReachM;
    for (const Vec2 entrance : plan_.rails.entrances) {
      if (distance(entrance, stop) >= best_m) continue;
      best = entrance;
      best_m = distance(entrance, stop);
    }
    return best;
  }

  /// In metres of distance. An island that is cut off from the other walkways is of next to no use.
  double drawback_m(const Walkway& walkway, const Nearest& nearest, const Place& wish, int8_t level,
                    bool station) const {
    const uint32_t part = network_.walk_nodes[walkway.from].part;
    const double kerb_sign = network_.driving_side == Side::kLeft ? 1 : -1;
    const bool across = !station && kerb_sign * cross(wish.direction, nearest.at - wish.at) < -2.5;
    const bool other_level =
        sample(network_.line(walkway.path), static_cast<float>(nearest.along_m)).level != level;
    const double cut_off_m = part_m_[part] > part_m_[0] / 4 ? 0 : part_m_[part] > 2000 ? 60 : 250;
    return cut_off_m + (across ? 12 : 0) + (other_level ? 40 : 0) +
           (walkway.kind == WalkwayKind::kSteps ? 10 : 0) + (walkway.kind == WalkwayKind::kCorner ? 3 : 0);
  }

  WaitingPlace nearest_walkway(const Place& wish, int8_t level, bool station) const {
    WaitingPlace best;
    double best_m = 1e9;
    for (const double within_m : {30.0, kFarthestWalkwayM}) {
      grid_.near(box_of(wish.at, wish.at).grown(within_m), [&](uint32_t index) {
        const Walkway& walkway = network_.walkways[index];
        if (walkway.kind == WalkwayKind::kCrossing) return;
        const Nearest nearest = nearest_on(polyline_of(network_.line(walkway.path)), wish.at);
        const double cost_m = nearest.distance_m + drawback_m(walkway, nearest, wish, level, station);
        if (nearest.distance_m > within_m || cost_m >= best_m) return;
        best_m = cost_m;
        best = {WalkwayId(index), std::min(static_cast<float>(nearest.along_m), walkway.path.length_m),
                to_point(nearest.at)};
      });
      if (best_m <= within_m) break;
    }
    return best;
  }

  const StreetPlan& plan_;
  const Network& network_;
  BoxGrid grid_;
  std::vector<double> part_m_;
};

}  // namespace

void find_waiting_places(const StreetPlan& plan, const Network& network, MatchedLines& lines) {
  const Table<BusiestHalt> halts = busiest_halts(plan.timetable, lines);
  const WaitingFinder finder(plan, network);
  lines.waiting.assign(halts.size(), {});
  for (uint32_t stop = 0; stop < halts.count(); ++stop) {
    if (halts[stop].road) lines.waiting[stop] = finder.place_for(plan.timetable.stops[stop].at, halts[stop]);
  }
}

}  // namespace boulevard
