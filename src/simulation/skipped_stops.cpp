#include "simulation/skipped_stops.hpp"

#include <algorithm>

#include "network/geometry/polyline.hpp"

namespace boulevard {
namespace {

constexpr double kUnlikelyCauseM = 1000;

double blame_distance_m(const EditRecord& record, Vec2 stop) {
  double least_m = 1e9;
  for (const Polyline& line : record.lines)
    least_m =
        std::min(least_m, line.size() > 1 ? nearest_on(line, stop).distance_m : distance(line[0], stop));
  const EditKind kind = record.kind;
  const bool bars_the_way = kind <= EditKind::kLanes || kind == EditKind::kModalFilter ||
                            kind == EditKind::kBanTurn || kind == EditKind::kMoveStop;
  return least_m + (bars_the_way ? 0 : kUnlikelyCauseM);
}

void note_skipped_stop(const SkippedStop& skipped, const std::vector<EditRecord*>& records) {
  const auto is_it = [&](const SkippedStop& other) {
    return other.line == skipped.line && other.at == skipped.at;
  };
  for (const EditRecord* record : records) {
    if (std::any_of(record->skipped_stops.begin(), record->skipped_stops.end(), is_it)) return;
  }
  const auto nearer = [&](const EditRecord* a, const EditRecord* b) {
    return blame_distance_m(*a, skipped.at) < blame_distance_m(*b, skipped.at);
  };
  (*std::min_element(records.begin(), records.end(), nearer))->skipped_stops.push_back(skipped);
}

}  // namespace

void note_skipped_stops(const Timetable& timetable, const MatchedLines& unedited, const MatchedLines& edited,
                        const std::vector<EditRecord*>& records) {
  if (records.empty()) return;
  for (const PatternId id : IdRange<PatternId>{0, timetable.patterns.count()}) {
    const Pattern& pattern = timetable.patterns[id];
    for (size_t call = 0; call < pattern.calls.size(); ++call) {
      if (!unedited.patterns[id].halts[call].served() || edited.patterns[id].halts[call].served()) continue;
      const TransitStop& stop = timetable.stops[pattern.calls[call].stop];
      note_skipped_stop({timetable.lines[pattern.line].name, stop.name, stop.at}, records);
    }
  }
}

}  // namespace boulevard
