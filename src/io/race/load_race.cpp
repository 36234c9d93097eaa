#include "io/race/load_race.hpp"

#include "io/files/input_file.hpp"
#include "io/race/course_file.hpp"
#include "io/scenario/load.hpp"
#include "io/text/encoding.hpp"
#include "io/text/values.hpp"
#include "network/compile.hpp"
#include "race/street_circuit.hpp"

namespace boulevard {
namespace {

constexpr std::string_view kCoursePrefix = "course:";
constexpr size_t kLargestCourseMb = 1;
constexpr size_t kLargestReplayMb = 256;

}  // namespace

bool names_a_course(std::string_view input) {
  const std::string lower = ascii_lower(input);
  return lower.empty() || lower.starts_with(kCoursePrefix) || lower.ends_with(".course") ||
         (lower.ends_with(".txt") && !lower.ends_with(".toml.txt"));
}

Venue load_course(std::string_view input) {
  const race::Course course = input.empty() ? built_in_course(kDefaultCourse)
                              : ascii_lower(input).starts_with(kCoursePrefix)
                                  ? built_in_course(input.substr(kCoursePrefix.size()))
                                  : parse_course(read_file(input, kLargestCourseMb), input);
  return {race::circuit_of(course)};
}

Venue load_streets(const MapSource& map, uint32_t threads) {
  const auto plan = std::make_shared<const StreetPlan>(load_plan(map, threads));
  const auto network = std::make_shared<const Network>(compile(*plan, Driver(threads)));
  return {{}, plan, network};
}

void find_circuit(Venue& venue, const MapSource& map) {
  venue.circuit = in_context([&] { return name_of(map) + ":"; },
                             [&] { return race::find_circuit(*venue.plan, *venue.network); });
}

race::Replay read_replay(const std::filesystem::path& path) {
  return race::parse_replay(decode_text(read_file(path, kLargestReplayMb), path.string()), path.string());
}

}  // namespace boulevard
