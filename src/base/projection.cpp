#include "base/projection.hpp"

#include <fmt/core.h>

#include <array>

#include "base/maths.hpp"

// Krüger's series to the fourth power of the third flattening, which errs by well under a millimetre within
// a thousand kilometres of the central meridian.
namespace boulevard {
namespace {

constexpr double kEquatorRadiusM = 6378137;
constexpr double kFlattening = 1 / 298.257223563;
constexpr double kN1 = kFlattening / (2 - kFlattening);
constexpr double kN2 = kN1 * kN1;
constexpr double kN3 = kN2 * kN1;
constexpr double kN4 = kN3 * kN1;
/// The radius of a circle as long as a meridian.
constexpr double kRectifyingRadiusM = kEquatorRadiusM / (1 + kN1) * (1 + kN2 / 4 + kN4 / 64);

/// The weights of sin 2z, sin 4z, sin 6z and sin 8z.
using SineSeries = std::array<double, 4>;
constexpr SineSeries kSphereToPlane = {kN1 / 2 - kN2 * 2 / 3 + kN3 * 5 / 16 + kN4 * 41 / 180,
                                       kN2 * 13 / 48 - kN3 * 3 / 5 + kN4 * 557 / 1440,
                                       kN3 * 61 / 240 - kN4 * 103 / 140, kN4 * 49561 / 161280};
constexpr SineSeries kPlaneToSphere = {-(kN1 / 2 - kN2 * 2 / 3 + kN3 * 37 / 96 - kN4 / 360),
                                       -(kN2 / 48 + kN3 / 15 - kN4 * 437 / 1440),
                                       -(kN3 * 17 / 480 - kN4 * 37 / 840), -kN4 * 4397 / 161280};
constexpr SineSeries kToConformalLatitude = {-2 * kN1 + kN2 * 2 / 3 + kN3 * 4 / 3 - kN4 * 82 / 45,
                                             kN2 * 5 / 3 - kN3 * 16 / 15 - kN4 * 13 / 9,
                                             -kN3 * 26 / 15 + kN4 * 34 / 21, kN4 * 1237 / 630};
constexpr SineSeries kFromConformalLatitude = {2 * kN1 - kN2 * 2 / 3 - 2 * kN3 + kN4 * 116 / 45,
                                               kN2 * 7 / 3 - kN3 * 8 / 5 - kN4 * 227 / 45,
                                               kN3 * 56 / 15 - kN4 * 136 / 35, kN4 * 4279 / 630};

constexpr SineSeries kToRectifyingLatitude = {-kN1 * 3 / 2 + kN3 * 9 / 16, kN2 * 15 / 16 - kN4 * 15 / 32,
                                              -kN3 * 35 / 48, kN4 * 315 / 512};

Vec2 complex_product(Vec2 a, Vec2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }

/// The series at a complex number z, given the sine and cosine of 2z, by Clenshaw's recurrence.
Vec2 sum_series(const SineSeries& weights, Vec2 sine, Vec2 cosine) {
  Vec2 sum;
  Vec2 previous;
  for (size_t k = weights.size(); k-- > 0;) {
    const Vec2 next = complex_product(cosine * 2.0, sum) - previous + Vec2{weights[k], 0};
    previous = sum;
    sum = next;
  }
  return complex_product(sine, sum);
}

/// The series at x + iy, given the unit vector at the angle x, and exp(2y).
Vec2 complex_series(const SineSeries& weights, Vec2 heading, double growth) {
  const Vec2 doubled = complex_product(heading, heading);
  const double cosh = (growth + 1 / growth) / 2;
  const double sinh = (growth - 1 / growth) / 2;
  return sum_series(weights, {doubled.y * cosh, doubled.x * sinh}, {doubled.x * cosh, -doubled.y * sinh});
}

double other_latitude(const SineSeries& weights, double radians) {
  return radians + sum_series(weights, {maths::sin(2 * radians), 0}, {maths::cos(2 * radians), 0}).x;
}

/// The distance from the equator along a meridian, in rectifying radii.
double meridian_arc(double latitude_deg) {
  return other_latitude(kToRectifyingLatitude, maths::radians(latitude_deg));
}

double wrap_longitude(double degrees) { return degrees - 360 * std::floor((degrees + 180) / 360); }

}  // namespace

Vec2 Projection::to_plane(LonLat place) const {
  const double latitude = other_latitude(kToConformalLatitude, maths::radians(place.lat));
  const double longitude = maths::radians(wrap_longitude(place.lon - origin.lon));
  const double parallel = maths::cos(latitude);
  // A quarter of the way round the equator is infinitely far. The clamp keeps it a large number.
  const double across = maths::clamp(parallel * maths::sin(longitude), -0.99, 0.99);
  const Vec2 heading = {parallel * maths::cos(longitude), maths::sin(latitude)};
  const double growth = (1 + across) / (1 - across);
  const Vec2 north_east = Vec2{maths::atan2(heading.y, heading.x), maths::log(growth) / 2} +
                          complex_series(kSphereToPlane, unit(heading), growth);
  return Vec2{north_east.y, north_east.x - meridian_arc(origin.lat)} * kRectifyingRadiusM;
}

LonLat Projection::to_lon_lat(Vec2 point) const {
  const Vec2 north_east = {point.y / kRectifyingRadiusM + meridian_arc(origin.lat),
                           point.x / kRectifyingRadiusM};
  const Vec2 heading = {maths::cos(north_east.x), maths::sin(north_east.x)};
  const Vec2 on_sphere = north_east + complex_series(kPlaneToSphere, heading, maths::exp(2 * north_east.y));
  const double growth = maths::exp(on_sphere.y);
  const Vec2 from_axis = {maths::cos(on_sphere.x), (growth - 1 / growth) / 2};
  const double latitude = maths::atan2(maths::sin(on_sphere.x), length(from_axis));
  return {wrap_longitude(origin.lon + maths::degrees(maths::atan2(from_axis.y, from_axis.x))),
          maths::degrees(other_latitude(kFromConformalLatitude, latitude))};
}

std::string Projection::proj_string() const {
  return fmt::format("+proj=tmerc +lat_0={} +lon_0={} +k=1 +x_0=0 +y_0=0 +datum=WGS84 +units=m +no_defs",
                     origin.lat, origin.lon);
}

}  // namespace boulevard
