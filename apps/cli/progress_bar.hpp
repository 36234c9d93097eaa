#pragma once

#include <chrono>

#include "simulation/simulation.hpp"

namespace boulevard::cli {

/// One line on standard error with the simulated time and the speed. It shows only on a terminal, and is
/// wiped at the end.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// Redraws at most a few times a second.
  void show(const Simulation& simulation);

 private:
  bool on_terminal_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point last_drawn_;
  uint32_t ticks_when_drawn_ = 0;
};

}  // namespace boulevard::cli
