#include "life/transit/line_course.hpp"

#include <algorithm>

namespace boulevard {
namespace {

struct Stock {
  AgentKind kind;
  uint8_t sections;
  uint32_t people_each;  ///< In a section: about four to the square metre where they stand.
};

constexpr Stock stock_of(LineKind kind) {
  if (kind == LineKind::kBus) return {AgentKind::kBus, 1, 90};
  if (kind == LineKind::kTram) return {AgentKind::kTram, 3, 65};
  return kind == LineKind::kMetro ? Stock{AgentKind::kTrain, 7, 140} : Stock{AgentKind::kTrain, 10, 110};
}

constexpr uint8_t kFewestTrainSections = 2;
/// A vehicle holds each junction under its body, and has only so many passages.
constexpr uint32_t kMostJunctionsUnder = 4;
constexpr float kLongestLeadInM = 300;
constexpr float kQueueGapM = 25;  ///< As trains leave it.

float road_m(const Network& network, RoadId road) { return network.roads[road].path.length_m; }

bool holds_course_vehicle(const Network& network, const LineCourse& course, RoadId road) {
  return road_m(network, road) >= course.length_m() + 1;
}

const Movement* course_movement(const Network& network, RoadId from, RoadId to, Modes mode) {
  for (const MovementId id : network.roads[from].movements) {
    const Movement& movement = network.movements[id];
    if (movement.to == to && (movement.modes & mode) != 0) return &movement;
  }
  return nullptr;
}

/// The fewest roads that lead to the course's first from one that holds the vehicle; none if there are none
/// near.
std::vector<RoadId> find_lead_in(const Network& network, const LineCourse& course) {
  struct Found {
    RoadId road;
    uint32_t next;
    float metres;
  };
  std::vector<Found> found = {{course.roads.front(), kNoIndex, 0}};
  for (uint32_t k = 0; k < found.size(); ++k) {
    const Found here = found[k];
    if (k > 0 && holds_course_vehicle(network, course, here.road)) {
      std::vector<RoadId> roads;
      for (uint32_t at = k; at > 0; at = found[at].next) roads.push_back(found[at].road);
      return roads;
    }
    for (const ArmId arm : network.junctions[network.roads[here.road].from].arms) {
      const RoadId in = network.arms[arm].in;
      const Movement* movement = in ? course_movement(network, in, here.road, mode_of(course.kind)) : nullptr;
      if (movement == nullptr || movement->bearing == Bearing::kBack) continue;
      const float metres = here.metres + road_m(network, here.road) + movement->length_m;
      const auto same = [&](const Found& other) { return other.road == in; };
      if (metres < kLongestLeadInM && std::none_of(found.begin(), found.end(), same))
        found.push_back({in, k, metres});
    }
  }
  return {};
}

void prepend_roads(const Network& network, const std::vector<RoadId>& roads, LineCourse& course) {
  course.roads.insert(course.roads.begin(), roads.begin(), roads.end());
  for (CourseHalt& halt : course.halts) halt.place.step += static_cast<uint32_t>(roads.size());
  course.end.step += static_cast<uint32_t>(roads.size());
  course.start = {0, maths::max(road_m(network, roads.front()) - 15, course.length_m() + 1)};
}

/// Starts on the first road that holds the vehicle, and serves the stops before it there.
void drop_short_roads(const Network& network, LineCourse& course) {
  const auto first = std::find_if(course.roads.begin(), course.roads.end(),
                                  [&](RoadId road) { return holds_course_vehicle(network, course, road); });
  if (first == course.roads.end()) return;
  const auto dropped = static_cast<uint32_t>(first - course.roads.begin());
  course.roads.erase(course.roads.begin(), first);
  course.start = {0, course.length_m() + 1};
  for (CourseHalt& halt : course.halts) {
    halt.place =
        halt.place.step < dropped ? course.start : CoursePlace{halt.place.step - dropped, halt.place.front_m};
  }
  course.end.step -= dropped;
}

/// A vehicle appears on one road, since it holds no junction yet. At the map's edge its tail may lie beyond.
void make_room_to_start(const Network& network, LineCourse& course) {
  const RoadId first = course.roads.front();
  if (network.roads[first].enters_map || holds_course_vehicle(network, course, first)) return;
  if (const std::vector<RoadId> roads = find_lead_in(network, course); !roads.empty())
    return prepend_roads(network, roads, course);
  const auto fitting = static_cast<uint8_t>((road_m(network, first) - 1) / kTrainSection.length_m);
  if (course.kind == AgentKind::kTrain && fitting >= kFewestTrainSections) {
    course.sections = fitting;
  } else {
    drop_short_roads(network, course);
  }
}

void measure_course(const Network& network, LineCourse& course) {
  course.road_start_m = {0};
  for (size_t step = 1; step < course.roads.size(); ++step) {
    const RoadId before = course.roads[step - 1];
    const Movement* movement = course_movement(network, before, course.roads[step], mode_of(course.kind));
    course.road_start_m.push_back(course.road_start_m.back() + road_m(network, before) +
                                  (movement != nullptr ? movement->length_m : 0));
  }
}

/// From the start of one step's road to the end of a later one's.
float span_of_steps_m(const Network& network, const LineCourse& course, uint32_t first, uint32_t last) {
  return course.road_start_m[last] + road_m(network, course.roads[last]) - course.road_start_m[first];
}

void shorten_for_junctions(const Network& network, LineCourse& course) {
  if (course.kind != AgentKind::kTrain) return;
  for (uint32_t last = kMostJunctionsUnder; last < course.roads.size(); ++last) {
    const float span_m = span_of_steps_m(network, course, last - kMostJunctionsUnder, last);
    while (course.sections > kFewestTrainSections && course.length_m() + 1 > span_m) --course.sections;
  }
}

void find_single_stretches(const Network& network, LineCourse& course) {
  if (!runs_on_rails(course.kind)) return;
  for (uint32_t step = 0; step < course.roads.size(); ++step) {
    if (!network.roads[course.roads[step]].single_track) continue;
    if (!course.stretches.empty()) {
      SingleStretch& before = course.stretches.back();
      const float loop_m =
          before.end_step == step ? 0 : span_of_steps_m(network, course, before.end_step, step - 1);
      if (loop_m < course.length_m() + 1) {
        before.end_step = step + 1;
        continue;
      }
      before.refuge = course.roads[step - 1];
      before.places = static_cast<uint32_t>((loop_m + kQueueGapM) / (course.length_m() + kQueueGapM));
    }
    course.stretches.push_back({step, step + 1, {}, 0});
  }
}

LineCourse lay_course(const Network& network, LineKind kind, const MatchedPattern& pattern, uint32_t part) {
  const Stock stock = stock_of(kind);
  const Route& route = pattern.parts[part].route;
  LineCourse course;
  course.kind = stock.kind;
  course.sections = stock.sections;
  for (const Traversal step : route.steps) course.roads.push_back(step.road());
  course.start = {0, route.start_m};
  course.end = {static_cast<uint32_t>(route.steps.size() - 1), route.end_m};
  for (uint32_t call = 0; call < pattern.halts.size(); ++call) {
    const MatchedHalt& halt = pattern.halts[call];
    if (halt.part == part) course.halts.push_back({{halt.step, halt.front_m}, call});
  }
  make_room_to_start(network, course);
  measure_course(network, course);
  shorten_for_junctions(network, course);
  find_single_stretches(network, course);
  course.capacity = stock.people_each * course.sections;
  return course;
}

}  // namespace

Route LineCourse::leg(CoursePlace from, CoursePlace to) const {
  Route route;
  for (uint32_t step = from.step; step <= to.step; ++step) route.steps.push_back(Traversal::of(roads[step]));
  route.start_m = from.front_m;
  route.end_m = to.front_m;
  return route;
}

CoursePlace LineCourse::standing_place(const Network& network, float metres) const {
  for (auto step = static_cast<uint32_t>(roads.size()); step-- > 0;) {
    const float front_m = maths::min(metres - road_start_m[step], road_m(network, roads[step]));
    if (front_m >= length_m() + 1 && metres_at({step, front_m}) > metres_at(start)) return {step, front_m};
  }
  return start;
}

LineCourses lay_courses(const Timetable& timetable, const MatchedLines& lines, const Network& network) {
  LineCourses courses(timetable.patterns.size());
  for (uint32_t index = 0; index < courses.count(); ++index) {
    const LineKind kind = timetable.lines[timetable.patterns[index].line].kind;
    const MatchedPattern& pattern = lines.patterns[index];
    for (uint32_t part = 0; part < pattern.parts.size(); ++part)
      courses[index].push_back(lay_course(network, kind, pattern, part));
  }
  return courses;
}

}  // namespace boulevard
