#pragma once

#include <chrono>
#include <vector>

namespace boulevard {

/// Sums wall time by phase, for benchmarks. While it is off, a lap costs one test.
class PhaseClock {
 public:
  struct Phase {
    const char* name;
    double seconds;
  };

  bool on = false;

  void start() {
    if (on) last_ = std::chrono::steady_clock::now();
  }

  /// Charges the time since `start` or the last lap to `name`, a string literal.
  void lap(const char* name) {
    if (!on) return;
    const auto before = last_;
    start();
    add(name, std::chrono::duration<double>(last_ - before).count());
  }

  void add(const char* name, double seconds) {
    for (Phase& phase : phases_) {
      if (phase.name == name) {
        phase.seconds += seconds;
        return;
      }
    }
    phases_.push_back({name, seconds});
  }

  const std::vector<Phase>& phases() const { return phases_; }

 private:
  std::chrono::steady_clock::time_point last_;
  std::vector<Phase> phases_;
};

}  // namespace boulevard
