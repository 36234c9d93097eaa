#pragma once

#include <string>
#include <string_view>

#include "io/text/words.hpp"
#include "race/course.hpp"

namespace boulevard {

inline constexpr int kCourseFormat = 1;
inline constexpr std::string_view kDefaultCourse = "grand-prix";

/// Gives a course with no fault, or throws `InputError` with the file's name and the line.
race::Course parse_course(std::string bytes, std::string_view file_name);

/// Those in courses/, which the build takes into the program.
Words built_in_courses();
race::Course built_in_course(std::string_view name);

}  // namespace boulevard
