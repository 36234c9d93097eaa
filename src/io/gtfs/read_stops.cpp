#include <fmt/core.h>

#include <algorithm>

#include "io/gtfs/feed.hpp"
#include "io/gtfs/limits.hpp"
#include "io/gtfs/rows.hpp"

namespace boulevard::gtfs {
namespace {

[[noreturn]] void refuse_stops_off_map(const Feed& feed, std::optional<LonLat> first) {
  const std::string& name = feed.file("stops").name;
  if (!first) throw InputError(name + ": has no stop with a place");
  const Projection& projection = feed.cover.projection();
  const std::optional<Vec2> swapped = to_plane(projection, {first->lat, first->lon});
  throw InputError(fmt::format(
      "{}: no stop lies on the map, whose middle is at {:.3f},{:.3f}; the first is at {:.3f},{:.3f}{}", name,
      projection.origin.lon, projection.origin.lat, first->lon, first->lat,
      swapped && feed.cover.is_in_box(*swapped) ? ", so stop_lon and stop_lat look swapped" : ""));
}

/// A platform takes what it lacks from its station. A boarding area's parent is a platform.
void join_stations(Feed& feed, const std::vector<std::string>& parents) {
  const auto parent_of = [&](uint32_t stop) {
    const auto found =
        parents[stop].empty() ? feed.stop_numbers.end() : feed.stop_numbers.find(parents[stop]);
    return found == feed.stop_numbers.end() ? kNoIndex : found->second;
  };
  for (uint32_t k = 0; k < feed.stops.count(); ++k) {
    const uint32_t parent = parent_of(k);
    if (parent == kNoIndex) continue;
    FeedStop& stop = feed.stops[k];
    stop.station = parent_of(parent) == kNoIndex ? parent : parent_of(parent);
    if (!stop.at) stop.at = feed.stops[stop.station].at;
    if (stop.name.empty()) stop.name = feed.stops[stop.station].name;
  }
}

}  // namespace

void read_stops(Feed& feed) {
  enum : uint8_t { kId, kLon, kLat, kName, kParent };
  Rows rows(feed.file("stops"), {"stop_id", "stop_lon", "stop_lat"}, {"stop_name", "parent_station"});
  std::vector<std::string> parents;
  std::optional<LonLat> first;
  while (rows.next()) {
    if (rows.cell(kId).empty() || !feed.stop_numbers.try_emplace(rows.text(kId), feed.stops.count()).second)
      continue;
    FeedStop& stop = feed.stops.emplace_back();
    rows.check_count(feed.stops.size(), kMostStops, "stops");
    stop.id = rows.text(kId);
    stop.name = rows.text(kName);
    parents.push_back(rows.text(kParent));
    if (rows.cell(kLon).empty() && rows.cell(kLat).empty()) continue;
    const LonLat place = read_place(rows, kLon, kLat);
    stop.at = to_plane(feed.cover.projection(), place);
    if (!first) first = place;
  }
  join_stations(feed, parents);
  for (FeedStop& stop : feed.stops) stop.on_map = stop.at && feed.cover.holds(*stop.at);
  if (std::none_of(feed.stops.begin(), feed.stops.end(), [](const FeedStop& stop) { return stop.on_map; })) {
    refuse_stops_off_map(feed, first);
  }
}

}  // namespace boulevard::gtfs
