#include "io/text/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/text/words.hpp"

namespace boulevard {
namespace {

template <class Number>
std::optional<Number> whole_text_as(std::string_view text) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

/// Drops each mark that stands before a group of exactly three digits.
std::string without_thousands_marks(std::string_view text) {
  std::string digits(text);
  for (const std::string_view mark : {",", " ", "'", "_", "\u00A0", "\u202F"}) {
    for (size_t at = digits.find(mark); at != std::string::npos; at = digits.find(mark, at + 1)) {
      const size_t group = at + mark.size();
      if (std::min(digits.find_first_not_of("0123456789", group), digits.size()) == group + 3)
        digits.erase(at, mark.size());
    }
  }
  return digits;
}

}  // namespace

std::optional<double> try_number(std::string_view text) {
  std::string plain(trim_spaces(text));
  if (plain.starts_with('\'')) plain.erase(0, 1);  // A spreadsheet's mark for a number kept as text.
  for (const std::string_view minus : {"\u2212", "\u2013"}) {
    if (plain.starts_with(minus)) plain.replace(0, minus.size(), 1, '-');
  }
  if (plain.starts_with('+')) plain.erase(0, 1);
  std::replace(plain.begin(), plain.end(), ',', '.');
  const auto value = whole_text_as<double>(plain);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

double parse_number(std::string_view text, double least, double most) {
  const auto value = try_number(text);
  if (!value) throw InputError(in_quotes(text) + " is not a number");
  if (*value < least || *value > most) {
    throw InputError(fmt::format("{} is not between {} and {}", in_quotes(text), least, most));
  }
  return *value;
}

double parse_share(std::string_view text) {
  const std::string_view share = trim_spaces(text);
  return share.ends_with('%') ? parse_number(share.substr(0, share.size() - 1), 0, 100) / 100
                              : parse_number(share, 0, 1);
}

int64_t parse_count(std::string_view text, int64_t least, int64_t most) {
  const std::string digits = without_thousands_marks(trim_spaces(text));
  if (digits.size() > 4 && digits[digits.size() - 4] == '.' &&
      digits.find_first_of("eE") == std::string::npos) {
    throw InputError(in_quotes(text) + " is ambiguous; write a whole number without the point");
  }
  const auto number = try_number(digits);
  if (!number || *number != std::floor(*number)) throw InputError(in_quotes(text) + " is not a whole number");
  auto value = whole_text_as<int64_t>(digits);
  if (!value && std::abs(*number) < 1e15) value = static_cast<int64_t>(*number);
  if (!value || *value < least || *value > most) {
    throw InputError(fmt::format("{} is not between {} and the limit of {}", in_quotes(text), least, most));
  }
  return *value;
}

std::vector<std::string_view> split_list(std::string_view text, std::string_view form) {
  const auto wanted = static_cast<size_t>(std::count(form.begin(), form.end(), ',')) + 1;
  for (const std::string_view separator : {";", ",", ", ", " "}) {
    std::vector<std::string_view> parts;
    std::string_view rest = trim_spaces(text);
    for (size_t cut = rest.find(separator); cut != std::string_view::npos; cut = rest.find(separator)) {
      parts.push_back(trim_spaces(rest.substr(0, cut)));
      rest = trim_spaces(rest.substr(cut + separator.size()));
    }
    parts.push_back(rest);
    if (parts.size() == wanted) return parts;
  }
  throw InputError(fmt::format("{} is not of the form {}", in_quotes(text), form));
}

double parse_degrees(std::string_view text) {
  std::string_view number = trim_spaces(text);
  double sign = 1;
  if (!number.empty() && std::string_view("NSEW").find(number.back()) != std::string_view::npos) {
    sign = (number.back() == 'S' || number.back() == 'W') && number.front() != '-' ? -1 : 1;
    number = trim_spaces(number.substr(0, number.size() - 1));
  }
  constexpr std::string_view kDegreeSign = "\u00B0";
  if (number.ends_with(kDegreeSign)) number.remove_suffix(kDegreeSign.size());
  const auto value = try_number(number);
  if (!value) throw InputError(in_quotes(text) + " is not a number of degrees, such as 7.4210");
  if (std::abs(*value) > 180) {
    throw InputError(
        in_quotes(text) +
        " is beyond 180 degrees; give WGS 84 longitudes and latitudes, with their decimal points");
  }
  return sign * *value;
}

LonLat parse_lon_lat(std::string_view text) {
  const auto parts = split_list(text, "LON,LAT");
  return {parse_degrees(parts[0]), parse_degrees(parts[1])};
}

}  // namespace boulevard
