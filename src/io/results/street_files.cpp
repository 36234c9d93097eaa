#include "io/results/street_files.hpp"

#include "io/text/csv_writer.hpp"
#include "io/text/geojson_writer.hpp"
#include "io/text/names.hpp"
#include "network/geometry/profile.hpp"
#include "simulation/study/outcome.hpp"

namespace boulevard {
namespace {

constexpr std::string_view kFlowColumns = "count,per_hour,mean_speed_kmh,delay_s,mean_queue";

CsvWriter& write_flow(CsvWriter& csv, const Flow& flow) {
  csv.integer(flow.count).decimal(flow.per_hour, 1).decimal(flow.mean_speed_kmh, 2);
  return csv.decimal(flow.delay_s, 1).decimal(flow.mean_queue, 2);
}

void write_street_details(JsonWriter& json, const StreetDetails& details) {
  json.key("travel_time_s").decimal(details.travel_time_s, 1);
  json.key("travel_time_sd_s").decimal(details.travel_time_sd_s, 1);
  json.key("crossers").integer(details.crossers).key("crossing_wait_s").decimal(details.crossing_wait_s, 1);
  json.key("longest_crossing_wait_s").decimal(details.longest_crossing_wait_s, 1);
  json.key("near_misses_vehicles").integer(details.near_misses.of_vehicles());
  json.key("near_misses_people").integer(details.near_misses.with_people());
  json.key("co2_kg").decimal(details.co2_kg, 3);
}

}  // namespace

StreetFiles::StreetFiles(const StreetPlan& plan, const Network& network, const StreetResults& results)
    : plan_(plan), network_(network), results_(results), names_(plan, network) {}

void StreetFiles::write_streets(const std::filesystem::path& path) const {
  GeoJsonWriter out(path, plan_.projection);
  for (uint32_t k = 0; k < network_.streets.size(); ++k) {
    const Street& street = network_.streets[k];
    const StreetResult& result = results_.streets[k];
    JsonWriter& json = out.line(whole_line_of(network_, street));
    json.key("segment").text(names_.of(StreetId(k))).key("way").integer(street.key_way);
    json.key("name").text(plan_.ways[street.way].name);
    json.key("cars").integer(result.cars).key("walkers").integer(result.walkers);
    json.key("mean_speed_kmh").decimal(result.mean_speed_kmh, 2).key("delay_s").decimal(result.delay_s, 1);
    json.key("deadlocks").integer(result.deadlocks).key("transit_vehicles").integer(result.transit_vehicles);
    json.key("queued_s").decimal(result.queued_s, 0).key("longest_queue").integer(result.longest_queue);
    json.key("walk_delay_s").decimal(result.walk_delay_s, 1);
    if (results_.totals) write_street_details(json, result.details);
  }
  out.commit();
}

void StreetFiles::write_walkways(const std::filesystem::path& path) const {
  GeoJsonWriter out(path, plan_.projection);
  for (const WalkwayResult& result : results_.walkways) {
    const Walkway& walkway = network_.walkways[result.walkway];
    const WayId way = way_of(network_, walkway);
    JsonWriter& json = out.line(polyline_of(network_.line(walkway.path)));
    json.key("segment").text(names_.of(result.walkway)).key("kind").text(name_of(walkway.kind)).key("way");
    if (way) {
      json.integer(plan_.ways[way].source_id).key("name").text(plan_.ways[way].name);
    } else {
      json.null().key("name").text("");
    }
    json.key("walkers").integer(result.walkers).key("mean_speed_kmh").decimal(result.mean_speed_kmh, 2);
    json.key("peak_density_per_m2").decimal(result.peak_density_m2, 2);
    json.key("level_of_service").text(std::string(1, result.level_of_service));
  }
  out.commit();
}

void StreetFiles::write_segments(const std::filesystem::path& path) const {
  CsvWriter csv(path, "start_s,segment,direction,mode," + std::string(kFlowColumns) + ",longest_queue");
  for (const SegmentFlow& row : results_.segments) {
    csv.integer(row.flow.start_s).word(row.street ? names_.of(row.street) : names_.of(row.walkway));
    csv.word(row.forward ? "forward" : "backward").word(row.walk ? "walk" : name_of(row.vehicle));
    write_flow(csv, row.flow);
    (row.walk || is_transit(row.vehicle) ? csv.blank() : csv.integer(row.longest_queue)).end_row();
  }
  csv.commit();
}

void StreetFiles::write_turns(const std::filesystem::path& path) const {
  CsvWriter csv(path, "start_s,node,from_segment,to_segment,turn,mode," + std::string(kFlowColumns));
  const auto write_node = [&](JunctionId junction) {
    const auto nodes = network_.plan_nodes[network_.junctions[junction].nodes];
    return nodes.empty() ? &csv.blank() : &csv.integer(plan_.nodes[nodes.front()].source_id);
  };
  for (const TurnFlow& row : results_.turns) {
    csv.integer(row.flow.start_s);
    if (row.movement) {
      const Movement& movement = network_.movements[row.movement];
      const Road& from = network_.roads[movement.from];
      write_node(from.to)->word(names_.of(from.street)).word(names_.of(network_.roads[movement.to].street));
      csv.word(name_of(movement.bearing)).word(name_of(row.vehicle));
    } else {
      const Crossing& crossing = network_.crossings[row.crossing];
      const std::string name = names_.of(crossing.walkway);
      write_node(crossing.junction)->word(name).word(name).word("crossing").word("walk");
    }
    write_flow(csv, row.flow).end_row();
  }
  csv.commit();
}

void StreetFiles::write_near_misses(const std::filesystem::path& path) const {
  CsvWriter csv(path, "time_s,with,measure,seconds,speed_kmh,risk_of_death,segment,lon,lat");
  for (const NearMiss& miss : results_.near_misses) {
    csv.decimal(seconds_of(miss.tick), 1).word(miss.with_person ? "person" : "vehicle");
    csv.word(miss.closeness == Closeness::kTimeToCollision ? "ttc" : "pet").decimal(miss.seconds, 2);
    csv.decimal(to_kmh(miss.speed_m_s), 1);
    (miss.with_person ? csv.decimal(risk_of_death(miss.speed_m_s), 4) : csv.blank());
    const LonLat place = plan_.projection.to_lon_lat(to_vec2(miss.at));
    csv.word(miss.street ? names_.of(miss.street) : "").decimal(place.lon, 6).decimal(place.lat, 6).end_row();
  }
  csv.commit();
}

}  // namespace boulevard
