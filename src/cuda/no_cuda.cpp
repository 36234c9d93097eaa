#ifndef BOULEVARD_HAS_CUDA

#include "base/error.hpp"
#include "base/gpu.hpp"
#include "cuda/open_gpu.hpp"

namespace boulevard {

std::unique_ptr<Gpu> open_cuda_gpu() {
  throw InputError(
      "device cuda: this build of Boulevard has no CUDA. Build it where CMake finds nvcc, or by ./dev cuda; "
      "or "
      "use --device cpu");
}

}  // namespace boulevard

#endif
