#include "io/scenario/edit_settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "io/scenario/settings.hpp"
#include "io/text/times.hpp"
#include "io/text/values.hpp"
#include "network/roads.hpp"
#include "plan/edits/edit_keys.hpp"

namespace boulevard {
namespace {

constexpr double kKmhPerMph = 1.609344;

/// As `parse_choice`, whether its words are joined by hyphens, spaces or nothing.
template <size_t Count>
size_t parse_edit_word(std::string_view text, const std::array<std::string_view, Count>& words) {
  for (size_t k = 0; k < Count; ++k) {
    if (fold_name(words.at(k)) == fold_name(text)) return k;
  }
  return parse_choice(text, {words.begin(), words.end()});
}

/// An array's items, or those of a text that lists them.
Words items_of(std::string_view text, std::string_view separators) {
  Words items;
  for (size_t cut = 0; cut != std::string_view::npos;
       text.remove_prefix(std::min(cut, text.size() - 1) + 1)) {
    cut = text.find_first_of(separators);
    if (const std::string_view item = trim_spaces(text.substr(0, cut)); !item.empty()) items.push_back(item);
    if (text.empty()) break;
  }
  return items;
}

/// A number that may have its unit after it. `check_edit` sees to its range.
double parse_with_unit(std::string_view text, const Words& units) {
  const std::string lower = ascii_lower(trim_spaces(text));
  for (const std::string_view unit : units) {
    if (!lower.ends_with(unit)) continue;
    if (const auto number =
            try_number(trim_spaces(std::string_view(lower).substr(0, lower.size() - unit.size()))))
      return unit == "mph" ? *number * kKmhPerMph : *number;
  }
  return parse_number(text, 0, 1e6);
}

void parse_exceptions(std::string_view text, Edit& edit) {
  for (const std::string_view item : items_of(text, ";,")) {
    const bool buses = fold_name(item) == "buses" || parse_choice(item, {"bus", "access"}) == 0;
    (buses ? edit.except_buses : edit.except_access) = true;
  }
}

void parse_line(std::string_view text, Edit& edit) {
  const Words numbers = items_of(text, ";");
  if (numbers.size() % 2 != 0) throw InputError("is not of the form [[LON, LAT], [LON, LAT], ...]");
  for (size_t k = 0; k < numbers.size(); k += 2)
    edit.line.push_back({parse_degrees(numbers[k]), parse_degrees(numbers[k + 1])});
}

std::string parse_name(std::string_view text) {
  if (trim_spaces(text).empty()) throw InputError("is empty; give a name, or leave it out");
  return std::string(text);
}

uint32_t parse_lanes(std::string_view text) {
  return static_cast<uint32_t>(parse_count(text, 0, kMostLanes));
}
double parse_seconds(std::string_view text) { return seconds_of(parse_duration(text)); }

struct EditSetting {
  std::string_view key;
  void (*apply)(Edit& e, std::string_view text);
};

// clang-format off
constexpr std::array kEditSettings = {
  EditSetting{"edit.kind",      [](Edit& e, std::string_view t) {
    e.kind = static_cast<EditKind>(parse_edit_word(t, kEditKindWords)); }},
  EditSetting{"edit.start",     [](Edit& e, std::string_view t) { e.start_s = parse_start_s(t); }},
  EditSetting{"edit.end",       [](Edit& e, std::string_view t) { e.end_s = parse_start_s(t); }},
  EditSetting{"edit.street",    [](Edit& e, std::string_view t) { e.place.street = parse_name(t); }},
  EditSetting{"edit.way",       [](Edit& e, std::string_view t) {
    constexpr int64_t kLargestId = std::numeric_limits<int64_t>::max();
    e.place.way = parse_count(t, -kLargestId, kLargestId); }},
  EditSetting{"edit.at",        [](Edit& e, std::string_view t) { e.place.at = parse_lon_lat(t); }},
  EditSetting{"edit.from",      [](Edit& e, std::string_view t) { e.place.from = parse_lon_lat(t); }},
  EditSetting{"edit.to",        [](Edit& e, std::string_view t) { e.place.to = parse_lon_lat(t); }},
  EditSetting{"edit.direction", [](Edit& e, std::string_view t) { parse_direction(t, e.place); }},
  EditSetting{"edit.except",    [](Edit& e, std::string_view t) { parse_exceptions(t, e); }},
  EditSetting{"edit.forward",   [](Edit& e, std::string_view t) { e.forward_lanes = parse_lanes(t); }},
  EditSetting{"edit.backward",  [](Edit& e, std::string_view t) { e.backward_lanes = parse_lanes(t); }},
  EditSetting{"edit.width_m",   [](Edit& e, std::string_view t) { e.width_m = parse_with_unit(t, {"m"}); }},
  EditSetting{"edit.side",      [](Edit& e, std::string_view t) {
    const size_t side = parse_choice(t, {"left", "right", "both"});
    if (side < kSideWords.size()) e.side = static_cast<Side>(side); }},
  EditSetting{"edit.speed_kmh", [](Edit& e, std::string_view t) {
    e.speed_kmh = parse_with_unit(t, {"km/h", "kmh", "kph", "mph"}); }},
  EditSetting{"edit.crossing",  [](Edit& e, std::string_view t) {
    e.crossing = static_cast<CrossingKind>(parse_edit_word(t, kCrossingWords) + static_cast<size_t>(CrossingKind::kUnmarked)); }},
  EditSetting{"edit.control",   [](Edit& e, std::string_view t) {
    e.control = static_cast<Control>(parse_edit_word(t, kControlWords)); }},
  EditSetting{"edit.greens",    [](Edit& e, std::string_view t) {
    for (const std::string_view green : items_of(t, ";,")) e.greens_s.push_back(parse_seconds(green)); }},
  EditSetting{"edit.cycle",     [](Edit& e, std::string_view t) { e.cycle_s = parse_seconds(t); }},
  EditSetting{"edit.offset",    [](Edit& e, std::string_view t) { e.offset_s = parse_seconds(t); }},
  EditSetting{"edit.stop",      [](Edit& e, std::string_view t) { e.stop = parse_name(t); }},
  EditSetting{"edit.line",      [](Edit& e, std::string_view t) { parse_line(t, e); }},
  EditSetting{"edit.name",      [](Edit& e, std::string_view t) { e.name = t; }},
};
// clang-format on

}  // namespace

Words edit_keys() {
  Words keys;
  for (const EditSetting& setting : kEditSettings) keys.push_back(setting.key);
  return keys;
}

void apply_edit_setting(Edit& edit, std::string_view key, std::string_view text) {
  kEditSettings.at(parse_choice(key, edit_keys())).apply(edit, text);
}

void parse_direction(std::string_view text, Locator& place) {
  constexpr std::array<std::string_view, 8> kLetters = {"n", "ne", "e", "se", "s", "sw", "w", "nw"};
  if (try_number(trim_spaces(text))) {
    place.bearing_deg = parse_number(text, 0, 360);
    return;
  }
  std::string word = fold_name(text);
  if (word.ends_with("bound")) word.erase(word.rfind("bound"));
  if (word.ends_with("wards")) word.pop_back();
  for (size_t k = 0; k < kCompassWords.size(); ++k) {
    if (word == kCompassWords.at(k) || word == kLetters.at(k))
      place.bearing_deg = 45.0 * static_cast<double>(k);
  }
  if (place.bearing_deg) return;
  Words words(kDirectionWords.begin(), kDirectionWords.end());
  words.insert(words.end(), kCompassWords.begin(), kCompassWords.end());
  const bool is_known = std::count(words.begin(), words.end(), word) > 0;
  place.direction = static_cast<Direction>(parse_choice(is_known ? word : text, words));
}

void fit_edit_to_map(Edit& edit, const MapExtent& extent, const Warn& warn) {
  const auto fit = [&](LonLat& place, std::string_view key) {
    place = unswapped(place, extent, fmt::format("{}: the edit's \"{}\"", edit.source, key), warn);
  };
  if (edit.place.at) fit(*edit.place.at, "at");
  if (edit.place.from) fit(*edit.place.from, "from");
  if (edit.place.to) fit(*edit.place.to, "to");
  for (LonLat& point : edit.line) fit(point, "line");
}

}  // namespace boulevard
