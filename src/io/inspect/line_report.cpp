#include "io/inspect/line_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "io/text/words.hpp"

namespace boulevard {
namespace {

struct FaultWords {
  const char* name;
  const char* meaning;
};

/// By `MatchFault`.
constexpr std::array<FaultWords, 7> kFaultWords = {{
    {"no_road_near", "skipped, since no street or track that it may use is near"},
    {"out_of_reach", "skipped, since the way there is closed or far too long"},
    {"gap", "no way leads here from the stop before, so it runs in parts"},
    {"off_shape", "the way here leaves the feed's shape"},
    {"short_kerb", "the road is shorter than the platform"},
    {"no_walkway", "no walkway is near, so nobody boards"},
    {"closed", "skipped, since an edit closed its street"},
}};

const FaultWords& words_of(MatchFault fault) { return kFaultWords[static_cast<size_t>(fault)]; }

void measure_pattern(const Network& network, const MatchedPattern& pattern, double laid_m,
                     LineReport& report) {
  double length_m = 0;
  double roads_m = 0;
  double with_cars_m = 0;
  for (const PatternPart& part : pattern.parts) {
    length_m += part.route.length_m;
    for (const Traversal step : part.route.steps) {
      const Road& road = network.roads[step.road()];
      roads_m += road.path.length_m;
      with_cars_m += (road.modes & kCar) != 0 ? road.path.length_m : 0;
    }
  }
  if (length_m <= report.length_km * 1000) return;
  report.length_km = length_m / 1000;
  report.with_cars_km = report.length_km * with_cars_m / roads_m;
  report.laid_km = std::min(laid_m, length_m) / 1000;
}

std::string line_title(const TransitLine& line) {
  return fmt::format("{} {}", name_of(line.kind), printable(line.name));
}

std::string line_warning(const LineReport& report) {
  const auto is_closed = [](const LineFault& fault) { return fault.fault == MatchFault::kClosed; };
  if (report.stops_served == 0 && std::any_of(report.faults.begin(), report.faults.end(), is_closed))
    return fmt::format("{} does not run, since an edit closed its streets", line_title(report.line));
  if (report.stops_served == 0) {
    return fmt::format("{} does not run: none of its stops is by a {} that it may use",
                       line_title(report.line), report.line.kind == LineKind::kBus ? "street" : "track");
  }
  std::string text;
  const auto add = [&](MatchFault fault, const char* one, const char* many, const char* why) {
    const auto is_it = [fault](const LineFault& other) { return other.fault == fault; };
    const auto count = std::count_if(report.faults.begin(), report.faults.end(), is_it);
    if (count == 0) return;
    const std::string first =
        in_quotes(std::find_if(report.faults.begin(), report.faults.end(), is_it)->stop);
    text += text.empty() ? " " : "; it ";
    text += count == 1 ? fmt::format("{} {}{}", one, first, why)
                       : fmt::format("{} {} stops, such as {}{}", many, count, first, why);
  };
  add(MatchFault::kClosed, "skips", "skips", ", since an edit closed its street");
  add(MatchFault::kNoRoadNear, "skips", "skips", ", with no street or track near");
  add(MatchFault::kOutOfReach, "skips", "skips", ", which it cannot reach");
  add(MatchFault::kGap, "has a gap before", "has gaps before", "");
  if (report.laid_km > 0.05)
    text += fmt::format("{}runs for {:.1f} km on track that was laid for it", text.empty() ? " " : "; it ",
                        report.laid_km);
  return text.empty() ? text : line_title(report.line) + text;
}

}  // namespace

std::vector<LineReport> report_on_lines(const StreetPlan& plan, const Network& network,
                                        const MatchedLines& lines) {
  const Timetable& timetable = plan.timetable;
  Table<LineReport> reports(timetable.lines.size());
  Table<double> laid_m(timetable.patterns.size());
  for (const RailCourse& course : plan.rails.courses) laid_m[course.pattern] = course.unmapped_m;
  Table<std::map<StopId, bool>> served(timetable.lines.size());
  for (uint32_t index = 0; index < timetable.patterns.count(); ++index) {
    const Pattern& pattern = timetable.patterns[index];
    ++reports[pattern.line].patterns;
    measure_pattern(network, lines.patterns[index], laid_m[index], reports[pattern.line]);
    for (size_t call = 0; call < pattern.calls.size(); ++call)
      served[pattern.line][pattern.calls[call].stop] |= lines.patterns[index].halts[call].served();
  }
  Table<std::set<std::pair<StopId, MatchFault>>> noted(timetable.lines.size());
  for (const MatchNote& note : lines.notes) {
    const Pattern& pattern = timetable.patterns[note.pattern];
    const StopId stop = pattern.calls[note.call].stop;
    if (!noted[pattern.line].emplace(stop, note.fault).second) continue;
    reports[pattern.line].faults.push_back(
        {note.fault, timetable.stops[stop].id, timetable.stops[stop].name, note.length_m});
  }
  for (uint32_t index = 0; index < reports.count(); ++index) {
    LineReport& report = reports[index];
    report.line = timetable.lines[index];
    report.stops = static_cast<uint32_t>(served[index].size());
    for (const auto& [stop, is_served] : served[index]) report.stops_served += is_served ? 1 : 0;
    std::stable_sort(report.faults.begin(), report.faults.end(),
                     [](const LineFault& a, const LineFault& b) { return a.fault < b.fault; });
  }
  return {std::make_move_iterator(reports.begin()), std::make_move_iterator(reports.end())};
}

void write_lines(JsonWriter& json, const std::vector<LineReport>& lines) {
  json.array();
  for (const LineReport& report : lines) {
    json.object().key("line_id").text(report.line.id).key("line").text(report.line.name);
    json.key("kind").text(name_of(report.line.kind)).key("patterns").integer(report.patterns);
    json.key("stops").integer(report.stops).key("stops_served").integer(report.stops_served);
    json.key("length_km").decimal(report.length_km, 2).key("with_cars_km").decimal(report.with_cars_km, 2);
    json.key("laid_km").decimal(report.laid_km, 2).key("faults").array();
    for (const LineFault& fault : report.faults) {
      json.object().key("kind").text(words_of(fault.fault).name);
      json.key("stop_id").text(fault.stop_id).key("stop").text(fault.stop);
      if (fault.length_m > 0) json.key("length_m").decimal(fault.length_m, 1);
      json.end();
    }
    json.end().end();
  }
  json.end();
}

std::string to_text(const std::vector<LineReport>& lines) {
  constexpr size_t kStopsNamed = 3;
  std::string text = lines.empty() ? "" : "\nLines:\n";
  for (const LineReport& report : lines) {
    text += fmt::format("  {}: serves {} of {} stops over {:.1f} km", line_title(report.line),
                        report.stops_served, report.stops, report.length_km);
    if (report.line.kind == LineKind::kTram)
      text += fmt::format(", {:.1f} km of them in streets with cars", report.with_cars_km);
    if (report.laid_km > 0.05) text += fmt::format("; {:.1f} km of track were laid", report.laid_km);
    const std::vector<LineFault>& faults = report.faults;
    for (size_t first = 0, end = 0; first < faults.size(); first = end) {
      const FaultWords& words = words_of(faults[first].fault);
      text += fmt::format("\n      {} ({}): ", words.name, words.meaning);
      for (; end < faults.size() && faults[end].fault == faults[first].fault; ++end) {
        if (end - first < kStopsNamed) text += (end > first ? ", " : "") + in_quotes(faults[end].stop);
      }
      if (end - first > kStopsNamed) text += fmt::format(" and {} more", end - first - kStopsNamed);
    }
    text += '\n';
  }
  return text;
}

std::vector<std::string> line_warnings(const std::vector<LineReport>& lines) {
  constexpr size_t kLinesNamed = 8;
  std::vector<std::string> warnings;
  for (const LineReport& report : lines) {
    if (std::string warning = line_warning(report); !warning.empty()) warnings.push_back(std::move(warning));
  }
  if (warnings.size() > kLinesNamed + 1) {
    const size_t more = warnings.size() - kLinesNamed;
    warnings.resize(kLinesNamed);
    warnings.push_back(fmt::format(
        "{} more lines match only in part; `boulevard inspect` with the same feed lists them all", more));
  }
  return warnings;
}

}  // namespace boulevard
