#include "io/gtfs/read_gtfs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "io/gtfs/feed.hpp"
#include "io/gtfs/limits.hpp"

namespace boulevard::gtfs {
namespace {

std::vector<uint64_t> runs_by_service(Feed& feed, const Calendar& calendar) {
  std::vector<uint64_t> runs(feed.service_numbers.size());
  for (const FeedTrip& trip : feed.trips) {
    if (trip.route == kNoIndex) continue;
    if (!calendar.knows(trip.service))
      feed.notes.add("trips left out because no calendar has their service", trip.id);
    runs[trip.service] += trip.frequencies.empty() ? 1 : 0;
    for (const Frequency& span : trip.frequencies)
      runs[trip.service] += 1 + (span.end_s - span.start_s - 1) / span.headway_s;
  }
  return runs;
}

void choose_days(Feed& feed, const Calendar& calendar, Date date, const DaysWanted& days) {
  size_t count = 0;
  for (FeedTrip& trip : feed.trips) {
    if (trip.route == kNoIndex) continue;
    int32_t last_start_s = 0;
    for (const Frequency& span : trip.frequencies) last_start_s = std::max(last_start_s, span.end_s);
    // A day more than its times show, for a feed that starts its clock again at midnight.
    const int32_t days_back = 1 + (last_start_s + trip.latest_s) / kSecondsPerDay;
    for (int32_t day = days.first - days_back; day <= days.last; ++day) {
      if (calendar.runs_on(trip.service, date + day)) trip.days.push_back(day);
    }
    count += trip.days.size();
    if (count > size_t{4} * kMostRuns) {
      throw InputError(fmt::format(
          "{}: has more than the limit of {} runs on the map; simulate fewer days or a smaller map",
          feed.source.name, kMostRuns));
    }
  }
}

[[noreturn]] void refuse_empty_feed(const Feed& feed) {
  std::string message = feed.source.name + ": has no bus, tram or train that runs on the map";
  for (const std::string& note : feed.notes.sentences()) message += "; " + note;
  throw InputError(message);
}

}  // namespace

Reading read_gtfs(const Source& source, const StreetPlan& plan, const DaysWanted& days) {
  const MapCover cover(plan);
  Feed feed = {source, cover};
  for (const char* table : {"stops", "routes", "trips"}) feed.file(table);
  read_stops(feed);
  find_trips_on_map(feed);
  read_trips(feed);
  read_routes(feed);
  if (std::all_of(feed.trips.begin(), feed.trips.end(),
                  [](const FeedTrip& trip) { return trip.route == kNoIndex; })) {
    refuse_empty_feed(feed);
  }
  read_frequencies(feed);

  const Calendar calendar(source, feed.service_numbers);
  const Date date = calendar.choose_date(runs_by_service(feed, calendar), days.date);
  choose_days(feed, calendar, date, days);
  read_stop_times(feed);
  read_shapes(feed);

  Table<StopId> kept;
  Timetable timetable = assemble_timetable(feed, days.first * kSecondsPerDay, kept);
  if (timetable.empty()) refuse_empty_feed(feed);
  read_transfers(feed, kept, timetable);
  timetable.date = format_date(date);
  return {std::move(timetable), date, feed.notes.sentences()};
}

}  // namespace boulevard::gtfs
