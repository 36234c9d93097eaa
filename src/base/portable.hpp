#pragma once

/// Marks a function that phases call, so that one source compiles for the CPU and for CUDA. Such a function
/// allocates nothing, throws nothing and uses nothing of the standard library but `constexpr` functions.
#ifdef __CUDACC__
#define BOULEVARD_PORTABLE __host__ __device__ inline
#else
#define BOULEVARD_PORTABLE inline
#endif

namespace boulevard {

inline constexpr int kCacheLineBytes = 64;

#if defined(__CUDA_ARCH__) || defined(__EMSCRIPTEN__)
inline constexpr bool kPrefetches = false;
#else
inline constexpr bool kPrefetches = true;
#endif

/// Starts to load `Lines` cache lines from an address, which need not be valid. A miss costs a hundred times
/// as much as a line that streams in, so phases ask for what their later elements will need.
template <int Lines = 1>
BOULEVARD_PORTABLE void prefetch_lines([[maybe_unused]] const void* first) {
#if !defined(__CUDA_ARCH__) && !defined(__EMSCRIPTEN__)
  __builtin_prefetch(first);
  asm volatile("");  // Or GCC finds that a function which only prefetches has no effect, and drops its calls.
  if constexpr (Lines > 1) prefetch_lines<Lines - 1>(static_cast<const char*>(first) + kCacheLineBytes);
#endif
}

/// Starts to load the whole of an object.
template <class T>
BOULEVARD_PORTABLE void prefetch(const T& object) {
  constexpr int kLines = (sizeof(T) + kCacheLineBytes - 1) / kCacheLineBytes;
  prefetch_lines<kLines>(&object);
  if constexpr (alignof(T) < kCacheLineBytes && alignof(T) < sizeof(T)) {
    prefetch_lines(reinterpret_cast<const char*>(&object + 1) - 1);  // NOLINT(*-reinterpret-cast)
  }
}

}  // namespace boulevard
