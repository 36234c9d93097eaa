#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/scenario/map_extent.hpp"
#include "network/places/places.hpp"

namespace boulevard {

/// The bytes of each file that `ZoneSources` names.
struct ZoneFileBytes {
  std::string zones;
  std::string matrix;
  std::string residents;
};

struct ZonedDemand {
  std::vector<DemandZone> zones;
  std::vector<MatrixCell> matrix;
};

/// Throws `InputError` if a table lacks its zones. It reads no file.
void check_zone_sources(const ZoneSources& sources);

/// Reads the zones and their tables, and writes into `sources` whatever it had to assume. A matrix without
/// periods fills the hour from `usual_start_s`. The zones' own counts of residents are read if
/// `wants_residents` and there is no table of them.
ZonedDemand parse_zoned_demand(ZoneFileBytes bytes, ZoneSources& sources, double usual_start_s,
                               bool wants_residents, const Warn& warn);

/// Mends swapped coordinates, drops what does not touch the map and says so, and gives the residents of the
/// zones on it. Throws `InputError` if nothing is left of a table.
double fit_zones_to_map(ZonedDemand& demand, const StreetPlan& plan, const Places& places,
                        const ZoneSources& sources, const Warn& warn);

}  // namespace boulevard
