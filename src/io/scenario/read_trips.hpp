#pragma once

#include <string>
#include <vector>

#include "io/scenario/scenario.hpp"
#include "life/demand.hpp"

namespace boulevard {

inline constexpr size_t kLargestTripsFileMb = 2000;

/// Reads the bytes of a trips file, in any of the forms that docs/files.md lists. Throws `InputError`, naming
/// `file_name` and the line, for what is wrong or could mean two things.
std::vector<Trip> parse_trips(std::string bytes, const std::string& file_name, const Warn& warn);

/// Takes "car", "walk" and "transit", in any letter case.
TravelMode parse_mode(std::string_view text);
AgentKind parse_vehicle(std::string_view text);

}  // namespace boulevard
