#include "motion/crowd/state.hpp"
#include "motion/crowd/step.hpp"

#define BOULEVARD_KERNELS "motion/crowd/step.inl"
#include "motion/simd/targets.hpp"

namespace boulevard::crowd {

void step_rows(const Beat& beat, const Rows& rows, uint32_t count, uint32_t with_neighbours) {
  constexpr uint32_t kGrain = 1024;
  each_lane(beat.driver, BOULEVARD_KERNEL(apply_forces, Rows), rows, count, kGrain);
  beat.clock.lap("crowd: forces");
  each_lane(beat.driver, BOULEVARD_KERNEL(part_bodies, Rows), rows, with_neighbours);
  each_lane(beat.driver, BOULEVARD_KERNEL(part_bodies_again, Rows), rows, with_neighbours);
  each_lane(beat.driver, BOULEVARD_KERNEL(keep_to_surface, Rows), rows, count, kGrain);
  beat.clock.lap("crowd: bodies and walls");
}

}  // namespace boulevard::crowd
