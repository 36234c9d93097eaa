#pragma once

#include <memory>

namespace boulevard {

class Gpu;

/// The first NVIDIA GPU that CUDA shows. Throws `InputError`, which says what is missing, if there is none,
/// if this build has no CUDA, or if it has no code for that GPU.
std::unique_ptr<Gpu> open_cuda_gpu();

}  // namespace boulevard
