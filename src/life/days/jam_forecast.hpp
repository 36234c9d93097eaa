#pragma once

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
  /// Starts a count, which is then given every driver with `expect`, and ended with `end_count`.
  void begin_count(Tick now);
  /// `steps` are those that a driver has yet to leave.
  void expect(Span<const Traversal> steps, const Navigator& navigator, Tick now);
  void end_count();
  /// For one who sets off between two counts.
  void join(const Route& route, const Navigator& navigator, Tick now);

  float queuing_s(const Route& route, const Navigator& navigator, Tick now) const;

 private:
  bool is_fresh(Tick now) const { return now < fresh_until_; }

  /// `keyed(road, tick)`, in order: when each driver would come to each slow road if nothing held it up.
  std::vector<uint64_t> due_;
  Tick fresh_until_ = 0;
};

/// What the route takes when the streets are empty.
float free_time_s(const Route& route, const Navigator& navigator);

}  // namespace boulevard
