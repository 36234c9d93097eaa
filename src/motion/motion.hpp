#pragma once

#include <memory>
#include <vector>

#include "base/driver.hpp"
#include "base/phase_clock.hpp"
#include "motion/settings.hpp"
#include "network/messages.hpp"
#include "network/network.hpp"

namespace boulevard {

class Onlooker;

/// Moves every vehicle and walker, one tick at a time. A copy has the same future as its original.
class Motion {
 public:
  Motion(std::shared_ptr<const Network> network, const MotionSettings& settings, Driver driver);
  Motion(const Motion& other);
  Motion& operator=(const Motion&) = delete;
  ~Motion();

  /// Spreads agents that never arrive over the strongly connected parts, before the first tick. Cars take the
  /// ids from `first` on, and people those after them. Throws `InputError` if there is no such part, or no
  /// room.
  void place_wanderers(uint32_t cars, uint32_t people, AgentId first);

  /// The commands take effect on the next beat.
  void submit(Commands commands);

  /// Runs the tick `now()`. The events are valid until the next call.
  const Events& tick();

  Tick now() const;
  /// Those on the street, in order of id. Asking changes nothing.
  std::vector<Pose> poses() const;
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
