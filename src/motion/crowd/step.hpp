#pragma once

#include "motion/crowd/model.hpp"
#include "motion/crowd/rows.hpp"
#include "motion/simd/scalar.hpp"

namespace boulevard::scalar {
#include "motion/crowd/step.inl"
}  // namespace boulevard::scalar

namespace boulevard::crowd {

/// The kernels of step.inl for the chosen instruction set. Each runs the elements from `begin` to `end`.
struct Kernels {
  using ByRow = void (*)(const Rows& rows, uint32_t begin, uint32_t end);
  void (*look_around)(const Ranks& ranks, uint32_t begin, uint32_t end);
  ByRow take_aim, start_cruise, walk_alone, walk_in_pair, apply_forces, part_bodies, part_bodies_again,
      part_and_land, sum_up;
};

Kernels chosen_kernels();

}  // namespace boulevard::crowd
