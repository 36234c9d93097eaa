#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/osm/read_osm.hpp"
#include "io/text/dates.hpp"
#include "plan/town.hpp"
#include "simulation/run_definition.hpp"
#include "simulation/study/traffic_count.hpp"

namespace boulevard {

/// Receives one sentence about something that was guessed or passed over.
using Warn = std::function<void(const std::string&)>;

struct MapSource {
  std::filesystem::path file;  ///< Empty for a generated town.
  double town_km = kDefaultTownKm;
  std::optional<BoundingBox> bbox;
  std::optional<Side> driving_side;
  /// Borrowed until the map is read, in place of the file, which is then only a name.
  std::optional<std::string_view> bytes;
};

/// Where the timetable comes from.
struct FeedSource {
  enum Kind : uint8_t { kUnsaid, kNone, kTown, kFile };
  Kind kind = kUnsaid;
  std::filesystem::path file;  ///< A zip or a folder, for `kFile`.
  std::optional<Date> date;    ///< Of the first midnight. By default a busy weekday.
};

/// The files that give demand by zone, and how to read them.
struct ZoneSources {
  std::filesystem::path zones_file;
  std::filesystem::path matrix_file;
  std::filesystem::path residents_file;
  std::string id_property;  ///< The property that names a zone; found out if empty.
  // For the cells of a matrix that do not give their own.
  std::optional<TravelMode> mode;
  std::optional<double> start_s;
  std::optional<double> end_s;
};

/// All that flags and scenario files say, before any map or trips file is read.
struct Scenario {
  MapSource map;
  FeedSource feed;
  std::filesystem::path trips_file;
  std::filesystem::path counts_file;  ///< Observed traffic, to set beside the modelled.
  std::vector<TrafficCount> counts;   ///< Its rows, once loaded.
  ZoneSources zoned;
  bool wander_given = false;         ///< Even as 0,0.
  bool population_given = false;     ///< As a number, even 0.
  bool estimate_population = false;  ///< Asked for as "auto", whatever other demand there is.
  RunDefinition run;                 ///< Without the trips, zones and matrix.

  std::filesystem::path out;
  Tick trajectory_ticks = 0;                 ///< 0 for none.
  std::vector<std::filesystem::path> files;  ///< The scenario files that it was read from.
  bool steered = false;                      ///< A program has changed the run as it went.
};

}  // namespace boulevard
