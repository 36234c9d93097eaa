#include "scene/edit/edit_json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "plan/edits/edit_keys.hpp"

namespace boulevard::live {
namespace {

LonLat rounded_place(const Json& point, const Projection& projection) {
  constexpr double kPerDegree = 1e7;
  const LonLat place = projection.to_lon_lat(point_of(point));
  return {std::round(place.lon * kPerDegree) / kPerDegree, std::round(place.lat * kPerDegree) / kPerDegree};
}

template <class Enum, size_t Count>
std::optional<Enum> word_at(const Json& json, const char* key,
                            const std::array<std::string_view, Count>& words, Enum first = {}) {
  if (!json.contains(key)) return std::nullopt;
  const auto word = json.at(key).get<std::string>();
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) throw InputError(std::string("there is no ") + key + " called " + word);
  return static_cast<Enum>(found - words.begin() + static_cast<int>(first));
}

std::optional<double> number_at(const Json& json, const char* key) {
  return json.contains(key) ? std::optional(json.at(key).get<double>()) : std::nullopt;
}

std::optional<uint32_t> lanes_at(const Json& json, const char* key) {
  const std::optional<double> count = number_at(json, key);
  return count ? std::optional(static_cast<uint32_t>(std::clamp(*count, 0.0, 99.0))) : std::nullopt;
}

}  // namespace

Vec2 point_of(const Json& point) {
  constexpr double kFarthestM = 500'000;
  const Vec2 at = {point.at("x").get<double>(), point.at("y").get<double>()};
  if (!(length(at) < kFarthestM)) throw InputError("that place is off the map");
  return at;
}

Locator locator_of(const Json& json, const Projection& projection) {
  Locator place;
  if (json.contains("at")) place.at = rounded_place(json.at("at"), projection);
  if (json.contains("from")) place.from = rounded_place(json.at("from"), projection);
  if (json.contains("to")) place.to = rounded_place(json.at("to"), projection);
  place.street = json.value("street", "");
  place.direction = word_at<Direction>(json, "direction", kDirectionWords).value_or(Direction::kBoth);
  place.bearing_deg = number_at(json, "bearing");
  return place;
}

Edit edit_of(const Json& json, const Projection& projection) {
  const std::optional<EditKind> kind = word_at<EditKind>(json, "kind", kEditKindWords);
  if (!kind) throw InputError("an edit needs a kind");
  Edit edit;
  edit.kind = *kind;
  edit.place = locator_of(json, projection);
  edit.start_s = number_at(json, "start");
  edit.end_s = number_at(json, "end");
  edit.except_buses = json.value("exceptBuses", false);
  edit.except_access = json.value("exceptAccess", false);
  edit.forward_lanes = lanes_at(json, "forward");
  edit.backward_lanes = lanes_at(json, "backward");
  edit.width_m = number_at(json, "width");
  edit.side = word_at<Side>(json, "side", kSideWords);
  edit.speed_kmh = number_at(json, "speedKmh");
  edit.crossing = word_at(json, "crossing", kCrossingWords, CrossingKind::kUnmarked);
  edit.control = word_at<Control>(json, "control", kControlWords);
  for (const Json& green_s : json.value("greens", Json::array()))
    edit.greens_s.push_back(tenths(green_s.get<double>()));
  for (const Json& point : json.value("line", Json::array()))
    edit.line.push_back(rounded_place(point, projection));
  edit.name = json.value("name", "");
  check_edit(edit);
  return edit;
}

Json point_json(Vec2 point) {
  const auto hundredths = [](double metres) { return std::round(metres * 100) / 100; };
  return {{"x", hundredths(point.x)}, {"y", hundredths(point.y)}};
}

Json lines_json(const std::vector<std::vector<Vec2>>& lines) {
  Json all = Json::array();
  for (const std::vector<Vec2>& line : lines) {
    Json& points = all.emplace_back(Json::array());
    for (const Vec2 point : line) points.push_back(point_json(point));
  }
  return all;
}

}  // namespace boulevard::live
