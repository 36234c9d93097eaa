#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <unordered_set>

#include "base/error.hpp"
#include "io/gtfs/course.hpp"
#include "io/gtfs/feed.hpp"
#include "io/gtfs/limits.hpp"
#include "io/text/times.hpp"

namespace boulevard::gtfs {
namespace {

constexpr double kShortestPatternM = 10;

/// An unbroken row of a trip's calls on the map.
struct Stretch {
  Range calls;      ///< Among the trip's.
  Pattern pattern;  ///< With the feed's numbers for its stops.
  /// How much of the way from the stop before, and to the stop after, lies in its shape.
  double share_before = 0;
  double share_after = 0;
  PatternId id = {};  ///< Once it has a run.
};

/// All that trips have in common if they share their patterns: route, shape, headsign and calls.
using TripKind = std::tuple<uint32_t, uint32_t, std::string, std::vector<uint32_t>>;

TripKind kind_of(const FeedTrip& trip, Span<const StopTime> calls) {
  std::vector<uint32_t> codes;
  for (const StopTime& call : calls)
    codes.push_back(call.stop * 4 + (call.boards ? 2 : 0) + (call.alights ? 1 : 0));
  return {trip.route, trip.shape, trip.headsign, std::move(codes)};
}

/// When the trip leaves its first stop, each time that it runs in a day.
std::vector<int32_t> departures_of(const FeedTrip& trip, int32_t written_s) {
  if (trip.frequencies.empty()) return {written_s};
  std::vector<Frequency> spans = trip.frequencies;
  std::stable_sort(spans.begin(), spans.end(),
                   [](Frequency a, Frequency b) { return a.start_s < b.start_s; });
  std::vector<int32_t> times_s;
  int32_t covered_s = 0;  // Where spans overlap, as a repeated row does, the earlier one holds.
  for (const Frequency& span : spans) {
    for (int32_t time_s = std::max(span.start_s, covered_s); time_s < span.end_s; time_s += span.headway_s) {
      times_s.push_back(time_s);
    }
    covered_s = std::max(covered_s, span.end_s);
  }
  return times_s;
}

class Assembler {
 public:
  Assembler(Feed& feed, int32_t from_s, Table<StopId>& kept)
      : feed_(feed), from_s_(from_s), kept_(kept), lines_(feed.routes.size()) {}

  Timetable assemble() {
    for (const FeedTrip& trip : feed_.trips) {
      if (trip.calls.count == 0) continue;
      const Span<const StopTime> calls = feed_.stop_times[trip.calls];
      const auto [kind, is_new] = kinds_.try_emplace(kind_of(trip, calls));
      if (is_new) kind->second = stretches_of(trip, calls);
      for (size_t k = 0; k < kind->second.size(); ++k) {
        add_runs(trip, calls, kind->second[k], k == 0 ? "" : fmt::format("~{}", k + 1));
      }
    }
    std::sort(timetable_.runs.begin(), timetable_.runs.end(), [](const TransitRun& a, const TransitRun& b) {
      return std::tie(a.start_s, a.name) < std::tie(b.start_s, b.name);
    });
    return std::move(timetable_);
  }

 private:
  std::vector<Stretch> stretches_of(const FeedTrip& trip, Span<const StopTime> calls) {
    std::vector<Vec2> places;
    for (const StopTime& call : calls) places.push_back(*feed_.stops[call.stop].at);
    std::optional<TripCourse> course;
    if (trip.shape != kNoIndex) {
      course = follow_shape(feed_.shapes[trip.shape], places, feed_.cover);
      if (!course)
        feed_.notes.add("patterns that go from stop to stop, since their shape is missing or astray",
                        trip.id);
    }
    Pattern common;
    common.drawn = course.has_value();
    common.destination = trip.headsign.empty() ? feed_.stops[calls.back().stop].name : trip.headsign;
    if (!course) course = join_stops(places);
    std::vector<Stretch> stretches;
    for (uint32_t first = 0, end = 0; first < calls.size(); first = end + 1) {
      end = first;
      while (end < calls.size() && feed_.stops[calls[end].stop].on_map) ++end;
      Stretch stretch = {{first, end - first}, common};
      if (end > first && shape_stretch(*course, calls, stretch)) stretches.push_back(std::move(stretch));
    }
    return stretches;
  }

  /// False if it has no length.
  bool shape_stretch(const TripCourse& course, Span<const StopTime> calls, Stretch& stretch) const {
    const uint32_t first = stretch.calls.first;
    const uint32_t last = first + stretch.calls.count - 1;
    Pattern& pattern = stretch.pattern;
    pattern.enters = first > 0;
    pattern.leaves = last + 1 < calls.size();
    const auto run_on_m = [&](uint32_t from, uint32_t to, double& share) {
      const double end_m = last_in_box_m(course.line, course.stops_m[from], course.stops_m[to], feed_.cover);
      if (end_m != course.stops_m[from])
        share = (end_m - course.stops_m[from]) / (course.stops_m[to] - course.stops_m[from]);
      return end_m;
    };
    const double from_m = run_on_m(first, pattern.enters ? first - 1 : first, stretch.share_before);
    const double to_m = run_on_m(last, pattern.leaves ? last + 1 : last, stretch.share_after);
    if (to_m - from_m < kShortestPatternM) return false;
    pattern.shape = cut(course.line, from_m, to_m);
    for (uint32_t k = first; k <= last; ++k) {
      pattern.calls.push_back({StopId(calls[k].stop), static_cast<float>(course.stops_m[k] - from_m),
                               calls[k].boards, calls[k].alights});
    }
    return true;
  }

  void add_runs(const FeedTrip& trip, Span<const StopTime> calls, Stretch& stretch,
                const std::string& piece_mark) {
    const Span<const StopTime> own = calls[stretch.calls];
    const auto part_s = [](double share, int32_t whole_s) {
      return static_cast<int32_t>(std::lround(share * whole_s));
    };
    int32_t start_s = own.front().arrive_s;
    int32_t end_s = own.back().depart_s;
    if (stretch.pattern.enters)
      start_s -= part_s(stretch.share_before, start_s - calls[stretch.calls.first - 1].depart_s);
    if (stretch.pattern.leaves)
      end_s += part_s(stretch.share_after, calls[stretch.calls.first + own.size()].arrive_s - end_s);
    const uint32_t first_time = timetable_.times.count();
    const size_t runs_before = timetable_.runs.size();
    for (const int32_t departure_s : departures_of(trip, calls.front().depart_s)) {
      const std::string time_mark =
          trip.frequencies.empty() ? "" : "@" + format_time_of_day(ticks_of(departure_s));
      for (const int32_t day : trip.days) {
        const int32_t shift_s = day * kSecondsPerDay + departure_s - calls.front().depart_s;
        if (end_s + shift_s < from_s_) continue;
        const std::string name = fmt::format("{}{}{}{}", trip.id, time_mark, piece_mark,
                                             day == 0 ? "" : fmt::format("{:+}d", day));
        timetable_.runs.push_back(
            {unused_name(name), keep_pattern(trip, stretch), start_s + shift_s, end_s + shift_s, first_time});
      }
      if (timetable_.runs.size() > kMostRuns) {
        throw InputError(fmt::format(
            "{}: has more than the limit of {} runs on the map; simulate fewer days or a smaller map",
            feed_.source.name, kMostRuns));
      }
    }
    if (timetable_.runs.size() == runs_before) return;
    for (const StopTime& call : own)
      timetable_.times.push_back({call.arrive_s - start_s, call.depart_s - start_s});
  }

  std::string unused_name(std::string name) {
    while (!names_.insert(name).second) name += '_';
    return name;
  }

  PatternId keep_pattern(const FeedTrip& trip, Stretch& stretch) {
    if (stretch.id) return stretch.id;
    if (!lines_[trip.route]) {
      lines_[trip.route] = LineId(timetable_.lines.size());
      timetable_.lines.push_back(*feed_.routes[trip.route]);
    }
    Pattern& pattern = timetable_.patterns.emplace_back(stretch.pattern);
    pattern.line = lines_[trip.route];
    for (Call& call : pattern.calls) {
      if (!kept_[call.stop]) {
        const FeedStop& stop = feed_.stops[call.stop];
        kept_[call.stop] = StopId(timetable_.stops.size());
        timetable_.stops.push_back(
            {stop.id, stop.name.empty() ? stop.id : stop.name, *stop.at, stop.station});
      }
      call.stop = kept_[call.stop];
    }
    return stretch.id = PatternId(timetable_.patterns.size() - 1);
  }

  Feed& feed_;
  int32_t from_s_;
  Table<StopId>& kept_;
  Table<LineId> lines_;  ///< By route, once it has a run.
  std::map<TripKind, std::vector<Stretch>> kinds_;
  std::unordered_set<std::string> names_;
  Timetable timetable_;
};

}  // namespace

Timetable assemble_timetable(Feed& feed, int32_t from_s, Table<StopId>& kept) {
  kept.assign(feed.stops.size(), StopId());
  return Assembler(feed, from_s, kept).assemble();
}

}  // namespace boulevard::gtfs
