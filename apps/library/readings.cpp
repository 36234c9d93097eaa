#include "library/readings.hpp"

#include <algorithm>

#include "library/meshes.hpp"
#include "life/life.hpp"
#include "motion/onlooker.hpp"
#include "network/geometry/profile.hpp"
#include "scene/live/frame.hpp"
#include "scene/live/parked_cars.hpp"
#include "scene/map/draw.hpp"
#include "simulation/free_cars.hpp"

namespace boulevard::library {
namespace {

static_assert(static_cast<int>(v1::Kind::kTrain) == static_cast<int>(AgentKind::kTrain));

v1::Position position_of(Vec2 at, float z_m) {
  return {static_cast<float>(at.x), static_cast<float>(at.y), z_m};
}

v1::Pose public_pose(const Pose& pose, v1::Id id, float ahead_s) {
  return {id,
          static_cast<v1::Kind>(pose.kind),
          static_cast<uint8_t>(pose.section > 0 ? pose.section - 1 : 0),
          position_of(to_vec2(pose.centre + pose.heading * (pose.speed_m_s * ahead_s)), pose.z_m),
          {pose.heading.x, pose.heading.y},
          pose.speed_m_s,
          pose.size.length_m,
          pose.size.width_m};
}

std::optional<v1::SignalKind> signal_kind_of(map::PropKind kind) {
  if (kind == map::PropKind::kSignalBar) return v1::SignalKind::kLane;
  if (kind == map::PropKind::kSignalHead) return v1::SignalKind::kPole;
  if (kind == map::PropKind::kWalkSignal) return v1::SignalKind::kCrossing;
  return std::nullopt;
}

std::optional<v1::EventKind> event_kind_of(Incident::Kind kind) {
  if (kind == Incident::kWrecked) return v1::EventKind::kWrecked;
  if (kind == Incident::kCleared) return v1::EventKind::kCleared;
  if (kind == Incident::kRejoined) return v1::EventKind::kRejoined;
  return std::nullopt;
}

}  // namespace

void read_poses(const Simulation& simulation, std::vector<v1::Pose>& poses) {
  const auto ahead_s = static_cast<float>(simulation.frames_since_tick() * physics::kFrameS);
  poses.clear();
  for (const Pose& pose : simulation.poses()) {
    const bool is_free = simulation.free_cars().find(pose.agent) != nullptr;
    poses.push_back(public_pose(pose, simulation.agent_number(pose.agent), is_free ? 0 : ahead_s));
  }
}

void read_parked_cars(const HostedRun& run, std::vector<v1::Pose>& poses) {
  poses.clear();
  const Days* days = run.simulation().life().days();
  if (days == nullptr) return;
  const Fleet& fleet = days->fleet();
  for (const LotId lot : IdRange<LotId>{0, fleet.habitat().parking->lots.count()}) {
    for (const Pose& pose : live::parked_poses(fleet, lot, run.loaded().scenario.run.seed))
      poses.push_back(public_pose(pose, fleet[CarId(pose.agent.index)].number, 0));
  }
}

std::vector<v1::Mesh> read_meshes(const Simulation& simulation) {
  const Days* days = simulation.life().days();
  if (days == nullptr) return meshes_of(map::draw_city(simulation.plan(), simulation.network()));
  const Settlement settlement = {*days->habitat().places, *days->habitat().doors, *days->habitat().parking};
  return meshes_of(map::draw_city(simulation.plan(), simulation.network(), &settlement));
}

const std::vector<v1::Signal>& SignalReader::read(const HostedRun& run) {
  constexpr uint32_t kGroups = 64;
  if (map_changes_ != run.map_changes()) {
    map::Drawing drawing;
    map::draw_approaches(run.simulation().network(), drawing);
    *this = {};
    map_changes_ = run.map_changes();
    for (const map::Prop& prop : drawing.props) {
      const auto kind = signal_kind_of(prop.kind);
      if (!kind) continue;
      details_.push_back(prop.detail);
      signals_.push_back({*kind,
                          v1::Light::kRed,
                          position_of(prop.spot.at, prop.spot.z_m),
                          {prop.direction.x, prop.direction.y}});
    }
  }
  const Onlooker onlooker = run.simulation().onlooker();
  for (size_t k = 0; k < signals_.size(); ++k) {
    const Lights lights = onlooker.lights(SignalId(details_[k] / kGroups));
    const uint64_t group = uint64_t{1} << details_[k] % kGroups;
    const bool amber = (live::amber_groups(lights) & group) != 0;
    signals_[k].light = (lights.green & group) != 0 ? v1::Light::kGreen
                        : amber                     ? v1::Light::kAmber
                                                    : v1::Light::kRed;
  }
  return signals_;
}

EventReader::EventReader(HostedRun& run)
    : run_(run),
      collisions_(run.simulation().free_cars().log().collisions().size()),
      incidents_(run.simulation().free_cars().incidents().size()),
      map_changes_(run.map_changes()) {
  run.simulation().watch([this](const Events& events, Tick now) {
    const auto add = [&](v1::EventKind kind, AgentId agent) {
      events_.push_back({kind, seconds_of(now), id_of(agent.index), v1::kNobody, {}, 0});
    };
    for (const Started& started : events.started) add(v1::EventKind::kAppeared, started.agent);
    for (const Arrived& arrived : events.arrived) add(v1::EventKind::kLeft, arrived.agent);
    catch_up();
  });
}

v1::Id EventReader::id_of(uint32_t agent) const {
  return agent == kNoIndex ? v1::kNobody : run_.simulation().agent_number(AgentId(agent));
}

void EventReader::catch_up() {
  const FreeCars& cars = run_.simulation().free_cars();
  for (; collisions_ < cars.log().collisions().size(); ++collisions_) {
    const auto& [frame, touch] = cars.log().collisions()[collisions_];
    events_.push_back({v1::EventKind::kCollided, static_cast<double>(frame) * physics::kFrameS,
                       id_of(touch.a), id_of(touch.b),
                       position_of(touch.at, static_cast<float>(touch.level) * kLevelHeightM),
                       static_cast<float>(touch.blow.closing_m_s)});
  }
  for (; incidents_ < cars.incidents().size(); ++incidents_) {
    const Incident& incident = cars.incidents()[incidents_];
    if (const auto kind = event_kind_of(incident.kind)) {
      events_.push_back({*kind, seconds_of(incident.tick), id_of(incident.agent.index), v1::kNobody,
                         position_of(to_vec2(incident.at), 0), 0});
    }
  }
  if (std::exchange(map_changes_, run_.map_changes()) != run_.map_changes())
    events_.push_back({v1::EventKind::kMapChanged, run_.time_s(), v1::kNobody, v1::kNobody, {}, 0});
}

}  // namespace boulevard::library
