#pragma once

#include <string>

#include "routing/transit/journey_query.hpp"

namespace boulevard {

std::string to_json(const DrawnJourney& journey, const Timetable& timetable);
std::string to_text(const DrawnJourney& journey, const Timetable& timetable);

}  // namespace boulevard
