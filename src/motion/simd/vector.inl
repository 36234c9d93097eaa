// The types and functions of scalar.hpp, as Highway vectors. Included once per instruction set.

namespace hn = hwy::HWY_NAMESPACE;
using RealTag = hn::ScalableTag<float>;
using IntTag = hn::ScalableTag<int32_t>;

inline constexpr uint32_t kLanes = hn::MaxLanes(RealTag());

// NOLINTBEGIN(google-explicit-constructor): a number stands for itself in every lane
struct Real {
  hn::Vec<RealTag> lanes;
  HWY_INLINE Real(hn::Vec<RealTag> vector) : lanes(vector) {}
  HWY_INLINE Real(float value) : lanes(hn::Set(RealTag(), value)) {}
};

struct Int {
  hn::Vec<IntTag> lanes;
  HWY_INLINE Int(hn::Vec<IntTag> vector) : lanes(vector) {}
  template <class T, class = std::enable_if_t<std::is_same_v<T, int32_t>>>
  HWY_INLINE Int(T value) : lanes(hn::Set(IntTag(), value)) {}
};
// NOLINTEND(google-explicit-constructor)

struct Mask {
  hn::Mask<RealTag> lanes;
};

HWY_INLINE Real operator+(Real a, Real b) { return hn::Add(a.lanes, b.lanes); }
HWY_INLINE Real operator-(Real a, Real b) { return hn::Sub(a.lanes, b.lanes); }
HWY_INLINE Real operator*(Real a, Real b) { return hn::Mul(a.lanes, b.lanes); }
HWY_INLINE Real operator/(Real a, Real b) { return hn::Div(a.lanes, b.lanes); }
HWY_INLINE Real operator-(Real a) { return hn::Neg(a.lanes); }
HWY_INLINE void operator+=(Real& a, Real b) { a = a + b; }
HWY_INLINE void operator-=(Real& a, Real b) { a = a - b; }
HWY_INLINE void operator*=(Real& a, Real b) { a = a * b; }
HWY_INLINE Mask operator<(Real a, Real b) { return {hn::Lt(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator>(Real a, Real b) { return b < a; }
HWY_INLINE Mask operator<=(Real a, Real b) { return {hn::Le(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator>=(Real a, Real b) { return b <= a; }
HWY_INLINE Mask operator==(Real a, Real b) { return {hn::Eq(a.lanes, b.lanes)}; }

HWY_INLINE Mask operator&&(Mask a, Mask b) { return {hn::And(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator||(Mask a, Mask b) { return {hn::Or(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.lanes)}; }

HWY_INLINE Int operator+(Int a, Int b) { return hn::Add(a.lanes, b.lanes); }
HWY_INLINE Int operator-(Int a, Int b) { return hn::Sub(a.lanes, b.lanes); }
HWY_INLINE Int operator&(Int a, Int b) { return hn::And(a.lanes, b.lanes); }
HWY_INLINE Mask operator<(Int a, Int b) { return {hn::RebindMask(RealTag(), hn::Lt(a.lanes, b.lanes))}; }
HWY_INLINE Mask operator>(Int a, Int b) { return b < a; }
HWY_INLINE Mask operator==(Int a, Int b) { return {hn::RebindMask(RealTag(), hn::Eq(a.lanes, b.lanes))}; }
HWY_INLINE Mask operator!=(Int a, Int b) { return !(a == b); }

HWY_INLINE Real load(const float* values, uint32_t i) { return hn::LoadU(RealTag(), values + i); }
HWY_INLINE Int load(const int32_t* values, uint32_t i) { return hn::LoadU(IntTag(), values + i); }
HWY_INLINE void store(float* values, uint32_t i, Real x) { hn::StoreU(x.lanes, RealTag(), values + i); }
HWY_INLINE void store(int32_t* values, uint32_t i, Int x) { hn::StoreU(x.lanes, IntTag(), values + i); }
HWY_INLINE void store(uint8_t* values, uint32_t i, Int x) {
  const hn::Rebind<uint8_t, IntTag> bytes;
  hn::StoreU(hn::DemoteTo(bytes, x.lanes), bytes, values + i);
}
HWY_INLINE Real gather(const float* values, Int at) { return hn::GatherIndex(RealTag(), values, at.lanes); }
HWY_INLINE Int gather(const int32_t* values, Int at) { return hn::GatherIndex(IntTag(), values, at.lanes); }
HWY_INLINE Int own_index(uint32_t i) { return Int(hn::Iota(IntTag(), 0)) + static_cast<int32_t>(i); }

HWY_INLINE Real abs(Real x) { return hn::Abs(x.lanes); }
HWY_INLINE Real sqrt(Real x) { return hn::Sqrt(x.lanes); }
HWY_INLINE Real select(Mask mask, Real yes, Real no) {
  return hn::IfThenElse(mask.lanes, yes.lanes, no.lanes);
}
HWY_INLINE Int select(Mask mask, Int yes, Int no) {
  return hn::IfThenElse(hn::RebindMask(IntTag(), mask.lanes), yes.lanes, no.lanes);
}
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(RealTag(), mask.lanes); }
HWY_INLINE Real to_real(Int x) { return hn::ConvertTo(RealTag(), x.lanes); }
HWY_INLINE Int to_int(Real x) { return hn::ConvertTo(IntTag(), x.lanes); }

// With the operands in this order x86 treats signed zeros and NaN as `maths::min` does. Others do not.
#if HWY_ARCH_X86
HWY_INLINE Real min(Real a, Real b) { return hn::Min(b.lanes, a.lanes); }
HWY_INLINE Real max(Real a, Real b) { return hn::Max(b.lanes, a.lanes); }
#else
HWY_INLINE Real min(Real a, Real b) { return select(b < a, b, a); }
HWY_INLINE Real max(Real a, Real b) { return select(a < b, b, a); }
#endif
HWY_INLINE Real clamp(Real x, Real low, Real high) { return min(max(x, low), high); }

/// Whole vectors go through `Kernel` and the rest through its scalar form, so arrays need no padding.
template <auto Kernel, auto ScalarKernel, class View>
HWY_FLATTEN void run_lanes(const View& shared_view, uint32_t begin, uint32_t end) {
  const View view = shared_view;  // Vector stores may alias anything but a local.
  for (; begin + kLanes <= end; begin += kLanes) Kernel(view, begin);
  for (; begin < end; ++begin) ScalarKernel(view, begin);
}
