#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/gtfs/source.hpp"
#include "io/text/dates.hpp"
#include "plan/street_plan.hpp"

namespace boulevard::gtfs {

/// The days that a run covers.
struct DaysWanted {
  std::optional<Date> date;  ///< Of the first midnight. By default the weekday with the most runs on the map.
  int32_t first = 0;         ///< Counted from that date.
  int32_t last = 0;
};

struct Reading {
  Timetable timetable;
  Date date = 0;
  std::vector<std::string> notes;  ///< What was mended or left out.
};

/// Reads what runs on the plan's map on those days, with what is left of the days before. Throws `InputError`
/// for a feed that is damaged, over a limit, elsewhere, or without service on the date.
Reading read_gtfs(const Source& source, const StreetPlan& plan, const DaysWanted& days);

}  // namespace boulevard::gtfs
