#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "base/portable.hpp"

/// Elementary functions that give the same bits on every platform, which the C library's do not. They use
/// only operations that IEEE 754 rounds exactly, as `sqrt`, `floor` and `fabs` are. Errors are a few parts in
/// 10^16.
namespace boulevard::maths {

inline constexpr double kPi = 3.14159265358979323846;
inline constexpr double kLn2 = 0.69314718055994530942;

template <class To, class From>
BOULEVARD_PORTABLE To bits_as(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

template <class T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
constexpr T clamp(T x, T low, T high) {
  return min(max(x, low), high);
}
template <class T>
constexpr T square(T x) {
  return x * x;
}
constexpr double radians(double degrees) { return degrees * (kPi / 180); }
constexpr double degrees(double radians) { return radians * (180 / kPi); }

/// The Taylor series of the cosine (`Odd` = 0) or of the sine over x (`Odd` = 1), from term `K` on.
template <int Odd, int K = 1>
constexpr double circular_series(double x2) {
  if constexpr (K > 8) {
    return 1;
  } else {
    return 1 - x2 * (1.0 / ((2 * K - 1 + Odd) * (2 * K + Odd))) * circular_series<Odd, K + 1>(x2);
  }
}

/// 1 + y/3 + y²/5 + ..., which is atanh(x)/x for y = x² and atan(x)/x for y = -x².
template <int K = 0>
constexpr double odd_series(double y) {
  if constexpr (K > 11) {
    return 0;
  } else {
    return 1.0 / (2 * K + 1) + y * odd_series<K + 1>(y);
  }
}

/// The sine of `x` plus a number of right angles, for |x| below 10^6.
BOULEVARD_PORTABLE double shifted_sin(double x, int right_angles) {
  const double turns = std::floor(x * (2 / kPi) + 0.5);
  const double r = (x - turns * 1.57079632673412561417) - turns * 6.07710050650619224932e-11;
  const auto quadrant = static_cast<uint32_t>(static_cast<int32_t>(turns) + right_angles);
  const double value = (quadrant & 1U) != 0 ? circular_series<0>(r * r) : r * circular_series<1>(r * r);
  return (quadrant & 2U) != 0 ? -value : value;
}
BOULEVARD_PORTABLE double sin(double x) { return shifted_sin(x, 0); }
BOULEVARD_PORTABLE double cos(double x) { return shifted_sin(x, 1); }

/// In [-pi, pi]; 0 at the origin.
BOULEVARD_PORTABLE double atan2(double y, double x) {
  const double ax = std::fabs(x);
  const double ay = std::fabs(y);
  if (ax == 0 && ay == 0) return 0;
  double t = min(ax, ay) / max(ax, ay);
  t /= 1 + std::sqrt(1 + t * t);  // Each of these halves the angle.
  t /= 1 + std::sqrt(1 + t * t);
  double angle = 4 * t * odd_series(-t * t);
  if (ay > ax) angle = kPi / 2 - angle;
  if (x < 0) angle = kPi - angle;
  return y < 0 ? -angle : angle;
}

/// The argument is clamped to ±700.
BOULEVARD_PORTABLE double exp(double x) {
  x = clamp(x, -700.0, 700.0);
  const double doublings = std::floor(x / kLn2 + 0.5);
  const double r = (x - doublings * 6.93147180369123816490e-01) - doublings * 1.90821492927058770002e-10;
  double sum = 1;
  for (int k = 13; k > 0; --k) sum = 1 + sum * r / k;
  return sum * bits_as<double>(static_cast<uint64_t>(1023 + static_cast<int64_t>(doublings)) << 52U);
}

/// For positive, normal `x`.
BOULEVARD_PORTABLE double log(double x) {
  const auto exponent = static_cast<int64_t>(bits_as<uint64_t>(x * 1.4142135623730951) >> 52U) - 1023;
  const double mantissa = x * bits_as<double>(static_cast<uint64_t>(1023 - exponent) << 52U);
  const double t = (mantissa - 1) / (mantissa + 1);
  return static_cast<double>(exponent) * kLn2 + 2 * t * odd_series(t * t);
}

}  // namespace boulevard::maths
