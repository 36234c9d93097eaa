#include "life/transit/service_log.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <tuple>

#include "base/maths.hpp"

namespace boulevard {
namespace {

struct HaltGroup {
  std::vector<HaltRecord> halts;
  std::vector<Overdue> overdue;
};

/// Between the two nearest of some sorted values.
double delay_quantile_s(const std::vector<float>& sorted_s, double share) {
  const double place = share * static_cast<double>(sorted_s.size() - 1);
  const auto below = static_cast<size_t>(place);
  const double above_s = sorted_s[maths::min(below + 1, sorted_s.size() - 1)];
  return sorted_s[below] + (above_s - sorted_s[below]) * (place - static_cast<double>(below));
}

void add_headways(const std::vector<HaltRecord>& halts, StopResult& result) {
  double count = 0;
  double sum_s = 0;
  double squares = 0;
  const HaltRecord* before = nullptr;
  for (const HaltRecord& halt : halts) {
    if (halt.skipped) continue;
    if (before != nullptr) {
      const double headway_s = seconds_of(halt.departed - before->departed);
      ++count;
      sum_s += headway_s;
      squares += headway_s * headway_s;
    }
    before = &halt;
  }
  if (count == 0) return;
  result.mean_headway_s = sum_s / count;
  result.headway_deviation_s =
      std::sqrt(maths::max(squares / count - maths::square(result.mean_headway_s), 0.0));
}

/// Appends an empty row for each stop of each line and destination, and gives each pattern's rows by call.
Table<std::vector<uint32_t>> list_stop_rows(const Timetable& timetable, std::vector<StopResult>& rows) {
  std::vector<PatternId> patterns;
  for (const PatternId id : IdRange<PatternId>{0, timetable.patterns.count()}) patterns.push_back(id);
  // The longest pattern to each destination comes first, and so sets the order of the stops.
  const auto order_of = [&](PatternId id) {
    const Pattern& pattern = timetable.patterns[id];
    return std::tuple(pattern.line.index, std::string_view(pattern.destination), ~pattern.calls.size(),
                      id.index);
  };
  std::sort(patterns.begin(), patterns.end(),
            [&](PatternId a, PatternId b) { return order_of(a) < order_of(b); });
  Table<std::vector<uint32_t>> row_of(patterns.size());
  std::map<std::tuple<uint32_t, std::string_view, uint32_t, uint32_t>, uint32_t> known;
  for (const PatternId id : patterns) {
    const Pattern& pattern = timetable.patterns[id];
    std::map<StopId, uint32_t> visits;  // A circular line ends where it starts.
    for (const Call& call : pattern.calls) {
      const auto [entry, is_new] =
          known.try_emplace({pattern.line.index, pattern.destination, call.stop.index, visits[call.stop]++},
                            static_cast<uint32_t>(rows.size()));
      if (is_new) rows.push_back({id, call.stop, {}});
      row_of[id].push_back(entry->second);
    }
  }
  return row_of;
}

}  // namespace

HaltFigures figures_of(const std::vector<HaltRecord>& halts, const std::vector<Overdue>& overdue) {
  HaltFigures figures;
  std::vector<float> delays_s;
  for (const HaltRecord& halt : halts) {
    ++(halt.skipped ? figures.skipped : figures.halts);
    if (halt.skipped) continue;
    figures.boardings += halt.boarded;
    figures.alightings += halt.alighted;
    figures.left_behind += halt.left_behind;
    figures.mean_load += halt.load;
    figures.peak_load = maths::max(figures.peak_load, halt.load);
    figures.peak_load_share =
        maths::max(figures.peak_load_share, static_cast<double>(halt.load) / halt.capacity);
    figures.mean_dwell_s += seconds_of(halt.departed - halt.arrived);
    delays_s.push_back(halt.delay_s);
  }
  figures.mean_load /= maths::max(figures.halts, 1U);
  figures.mean_dwell_s /= maths::max(figures.halts, 1U);
  for (const Overdue& call : overdue) delays_s.push_back(call.delay_s);
  if (delays_s.empty()) return figures;
  std::sort(delays_s.begin(), delays_s.end());
  figures.delays = static_cast<uint32_t>(delays_s.size());
  figures.median_delay_s = delay_quantile_s(delays_s, 0.5);
  figures.p90_delay_s = delay_quantile_s(delays_s, 0.9);
  const auto on_time = std::upper_bound(delays_s.begin(), delays_s.end(), kOnTimeS) - delays_s.begin();
  figures.on_time_share = static_cast<double>(on_time) / figures.delays;
  return figures;
}

ServiceResults results_of(const Timetable& timetable, const Table<LineTally>& tallies,
                          const std::vector<HaltRecord>& halts, const std::vector<Overdue>& overdue) {
  ServiceResults results;
  results.all = figures_of(halts, overdue);
  const Table<std::vector<uint32_t>> row_of = list_stop_rows(timetable, results.stops);
  Table<HaltGroup> by_line(timetable.lines.size());
  Table<HaltGroup> by_stop(results.stops.size());
  for (const HaltRecord& halt : halts) {
    by_line[timetable.pattern_of(halt.run).line].halts.push_back(halt);
    by_stop[row_of[timetable.runs[halt.run].pattern][halt.call]].halts.push_back(halt);
  }
  for (const Overdue& call : overdue) {
    by_line[timetable.pattern_of(call.run).line].overdue.push_back(call);
    by_stop[row_of[timetable.runs[call.run].pattern][call.call]].overdue.push_back(call);
  }
  for (const LineId line : IdRange<LineId>{0, by_line.count()})
    results.lines.push_back({line, tallies[line], figures_of(by_line[line].halts, by_line[line].overdue)});
  for (uint32_t row = 0; row < by_stop.count(); ++row) {
    results.stops[row].figures = figures_of(by_stop[row].halts, by_stop[row].overdue);
    add_headways(by_stop[row].halts, results.stops[row]);
  }
  std::erase_if(results.stops,
                [](const StopResult& row) { return row.figures.delays + row.figures.skipped == 0; });
  return results;
}

}  // namespace boulevard
