#include "motion/traffic/follow.hpp"

#define BOULEVARD_KERNELS "motion/traffic/follow.inl"
#include "motion/simd/targets.hpp"

namespace boulevard {

void follow_leaders(const Driver& driver, const FollowingView& following, uint32_t count) {
  each_lane(driver, BOULEVARD_KERNEL(follow_leader, FollowingView), following, count, 4 * Driver::kGrain);
}

void count_distances(const Driver& driver, const FollowingView& following, uint32_t count) {
  each_lane(driver, BOULEVARD_KERNEL(count_distance, FollowingView), following, count, 4 * Driver::kGrain);
}

}  // namespace boulevard
