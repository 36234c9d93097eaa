#pragma once

#include <vector>

#include "measure/measures.hpp"

namespace boulevard {

/// Holds ticks' events back from `Measures`, so that it can take them in beside a
/// later tick.
class Backlog {
 public:
  /// With fewer events than this on one tick, handing them to another thread does not pay.
  static constexpr size_t kWorthHolding = 2000;

  bool empty() const { return count_ == 0; }

  /// In place of `measures.observe`.
  void observe(Measures& measures, const Events& events, Tick now) {
    if (empty() && events.left_road.size() + events.left_walkway.size() + events.vehicle_sightings.size() <
                       kWorthHolding)
      return measures.observe(events, now);
    if (count_ == ticks_.size()) ticks_.emplace_back();
    ticks_[count_].events = events;
    ticks_[count_++].now = now;
  }

  void work_off(Measures& measures) {
    for (size_t k = 0; k < count_; ++k) measures.observe(ticks_[k].events, ticks_[k].now);
    count_ = 0;
  }

 private:
  struct HeldTick {
    Events events;
    Tick now = 0;
  };
  std::vector<HeldTick> ticks_;  ///< Those beyond `count_` only keep their memory.
  size_t count_ = 0;
};

}  // namespace boulevard
