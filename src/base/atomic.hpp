#pragma once

#include <cstdint>

#include "base/portable.hpp"

/// The only ways in which a phase may write outside its own element. Each leaves the same value whatever the
/// order of the calls. The value returned does depend on the order, so it may only pick who does a chore.
namespace boulevard {

/// What CUDA's overloads take; `uint64_t` is another type of the same size on Linux.
using Word64 = unsigned long long;  // NOLINT(google-runtime-int)

template <class T>
BOULEVARD_PORTABLE T atomic_add(T& target, T value) {
#ifdef __CUDA_ARCH__
  return atomicAdd(&target, value);
#else
  return __atomic_fetch_add(&target, value, __ATOMIC_RELAXED);
#endif
}

template <class T>
BOULEVARD_PORTABLE T atomic_or(T& target, T value) {
#ifdef __CUDA_ARCH__
  return atomicOr(&target, value);
#else
  return __atomic_fetch_or(&target, value, __ATOMIC_RELAXED);
#endif
}

template <class T>
BOULEVARD_PORTABLE void atomic_min(T& target, T value) {
#ifdef __CUDA_ARCH__
  atomicMin(&target, value);
#else
  T seen = __atomic_load_n(&target, __ATOMIC_RELAXED);
  while (value < seen &&
         !__atomic_compare_exchange_n(&target, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
#endif
}

/// For a flag that several elements may raise, all to one value.
BOULEVARD_PORTABLE void raise_flag(uint8_t& flag) {
#ifdef __CUDA_ARCH__
  flag = 1;
#else
  __atomic_store_n(&flag, 1, __ATOMIC_RELAXED);
#endif
}

/// Chains elements into a list, whose reader must put it in order.
template <class T>
BOULEVARD_PORTABLE T atomic_exchange(T& target, T value) {
#ifdef __CUDA_ARCH__
  return atomicExch(&target, value);
#else
  return __atomic_exchange_n(&target, value, __ATOMIC_RELAXED);
#endif
}

}  // namespace boulevard
