#include "io/osm/rules/business.hpp"

#include <algorithm>

#include "io/osm/rules/carriageway.hpp"
#include "io/osm/rules/land_use.hpp"

namespace boulevard::osm {
namespace {

/// For the words that `building`, `amenity`, `tourism` and `leisure` have in common.
Business business_named(std::string_view word) {
  if (is_one_of(word, {"restaurant", "cafe", "bar", "pub", "fast_food", "biergarten", "ice_cream",
                       "food_court", "nightclub"}))
    return Business::kEatery;
  if (is_one_of(word, {"bank", "pharmacy", "post_office", "doctors", "dentist", "clinic", "veterinary",
                       "fuel", "car_wash", "car_rental", "driving_school"}))
    return Business::kService;
  if (is_one_of(word, {"kindergarten", "childcare"})) return Business::kNursery;
  if (word == "school") return Business::kSchool;
  if (is_one_of(word, {"college", "university"})) return Business::kCollege;
  if (word == "hospital") return Business::kHospital;
  if (is_one_of(word, {"hotel", "hostel", "motel"})) return Business::kHotel;
  if (is_one_of(word, {"supermarket", "mall", "department_store", "marketplace"})) return Business::kStore;
  if (is_one_of(word, {"townhall", "courthouse", "police", "fire_station", "embassy", "public_building",
                       "research_institute"}))
    return Business::kOffice;
  if (is_one_of(word, {"nursing_home", "retirement_home"})) return Business::kFlats;
  if (is_one_of(word, {"cinema", "theatre", "library", "museum", "gallery", "casino", "zoo", "aquarium",
                       "community_centre", "arts_centre", "stadium", "sports_hall", "sports_centre",
                       "fitness_centre", "ice_rink", "water_park", "bowling_alley", "place_of_worship"}))
    return Business::kVenue;
  return Business::kUnknown;
}

Business business_built_as(std::string_view kind) {
  if (kind.empty() || kind == "yes") return Business::kUnknown;
  if (is_one_of(kind, {"house", "detached", "semidetached_house", "terrace", "bungalow", "farm", "cabin",
                       "houseboat", "static_caravan"}))
    return Business::kHouse;
  if (is_one_of(kind, {"apartments", "residential", "dormitory"})) return Business::kFlats;
  if (is_one_of(kind, {"office", "commercial", "government", "civic", "public"})) return Business::kOffice;
  if (is_one_of(kind, {"industrial", "warehouse", "factory", "manufacture", "hangar", "train_station"}))
    return Business::kIndustry;
  if (is_one_of(kind, {"retail", "shop", "kiosk"})) return Business::kShop;
  if (is_one_of(kind, {"church", "cathedral", "chapel", "mosque", "synagogue", "temple", "shrine"}))
    return Business::kVenue;
  if (is_one_of(kind, {"parking", "garage", "garages", "carport"})) return Business::kParking;
  if (is_outbuilding(kind) ||
      is_one_of(kind, {"transportation", "entrance", "utility", "farm_auxiliary", "bunker", "tower",
                       "storage_tank", "allotment_house", "grandstand"}))
    return Business::kIdle;
  return business_named(kind);
}

KerbParking kerb_parking_on(const Tags& tags, Side side) {
  const std::string_view now = side_value(tags, "parking", side);
  const std::string_view older = side_value(tags, "parking:lane", side);
  if (now == "no" || is_one_of(older, {"no", "no_parking", "no_stopping", "no_standing", "fire_lane"}) ||
      is_one_of(side_value(tags, "parking", side, "restriction"),
                {"no_parking", "no_stopping", "no_standing"}))
    return KerbParking::kBanned;
  return now.empty() && older.empty() ? KerbParking::kUnmapped : KerbParking::kAllowed;
}

}  // namespace

Business tenant_business(const Tags& tags) {
  for (const std::string_view key : Literals{"amenity", "tourism", "leisure"}) {
    const std::string_view word = tags[key];
    if (word == "parking") return Business::kParking;
    if (const Business business = word.empty() ? Business::kUnknown : business_named(word);
        business != Business::kUnknown)
      return business;
  }
  if (const std::string_view shop = tags["shop"]; !shop.empty() && !is_one_of(shop, {"no", "vacant"})) {
    const bool large = business_named(shop) == Business::kStore ||
                       is_one_of(shop, {"doityourself", "furniture", "garden_centre", "wholesale"});
    return large ? Business::kStore : Business::kShop;
  }
  if (tags.affirms("office")) return Business::kOffice;
  return tags.affirms("craft") ? Business::kIndustry : Business::kUnknown;
}

Business built_business(const Tags& tags) {
  const Business present = business_built_as(tags["building:use"]);
  return present != Business::kUnknown ? present : business_built_as(tags["building"]);
}

Business district_business(const Tags& tags) {
  const std::string_view use = tags["landuse"];
  if (use.empty()) return Business::kUnknown;
  if (use == "residential") return Business::kFlats;
  if (use == "commercial") return Business::kOffice;
  if (use == "retail") return Business::kShop;
  if (use == "education") return Business::kSchool;
  if (is_one_of(use, {"industrial", "port", "railway", "depot", "quarry"})) return Business::kIndustry;
  return is_one_of(use, {"allotments", "garages", "farmland", "greenhouse_horticulture", "landfill"})
             ? Business::kIdle
             : Business::kUnknown;
}

uint8_t mapped_storeys(const Tags& tags) {
  constexpr float kFloorToFloorM = 3.5F;  // With a share of the roof.
  if (const std::optional<int> levels = parse_whole(tags["building:levels"], 1, 200))
    return static_cast<uint8_t>(*levels);
  const std::optional<float> height_m = mapped_height_m(tags);
  return height_m ? static_cast<uint8_t>(std::clamp(*height_m / kFloorToFloorM + 0.5F, 1.0F, 200.0F)) : 0;
}

std::optional<CarPark> read_car_park(const Tags& tags) {
  const std::string_view amenity = tags["amenity"];
  const std::string_view built = tags["building"];
  if (amenity != "parking" && amenity != "parking_entrance" && built != "parking") return std::nullopt;
  const std::string_view form = tags["parking"];
  const std::string_view access = tags.first({"motorcar", "motor_vehicle", "access"});
  if (is_one_of(form, {"lane", "street_side", "on_kerb", "half_on_kerb", "shoulder", "layby"}) ||
      is_one_of(access, {"no", "emergency", "delivery", "bus", "psv"}))
    return std::nullopt;
  CarPark park;
  park.name = tags["name"];
  park.open_to_all = !is_one_of(access, {"private", "permit", "residents", "employees"});
  park.capacity = static_cast<uint32_t>(parse_whole(tags["capacity"], 1, 30'000).value_or(0));
  park.levels = static_cast<uint8_t>(
      parse_whole(tags.first({"parking:levels", "building:levels", "building:levels:underground"}), 1, 30)
          .value_or(0));
  if (amenity == "parking_entrance") {
    park.kind = CarParkKind::kEntrance;
    // One with no name or size that is not said to be open mostly leads under a block of flats.
    park.open_to_all = park.open_to_all && (!access.empty() || !park.name.empty() || park.capacity > 0);
  } else if (form == "underground" || tags["location"] == "underground" || tags["layer"].starts_with('-')) {
    park.kind = CarParkKind::kUnderground;
  } else if (is_one_of(form, {"rooftop", "carports", "garage_boxes", "sheds"}) ||
             is_one_of(built, {"roof", "garage", "garages", "carport"})) {
    park.kind = CarParkKind::kStoreys;
    park.levels = 1;
  } else if (form == "multi-storey" || is_building(tags)) {
    park.kind = CarParkKind::kStoreys;
  }
  return park;
}

std::optional<bool> read_entrance(const Tags& tags) {
  const std::string_view kind = tags["entrance"];
  if (kind.empty() || is_one_of(kind, {"no", "exit", "emergency", "garage", "service"}) ||
      tags["amenity"] == "parking_entrance")
    return std::nullopt;
  return kind == "main";
}

std::array<KerbParking, 2> read_kerb_parking(const Tags& tags) {
  if (!tags.any_key_contains("parking:")) return {};
  return {kerb_parking_on(tags, Side::kLeft), kerb_parking_on(tags, Side::kRight)};
}

}  // namespace boulevard::osm
