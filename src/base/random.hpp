#pragma once

#include <cstdint>

#include "base/maths.hpp"

namespace boulevard {

/// Scrambles 64 bits, one to one (the SplitMix64 finaliser).
constexpr uint64_t mix(uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  x = (x ^ (x >> 27U)) * 0x94D049BB133111EBULL;
  return x ^ (x >> 31U);
}
constexpr uint64_t mix(uint64_t a, uint64_t b) { return mix(mix(a + 0x9E3779B97F4A7C15ULL) ^ b); }

/// Names what random numbers are for: `constexpr uint64_t kPace = purpose("walker pace")`.
constexpr uint64_t purpose(const char* name) {
  uint64_t key = 0;
  for (; *name != 0; ++name) key = mix(key, static_cast<unsigned char>(*name));
  return key;
}

/// Counter-based random numbers. The sequence depends on the three keys alone, so no draw disturbs another
/// agent's. C++ leaves the order of a call's arguments open: draw at most once in an expression.
class Random {
 public:
  constexpr Random(uint64_t seed, uint64_t lasting_id, uint64_t purpose)
      : counter_(mix(mix(seed, lasting_id), purpose)) {}

  constexpr uint64_t bits() { return mix(counter_ += 0x9E3779B97F4A7C15ULL); }
  /// In [0, 1).
  constexpr float unit() { return static_cast<float>(static_cast<uint32_t>(bits() >> 40U)) / 16777216.0F; }
  constexpr float between(float low, float high) { return low + (high - low) * unit(); }
  /// In [0, count).
  constexpr uint32_t below(uint32_t count) { return static_cast<uint32_t>(((bits() >> 32U) * count) >> 32U); }
  constexpr bool chance(float probability) { return unit() < probability; }
  /// Close to a normal distribution, and cut off at 3.5 deviations.
  constexpr float normal(float mean, float deviation) {
    float sum = -2;
    for (int k = 0; k < 4; ++k) sum += unit();
    return mean + deviation * 1.7320508F * sum;
  }
  BOULEVARD_PORTABLE double exponential(double mean) { return -mean * maths::log(1.0 - unit()); }

 private:
  uint64_t counter_;
};

}  // namespace boulevard
