#pragma once

/// Compiles a file of kernels (see scalar.hpp) for each instruction set. Only a file named `*_simd.cpp`,
/// which unity builds leave alone, includes this:
///
///     #include "motion/crowd/step.hpp"  // The view, and step.inl in `boulevard::scalar`.
///     #define BOULEVARD_KERNELS "motion/crowd/step.inl"
///     #include "motion/simd/targets.hpp"
///     ...
///     each_lane(driver, BOULEVARD_KERNEL(push, StepView), view, count);

#include <type_traits>

#include "base/driver.hpp"
#include "base/isa.hpp"
#include "motion/simd/scalar.hpp"

// SSSE3 would add compile time for few users. The others have vectors that cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_TARGET_INCLUDE "motion/simd/target.inl"
#include <hwy/foreach_target.h>

// Highway leaves the baseline target to us.
#include "motion/simd/target.inl"

#define BOULEVARD_CASE(isa, space, name, View) \
  if (chosen == Isa::isa) return &space::run_lanes<space::name, scalar::name, View>;

#if HWY_TARGETS & HWY_AVX3
#define BOULEVARD_CASE_AVX512(name, View) BOULEVARD_CASE(kAvx512, N_AVX3, name, View)
#else
#define BOULEVARD_CASE_AVX512(name, View)
#endif
#if HWY_TARGETS & HWY_AVX2
#define BOULEVARD_CASE_AVX2(name, View) BOULEVARD_CASE(kAvx2, N_AVX2, name, View)
#else
#define BOULEVARD_CASE_AVX2(name, View)
#endif
#if HWY_TARGETS & HWY_SSE4
#define BOULEVARD_CASE_128(name, View) BOULEVARD_CASE(kSse4, N_SSE4, name, View)
#elif HWY_TARGETS & HWY_NEON
#define BOULEVARD_CASE_128(name, View) BOULEVARD_CASE(kNeon, N_NEON, name, View)
#elif HWY_TARGETS & HWY_WASM
#define BOULEVARD_CASE_128(name, View) BOULEVARD_CASE(kWasm, N_WASM, name, View)
#else
#define BOULEVARD_CASE_128(name, View)
#endif

/// The form of a kernel for the chosen instruction set.
#define BOULEVARD_KERNEL(name, View)                    \
  []([[maybe_unused]] Isa chosen) -> LaneRunner<View> { \
    BOULEVARD_CASE_AVX512(name, View)                   \
    BOULEVARD_CASE_AVX2(name, View)                     \
    BOULEVARD_CASE_128(name, View)                      \
    return &scalar::run_lanes<scalar::name, View>;      \
  }(chosen_isa())

namespace boulevard {

template <class View>
using LaneRunner = void (*)(const View&, uint32_t, uint32_t);

/// `Driver::each` for a kernel.
template <class View>
void each_lane(const Driver& driver, LaneRunner<View> kernel, const View& view, uint32_t count,
               uint32_t grain = Driver::kGrain) {
  driver.blocks(count, grain, [&](uint32_t begin, uint32_t end) { kernel(view, begin, end); });
}

}  // namespace boulevard
