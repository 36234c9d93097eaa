#include "io/osm/tags.hpp"

#include <algorithm>

namespace boulevard::osm {
namespace {

constexpr double kFootM = 0.3048;
constexpr size_t kMostDigits = 15;  ///< As many as a double holds exactly.

bool is_digit_at(std::string_view text, size_t at) {
  return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

bool key_is_made_of(std::string_view key, Literals parts) {
  size_t at = 0;
  for (const std::string_view part : parts) {
    if (part.empty()) continue;
    if (at > 0 && key[at++] != ':') return false;
    if (key.substr(at, part.size()) != part) return false;
    at += part.size();
  }
  return true;
}

}  // namespace

std::string_view Tags::joined(Literals parts) const {
  size_t size = 0;
  for (const std::string_view part : parts) size += part.empty() ? 0 : part.size() + 1;
  for (const Tag& tag : tags_)
    if (tag.key.size() + 1 == size && size > 1 && key_is_made_of(tag.key, parts)) return tag.value;
  return {};
}

std::string_view Tags::first(Literals keys) const {
  for (const std::string_view key : keys)
    if (const std::string_view value = (*this)[key]; !value.empty()) return value;
  return {};
}

bool Tags::affirms(std::string_view key) const {
  const std::string_view value = (*this)[key];
  return !value.empty() && !is_no(value);
}

bool Tags::any_key_contains(std::string_view text) const {
  return std::any_of(tags_.begin(), tags_.end(),
                     [&](const Tag& tag) { return tag.key.find(text) != std::string_view::npos; });
}

bool is_yes(std::string_view value) { return is_one_of(value, {"yes", "true", "1"}); }
bool is_no(std::string_view value) { return is_one_of(value, {"no", "false", "0", "none"}); }

std::string_view trimmed(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (size_t start = 0; !text.empty() && start <= text.size();) {
    const size_t end = std::min(text.find_first_of(separators, start), text.size());
    parts.push_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

std::optional<Quantity> parse_quantity(std::string_view text) {
  text = trimmed(text);
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  double digits = 0;
  double scale = 1;
  size_t at = 0;
  for (; is_digit_at(text, at); ++at) {
    if (at == kMostDigits) return std::nullopt;
    digits = digits * 10 + (text[at] - '0');
  }
  if (is_digit_at(text, at + 1) && (text[at] == '.' || text[at] == ',')) {
    for (++at; is_digit_at(text, at); ++at) {
      if (at > kMostDigits) continue;
      digits = digits * 10 + (text[at] - '0');
      scale *= 10;
    }
  }
  if (at == 0) return std::nullopt;
  return Quantity{(negative ? -digits : digits) / scale, trimmed(text.substr(at))};
}

std::optional<double> parse_length_m(std::string_view text) {
  const std::optional<Quantity> length = parse_quantity(text.substr(text.starts_with('~') ? 1 : 0));
  if (!length || length->number <= 0) return std::nullopt;
  const std::string_view unit = trimmed(length->rest.substr(0, length->rest.find_first_of(";-")));
  if (unit.empty() || unit == "m" || unit.starts_with("met")) return length->number;
  if (unit == "cm") return length->number / 100;
  if (is_one_of(unit, {"ft", "feet", "foot"})) return length->number * kFootM;
  if (is_one_of(unit, {"\"", "in"})) return length->number / 12 * kFootM;
  if (!unit.starts_with('\'')) return std::nullopt;
  const std::optional<Quantity> inches = parse_quantity(unit.substr(1));
  return (length->number + (inches ? inches->number / 12 : 0)) * kFootM;
}

std::optional<int> parse_whole(std::string_view text, int least, int most) {
  const std::optional<Quantity> quantity = parse_quantity(text);
  if (!quantity || quantity->number < least || quantity->number > most) return std::nullopt;
  return static_cast<int>(quantity->number);
}

}  // namespace boulevard::osm
