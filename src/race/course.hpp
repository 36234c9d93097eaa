#pragma once

#include <optional>
#include <string>
#include <vector>

#include "race/circuit.hpp"

namespace boulevard::race {

inline constexpr double kBrickM = 40;
inline constexpr double kNarrowestCourseM = 7;
inline constexpr double kWidestCourseM = 18;

/// In rows offset by half a brick, each brick touches six others. A piece of track is named for the one that
/// it leads to, and so is a straight, a bend or a hairpin according to where it is entered.
enum class Piece : uint8_t {
  kEast,
  kNorthEast,
  kNorthWest,
  kWest,
  kSouthWest,
  kSouthEast,
  kFlyover,  ///< Passed twice, straight on: first under and then over.
  kNone,
};

struct Brick {
  int32_t row = 0;
  int32_t column = 0;

  friend bool operator==(Brick, Brick) = default;
};

struct Course {
  std::string name;
  double width_m = 12;
  /// From north to south and west to east. The second, fourth and so on lie half a brick to the east.
  std::vector<std::vector<Piece>> rows;
  Brick start;  ///< Neither empty nor a flyover. The line is across its middle.
};

struct CourseFault {
  Brick brick;
  std::string cause;
};

/// Nothing if the pieces make one loop through the start, with none left over.
std::optional<CourseFault> find_fault(const Course& course);

/// For a course with no fault.
Circuit circuit_of(const Course& course);

}  // namespace boulevard::race
