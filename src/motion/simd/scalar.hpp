#pragma once

#include <cmath>
#include <cstdint>

#include "base/maths.hpp"
#include "base/portable.hpp"
#include "base/span.hpp"

/// A kernel is a phase that is written once, in a `.inl` file, over the types `Real`, `Int` and `Mask` and
/// the functions below. The file is included in this namespace, where they are one lane wide and compile for
/// CUDA too, and by `targets.hpp` in one namespace per instruction set, where they are vectors.
///
/// Every operation rounds exactly, so each lane gets the same bits at any width. A kernel branches only on
/// `any`, and only to skip work that would change no lane.
namespace boulevard::scalar {

using Real = float;   ///< + - * / and comparisons.
using Int = int32_t;  ///< + - & and comparisons.
using Mask = bool;    ///< && || !

using maths::clamp;
using maths::max;
using maths::min;

BOULEVARD_PORTABLE Real load(const float* values, uint32_t i) { return values[i]; }
BOULEVARD_PORTABLE Int load(const int32_t* values, uint32_t i) { return values[i]; }
BOULEVARD_PORTABLE void store(float* values, uint32_t i, Real value) { values[i] = value; }
BOULEVARD_PORTABLE void store(int32_t* values, uint32_t i, Int value) { values[i] = value; }
/// `value` must fit.
BOULEVARD_PORTABLE void store(uint8_t* values, uint32_t i, Int value) {
  values[i] = static_cast<uint8_t>(value);
}
/// Every lane's index must be valid, even where the result goes unused.
BOULEVARD_PORTABLE Real gather(const float* values, Int index) { return values[index]; }
BOULEVARD_PORTABLE Int gather(const int32_t* values, Int index) { return values[index]; }
/// The index of each lane's own element.
BOULEVARD_PORTABLE Int own_index(uint32_t i) { return static_cast<Int>(i); }

BOULEVARD_PORTABLE Real abs(Real x) { return std::fabs(x); }
BOULEVARD_PORTABLE Real sqrt(Real x) { return std::sqrt(x); }
BOULEVARD_PORTABLE Real select(Mask mask, Real yes, Real no) { return mask ? yes : no; }
BOULEVARD_PORTABLE Int select(Mask mask, Int yes, Int no) { return mask ? yes : no; }
BOULEVARD_PORTABLE bool any(Mask mask) { return mask; }
BOULEVARD_PORTABLE Real to_real(Int x) { return static_cast<Real>(x); }
/// Rounds towards zero. `x` must fit.
BOULEVARD_PORTABLE Int to_int(Real x) { return static_cast<Int>(x); }

/// Runs a kernel on the elements from `begin` to `end`.
template <auto Kernel, class View>
void run_lanes(const View& view, uint32_t begin, uint32_t end) {
  for (uint32_t i = begin; i < end; ++i) Kernel(view, i);
}

}  // namespace boulevard::scalar
