// What the other headers share.
#pragma once

#include <cstdint>
#include <stdexcept>

#define BOULEVARD_API __attribute__((visibility("default")))

namespace boulevard {
namespace v1 {}
// The engine has types of its own by some of these names, which no program sees.
#ifndef BOULEVARD_BUILDS_LIBRARY
using namespace v1;
#endif
}  // namespace boulevard

namespace boulevard::v1 {

/// Such as "0.1.0".
BOULEVARD_API const char* version();

/// Something wrong with what was given. The message names the place and the cause, and nothing has changed.
class BOULEVARD_API InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Metres east, north and up from the middle of the map.
struct Position {
  float x = 0;
  float y = 0;
  float z = 0;
};

/// A unit vector, east and north.
struct Heading {
  float x = 1;
  float y = 0;
};

/// Degrees on WGS 84.
struct LonLat {
  double lon = 0;
  double lat = 0;
};

/// The lasting id of a person or a vehicle. Nobody else ever has it in that run.
using Id = uint32_t;
inline constexpr Id kNobody = UINT32_MAX;

}  // namespace boulevard::v1
