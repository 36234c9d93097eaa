#include "io/osm/rules/country.hpp"

#include <array>

#include "base/maths.hpp"
#include "io/osm/rules/anchor_towns.hpp"
#include "io/osm/tags.hpp"

namespace boulevard::osm {
namespace {

constexpr std::string_view kKeepLeft =
    "AG AI AU BB BD BM BN BS BT BW CC CK CX CY DM FJ FK GB GD GG GS GY HK ID IE IM IN JE JM JP KE KI KN KY "
    "LC LK "
    "LS MO MS MT MU MV MW MY MZ NA NF NP NR NU NZ PG PK PN SB SC SG SH SR SZ TC TH TK TL TO TT TV TZ UG VC "
    "VG VI "
    "WS ZA ZM ZW";
constexpr std::string_view kStopAllWays = "CA GU PR US ZA";
constexpr std::string_view kWideLanes = "AE AU CA KW QA SA US";
constexpr std::string_view kNoWalkingOnTrunks = "AT BE CH DK FR HU LI MC SK";
constexpr std::string_view kWalkingOnCycleways = "AU BE BY CA CN FI GB GR IE IS JP NL NO NZ PH SE TH US";
constexpr std::string_view kFewSidewalks = "BD ID IN JP KE KH KR LK MM NG NP PH PK TH TW TZ UG VN";

constexpr float kMph = 1.609344F;

struct SpeedLimits {
  std::string_view countries;
  float urban_kmh, rural_kmh, expressway_kmh, motorway_kmh;
};

constexpr auto kSpeedLimits = std::to_array<SpeedLimits>({
    {"AT DE", 50, 100, 100, 130},
    {"BE", 50, 70, 120, 120},
    {"BG PL", 50, 90, 120, 140},
    {"BR", 50, 80, 100, 110},
    {"BY RU KZ", 60, 90, 90, 110},
    {"CA JP KR NO", 50, 80, 90, 100},
    {"CH FI LI", 50, 80, 100, 120},
    {"CZ GR HR HU IT LU SI SK UA LT", 50, 90, 110, 130},
    {"DK", 50, 80, 80, 130},
    {"FR MC", 50, 80, 110, 130},
    {"GB", 30 * kMph, 60 * kMph, 70 * kMph, 70 * kMph},
    {"IE", 50, 80, 100, 120},
    {"AU NZ", 50, 100, 100, 110},
    {"NL", 50, 80, 100, 130},
    {"RO", 50, 90, 100, 130},
    {"RS", 50, 80, 100, 130},
    {"SE", 50, 70, 90, 110},
    {"US PR GU", 30 * kMph, 55 * kMph, 55 * kMph, 65 * kMph},
    {"ZA", 60, 100, 100, 120},
});

bool lists(std::string_view codes, std::string_view code) {
  return code.size() == 2 && code.find(' ') == std::string_view::npos &&
         codes.find(code) != std::string_view::npos;
}

struct AnchorTown {
  std::string_view country;
  LonLat place;
};

std::vector<AnchorTown> parse_anchor_towns() {
  std::vector<AnchorTown> towns;
  for (const std::string_view line : anchor_towns()) {
    const std::vector<std::string_view> words = split(line, " ");
    const auto degrees_at = [&](size_t k) { return parse_quantity(words[k]).value_or(Quantity()).number; };
    for (size_t k = 1; k + 1 < words.size(); k += 2)
      towns.push_back({words[0], {degrees_at(k), degrees_at(k + 1)}});
  }
  return towns;
}

struct NearestTown {
  std::string_view country;
  double degrees = 1e9;
};

/// Of one country, or of any if `only` is empty. anchor_towns.py measures distance in the same way.
NearestTown nearest_town(LonLat place, std::string_view only) {
  static const std::vector<AnchorTown> towns = parse_anchor_towns();
  const double narrowing = maths::cos(maths::radians(place.lat));
  NearestTown nearest;
  for (const AnchorTown& town : towns) {
    const double east = std::fabs(town.place.lon - place.lon);
    const double degrees = length(Vec2{maths::min(east, 360 - east) * narrowing, town.place.lat - place.lat});
    if (degrees < nearest.degrees && (only.empty() || town.country == only))
      nearest = {town.country, degrees};
  }
  return nearest;
}

}  // namespace

Country country_with_code(std::string_view code) {
  Country country;
  for (const char letter : code)
    country.code += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  if (country.code == "UK") country.code = "GB";
  if (lists(kKeepLeft, country.code)) {
    country.driving_side = Side::kLeft;
    country.priority = DefaultPriority::kThroughRoad;
  }
  if (lists(kStopAllWays, country.code)) country.priority = DefaultPriority::kAllWayStop;
  country.wide_lanes = lists(kWideLanes, country.code);
  country.walks_on_trunks = !lists(kNoWalkingOnTrunks, country.code);
  country.walks_on_cycleways = lists(kWalkingOnCycleways, country.code);
  country.residential_sidewalks = !lists(kFewSidewalks, country.code);
  if (lists("AT DE", country.code)) country.living_street_kmh = 7;
  if (country.code == "NL") country.living_street_kmh = 15;
  for (const SpeedLimits& limits : kSpeedLimits) {
    if (!lists(limits.countries, country.code)) continue;
    country.urban_kmh = limits.urban_kmh;
    country.rural_kmh = limits.rural_kmh;
    country.expressway_kmh = limits.expressway_kmh;
    country.motorway_kmh = limits.motorway_kmh;
  }
  return country;
}

std::string country_code_at(LonLat place) { return std::string(nearest_town(place, {}).country); }

bool is_near_country(LonLat place, std::string_view code) {
  constexpr double kSlackDegrees = 0.4;
  return nearest_town(place, code).degrees < nearest_town(place, {}).degrees + kSlackDegrees;
}

}  // namespace boulevard::osm
