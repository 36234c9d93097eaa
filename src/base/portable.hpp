#pragma once

/// Marks a function that phases call, so that one source compiles for the CPU and for CUDA. Such a function
/// allocates nothing, throws nothing and uses nothing of the standard library but `constexpr` functions.
#ifdef __CUDACC__
#define BOULEVARD_PORTABLE __host__ __device__ inline
#else
#define BOULEVARD_PORTABLE inline
#endif

namespace boulevard {

/// Starts to load an object of up to two cache lines that a later element of a loop will need.
template <class T>
BOULEVARD_PORTABLE void prefetch([[maybe_unused]] const T& object) {
#ifndef __CUDA_ARCH__
  __builtin_prefetch(&object);
  __builtin_prefetch(reinterpret_cast<const char*>(&object + 1) - 1);  // NOLINT(*-reinterpret-cast)
#endif
}

}  // namespace boulevard
