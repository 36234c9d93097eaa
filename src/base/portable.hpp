#pragma once

/// Marks a function that phases call, so that one source compiles for the CPU and for CUDA. Such a function
/// allocates nothing, throws nothing and uses nothing of the standard library but `constexpr` functions.
#ifdef __CUDACC__
#define BOULEVARD_PORTABLE __host__ __device__ inline
#else
#define BOULEVARD_PORTABLE inline
#endif
