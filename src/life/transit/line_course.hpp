#pragma once

#include <vector>

#include "network/agents.hpp"
#include "routing/matching/matched_lines.hpp"

namespace boulevard {

/// A place of a vehicle's front.
struct CoursePlace {
  uint32_t step = 0;
  float front_m = 0;  ///< Along that step's road.
};

struct CourseHalt {
  CoursePlace place;
  uint32_t call = 0;
};

/// Single track from one passing place to the next. A loop that is too short for the vehicle is part of it.
struct SingleStretch {
  uint32_t first_step = 0;
  uint32_t end_step = 0;
  RoadId refuge;        ///< The last road before the next stretch, if there is one.
  uint32_t places = 0;  ///< How many such vehicles can wait between the two.
};

/// A part of a pattern, made ready for its vehicles: one that fits it, and a start that holds that vehicle.
struct LineCourse {
  AgentKind kind = AgentKind::kBus;
  uint8_t sections = 1;
  uint32_t capacity = 0;  ///< People, seated and standing.
  std::vector<RoadId> roads;
  std::vector<float> road_start_m;  ///< By step: from the start of the first road, turns included.
  CoursePlace start;
  CoursePlace end;
  std::vector<CourseHalt> halts;  ///< At least one.
  std::vector<SingleStretch> stretches;

  float length_m() const { return section_size(kind).length_m * static_cast<float>(sections); }
  float metres_at(CoursePlace place) const { return road_start_m[place.step] + place.front_m; }
  /// Whether it goes on from its last halt to the edge of the map.
  bool goes_on() const { return metres_at(end) > metres_at(halts.back().place) + 1; }
  /// The roads from one step to a place. Only the steps and the two ends are filled in.
  Route leg(CoursePlace from, CoursePlace to) const;
  /// The last place at or before that distance where the whole vehicle is on one road; or else the start.
  CoursePlace standing_place(const Network& network, float metres) const;
};

/// By pattern, a course for each of its parts.
using LineCourses = Table<std::vector<LineCourse>>;

LineCourses lay_courses(const Timetable& timetable, const MatchedLines& lines, const Network& network);

}  // namespace boulevard
