#pragma once

#include <cstdint>

namespace boulevard::live {

/// Says how many steps are due, so that simulated time keeps a chosen ratio to real time. What a slow machine
/// cannot do is dropped, not owed.
class Pacer {
 public:
  /// As fast as possible.
  static constexpr double kFlatOut = 1e9;

  /// Simulated seconds to each real one. 0 stops the clock.
  void set_speed(double speed, double now_s);
  double speed() const { return speed_; }

  /// No more than take a few milliseconds, going by those before.
  uint32_t steps_due(double step_s, double now_s);
  /// To be called when those steps are done.
  void did(uint32_t steps, double step_s, double now_s);
  /// Real seconds until the next step is due; only while the clock runs.
  double wait_s(double step_s, double now_s) const;

  /// The speed that was kept of late.
  double achieved() const { return achieved_; }

 private:
  double speed_ = 0;
  double owed_s_ = 0;
  double asked_at_s_ = 0;
  uint32_t stride_ = 1;

  double achieved_ = 0;
  double lap_began_s_ = 0;
  double lap_simulated_s_ = 0;
};

}  // namespace boulevard::live
