#pragma once

#include <fmt/core.h>

#include <map>
#include <string>

#include "io/gtfs/read_gtfs.hpp"
#include "plan/town.hpp"

namespace boulevard {

using FeedTexts = std::map<std::string, std::string>;

/// "lat,lon" in a town, which is centred on 0° N, 0° E.
inline std::string lat_lon(double x_m, double y_m) {
  const LonLat place = Projection().to_lon_lat({x_m, y_m});
  return fmt::format("{:.7f},{:.7f}", place.lat, place.lon);
}

inline constexpr const char* kStopTimesHeader = "trip_id,arrival_time,departure_time,stop_id,stop_sequence\n";

/// One bus along a town 600 m across, at 08:00 on the weekdays of March 2024. The stops West and East lie
/// beyond it.
inline FeedTexts small_feed() {
  return {
      {"stops.txt",
       fmt::format(
           "stop_id,stop_name,stop_lat,stop_lon\nW,West,{}\nA,Ash,{}\nB,Birch,{}\nC,Cedar,{}\nE,East,{}\n",
           lat_lon(-2200, -8), lat_lon(-200, -8), lat_lon(-100, -8), lat_lon(200, -8), lat_lon(2200, -8))},
      {"routes.txt",
       "route_id,route_short_name,route_long_name,route_type,route_color\nR,7,Cross town,3,00A0E0\n"},
      {"trips.txt", "route_id,service_id,trip_id,trip_headsign,shape_id\nR,WK,T,Cedar,\n"},
      {"calendar.txt",
       "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n"
       "WK,1,1,1,1,1,0,0,20240304,20240315\n"},
      {"stop_times.txt", std::string(kStopTimesHeader) +
                             "T,08:00:00,08:00:00,A,1\nT,08:01:00,08:01:30,B,2\nT,08:04:00,08:04:00,C,3\n"}};
}

inline const StreetPlan& feed_town() {
  static const StreetPlan plan = generate_town(0.6);
  return plan;
}

/// By default for Wednesday 6 March alone.
inline gtfs::Reading read_texts(const FeedTexts& texts,
                                const gtfs::DaysWanted& days = {parse_date("2024-03-06")}) {
  return gtfs::read_gtfs(gtfs::source_of_texts(texts), feed_town(), days);
}

/// Every run with its calls: "T A 28800 B 28860-28890".
inline std::string runs_of(const Timetable& timetable) {
  std::string text;
  for (const RunId run : IdRange<RunId>{0, timetable.runs.count()}) {
    text += (text.empty() ? "" : "; ") + timetable.runs[run].name;
    const std::vector<Call>& calls = timetable.pattern_of(run).calls;
    for (uint32_t k = 0; k < calls.size(); ++k) {
      text += fmt::format(" {} {}", timetable.stops[calls[k].stop].id, timetable.arrive_s(run, k));
      if (timetable.depart_s(run, k) != timetable.arrive_s(run, k))
        text += fmt::format("-{}", timetable.depart_s(run, k));
    }
  }
  return text;
}

inline constexpr const char* kSmallFeedRuns = "T A 28800 B 28860-28890 C 29040";

}  // namespace boulevard
