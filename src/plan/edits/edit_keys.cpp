#include "plan/edits/edit_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/units.hpp"

namespace boulevard {
namespace {

constexpr uint32_t kMostEditedLanes = 8;
constexpr size_t kMostDrawnPoints = 1000;
constexpr double kLatestEditS = 366 * 86'400.0;

struct EditField {
  std::string_view key;
  std::string value;
};

std::string toml_place(LonLat place) { return fmt::format("[{}, {}]", place.lon, place.lat); }

std::string toml_time_of_day(double time_s) {
  const Tick tick = ticks_of(time_s);
  const Tick second = tick / kTicksPerSecond;
  const std::string tenths = tick % kTicksPerSecond == 0 ? "" : fmt::format(".{}", tick % kTicksPerSecond);
  return fmt::format("\"{:02}:{:02}:{:02}{}\"", second / 3600, second / 60 % 60, second % 60, tenths);
}

void add_place_fields(const Locator& place, std::vector<EditField>& fields) {
  if (!place.street.empty()) fields.push_back({"street", toml_string(place.street)});
  if (place.way) fields.push_back({"way", std::to_string(*place.way)});
  if (place.at) fields.push_back({"at", toml_place(*place.at)});
  if (place.from) fields.push_back({"from", toml_place(*place.from)});
  if (place.to) fields.push_back({"to", toml_place(*place.to)});
  if (place.bearing_deg) {
    fields.push_back({"direction", fmt::format("{}", *place.bearing_deg)});
  } else if (place.direction != Direction::kBoth) {
    fields.push_back({"direction", toml_string(kDirectionWords.at(static_cast<size_t>(place.direction)))});
  }
}

/// Those that are given, but for the kind and the times.
std::vector<EditField> given_fields(const Edit& edit) {
  std::vector<EditField> fields;
  const auto add_number = [&](std::string_view key, const auto& value) {
    if (value) fields.push_back({key, fmt::format("{}", *value)});
  };
  const auto add_word = [&](std::string_view key, const auto& value, const auto& words, size_t first) {
    if (value) fields.push_back({key, toml_string(words.at(static_cast<size_t>(*value) - first))});
  };
  if (!edit.name.empty()) fields.push_back({"name", toml_string(edit.name)});
  if (!edit.stop.empty()) fields.push_back({"stop", toml_string(edit.stop)});
  add_place_fields(edit.place, fields);
  std::vector<std::string_view> excepted;
  if (edit.except_buses) excepted.emplace_back("\"bus\"");
  if (edit.except_access) excepted.emplace_back("\"access\"");
  if (!excepted.empty()) fields.push_back({"except", fmt::format("[{}]", fmt::join(excepted, ", "))});
  add_number("forward", edit.forward_lanes);
  add_number("backward", edit.backward_lanes);
  add_number("width_m", edit.width_m);
  add_word("side", edit.side, kSideWords, 0);
  add_number("speed_kmh", edit.speed_kmh);
  add_word("crossing", edit.crossing, kCrossingWords, static_cast<size_t>(CrossingKind::kUnmarked));
  add_word("control", edit.control, kControlWords, 0);
  if (!edit.greens_s.empty())
    fields.push_back({"greens", fmt::format("[{}]", fmt::join(edit.greens_s, ", "))});
  add_number("cycle", edit.cycle_s);
  add_number("offset", edit.offset_s);
  std::string points;
  for (const LonLat point : edit.line) points += fmt::format("  {},\n", toml_place(point));
  if (!points.empty()) fields.push_back({"line", fmt::format("[\n{}]", points)});
  return fields;
}

bool names_a_stretch(EditKind kind) { return kind <= EditKind::kSpeedLimit; }

/// What an edit lacks, as the end of a sentence; empty if nothing.
std::string_view lack_of(const Edit& edit) {
  const Locator& place = edit.place;
  const bool named = place.at || place.from || place.way || !place.street.empty();
  const auto unless = [](bool given, std::string_view lack) { return given ? std::string_view() : lack; };
  if (names_a_stretch(edit.kind)) {
    if (place.from.has_value() != place.to.has_value()) return "both from and to, or neither";
    if (place.at && place.from) return "either at, or from and to, but not both";
    if (!named) return "a place: street = \"Name\", way = ID, at = [LON, LAT], or from and to";
  }
  switch (edit.kind) {
    case EditKind::kOneWay:
      return unless(place.from || place.bearing_deg || place.direction != Direction::kBoth,
                    "the way that traffic may still go, such as direction = \"north\", or from and to");
    case EditKind::kLanes:
      return unless(edit.forward_lanes || edit.backward_lanes,
                    "forward or backward: how many lanes go that way");
    case EditKind::kWidenSidewalk:
      return unless(edit.width_m.has_value(), "width_m: the new width");
    case EditKind::kSpeedLimit:
      return unless(edit.speed_kmh.has_value(), "speed_kmh");
    case EditKind::kModalFilter:
    case EditKind::kCrossing:
      return unless(place.at.has_value(), "at = [LON, LAT]");
    case EditKind::kBanTurn:
      return unless(place.from && place.to, "from and to: a point before the junction, and one after it");
    case EditKind::kControl:
      return unless(place.at && edit.control, "at = [LON, LAT] and control");
    case EditKind::kSignalTiming:
      if (edit.cycle_s && !edit.greens_s.empty()) return "either greens or cycle, but not both";
      return unless(place.at && (!edit.greens_s.empty() || edit.cycle_s || edit.offset_s),
                    "at = [LON, LAT], and greens, cycle or offset");
    case EditKind::kMoveStop:
      return unless((place.at || !edit.stop.empty()) && place.to, "at or stop, and to: its new place");
    case EditKind::kNewStreet:
      return unless(edit.line.size() >= 2 && edit.line.size() <= kMostDrawnPoints,
                    "line = [[LON, LAT], [LON, LAT], ...], of 2 to 1000 points");
    default:
      return {};
  }
}

void check_within(std::string_view key, std::optional<double> value, double least, double most) {
  if (!value || (*value >= least && *value <= most)) return;
  throw InputError(fmt::format("{} is {}; it must be from {} to {}", key, *value, least, most));
}

void check_edit_figures(const Edit& edit) {
  check_within("start", edit.start_s, 0, kLatestEditS);
  check_within("end", edit.end_s, 0, kLatestEditS);
  check_within("direction", edit.place.bearing_deg, 0, 360);
  check_within("forward", edit.forward_lanes, 0, kMostEditedLanes);
  check_within("backward", edit.backward_lanes, 0, kMostEditedLanes);
  check_within("width_m", edit.width_m, 1, 20);
  check_within("speed_kmh", edit.speed_kmh, 5, 150);
  for (const double green_s : edit.greens_s) check_within("a green", green_s, 2, 600);
  check_within("cycle", edit.cycle_s, 10, 1200);
  check_within("offset", edit.offset_s, 0, 1200);
  if (edit.start_s && edit.end_s && ticks_of(*edit.end_s) <= ticks_of(*edit.start_s)) {
    throw InputError(
        fmt::format("its end, {}, is not after its start, {}; hours run past 24, as in \"26:00\"",
                    toml_time_of_day(*edit.end_s), toml_time_of_day(*edit.start_s)));
  }
  if (edit.except_access && edit.kind != EditKind::kClose)
    throw InputError("only close can except \"access\"; this kind can except \"bus\"");
  if (edit.except_access && (edit.place.bearing_deg || edit.place.direction != Direction::kBoth))
    throw InputError("a street that stays open for access is so in both directions; leave out direction");
}

}  // namespace

std::string_view name_of(EditKind kind) { return kEditKindWords.at(static_cast<size_t>(kind)); }

std::vector<std::string_view> keys_of(EditKind kind) {
  const auto stretch = [](std::vector<std::string_view> own) {
    own.insert(own.begin(), {"street", "way", "at", "from", "to", "direction"});
    return own;
  };
  switch (kind) {
    case EditKind::kClose:
    case EditKind::kOneWay:
      return stretch({"except"});
    case EditKind::kLanes:
      return stretch({"forward", "backward"});
    case EditKind::kBusLane:
      return stretch({});
    case EditKind::kWidenSidewalk:
      return stretch({"width_m", "side"});
    case EditKind::kRemoveParking:
      return stretch({"side"});
    case EditKind::kSpeedLimit:
      return stretch({"speed_kmh"});
    case EditKind::kModalFilter:
      return {"at", "street", "way", "except"};
    case EditKind::kCrossing:
      return {"at", "street", "way", "crossing"};
    case EditKind::kBanTurn:
      return {"from", "to", "at", "except"};
    case EditKind::kControl:
      return {"at", "control", "street"};
    case EditKind::kSignalTiming:
      return {"at", "greens", "cycle", "offset"};
    case EditKind::kMoveStop:
      return {"at", "stop", "to"};
    case EditKind::kNewStreet:
      return {"line", "name", "forward", "backward", "speed_kmh"};
  }
  return {};
}

void check_edit(const Edit& edit) {
  const std::vector<std::string_view> keys = keys_of(edit.kind);
  for (const EditField& field : given_fields(edit)) {
    if (std::find(keys.begin(), keys.end(), field.key) != keys.end()) continue;
    throw InputError(fmt::format("{} does not take \"{}\"; it takes {}, start and end", name_of(edit.kind),
                                 field.key, fmt::join(keys, ", ")));
  }
  if (const std::string_view lack = lack_of(edit); !lack.empty())
    throw InputError(fmt::format("{} needs {}", name_of(edit.kind), lack));
  check_edit_figures(edit);
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte == 0x7F) {
      quoted += fmt::format("\\u{:04X}", byte);
      continue;
    }
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string to_toml(const Edit& edit) {
  std::string text = fmt::format("\n[[edit]]\nkind = \"{}\"\n", name_of(edit.kind));
  for (const EditField& field : given_fields(edit)) text += fmt::format("{} = {}\n", field.key, field.value);
  if (edit.start_s) text += fmt::format("start = {}\n", toml_time_of_day(*edit.start_s));
  if (edit.end_s) text += fmt::format("end = {}\n", toml_time_of_day(*edit.end_s));
  return text;
}

}  // namespace boulevard
