#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/driver.hpp"
#include "base/gpu.hpp"
#include "base/phase_clock.hpp"
#include "motion/meeting.hpp"
#include "motion/settings.hpp"
#include "network/messages.hpp"
#include "network/network.hpp"

namespace boulevard {

class Onlooker;
class RoadFinder;
enum class Fit : uint8_t;

/// Moves every vehicle and walker, one tick at a time. A copy has the same future as its original.
class Motion {
 public:
  /// With `open_gpu`, the ticks run on that GPU and the state stays there, with the same result.
  Motion(std::shared_ptr<const Network> network, const MotionSettings& settings, Driver driver,
         OpenGpu open_gpu = nullptr);
  Motion(const Motion& other);
  Motion& operator=(const Motion&) = delete;
  ~Motion();

  /// Spreads agents that never arrive over the strongly connected parts, before the first tick. Cars take the
  /// ids from `first` on, and people those after them. Throws `InputError` if there is no such part, or no
  /// room.
  void place_wanderers(uint32_t cars, uint32_t people, AgentId first);

  /// The first beat would do this. Throws `InputError` if there is no such GPU, or it has too little memory.
  void move_to_gpu();

  /// The commands take effect on the next beat.
  void submit(Commands commands);

  /// Runs the tick `now()`. The events are valid until the next call.
  const Events& tick();

  /// `tick` is these two in turn. A GPU runs a beat between them, while the host is free.
  void start_tick();
  const Events& latest_events();
  /// If so, `latest_events` may be put off over further calls of `submit` and `start_tick`, but no others.
  /// Each beat's `start_tick` must then be followed by `earlier_events`, which are those of the beat before.
  bool can_run_ahead() const;
  const Events& earlier_events();

  /// These commands are for free cars, and take effect at once, between two ticks. `release` gives nothing
  /// for an agent that is not a vehicle in the traffic. `take_back` succeeds only just before a beat, for a
  /// body that is lined up in a gap. `forget` is for one that will not come back.
  std::optional<Pose> release(AgentId agent);
  bool take_back(const Pose& body, LaneId lane);
  void forget(AgentId agent);
  /// Replaces the bodies that drivers brake for and people flee. The first `standing` also block their lanes.
  void place_obstacles(const std::vector<VehicleBody>& obstacles, uint32_t standing);
  /// The vehicles whose centres are that near one of the places, in an order that no driver affects.
  std::vector<Pose> vehicles_near(Span<const Point> places, float within_m);
  const RoadFinder& road_finder();

  /// From the next beat, a signal changes to that phase and stays in it. With none, it runs itself again.
  void hold_signal(SignalId signal, std::optional<uint8_t> phase);

  /// These two are for an edit, just before a beat. `remap` needs a fit that is not `kImpossible`, and the
  /// network that it leads to. Agents that were about to start do; other commands are dropped, and whoever
  /// was waiting for one asks again.
  Fit fit_for(const Remap& remap);
  void remap(const Remap& remap, std::shared_ptr<const Network> network);

  Tick now() const;
  /// Those on the street, in order of id. Asking changes nothing.
  std::vector<Pose> poses() const;
  /// The same to within 2 mm, for a fraction of the work, and in an order that holds only until the next
  /// step. A tram or train is given by its first section.
  std::vector<Whereabouts> vehicle_places() const;
  std::vector<Whereabouts> people_places(Naming naming) const;
  Onlooker onlooker() const;
  uint32_t vehicles_on_street() const;
  uint32_t people_on_street() const;
  ModeTotals vehicle_totals() const;
  ModeTotals people_totals() const;
  /// Covers every agent's place and speed.
  uint64_t state_hash() const;
  PhaseClock& clock();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace boulevard
