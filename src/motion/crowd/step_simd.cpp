#include "motion/crowd/step.hpp"

#define BOULEVARD_KERNELS "motion/crowd/step.inl"
#include "motion/simd/targets.hpp"

namespace boulevard::crowd {

Kernels chosen_kernels() {
  return {BOULEVARD_KERNEL(walking::look_around, Ranks),  BOULEVARD_KERNEL(walking::take_aim, Rows),
          BOULEVARD_KERNEL(walking::start_cruise, Rows),  BOULEVARD_KERNEL(walking::walk_alone, Rows),
          BOULEVARD_KERNEL(walking::walk_in_pair, Rows),  BOULEVARD_KERNEL(walking::apply_forces, Rows),
          BOULEVARD_KERNEL(walking::part_bodies, Rows),   BOULEVARD_KERNEL(walking::part_bodies_again, Rows),
          BOULEVARD_KERNEL(walking::part_and_land, Rows), BOULEVARD_KERNEL(walking::sum_up, Rows)};
}

}  // namespace boulevard::crowd
