#include <algorithm>

#include "io/gtfs/feed.hpp"
#include "io/gtfs/limits.hpp"
#include "io/gtfs/rows.hpp"

namespace boulevard::gtfs {
namespace {

uint32_t number_for(Numbers& numbers, const std::string& id) {
  return numbers.try_emplace(id, static_cast<uint32_t>(numbers.size())).first->second;
}

}  // namespace

void find_trips_on_map(Feed& feed) {
  enum : uint8_t { kTrip, kStop, kArrival, kDeparture };
  Rows rows(feed.file("stop_times"), {"trip_id", "stop_id"}, {"arrival_time", "departure_time"});
  while (rows.next()) {
    const auto stop = feed.stop_numbers.find(rows.cell(kStop));
    if (stop == feed.stop_numbers.end() || !feed.stops[stop->second].on_map) continue;
    const uint32_t number = number_for(feed.trip_numbers, rows.text(kTrip));
    if (number == feed.trips.count()) feed.trips.emplace_back().id = rows.text(kTrip);
    rows.check_count(feed.trips.size(), kMostTrips, "trips that call on the map");
    int32_t& latest_s = feed.trips[number].latest_s;
    latest_s = std::max(
        latest_s, rows.read_or(rows.cell(kDeparture).empty() ? kArrival : kDeparture, parse_call_time, 0));
  }
  if (feed.trips.empty())
    throw InputError(feed.file("stop_times").name + ": no trip calls at a stop on the map");
}

void read_trips(Feed& feed) {
  enum : uint8_t { kId, kRoute, kService, kHeadsign, kShape };
  Rows rows(feed.file("trips"), {"trip_id", "route_id", "service_id"}, {"trip_headsign", "shape_id"});
  while (rows.next()) {
    const auto found = feed.trip_numbers.find(rows.cell(kId));
    if (found == feed.trip_numbers.end() || feed.trips[found->second].route != kNoIndex) continue;
    FeedTrip& trip = feed.trips[found->second];
    trip.route = number_for(feed.route_numbers, rows.text(kRoute));
    trip.service = number_for(feed.service_numbers, rows.text(kService));
    trip.headsign = rows.text(kHeadsign);
    if (!rows.cell(kShape).empty()) trip.shape = number_for(feed.shape_numbers, rows.text(kShape));
  }
  for (const FeedTrip& trip : feed.trips) {
    if (trip.route == kNoIndex) feed.notes.add("trips left out because trips.txt lacks them", trip.id);
  }
}

/// Whether the times are exact makes no difference: either way the first vehicle leaves at the start, and the
/// others a headway apart.
void read_frequencies(Feed& feed) {
  if (!feed.source.files.contains("frequencies")) return;
  enum : uint8_t { kTrip, kStart, kEnd, kHeadway };
  Rows rows(feed.file("frequencies"), {"trip_id", "start_time", "end_time", "headway_secs"});
  const auto parse_headway = [](std::string_view text) {
    return static_cast<int32_t>(parse_count(text, 1, kLatestCallS));
  };
  for (size_t count = 0; rows.next();) {
    const auto found = feed.trip_numbers.find(rows.cell(kTrip));
    if (found == feed.trip_numbers.end()) continue;
    rows.check_count(++count, kMostRules, "frequencies");
    Frequency frequency = {rows.read(kStart, parse_call_time), rows.read(kEnd, parse_call_time),
                           rows.read(kHeadway, parse_headway)};
    FeedTrip& trip = feed.trips[found->second];
    if (frequency.end_s < frequency.start_s) {
      feed.notes.add("frequencies that end before they start, and were taken to end the next day", trip.id);
      frequency.end_s += kSecondsPerDay;
    }
    // One that ends as it starts is some publishers' way to write a single run.
    frequency.end_s = std::max(frequency.end_s, frequency.start_s + 1);
    trip.frequencies.push_back(frequency);
  }
}

}  // namespace boulevard::gtfs
