#include <utility>

#include "base/error.hpp"
#include "boulevard/boulevard.hpp"
#include "io/formats.hpp"
#include "library/readings.hpp"

namespace boulevard::v1 {
namespace {

/// The engine's own exception is hidden with the rest of it.
template <class Call>
auto with_public_errors(const Call& call) {
  try {
    return call();
  } catch (const boulevard::InputError& error) {
    throw InputError(error.what());
  }
}

GivenSettings given_settings(const std::vector<Setting>& settings) {
  GivenSettings given;
  for (const Setting& setting : settings) given.push_back({setting.key, setting.value});
  return given;
}

Scenario scenario_of(const std::string& input, const Options& options) {
  GivenSettings settings = given_settings(options.settings);
  if (options.threads > 0) settings.push_back({"threads", std::to_string(options.threads)});
  return scenario_with(input, settings);
}

Warn warn_of(const Options& options) {
  return [listener = options.on_warning](const std::string& text) {
    if (listener) listener(text);
  };
}

}  // namespace

const char* version() {
  static const std::string kVersion(program_version());
  return kVersion.c_str();
}

struct __attribute__((visibility("hidden"))) Simulation::State {
  template <class Source>
  State(const Source& source, const Warn& its_warn) : warn(its_warn), run(source, warn), events(run) {}

  void step(uint64_t frames) {
    events.clear();
    run.step(frames);
    events.catch_up();
  }

  Warn warn;
  HostedRun run;
  library::EventReader events;
  library::SignalReader signals;
  std::vector<Pose> poses;
  std::vector<Pose> parked_cars;
};

Simulation::Simulation(std::unique_ptr<State> state) : state_(std::move(state)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation Simulation::load(const std::string& input, const Options& options) {
  return with_public_errors(
      [&] { return Simulation(std::make_unique<State>(scenario_of(input, options), warn_of(options))); });
}

Simulation Simulation::load_from_memory(std::span<const std::byte> map, const Options& options) {
  return with_public_errors([&] {
    Scenario scenario = scenario_of("", options);
    scenario.map.file = "map";
    scenario.map.bytes.emplace(static_cast<const char*>(static_cast<const void*>(map.data())), map.size());
    return Simulation(std::make_unique<State>(scenario, warn_of(options)));
  });
}

Simulation Simulation::clone() const {
  return Simulation(std::make_unique<State>(state_->run, state_->warn));
}

void Simulation::frame() {
  with_public_errors([&] { state_->step(1); });
}

void Simulation::run(double seconds) {
  with_public_errors([&] { state_->step(state_->run.take_frames(seconds)); });
}

double Simulation::time_s() const { return state_->run.time_s(); }
bool Simulation::finished() const { return state_->run.simulation().finished(); }
uint64_t Simulation::state_hash() const { return state_->run.simulation().state_hash(); }

bool Simulation::drive(Id vehicle, const Controls& controls) {
  return state_->run.drive(
      vehicle, physics::Controls::of(controls.steer, controls.throttle, controls.brake, controls.handbrake));
}

void Simulation::hand_back(Id vehicle) { state_->run.hand_back(vehicle); }

// An edit that takes effect at once is reported with the events of the next step.
uint32_t Simulation::add_edit(const std::vector<Setting>& edit) {
  return with_public_errors([&] { return state_->run.add_edit(given_settings(edit)); });
}

void Simulation::remove_edit(uint32_t edit) {
  with_public_errors([&] { state_->run.remove_edit(edit); });
}

std::span<const Pose> Simulation::poses() {
  library::read_poses(state_->run.simulation(), state_->poses);
  return state_->poses;
}

std::span<const Pose> Simulation::parked_cars() {
  library::read_parked_cars(state_->run, state_->parked_cars);
  return state_->parked_cars;
}

std::span<const Signal> Simulation::signals() { return state_->signals.read(state_->run); }
std::span<const Event> Simulation::events() const { return state_->events.events(); }
std::vector<Mesh> Simulation::meshes() const { return library::read_meshes(state_->run.simulation()); }

LonLat Simulation::to_lon_lat(Position position) const {
  const auto [lon, lat] = state_->run.simulation().plan().projection.to_lon_lat({position.x, position.y});
  return {lon, lat};
}

Position Simulation::to_position(LonLat place) const {
  const Vec2 at = state_->run.simulation().plan().projection.to_plane({place.lon, place.lat});
  return {static_cast<float>(at.x), static_cast<float>(at.y), 0};
}

}  // namespace boulevard::v1
