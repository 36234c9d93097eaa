#include "io/results/collision_file.hpp"

#include <array>

#include "io/text/csv_writer.hpp"
#include "io/text/geojson_writer.hpp"
#include "simulation/free_cars.hpp"

namespace boulevard {

void write_collisions(const std::filesystem::path& path, const std::vector<physics::Collision>& collisions,
                      const Projection& projection,
                      const std::function<std::string(uint32_t)>& name_of_body) {
  CsvWriter csv(
      path, "time_s,x_m,y_m,level,lon,lat,id,other_kind,other_id,closing_m_s,delta_v_m_s,other_delta_v_m_s");
  for (const physics::Collision& collision : collisions) {
    const physics::Touch& touch = collision.touch;
    const LonLat place = projection.to_lon_lat(touch.at);
    csv.decimal(static_cast<double>(collision.frame) * physics::kFrameS, 3);
    csv.decimal(touch.at.x, 2).decimal(touch.at.y, 2).integer(touch.level);
    csv.decimal(place.lon, kDegreeDecimals).decimal(place.lat, kDegreeDecimals).text(name_of_body(touch.a));
    if (touch.b != kNoIndex) {
      csv.word("vehicle").text(name_of_body(touch.b));
    } else {
      csv.word(touch.wall == physics::WallKind::kBuilding ? "building" : "barrier").blank();
    }
    csv.decimal(touch.blow.closing_m_s, 2).decimal(length(touch.blow.change_a), 2);
    csv.decimal(length(touch.blow.change_b), 2).end_row();
  }
  csv.commit();
}

void write_incidents(const std::filesystem::path& path, const Simulation& simulation) {
  constexpr std::array kEvents = {"taken", "handed_back", "staged", "hit", "wrecked", "rejoined", "cleared"};
  CsvWriter csv(path, "time_s,event,id,x_m,y_m,lon,lat");
  for (const Incident& incident : simulation.free_cars().incidents()) {
    const Vec2 at = to_vec2(incident.at);
    const LonLat place = simulation.plan().projection.to_lon_lat(at);
    csv.decimal(seconds_of(incident.tick), 1)
        .word(kEvents.at(incident.kind))
        .text(simulation.agent_name(incident.agent));
    csv.decimal(at.x, 2)
        .decimal(at.y, 2)
        .decimal(place.lon, kDegreeDecimals)
        .decimal(place.lat, kDegreeDecimals)
        .end_row();
  }
  csv.commit();
}

}  // namespace boulevard
