#include "io/results/edit_results.hpp"

#include <fmt/core.h>

#include "io/text/times.hpp"
#include "io/text/words.hpp"

namespace boulevard {

void write_edits(JsonWriter& json, const std::vector<EditRecord>& records, const Projection& projection) {
  const auto write_point = [&](Vec2 point) {
    const LonLat place = projection.to_lon_lat(point);
    json.array().decimal(place.lon, 7).decimal(place.lat, 7).end();
  };
  json.array();
  for (const EditRecord& record : records) {
    json.object().key("kind").text(name_of(record.kind)).key("description").text(record.description);
    if (record.start_s) json.key("start_s").decimal(*record.start_s, 1);
    if (record.end_s) json.key("end_s").decimal(*record.end_s, 1);
    json.key("streets").array();
    for (const std::string& street : record.streets) json.text(street);
    json.end().key("length_m").decimal(record.length_m, 1).key("at");
    const std::vector<Vec2>& line = record.lines[record.lines.size() / 2];
    write_point(lerp(line[(line.size() - 1) / 2], line[line.size() / 2], 0.5));
    json.key("skipped_stops").array();
    for (const SkippedStop& skipped : record.skipped_stops) {
      json.object().key("line").text(skipped.line).key("stop").text(skipped.stop).key("at");
      write_point(skipped.at);
      json.end();
    }
    json.end().end();
  }
  json.end();
}

std::string times_of(const EditRecord& record) {
  const auto clock = [](double time_s) { return format_time_of_day(ticks_of(time_s)); };
  if (!record.start_s) return record.end_s ? ", until " + clock(*record.end_s) : "";
  return ", from " + clock(*record.start_s) + (record.end_s ? " to " + clock(*record.end_s) : "");
}

std::string edit_lines(const std::vector<EditRecord>& records) {
  std::string text = records.empty() ? "" : "\nEdits:\n";
  for (const EditRecord& record : records) {
    const bool gives_length =
        record.length_m == 0 ||
        record.description.find(fmt::format(" {:.0f} m ", record.length_m)) != std::string::npos;
    text += fmt::format("  {}{}{}\n", printable(record.description),
                        gives_length ? "" : fmt::format(" ({:.0f} m)", record.length_m), times_of(record));
    for (const SkippedStop& skipped : record.skipped_stops)
      text += fmt::format("    Line {} skips {}\n", printable(skipped.line), printable(skipped.stop));
  }
  return text;
}

}  // namespace boulevard
