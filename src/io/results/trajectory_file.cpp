#include "io/results/trajectory_file.hpp"

#include "base/maths.hpp"
#include "io/text/geojson_writer.hpp"
#include "io/text/names.hpp"

namespace boulevard {
namespace {

/// Clockwise from north, in tenths of a degree from 0 to 359.9.
double compass_heading_deg(Vec2f heading) {
  const double tenths = std::floor(maths::degrees(maths::atan2(heading.x, heading.y)) * 10 + 0.5);
  return (tenths < 0 ? tenths + 3600 : tenths) / 10;
}

}  // namespace

TrajectoryFile::TrajectoryFile(const std::filesystem::path& path)
    : csv_(path, "time_s,id,agent,kind,x_m,y_m,z_m,level,heading_deg,speed_m_s,length_m,width_m,lon,lat") {}

void TrajectoryFile::add_frame(const Simulation& simulation) {
  const Projection& projection = simulation.plan().projection;
  std::string time;
  append_decimal(time, seconds_of(simulation.now()), 1);
  for (Pose& pose : simulation.poses()) {
    std::string section_id;
    if (pose.section > 0)
      section_id = csv_cell(simulation.agent_name(pose.agent) + "/" + std::to_string(pose.section));
    const std::string& id = pose.section > 0 ? section_id : id_cell(simulation, pose.agent);
    pose.agent = AgentId(simulation.agent_number(pose.agent));
    add_row(time, id, pose, projection);
  }
}

void TrajectoryFile::add_row(std::string_view time, std::string_view id, const Pose& pose,
                             const Projection& projection) {
  const Vec2 centre = to_vec2(pose.centre);
  const LonLat place = projection.to_lon_lat(centre);
  csv_.word(time).word(id).integer(pose.agent.index).word(name_of(pose.kind));
  csv_.decimal(centre.x, 3).decimal(centre.y, 3).decimal(pose.z_m, 2).integer(pose.level);
  csv_.decimal(compass_heading_deg(pose.heading), 1).decimal(pose.speed_m_s, 2);
  csv_.decimal(pose.size.length_m, 2).decimal(pose.size.width_m, 2);
  csv_.decimal(place.lon, kDegreeDecimals).decimal(place.lat, kDegreeDecimals).end_row();
}

const std::string& TrajectoryFile::id_cell(const Simulation& simulation, AgentId agent) {
  if (agent.index >= id_cells_.size()) id_cells_.resize(size_t{agent.index} + 1);
  std::string& cell = id_cells_[agent.index];
  if (cell.empty() || simulation.trip_of(agent) == nullptr) cell = csv_cell(simulation.agent_name(agent));
  return cell;
}

}  // namespace boulevard
