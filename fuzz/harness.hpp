#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "base/error.hpp"

namespace boulevard::fuzz {

inline std::string_view as_text(const uint8_t* bytes, size_t size) {
  return {reinterpret_cast<const char*>(bytes), size};
}

/// Any input may be refused. A crash, a hang or another exception is a finding.
template <class Action>
void accept_or_refuse(const Action& action) {
  try {
    action();
  } catch (const InputError&) {
    return;
  }
}

inline void stop_at(std::string_view fault) {
  if (fault.empty()) return;
  fmt::print(stderr, "found {}\n", fault);
  std::abort();
}

}  // namespace boulevard::fuzz
