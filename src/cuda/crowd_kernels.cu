#include "cuda/kernels.cuh"
#include "motion/crowd/phases.hpp"

namespace boulevard {

void add_crowd_kernels(Kernels& kernels) { add_kernels(crowd::Phases{}, kernels); }

}  // namespace boulevard
