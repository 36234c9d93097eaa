// Compiles the file that BOULEVARD_KERNELS names for Highway's present target.

#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
namespace boulevard::HWY_NAMESPACE {
#include "motion/simd/vector.inl"
// The kernels use the above.
#include BOULEVARD_KERNELS
}  // namespace boulevard::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
