#include "io/osm/rules/speeds.hpp"

#include <algorithm>

namespace boulevard::osm {
namespace {

constexpr double kKmhPerMph = 1.609344;
constexpr double kKmhPerKnot = 1.852;
constexpr float kWalkingPaceKmh = 5;
constexpr float kUnlimitedKmh = 130;  ///< Germany's advised speed where there is no limit.
constexpr double kMostRoadKmh = 200;
constexpr double kMostRailKmh = 450;

bool is_speed_code(std::string_view value) {
  const auto letter = [&](size_t k) { return value[k] >= 'a' && value[k] <= 'z'; };
  return value.size() > 3 && letter(0) && letter(1) && (value[2] == ':' || value[2] == '-') &&
         value.find(':') != std::string_view::npos;
}

std::optional<float> number_kmh(std::string_view text, bool bare_is_mph, const Setting& setting) {
  const std::optional<Quantity> speed = parse_quantity(text);
  if (!speed) return std::nullopt;
  double kmh = speed->number;
  if (speed->rest == "mph" || (speed->rest.empty() && bare_is_mph)) {
    kmh *= kKmhPerMph;
  } else if (is_one_of(speed->rest, {"knots", "knot", "kn"})) {
    kmh *= kKmhPerKnot;
  } else if (!is_one_of(speed->rest, {"", "km/h", "kmh", "kph", "kmph", "km", "km/hr"})) {
    return std::nullopt;
  }
  if (kmh < 1 || kmh > (setting.way_class == WayClass::kRailway ? kMostRailKmh : kMostRoadKmh))
    return std::nullopt;
  return static_cast<float>(kmh);
}

/// Belgium's regions set their own limits.
Country country_of_speed_code(std::string_view code) {
  Country country = country_with_code(code.substr(0, 2));
  if (code.starts_with("be-bru")) country.urban_kmh = 30;
  if (code.starts_with("be-wal")) country.rural_kmh = 90;
  return country;
}

std::optional<float> code_kmh(std::string_view code, const Setting& setting) {
  const Country country = country_of_speed_code(code);
  const std::string_view kind = code.substr(code.find(':') + 1);
  if (const size_t digit = kind.find_first_of("0123456789"); digit != std::string_view::npos)
    return number_kmh(kind.substr(digit), country.code == "GB" || country.code == "US", setting);
  if (is_one_of(kind, {"urban", "nsl_restricted"})) return country.urban_kmh;
  if (is_one_of(kind, {"rural", "nsl_single", "national"})) return country.rural_kmh;
  if (is_one_of(kind, {"trunk", "motorroad", "expressway", "nsl_dual"})) return country.expressway_kmh;
  if (kind == "motorway") return country.motorway_kmh;
  if (kind == "living_street") return country.living_street_kmh;
  if (is_one_of(kind, {"bicycle_road", "cyclestreet", "zone"})) return 30.0F;
  if (is_one_of(kind, {"walk", "pedestrian_zone"})) return kWalkingPaceKmh;
  return std::nullopt;
}

std::optional<float> one_speed_kmh(std::string_view value, bool in_mph, const Setting& setting) {
  if (is_speed_code(value)) return code_kmh(value, setting);
  if (value == "walk") return kWalkingPaceKmh;
  if (value == "urban") return setting.country.urban_kmh;
  if (is_one_of(value, {"rural", "national"})) return setting.country.rural_kmh;
  if (value == "none" && setting.way_class <= WayClass::kTrunk && !setting.slip_road) return kUnlimitedKmh;
  return number_kmh(value, in_mph, setting);
}

float urban_default_kmh(const Setting& setting) {
  const float limit = setting.country.urban_kmh;
  if (setting.way_class == WayClass::kTrunk) return std::max(limit, setting.one_way ? 70.0F : 60.0F);
  return setting.way_class <= WayClass::kTertiary ? limit : std::min(limit, 40.0F);
}

float rural_default_kmh(const Setting& setting) {
  const float limit = setting.country.rural_kmh;
  if (setting.way_class == WayClass::kTrunk && setting.one_way) return setting.country.expressway_kmh;
  if (setting.way_class <= WayClass::kSecondary) return limit;
  return std::min(limit, setting.way_class == WayClass::kTertiary ? 70.0F : 50.0F);
}

}  // namespace

std::optional<float> parse_speed_kmh(std::string_view value, const Setting& setting) {
  if (value.empty()) return std::nullopt;
  const bool by_lane = value.find('|') != std::string_view::npos;
  std::optional<float> chosen;
  for (const std::string_view part : split(value, ";|")) {
    const std::optional<float> kmh = one_speed_kmh(part, value.ends_with("mph"), setting);
    if (kmh && (!chosen || (by_lane ? *kmh > *chosen : *kmh < *chosen))) chosen = kmh;
  }
  return chosen;
}

std::optional<float> tagged_speed_kmh(const Tags& tags, std::string_view direction, const Setting& setting) {
  for (const std::string_view value :
       {tags["maxspeed:motorcar"], tags.joined({"maxspeed", direction}), tags["maxspeed"],
        tags.joined({"maxspeed:lanes", direction}), tags["maxspeed:lanes"], speed_code(tags)})
    if (const std::optional<float> kmh = parse_speed_kmh(value, setting)) return kmh;
  return std::nullopt;
}

float default_speed_kmh(const Tags& tags, const Setting& setting) {
  constexpr float kSlipRoadKmh = 60;
  constexpr float kRoundaboutKmh = 40;
  switch (setting.way_class) {
    case WayClass::kMotorway:
      return setting.slip_road ? kSlipRoadKmh : setting.country.motorway_kmh;
    case WayClass::kResidential:
      return 30;
    case WayClass::kLivingStreet:
      return std::max(10.0F, setting.country.living_street_kmh);
    case WayClass::kService:
      return tags.has("service") ? 15 : 20;
    case WayClass::kPedestrian:
    case WayClass::kFootway:
    case WayClass::kSteps:
      return 10;
    case WayClass::kTramway:
      return 40;
    case WayClass::kRailway:
      return tags.has("service") ? 30 : 80;
    default:
      break;
  }
  float kmh = setting.urban ? urban_default_kmh(setting) : rural_default_kmh(setting);
  if (is_yes(tags["motorroad"])) kmh = setting.country.expressway_kmh;
  if (setting.slip_road) kmh = std::min(kmh, kSlipRoadKmh);
  return tags["junction"] == "roundabout" ? std::min(kmh, kRoundaboutKmh) : kmh;
}

std::string_view speed_code(const Tags& tags) {
  for (const std::string_view key :
       Literals{"maxspeed", "maxspeed:type", "source:maxspeed", "zone:maxspeed", "zone:traffic"})
    if (is_speed_code(tags[key])) return tags[key];
  return {};
}

}  // namespace boulevard::osm
