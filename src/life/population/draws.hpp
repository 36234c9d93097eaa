#pragma once

#include <cstdint>

#include "base/random.hpp"
#include "base/span.hpp"

/// The distributions that daily life is drawn from.
namespace boulevard {

inline bool draw_chance(Random& random, double probability) { return random.unit() < probability; }

inline double draw_normal(Random& random, double mean, double deviation) {
  return mean + deviation * random.normal(0, 1);
}

/// `mean`, rounded up or down so that it is right on average.
inline uint32_t draw_rounded(Random& random, double mean) {
  const auto whole = static_cast<uint32_t>(mean);
  return whole + (draw_chance(random, mean - whole) ? 1 : 0);
}

/// For small means.
class Poisson {
 public:
  explicit Poisson(double mean) : mean_(mean), chance_of_none_(maths::exp(-mean)) {}

  double chance_of(uint32_t count) const {
    double chance = chance_of_none_;
    for (uint32_t k = 1; k <= count; ++k) chance *= mean_ / k;
    return chance;
  }

  uint32_t draw(Random& random, uint32_t most) const {
    double left = random.unit();
    double chance = chance_of_none_;
    uint32_t count = 0;
    for (; count < most && left >= chance; ++count) {
      left -= chance;
      chance *= mean_ / (count + 1);
    }
    return count;
  }

 private:
  double mean_;
  double chance_of_none_;
};

/// An index below `count`, in proportion to `weight_of(index)`; `kNoIndex` if all weigh nothing.
template <class WeightOf>
uint32_t draw_weighted(Random& random, uint32_t count, const WeightOf& weight_of) {
  double total = 0;
  for (uint32_t k = 0; k < count; ++k) total += weight_of(k);
  const double mark = total * random.unit();
  double sum = 0;
  for (uint32_t k = 0; k < count; ++k) {
    sum += weight_of(k);
    if (sum > mark) return k;
  }
  return kNoIndex;
}

}  // namespace boulevard
