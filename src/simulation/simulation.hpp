#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/phase_clock.hpp"
#include "life/trip_result.hpp"
#include "measure/street_results.hpp"
#include "network/agents.hpp"
#include "network/network.hpp"
#include "simulation/run_definition.hpp"
#include "simulation/summary.hpp"

namespace boulevard {

namespace physics {
struct Controls;
}
class EditTimeline;
class FreeCars;
class Onlooker;
class Remap;
struct Events;
struct ScheduledTrip;
class Life;

/// A living city. A copy has the same future as its original. No result depends on the number of threads,
/// on what is asked in between, or on how the stepping is split.
class Simulation {
 public:
  static constexpr uint32_t kFramesPerTick = 6;

  /// Compiles the plan and places the wanderers. Throws `InputError` if the demand cannot be met.
  Simulation(StreetPlan plan, const RunDefinition& definition);
  /// For several runs on one map. `network` was compiled from `plan`, and neither has the definition's edits
  /// yet.
  Simulation(std::shared_ptr<const StreetPlan> plan, std::shared_ptr<const Network> network,
             const RunDefinition& definition);
  Simulation(const Simulation& other);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(const Simulation&) = delete;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// Runs that many ticks, or fewer if it finishes. Each call reads the clocks for `Timing`, which costs as
  /// much as a tick of a small town: ask for many ticks at once.
  void advance(uint32_t ticks);
  /// The same, even if it has finished.
  void tick(uint32_t ticks = 1);
  /// 1/60 s of the free cars. Every sixth frame runs a tick; a tick that is asked for runs its frames first.
  void frame();
  uint32_t frames_since_tick() const;
  bool finished() const;

  /// Gives a vehicle to a player. False for a person, a wreck, or one who is not on the street.
  bool take_wheel(AgentId agent);
  /// They count from the very next frame.
  void set_controls(AgentId agent, const physics::Controls& controls);
  /// The car drives itself to a lane, and rejoins the traffic there.
  void hand_back(AgentId agent);
  /// Players' cars, cars that were hit and wrecks, with their collisions and incidents so far.
  const FreeCars& free_cars() const;

  /// Gives the lasting numbers of their travellers. One that is due sets off within a second. Throws
  /// `InputError`, and adds none, if an id is taken or there would be too many.
  std::vector<uint32_t> add_trips(const std::vector<Trip>& trips);
  /// As `Motion::hold_signal`. An edit that changes the signal's phases lets it go.
  void hold_signal(SignalId signal, std::optional<uint8_t> phase);

  Tick start() const;
  Tick now() const;
  /// The latest that it can finish. With trips and no duration, it finishes as soon as they all have.
  Tick end() const;

  /// Those on the street, in order of id.
  std::vector<Pose> poses() const;
  /// The same to within 2 mm, for a fraction of the work, and in an order that holds only until the next
  /// step. A tram or train is given by its first section.
  std::vector<Whereabouts> vehicle_places() const;
  std::vector<Whereabouts> people_places(Naming naming = Naming::kNamed) const;
  /// For a viewer, which asks about a part of the map many times a second.
  Onlooker onlooker() const;
  /// Has `watcher` called after each tick with its events and its time. A copy has no watcher.
  void watch(std::function<void(const Events&, Tick)> watcher);
  /// None unless the agent is a scheduled trip.
  const ScheduledTrip* trip_of(AgentId agent) const;
  /// Only for an agent that `trip_of` knows.
  TripStatus trip_status(AgentId agent) const;
  /// A trip's id, or a name such as "wander-17" that no trip has. A lent id has another name each time.
  std::string agent_name(AgentId agent) const;
  /// The lasting number of the person or vehicle.
  uint32_t agent_number(AgentId agent) const;
  /// For questions about who is where and why.
  const Life& life() const;
  /// Covers every agent's place and speed, and every finished trip's arrival time.
  uint64_t state_hash() const;

  /// Cheap enough for a progress bar.
  TripCounts trip_counts() const;
  Summary summary() const;
  /// In order of departure.
  std::vector<TripResult> trip_results() const;
  StreetResults street_results() const;
  /// By road: the vehicles that have passed its stop line.
  const Table<uint32_t>& passed() const;

  /// Changes the running city, as soon as a beat is next and nobody is on a lane that would go. Each throws
  /// `InputError`, and changes nothing, if an edit would then match nothing. The id is that in the timeline.
  uint32_t add_edit(const Edit& edit);
  void remove_edit(uint32_t id);
  /// Has `watcher` called whenever the network has just been replaced. A copy has no watcher.
  void watch_edits(std::function<void(const Remap&)> watcher);
  /// What each edit matched, in their order.
  std::vector<EditRecord> edits() const;
  /// How the edits stand, and the city without them.
  const EditTimeline& edit_timeline() const;

  /// With the edits that are in force. An edit that starts or ends replaces both.
  const StreetPlan& plan() const;
  const Network& network() const;
  /// Switch it on to time Motion's phases, routing and measures.
  PhaseClock& clock();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace boulevard
