// The crowd's kernels: see motion/simd/scalar.hpp.

namespace walking {

using namespace crowd;  // NOLINT(google-build-using-namespace): a formula reads better without the prefix

// Each uses those above it.
#include "motion/crowd/kernels/lanes.inl"
//
#include "motion/crowd/kernels/goal.inl"
#include "motion/crowd/kernels/sight.inl"
#include "motion/crowd/kernels/surface.inl"
//
#include "motion/crowd/kernels/forces.inl"
//
#include "motion/crowd/kernels/tick.inl"

}  // namespace walking
