#include "io/osm/rules/land_use.hpp"

#include <algorithm>

#include "io/osm/rules/access.hpp"
#include "io/osm/rules/ways.hpp"

namespace boulevard::osm {
namespace {

constexpr double kStoreyM = 3;
constexpr double kTallestM = 1000;

BuildingUse use_of_kind(std::string_view kind) {
  if (is_one_of(kind,
                {"house", "apartments", "residential", "detached", "semidetached_house", "terrace",
                 "bungalow", "dormitory", "farm", "cabin", "houseboat", "static_caravan", "nursing_home"}))
    return BuildingUse::kHome;
  if (is_one_of(kind, {"office", "commercial", "industrial", "warehouse", "factory", "manufacture",
                       "government", "civic", "public", "hospital", "clinic", "townhall", "courthouse",
                       "police", "fire_station"}))
    return BuildingUse::kWork;
  if (is_one_of(kind, {"retail", "supermarket", "shop", "mall", "kiosk", "marketplace", "pharmacy", "bank",
                       "post_office"}))
    return BuildingUse::kShop;
  if (is_one_of(kind, {"school", "kindergarten", "college", "university", "education", "childcare"}))
    return BuildingUse::kSchool;
  if (is_one_of(kind, {"restaurant",
                       "cafe",
                       "bar",
                       "pub",
                       "fast_food",
                       "cinema",
                       "theatre",
                       "library",
                       "museum",
                       "gallery",
                       "hotel",
                       "stadium",
                       "sports_hall",
                       "sports_centre",
                       "fitness_centre",
                       "community_centre",
                       "arts_centre",
                       "nightclub",
                       "casino",
                       "place_of_worship",
                       "church",
                       "cathedral",
                       "chapel",
                       "mosque",
                       "synagogue",
                       "temple",
                       "shrine"}))
    return BuildingUse::kLeisure;
  if (is_one_of(kind, {"parking", "garage", "garages", "carport"})) return BuildingUse::kParking;
  return is_outbuilding(kind) || is_one_of(kind, {"train_station", "transportation"}) ? BuildingUse::kOther
                                                                                      : BuildingUse::kUnknown;
}

}  // namespace

bool is_outbuilding(std::string_view kind) {
  return is_one_of(
      kind, {"shed", "hut", "roof", "garage", "garages", "carport", "greenhouse", "barn", "stable", "service",
             "kiosk", "container", "toilets", "transformer_tower", "ruins", "bridge", "construction"});
}

bool is_building(const Tags& tags) {
  return tags.affirms("building") && tags["location"] != "underground" &&
         !is_one_of(tags["building"], {"demolished", "razed", "proposed", "destroyed"});
}

BuildingUse building_use(const Tags& tags) {
  const BuildingUse present = use_of_kind(tags["building:use"]);
  if (present != BuildingUse::kUnknown) return present;
  // `building` says what it was built as. A shop in a block of flats leaves it a home.
  const BuildingUse built = use_of_kind(tags["building"]);
  const BuildingUse tenant = place_use(tags);
  return built == BuildingUse::kHome || tenant == BuildingUse::kUnknown ? built : tenant;
}

BuildingUse place_use(const Tags& tags) {
  for (const std::string_view key : Literals{"amenity", "tourism", "leisure", "landuse"})
    if (const BuildingUse use = tags.has(key) ? use_of_kind(tags[key]) : BuildingUse::kUnknown;
        use != BuildingUse::kUnknown)
      return use;
  if (tags.affirms("shop")) return BuildingUse::kShop;
  return tags.affirms("office") ? BuildingUse::kWork : BuildingUse::kUnknown;
}

std::optional<float> mapped_height_m(const Tags& tags) {
  const std::optional<double> height_m = parse_length_m(tags.first({"height", "building:height"}));
  if (height_m && *height_m <= kTallestM) return static_cast<float>(*height_m);
  const std::optional<int> storeys = parse_whole(tags["building:levels"], 1, 200);
  if (!storeys) return std::nullopt;
  return static_cast<float>(kStoreyM * (*storeys + parse_whole(tags["roof:levels"], 0, 5).value_or(0)));
}

float default_height_m(const Tags& tags, double footprint_m2) {
  constexpr double kShedM2 = 30;
  constexpr double kHouseM2 = 120;
  const std::string_view kind = tags["building"];
  int storeys = 3;
  if (footprint_m2 < kHouseM2 || is_one_of(kind, {"house", "detached", "semidetached_house", "terrace",
                                                  "retail", "industrial", "warehouse"}))
    storeys = 2;
  if (is_one_of(kind, {"apartments", "office", "hotel", "hospital", "church"})) storeys = 5;
  if (footprint_m2 < kShedM2 || is_outbuilding(kind) || kind == "bungalow") storeys = 1;
  return static_cast<float>(kStoreyM * storeys);
}

std::optional<AreaKind> area_kind(const Tags& tags, bool multipolygon) {
  if (highway_class(tags) && (multipolygon || is_yes(tags["area"])))
    return is_open_to_walkers(tags) ? std::optional(AreaKind::kSquare) : std::nullopt;
  if (tags["natural"] == "water" || is_one_of(tags["waterway"], {"riverbank", "dock"}) ||
      is_one_of(tags["landuse"], {"reservoir", "basin"}))
    return AreaKind::kWater;
  if (is_one_of(tags["leisure"], {"park", "garden", "common", "recreation_ground", "pitch", "playground"}) ||
      tags["natural"] == "wood" ||
      is_one_of(tags["landuse"],
                {"grass", "village_green", "recreation_ground", "forest", "meadow", "cemetery"}))
    return AreaKind::kPark;
  return std::nullopt;
}

}  // namespace boulevard::osm
