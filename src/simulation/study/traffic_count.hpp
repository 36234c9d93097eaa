#pragma once

#include <string>

#include "plan/edits/locator.hpp"

namespace boulevard {

/// Motor vehicles that passed a place, in one direction or in both.
struct TrafficCount {
  std::string name;
  Locator place;
  double start_s = 0;
  double end_s = 0;
  double vehicles = 0;
  uint32_t line = 0;  ///< In its file.
};

}  // namespace boulevard
