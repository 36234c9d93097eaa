#include <algorithm>
#include <cmath>
#include <tuple>

#include "io/gtfs/feed.hpp"
#include "io/gtfs/limits.hpp"
#include "io/gtfs/rows.hpp"

namespace boulevard::gtfs {
namespace {

/// Those who must phone or tell the driver are taken to have done so.
bool parse_allowed(std::string_view text) { return parse_whole(text) != 1; }

/// Scripts write "NaN" for a distance that they could not work out.
double parse_travelled(std::string_view text) {
  return text == "NaN" || text == "nan" ? -1 : parse_real(text);
}

void collect_stop_times(Feed& feed) {
  enum : uint8_t { kTrip, kStop, kSequence, kArrival, kDeparture, kPickup, kDropOff, kTravelled };
  Rows rows(feed.file("stop_times"), {"trip_id", "stop_id", "stop_sequence"},
            {"arrival_time", "departure_time", "pickup_type", "drop_off_type", "shape_dist_traveled"});
  while (rows.next()) {
    const auto trip = feed.trip_numbers.find(rows.cell(kTrip));
    if (trip == feed.trip_numbers.end() || feed.trips[trip->second].days.empty()) continue;
    const auto stop = feed.stop_numbers.find(rows.cell(kStop));
    if (stop == feed.stop_numbers.end() || !feed.stops[stop->second].at) {
      feed.notes.add("calls left out because stops.txt gives their stop no place", rows.cell(kStop));
      continue;
    }
    const int32_t arrive_s = rows.read_or(kArrival, parse_call_time, kNoTime);
    const int32_t depart_s = rows.read_or(kDeparture, parse_call_time, arrive_s);
    feed.stop_times.push_back({trip->second, rows.read(kSequence, parse_whole), stop->second,
                               arrive_s == kNoTime ? depart_s : arrive_s, depart_s,
                               rows.read_or(kTravelled, parse_travelled, -1.0F),
                               rows.read_or(kPickup, parse_allowed, true),
                               rows.read_or(kDropOff, parse_allowed, true)});
    rows.check_count(feed.stop_times.size(), kMostStopTimes, "stop times on the map's trips");
  }
  std::stable_sort(feed.stop_times.begin(), feed.stop_times.end(), [](const StopTime& a, const StopTime& b) {
    return std::tie(a.trip, a.sequence) < std::tie(b.trip, b.sequence);
  });
}

/// Two rows in a row at one stop are one call: a repeated row, or an arrival and then a departure.
void merge_repeated_calls(Table<StopTime>& calls) {
  size_t kept = 0;
  for (const StopTime& call : calls) {
    if (kept == 0 || calls[kept - 1].trip != call.trip || calls[kept - 1].stop != call.stop) {
      calls[kept++] = call;
      continue;
    }
    StopTime& merged = calls[kept - 1];
    if (merged.arrive_s == kNoTime) merged.arrive_s = call.arrive_s;
    if (call.depart_s != kNoTime) merged.depart_s = call.depart_s;
    merged.boards = merged.boards || call.boards;
    merged.alights = merged.alights || call.alights;
  }
  calls.resize(kept);
}

/// Some feeds go from 23:59 to 00:01, where they should go to 24:01. Gives whether any other time fell.
bool keep_times_rising(Span<StopTime> calls) {
  bool fell = false;
  int32_t latest_s = 0;
  for (StopTime& call : calls) {
    if (call.arrive_s == kNoTime) continue;
    for (int32_t* time_s : {&call.arrive_s, &call.depart_s}) {
      if (*time_s < latest_s - kSecondsPerDay / 2) *time_s += kSecondsPerDay;
      fell = fell || *time_s < latest_s;
      latest_s = *time_s = std::max(*time_s, latest_s);
    }
  }
  return fell;
}

/// Times the calls between the first and the last by distance: the feed's own, or else as the crow flies.
void time_calls_between(const Feed& feed, Span<StopTime> calls) {
  bool measured = calls.front().travelled >= 0 && calls.back().travelled > calls.front().travelled;
  for (uint32_t k = 1; k < calls.size(); ++k)
    measured = measured && calls[k].travelled >= calls[k - 1].travelled;
  std::vector<double> along(calls.size());
  for (uint32_t k = 1; k < calls.size(); ++k) {
    along[k] =
        measured ? calls[k].travelled - calls.front().travelled
                 : along[k - 1] + distance(*feed.stops[calls[k - 1].stop].at, *feed.stops[calls[k].stop].at);
  }
  const int32_t span_s = calls.back().arrive_s - calls.front().depart_s;
  for (uint32_t k = 1; k + 1 < calls.size(); ++k) {
    const double share = along.back() > 0 ? along[k] / along.back() : 0;
    calls[k].arrive_s = calls[k].depart_s =
        calls.front().depart_s + static_cast<int32_t>(std::lround(share * span_s));
  }
}

void mend_times(Feed& feed, FeedTrip& trip) {
  const Range given = trip.calls;
  Range& range = trip.calls;
  while (range.count > 0 && feed.stop_times[range.first + range.count - 1].arrive_s == kNoTime) --range.count;
  while (range.count > 0 && feed.stop_times[range.first].arrive_s == kNoTime)
    range = {range.first + 1, range.count - 1};
  if (range.count < 2) {
    range.count = 0;
    return feed.notes.add("trips left out for having fewer than two calls with times", trip.id);
  }
  if (range.count < given.count) feed.notes.add("trips cut short because an end has no time", trip.id);
  const Span<StopTime> calls = feed.stop_times[range];
  if (keep_times_rising(calls)) feed.notes.add("trips whose times fall, and were held level", trip.id);
  for (uint32_t timed = 0, k = 1; k < calls.size(); ++k) {
    if (calls[k].arrive_s == kNoTime) continue;
    if (k > timed + 1) time_calls_between(feed, calls[Range{timed, k - timed + 1}]);
    timed = k;
  }
}

}  // namespace

void read_stop_times(Feed& feed) {
  collect_stop_times(feed);
  merge_repeated_calls(feed.stop_times);
  for (uint32_t k = 0; k < feed.stop_times.count(); ++k) {
    Range& calls = feed.trips[feed.stop_times[k].trip].calls;
    if (calls.count++ == 0) calls.first = k;
  }
  for (FeedTrip& trip : feed.trips) {
    if (!trip.days.empty()) mend_times(feed, trip);
  }
}

}  // namespace boulevard::gtfs
