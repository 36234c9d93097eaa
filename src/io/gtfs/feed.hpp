#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/gtfs/calendar.hpp"
#include "io/gtfs/map_cover.hpp"
#include "network/geometry/polyline.hpp"

/// A feed part way to being a timetable, and the stages that take it there.
namespace boulevard::gtfs {

inline constexpr int32_t kNoTime = -1;

/// What was mended or left out, counted by kind.
class Notes {
 public:
  /// `what` is a phrase in the plural, and `example` an id.
  void add(const std::string& what, std::string_view example);
  std::vector<std::string> sentences() const;

 private:
  struct Kind {
    uint32_t count = 0;
    std::string example;
  };
  std::map<std::string, Kind> kinds_;
};

struct FeedStop {
  std::string id;
  std::string name;
  std::optional<Vec2> at;
  uint32_t station = kNoIndex;  ///< Among the feed's stops.
  bool on_map = false;
};

struct StopTime {
  uint32_t trip = 0;
  uint32_t sequence = 0;
  uint32_t stop = 0;
  int32_t arrive_s = kNoTime;
  int32_t depart_s = kNoTime;
  float travelled = -1;  ///< In the feed's own unit; negative if it is not given.
  bool boards = true;
  bool alights = true;
};

struct Frequency {
  int32_t start_s = 0;
  int32_t end_s = 0;
  int32_t headway_s = 1;
};

/// One that calls on the map.
struct FeedTrip {
  std::string id;
  std::string headsign;
  uint32_t route = kNoIndex;  ///< None if it is left out.
  uint32_t service = kNoIndex;
  uint32_t shape = kNoIndex;
  int32_t latest_s = 0;  ///< Of its times on the map.
  std::vector<Frequency> frequencies;
  std::vector<int32_t> days;  ///< Those that are wanted on which it runs, counted from the date.
  Range calls;                ///< In `Feed::stop_times`.
};

struct Feed {
  const Source& source;
  const MapCover& cover;
  Notes notes = {};

  Table<FeedStop> stops = {};
  Numbers stop_numbers = {};
  Table<FeedTrip> trips = {};
  Numbers trip_numbers = {};
  Numbers route_numbers = {};
  Numbers service_numbers = {};
  Numbers shape_numbers = {};
  Table<std::optional<TransitLine>> routes = {};  ///< None for one that is left out.
  Table<StopTime> stop_times = {};
  Table<Polyline> shapes = {};  ///< Empty for one that the feed lacks, or that is not needed.

  /// Throws `InputError` if the feed lacks it.
  const Source::File& file(const std::string& table) const;
};

/// Nothing for a place on the far side of the Earth.
std::optional<Vec2> to_plane(const Projection& projection, LonLat place);

void read_stops(Feed& feed);
/// The first pass over the stop times, which lists the trips that call on the map.
void find_trips_on_map(Feed& feed);
void read_trips(Feed& feed);
/// Leaves out the trips of routes that are not simulated.
void read_routes(Feed& feed);
void read_frequencies(Feed& feed);
/// The second pass, for the trips that have `days`. Each then has a time at every call, which never falls.
void read_stop_times(Feed& feed);
void read_shapes(Feed& feed);

/// Clips the trips and makes their runs, less those that are over by `from_s`. `kept` gets, for each of the
/// feed's stops, its id in the timetable.
Timetable assemble_timetable(Feed& feed, int32_t from_s, Table<StopId>& kept);
void read_transfers(Feed& feed, const Table<StopId>& kept, Timetable& timetable);

}  // namespace boulevard::gtfs
