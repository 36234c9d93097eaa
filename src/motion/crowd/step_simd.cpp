#include "motion/crowd/state.hpp"
#include "motion/crowd/step.hpp"

#define BOULEVARD_KERNELS "motion/crowd/step.inl"
#include "motion/simd/targets.hpp"

namespace boulevard::crowd {

void step_rows(const Beat& beat, const Rows& rows, uint32_t count, uint32_t with_neighbours) {
  constexpr uint32_t kGrain = 1024;
  const uint32_t social = maths::min((with_neighbours + kBlockRows - 1) / kBlockRows * kBlockRows, count);
  each_lane(beat.driver, BOULEVARD_KERNEL(apply_forces, Rows), rows, social, kGrain);
  beat.clock.lap("crowd: forces");
  each_lane(beat.driver, BOULEVARD_KERNEL(part_bodies, Rows), rows, social);
  each_lane(beat.driver, BOULEVARD_KERNEL(part_bodies_again, Rows), rows, social);
  each_lane(beat.driver, BOULEVARD_KERNEL(keep_to_surface, Rows), rows, social, kGrain);
  beat.clock.lap("crowd: bodies and walls");
  const Rows alone = {rows.reals + row_at(social), rows.ints + row_at(social), rows.keep_side};
  each_lane(beat.driver, BOULEVARD_KERNEL(walk_alone, Rows), alone, count - social, kGrain);
  beat.clock.lap("crowd: walking alone");
}

}  // namespace boulevard::crowd
