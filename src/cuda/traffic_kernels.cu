#include "cuda/kernels.cuh"
#include "motion/traffic/phases.hpp"

namespace boulevard {

void add_traffic_kernels(Kernels& kernels) { add_kernels(TrafficPhases{}, kernels); }

}  // namespace boulevard
