#include "io/results/journey_report.hpp"

#include <fmt/core.h>

#include "io/formats.hpp"
#include "io/text/geojson_writer.hpp"
#include "io/text/times.hpp"
#include "io/text/words.hpp"

namespace boulevard {
namespace {

double journey_length_m(const DrawnJourney& journey) {
  double length_m = 0;
  for (const JourneyLeg& leg : journey.legs) length_m += leg.length_m;
  return length_m;
}

void write_legs_line(JsonWriter& json, Span<const JourneyLeg> legs) {
  json.key("geometry").object().key("type").text("LineString").key("coordinates").array();
  for (const JourneyLeg& leg : legs) {
    for (const LonLat place : leg.geometry) write_lon_lat(json, place);
  }
  json.end().end();
}

void write_leg(JsonWriter& json, const JourneyLeg& leg, const Timetable& timetable) {
  const RunId run = leg.ride.run;
  json.object().key("mode").text(run ? name_of(timetable.line_of(run).kind) : "walk");
  json.key("depart_s")
      .integer(leg.depart_s)
      .key("arrive_s")
      .integer(leg.arrive_s)
      .key("length_m")
      .decimal(leg.length_m, 1);
  for (const auto& [key, stop] : {std::pair("from", leg.from), std::pair("to", leg.to)}) {
    if (stop)
      json.key(key)
          .object()
          .key("stop")
          .text(timetable.stops[stop].id)
          .key("name")
          .text(timetable.stops[stop].name)
          .end();
  }
  if (run) {
    json.key("line")
        .text(timetable.line_of(run).name)
        .key("destination")
        .text(timetable.pattern_of(run).destination);
    json.key("run").text(timetable.runs[run].name).key("stops").integer(leg.ride.alight - leg.ride.board);
  }
  write_legs_line(json, {&leg, 1});
  json.end();
}

std::string describe_leg(const JourneyLeg& leg, const Timetable& timetable) {
  const std::string goal = leg.to ? timetable.stops[leg.to].name : "the destination";
  const RunId run = leg.ride.run;
  if (!run) return fmt::format("walk {:.0f} m to {}", leg.length_m, goal);
  const uint32_t stops = leg.ride.alight - leg.ride.board;
  return fmt::format("{} {} for {}, {} stop{} to {}", name_of(timetable.line_of(run).kind),
                     timetable.line_of(run).name, timetable.pattern_of(run).destination, stops,
                     stops == 1 ? "" : "s", goal);
}

}  // namespace

std::string to_json(const DrawnJourney& journey, const Timetable& timetable) {
  std::string text;
  JsonWriter json(text, 2);
  const int32_t arrive_s = journey.legs.back().arrive_s;
  json.object().key("format").integer(kResultFormat).key("length_m").decimal(journey_length_m(journey), 1);
  json.key("duration_s").integer(arrive_s - journey.depart_s);
  if (!timetable.date.empty()) json.key("date").text(timetable.date);
  json.key("depart_s").integer(journey.depart_s).key("arrive_s").integer(arrive_s).key("legs").array();
  for (const JourneyLeg& leg : journey.legs) write_leg(json, leg, timetable);
  json.end();
  write_legs_line(json, journey.legs);
  json.end();
  return text;
}

std::string to_text(const DrawnJourney& journey, const Timetable& timetable) {
  const auto clock = [](int32_t time_s) { return format_time_of_day(ticks_of(time_s)); };
  std::string text =
      fmt::format("{:.0f} m, {} {}\n", journey_length_m(journey),
                  format_duration(ticks_of(journey.legs.back().arrive_s - journey.depart_s)),
                  journey.legs.size() == 1 ? "on foot, which no ride beats" : "by the timetable");
  for (const JourneyLeg& leg : journey.legs) {
    text += fmt::format("  {} to {}  {}\n", clock(leg.depart_s), clock(leg.arrive_s),
                        printable(describe_leg(leg, timetable)));
  }
  return text;
}

}  // namespace boulevard
