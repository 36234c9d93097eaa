#include "base/maths.hpp"
#include "io/osm/rules/country.hpp"
#include "osm/map_text.hpp"

namespace boulevard::osm {
namespace {

struct CityPlace {
  std::string_view name;
  LonLat place;
  std::string_view country;
};

void expect_cities(Side side, const std::vector<CityPlace>& cities) {
  for (const CityPlace& city : cities) {
    const std::string code = country_code_at(city.place);
    EXPECT_EQ(code, city.country) << city.name;
    EXPECT_EQ(country_with_code(code).driving_side, side) << city.name;
  }
}

TEST(DrivingSide, IsLeftInTheseCities) {
  expect_cities(Side::kLeft, {{"London", {-0.10, 51.51}, "GB"},
                              {"Dover", {1.31, 51.13}, "GB"},
                              {"Dublin", {-6.26, 53.35}, "IE"},
                              {"Saint Helier", {-2.11, 49.19}, "JE"},
                              {"Valletta", {14.51, 35.90}, "MT"},
                              {"Limassol", {33.04, 34.68}, "CY"},
                              {"Tokyo", {139.70, 35.66}, "JP"},
                              {"Naha", {127.68, 26.21}, "JP"},
                              {"Wakkanai", {141.67, 45.42}, "JP"},
                              {"Kowloon", {114.17, 22.32}, "HK"},
                              {"Sheung Shui", {114.13, 22.50}, "HK"},
                              {"Macau", {113.54, 22.19}, "MO"},
                              {"Singapore", {103.85, 1.29}, "SG"},
                              {"Nong Khai", {102.74, 17.88}, "TH"},
                              {"Mae Sot", {98.57, 16.71}, "TH"},
                              {"Jakarta", {106.83, -6.18}, "ID"},
                              {"Delhi", {77.21, 28.63}, "IN"},
                              {"Peshawar", {71.55, 34.01}, "PK"},
                              {"Dhaka", {90.41, 23.78}, "BD"},
                              {"Kathmandu", {85.32, 27.71}, "NP"},
                              {"Sydney", {151.21, -33.87}, "AU"},
                              {"Auckland", {174.76, -36.85}, "NZ"},
                              {"Apia", {-171.76, -13.83}, "WS"},
                              {"Nairobi", {36.82, -1.29}, "KE"},
                              {"Kampala", {32.58, 0.32}, "UG"},
                              {"Ndola", {28.64, -12.97}, "ZM"},
                              {"Maputo", {32.58, -25.96}, "MZ"},
                              {"Cape Town", {18.42, -33.92}, "ZA"},
                              {"Kingston", {-76.79, 17.99}, "JM"},
                              {"Nassau", {-77.35, 25.06}, "BS"},
                              {"Charlotte Amalie", {-64.93, 18.34}, "VI"},
                              {"Paramaribo", {-55.17, 5.85}, "SR"}});
}

TEST(DrivingSide, IsRightInTheseCities) {
  expect_cities(Side::kRight, {{"Calais", {1.86, 50.95}, "FR"},
                               {"Gibraltar", {-5.35, 36.14}, "GI"},
                               {"Monaco", {7.42, 43.735}, "MC"},
                               {"Aachen", {6.08, 50.78}, "DE"},
                               {"Basel", {7.59, 47.56}, "CH"},
                               {"Strasbourg", {7.75, 48.58}, "FR"},
                               {"Helsinki", {24.94, 60.17}, "FI"},
                               {"Ragusa", {14.73, 36.93}, "IT"},
                               {"Beirut", {35.50, 33.89}, "LB"},
                               {"Busan", {129.06, 35.16}, "KR"},
                               {"Taipei", {121.56, 25.04}, "TW"},
                               {"Futian, Shenzhen", {114.06, 22.54}, "CN"},
                               {"Luohu, Shenzhen", {114.12, 22.55}, "CN"},
                               {"Zhuhai", {113.57, 22.27}, "CN"},
                               {"Vientiane", {102.61, 17.97}, "LA"},
                               {"Myawaddy", {98.51, 16.69}, "MM"},
                               {"Poipet", {102.57, 13.66}, "KH"},
                               {"Manila", {120.98, 14.60}, "PH"},
                               {"Jalalabad", {70.45, 34.43}, "AF"},
                               {"Zahedan", {60.86, 29.50}, "IR"},
                               {"Lhasa", {91.13, 29.65}, "CN"},
                               {"Kigali", {30.06, -1.95}, "RW"},
                               {"Goma", {29.22, -1.67}, "CD"},
                               {"Lubumbashi", {27.48, -11.66}, "CD"},
                               {"Lagos", {3.38, 6.52}, "NG"},
                               {"Detroit", {-83.05, 42.34}, "US"},
                               {"El Paso", {-106.47, 31.78}, "US"},
                               {"Miami", {-80.19, 25.77}, "US"},
                               {"San Juan", {-66.10, 18.45}, "PR"},
                               {"Cayenne", {-52.33, 4.93}, "GF"},
                               {"Pago Pago", {-170.70, -14.28}, "AS"},
                               {"Sao Paulo", {-46.63, -23.55}, "BR"}});
}

/// A roundabout of eight nodes with one arm.
MapText ring_road(LonLat place, bool clockwise) {
  MapText map(place);
  for (int k = 0; k < 8; ++k)
    map.node(
        k + 1,
        Vec2{maths::cos(k * maths::kPi / 4), maths::sin(k * maths::kPi / 4) * (clockwise ? -1 : 1)} * 20.0);
  return map.node(9, {100, 0})
      .way(1, {1, 2, 3, 4, 5, 6, 7, 8, 1}, "highway=primary junction=roundabout")
      .way(2, {1, 9});
}

TEST(DrivingSide, RoundaboutsOverruleThePlaceAndTheOptionOverrulesBoth) {
  const StreetPlan plan = ring_road(kInAustria, true).read();
  EXPECT_EQ(plan.driving_side, Side::kLeft);
  EXPECT_EQ(warning_count(plan, "driving_side_from_tags"), 1U);
  EXPECT_EQ(ring_road(kInEngland, false).read().driving_side, Side::kRight);
  EXPECT_EQ(ring_road(kInEngland, true).read({.bbox = {}, .driving_side = Side::kRight}).driving_side,
            Side::kRight);
}

/// Ten streets, of which some have a further tag.
StreetPlan streets_with(int tagged, std::string_view tag) {
  MapText map;
  for (int k = 0; k < 10; ++k)
    map.nodes(2 * k + 1, {{0, 50.0 * k}, {100, 50.0 * k}})
        .way(k + 1, {2 * k + 1, 2 * k + 2},
             fmt::format("highway=residential {}", k < tagged ? tag : "lit=yes"));
  return map.read();
}

TEST(DrivingSide, TagsCountWhenTheyAreMoreThanAnException) {
  EXPECT_EQ(streets_with(1, "driving_side=left").driving_side, Side::kRight);
  EXPECT_EQ(streets_with(8, "driving_side=left").driving_side, Side::kLeft);
  EXPECT_EQ(streets_with(1, "maxspeed:type=GB:nsl_single").country, "AT");
  EXPECT_EQ(streets_with(5, "maxspeed:type=GB:nsl_single").driving_side, Side::kLeft);
}

}  // namespace
}  // namespace boulevard::osm
