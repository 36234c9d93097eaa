#pragma once

#include "motion/crowd/model.hpp"
#include "motion/crowd/rows.hpp"
#include "motion/simd/scalar.hpp"

namespace boulevard::scalar {
#include "motion/crowd/step.inl"
}  // namespace boulevard::scalar
