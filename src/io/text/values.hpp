#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/projection.hpp"

/// Values as people type them, the same in flags, scenarios and tables. Each parser throws an `InputError`
/// that quotes the value and gives the cause; `in_context` adds the place.
namespace boulevard {

/// Takes a decimal point or comma, a typographer's minus and an exponent. Gives nothing for anything else.
std::optional<double> try_number(std::string_view text);
double parse_number(std::string_view text, double least, double most);
/// From 0 to 1, or as "25%".
double parse_share(std::string_view text);
/// Takes "20000", "20_000", "20,000", "20 000" and "2e4", and refuses "20.000" as ambiguous.
int64_t parse_count(std::string_view text, int64_t least, int64_t most);

/// Splits "a,b", or "a;b" and "a b", whose parts may have decimal commas. `form` shows the parts: "LON,LAT".
std::vector<std::string_view> split_list(std::string_view text, std::string_view form);

/// Also takes a degree sign and a compass letter. The range is that of a longitude, since a latitude may turn
/// out to be one.
double parse_degrees(std::string_view text);
LonLat parse_lon_lat(std::string_view text);

/// Gives what `read` gives, and puts `place()` before the message of an `InputError`.
template <class Place, class Read>
auto in_context(const Place& place, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(std::string(place()) + " " + error.what());
  }
}

}  // namespace boulevard
