#pragma once

#include <array>
#include <cstdint>

namespace boulevard {

/// Calls `visit(k)`, in order, for each `k` from `begin` up to `end` that passes `test`. Many are tested
/// before any is visited, with no branch for each, which is quicker where the outcomes cannot be predicted.
template <class Test, class Visit>
void sift(uint32_t begin, uint32_t end, const Test& test, const Visit& visit) {
  constexpr uint32_t kAtOnce = 64;
  std::array<uint32_t, kAtOnce> passed;  // NOLINT(*-member-init): only what was written is read
  while (begin < end) {
    uint32_t count = 0;
    for (const uint32_t stop = end - begin > kAtOnce ? begin + kAtOnce : end; begin < stop; ++begin) {
      passed[count] = begin;
      count += static_cast<uint32_t>(test(begin));
    }
    for (uint32_t k = 0; k < count; ++k) visit(passed[k]);
  }
}

/// `a && b` without a branch.
constexpr bool both(bool a, bool b) { return (static_cast<uint32_t>(a) & static_cast<uint32_t>(b)) != 0; }

}  // namespace boulevard
