#pragma once

#include <optional>
#include <vector>

#include "boulevard/state.hpp"
#include "embed/hosted_run.hpp"
#include "scene/map/drawing.hpp"

/// The engine's state in the library's own types.
namespace boulevard::library {

void read_poses(const Simulation& simulation, std::vector<v1::Pose>& poses);
void read_parked_cars(const HostedRun& run, std::vector<v1::Pose>& poses);
std::vector<v1::Mesh> read_meshes(const Simulation& simulation);

class SignalReader {
 public:
  const std::vector<v1::Signal>& read(const HostedRun& run);

 private:
  std::optional<uint32_t> map_changes_;
  std::vector<uint32_t> details_;  ///< As in `map::Prop`.
  std::vector<v1::Signal> signals_;
};

/// Listens to a run, which must outlive it.
class EventReader {
 public:
  explicit EventReader(HostedRun& run);
  EventReader(const EventReader&) = delete;
  EventReader& operator=(const EventReader&) = delete;
  ~EventReader() = default;

  void clear() { events_.clear(); }
  /// Takes in what the run has logged since the last call.
  void catch_up();
  const std::vector<v1::Event>& events() const { return events_; }

 private:
  v1::Id id_of(uint32_t agent) const;

  const HostedRun& run_;
  size_t collisions_;
  size_t incidents_;
  uint32_t map_changes_;
  std::vector<v1::Event> events_;
};

}  // namespace boulevard::library
