#include "motion/traffic/follow.hpp"

#define BOULEVARD_KERNELS "motion/traffic/follow.inl"
#include "motion/simd/targets.hpp"

namespace boulevard {

void follow_leaders(const PhaseDriver& driver, const FollowingView& following, Count count) {
  if (driver.gpu() != nullptr) return driver.gpu()->each<scalar::follow_leader>(following, count);
  each_lane(driver.cpu(), BOULEVARD_KERNEL(follow_leader, FollowingView), following, count,
            4 * Driver::kGrain);
}

void count_distances(const PhaseDriver& driver, const FollowingView& following, Count count) {
  if (driver.gpu() != nullptr) return driver.gpu()->each<scalar::count_distance>(following, count);
  each_lane(driver.cpu(), BOULEVARD_KERNEL(count_distance, FollowingView), following, count,
            4 * Driver::kGrain);
}

}  // namespace boulevard
