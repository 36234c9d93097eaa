#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "life/navigator.hpp"

namespace boulevard {

/// Tells how long a drive that started now would stand in queues. Measured delays come minutes too late for
/// that: everybody who had been waiting for a jam to ease would be in it before it showed. So for each slow
/// road it also counts the drivers who are due there sooner, against the rate at which the road lets them go.
class JamForecast {
 public:
  /// Whether the drivers on the street must be counted afresh before asking about this route.
  bool needs_count(const Route& route, const Navigator& navigator, Tick now) const;
  /// `ahead_of(k)`, for each k below `drivers`, gives the steps that a driver has yet to leave. Several
  /// threads call it.
  void count(uint32_t drivers, const std::function<Span<const Traversal>(uint32_t)>& ahead_of,
             const Navigator& navigator, Tick now, const Driver& driver);
  /// For one who sets off between two counts.
  void join(const Route& route, const Navigator& navigator, Tick now);

  float queuing_s(const Route& route, const Navigator& navigator, Tick now) const;

 private:
  struct Queue {
    Range counted;             ///< In `due_`.
    std::vector<Tick> joined;  ///< Since the count, in order.
  };

  bool is_fresh(Tick now) const { return now < fresh_until_; }
  uint32_t due_by(RoadId road, Tick tick) const;

  /// `keyed(road, tick)`, in order: when each driver would come to each slow road if nothing held it up.
  Table<uint64_t> due_;
  std::unordered_map<uint32_t, Queue> queues_;  ///< By road.
  Table<uint64_t> scratch_;
  Tick fresh_until_ = 0;
};

/// What the route takes when the streets are empty.
float free_time_s(const Route& route, const Navigator& navigator);

}  // namespace boulevard
