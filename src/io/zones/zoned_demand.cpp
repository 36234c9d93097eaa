#include "io/zones/zoned_demand.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/text/amounts.hpp"
#include "io/text/encoding.hpp"
#include "io/zones/period.hpp"
#include "io/zones/zone_tables.hpp"
#include "life/matrix_trips.hpp"

namespace boulevard {
namespace {

/// The features that make up one zone each have their own count, unless they all repeat the zone's.
void add_residents_of_features(const ZoneFeatures& features, const ZoneIndex& index,
                               std::vector<DemandZone>& zones) {
  const ZoneProperty* counts = residents_property(features);
  if (counts == nullptr) return;
  AmountReader amounts;
  for (const std::string& count : counts->values) amounts.observe(counts->quoted ? count : "0.5");
  std::vector<std::vector<double>> parts(zones.size());
  for (size_t k = 0; k < counts->values.size(); ++k) {
    const uint32_t zone = index.zone_of(k);
    if (zone == kNoIndex) continue;
    const auto place = [&] {
      return fmt::format("{}: zone {}: {}", features.file_name, in_quotes(zones[zone].name),
                         printable(counts->name));
    };
    parts[zone].push_back(in_context(place, [&] { return amounts.read(counts->values[k], kMostAgents); }));
  }
  for (size_t k = 0; k < zones.size(); ++k) {
    std::sort(parts[k].begin(), parts[k].end());
    if (parts[k].front() == parts[k].back()) parts[k].resize(1);
    for (const double count : parts[k]) zones[k].residents += count;
  }
}

void read_matrix_into(ZonedDemand& demand, std::string_view text, const ZoneIndex& index,
                      ZoneSources& sources, double usual_start_s, const Warn& warn) {
  MatrixCell usual;
  usual.mode = sources.mode.value_or(TravelMode::kCar);
  usual.start_s = sources.start_s.value_or(usual_start_s);
  usual.end_s = sources.end_s.value_or(usual_start_s + 3600);
  const std::string name = sources.matrix_file.string();
  MatrixTable table = parse_matrix(text, name, index, usual, warn);
  demand.matrix = std::move(table.cells);
  if (!table.has_modes && !sources.mode)
    warn(name + ": gives no mode, so its trips go by car; set matrix_mode, or add a column \"mode\"");
  if (!table.has_periods && !sources.start_s) {
    warn(fmt::format(
        "{}: gives no period, so its trips set off in {}; set matrix_period, or add a column \"period\"",
        name, format_period({usual.start_s, usual.end_s})));
  }
  if (!table.has_modes) sources.mode = usual.mode;
  if (!table.has_periods) std::tie(sources.start_s, sources.end_s) = std::pair(usual.start_s, usual.end_s);
}

/// Near the top of a table, however it is delimited. If no property will do, the complaint to pass on is that
/// of the one which the table mentions most.
size_t count_zone_mentions(std::string_view text, const ZoneIndex& index) {
  size_t mentions = 0;
  for (const char delimiter : std::string_view(",;\t|")) {
    for (CsvReader rows(text.substr(0, 20'000), delimiter); rows.next();) {
      for (const std::string& cell : rows.cells()) mentions += index.find(cell) ? 1 : 0;
    }
  }
  return mentions;
}

void unswap_zones_if_most_are(std::vector<DemandZone>& zones, const MapExtent& extent,
                              const std::string& file_name, const Warn& warn) {
  int64_t balance = 0;
  for (const DemandZone& zone : zones) {
    for (const std::vector<LonLat>& ring : zone.rings) {
      for (const LonLat corner : ring)
        balance += extent.looks_swapped(corner) ? 1 : extent.holds(corner) ? -1 : 0;
    }
  }
  if (balance <= 0) return;
  for (DemandZone& zone : zones) {
    for (std::vector<LonLat>& ring : zone.rings) {
      for (LonLat& corner : ring) std::swap(corner.lon, corner.lat);
    }
  }
  warn(file_name + ": latitude and longitude are swapped, and were read the other way round");
}

double keep_residents_on_map(std::vector<DemandZone>& zones, const PlacedZones& placed,
                             const std::string& file_name, const Warn& warn) {
  double kept = 0;
  double dropped = 0;
  for (size_t k = 0; k < zones.size(); ++k) {
    const bool on_map = !placed.zones[k].places.empty();
    (on_map ? kept : dropped) += zones[k].residents;
    if (!on_map) zones[k].residents = 0;
  }
  if (dropped > 0 && kept == 0) throw InputError(file_name + ": no zone that has residents lies on the map");
  if (dropped > 0)
    warn(fmt::format("{}: {:.0f} residents live in zones beyond the map, and are left out", file_name,
                     dropped));
  return kept;
}

void keep_cells_on_map(std::vector<MatrixCell>& cells, const PlacedZones& placed, const Places& places,
                       const std::string& file_name, const Warn& warn) {
  double dropped = 0;
  std::erase_if(cells, [&](const MatrixCell& cell) {
    const bool off_map = !touches_map(cell, placed, places);
    if (off_map) dropped += cell.trips;
    return off_map;
  });
  if (dropped == 0) return;
  if (cells.empty()) throw InputError(file_name + ": none of its trips touches the map");
  warn(fmt::format("{}: {:.0f} trips between zones beyond the map do not cross it, and are left out",
                   file_name, dropped));
}

}  // namespace

void check_zone_sources(const ZoneSources& sources) {
  if (!sources.zones_file.empty()) return;
  for (const std::filesystem::path& table : {sources.matrix_file, sources.residents_file}) {
    if (!table.empty())
      throw InputError(table.string() + ": needs its zones; give a GeoJSON file after --zones");
  }
}

ZonedDemand parse_zoned_demand(ZoneFileBytes bytes, ZoneSources& sources, double usual_start_s,
                               bool wants_residents, const Warn& warn) {
  const ZoneFeatures features =
      parse_zone_features(std::move(bytes.zones), sources.zones_file.string(), warn);
  const std::string matrix = decode_text(std::move(bytes.matrix), sources.matrix_file.string());
  const std::string residents = decode_text(std::move(bytes.residents), sources.residents_file.string());
  const auto read_by = [&](const ZoneProperty& names, const ZoneIndex& index, const Warn& note) {
    ZonedDemand demand = {index.zones(), {}};
    if (!sources.residents_file.empty()) {
      const std::vector<double> counts =
          parse_residents(residents, sources.residents_file.string(), index, note);
      for (size_t k = 0; k < counts.size(); ++k) demand.zones[k].residents = counts[k];
    } else if (wants_residents) {
      add_residents_of_features(features, index, demand.zones);
    }
    if (!sources.matrix_file.empty()) read_matrix_into(demand, matrix, index, sources, usual_start_s, note);
    if (const auto unnamed = std::count(names.values.begin(), names.values.end(), ""); unnamed > 0) {
      note(fmt::format("{}: {} of the features have no {}, and are left out", features.file_name, unnamed,
                       in_quotes(names.name)));
    }
    return demand;
  };

  // The tables show which property they name the zones by: the likeliest with which they can be read.
  std::string complaint;
  size_t most_mentioned = 0;
  for (const ZoneProperty* names : naming_properties(features, sources.id_property)) {
    const ZoneIndex index(features, *names);
    try {
      std::vector<std::string> notes;
      ZonedDemand demand = read_by(*names, index, [&](const std::string& note) { notes.push_back(note); });
      for (const std::string& note : notes) warn(note);
      sources.id_property = names->name;
      return demand;
    } catch (const InputError& error) {
      const size_t mentioned = count_zone_mentions(matrix, index) + count_zone_mentions(residents, index);
      if (!complaint.empty() && mentioned <= most_mentioned) continue;
      complaint = error.what();
      most_mentioned = mentioned;
    }
  }
  throw InputError(complaint);
}

double fit_zones_to_map(ZonedDemand& demand, const StreetPlan& plan, const Places& places,
                        const ZoneSources& sources, const Warn& warn) {
  const std::string name = sources.zones_file.string();
  const MapExtent extent(plan);
  unswap_zones_if_most_are(demand.zones, extent, name, warn);
  const PlacedZones placed = place_zones(demand.zones, places, plan.projection);
  const std::vector<PlacedZone>& zones = placed.zones;
  if (std::all_of(zones.begin(), zones.end(), [](const PlacedZone& zone) { return zone.places.empty(); }) &&
      std::none_of(demand.matrix.begin(), demand.matrix.end(),
                   [&](const MatrixCell& cell) { return touches_map(cell, placed, places); })) {
    const LonLat corner = demand.zones[0].rings[0][0];
    throw InputError(fmt::format("{}: no zone lies on the map, which covers {}; the first is at {},{}", name,
                                 extent.describe(), corner.lon, corner.lat));
  }
  const auto is_cut = [](const PlacedZone& zone) { return zone.mostly_off_map; };
  if (const auto cut = std::find_if(zones.begin(), zones.end(), is_cut); cut != zones.end()) {
    warn(fmt::format(
        "{}: {} of the zones lie mostly beyond the map, and all that is counted for them is put in the "
        "part on it; the first is {}",
        name, std::count_if(cut, zones.end(), is_cut),
        in_quotes(demand.zones[static_cast<size_t>(cut - zones.begin())].name)));
  }
  keep_cells_on_map(demand.matrix, placed, places, sources.matrix_file.string(), warn);
  return keep_residents_on_map(demand.zones, placed,
                               sources.residents_file.empty() ? name : sources.residents_file.string(), warn);
}

}  // namespace boulevard
