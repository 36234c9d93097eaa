#include <array>

#include "life/population/day_plan.hpp"

namespace boulevard {

const char* name_of(Occupation occupation) {
  constexpr std::array kNames = {"infant", "pupil", "student", "worker", "at home", "retired"};
  return kNames.at(static_cast<size_t>(occupation));
}

const char* name_of(Purpose purpose) {
  constexpr std::array kNames = {"home", "work", "school", "shop", "errand", "leisure", "through"};
  return kNames.at(static_cast<size_t>(purpose));
}

}  // namespace boulevard
