#pragma once

#include <optional>

#include "life/transit/line_course.hpp"

namespace boulevard {

struct Diversion {
  Route route;        ///< Only the steps and the end are filled in.
  uint32_t halt = 0;  ///< Where it rejoins the course; one past the last for the course's end.
};

/// A way back to a course from the end of a road, to `next_halt` or a later one where that saves much time.
/// It keeps off `shunned` if it can. Nothing if no way leads back.
std::optional<Diversion> find_diversion(const Network& network, const LineCourse& course, RoadId from,
                                        uint32_t next_halt, RoadId shunned);

}  // namespace boulevard
