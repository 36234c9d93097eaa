#include "life/population/place_chooser.hpp"
#include "population/cities.hpp"

namespace boulevard {
namespace {

/// A dense centre, and a few places far out.
Table<SizedPlace> scattered_places() {
  Random random(3, 0, purpose("scattered places"));
  Table<SizedPlace> places;
  for (uint32_t k = 0; k < 60; ++k) {
    const double spread_m = k % 3 == 0 ? 6000 : 700;
    const double x_m = random.between(-1, 1) * spread_m;
    const double y_m = random.between(-1, 1) * spread_m;
    places.push_back({PlaceId(k), {x_m, y_m}, k % 10 == 9 ? 0 : random.between(1, 30)});
  }
  return places;
}

void expect_plain_proportions(Vec2 from, Willingness willingness) {
  constexpr uint32_t kDraws = 40'000;
  const PlaceId not_this(1);
  const Table<SizedPlace> places = scattered_places();
  const PlaceChooser chooser(places);
  Table<double> weights;
  double total = 0;
  for (const SizedPlace& place : places) {
    const double distance_m = distance(from, place.at);
    const bool barred = place.place == not_this || distance_m > willingness.most_m;
    weights.push_back(barred ? 0 : place.size * pull_at(distance_m, willingness.median_m));
    total += weights.back();
  }
  Table<double> drawn(places.size());
  Random random(1, 0, purpose("choices"));
  for (uint32_t k = 0; k < kDraws; ++k) ++drawn.at(chooser.near(from, willingness, not_this, random).index);
  for (uint32_t k = 0; k < places.count(); ++k) {
    const double expected = kDraws * weights[k] / total;
    EXPECT_NEAR(drawn[k], expected, expected == 0 ? 0 : 4 * std::sqrt(expected) + 2) << "place " << k;
  }
}

TEST(PlaceChooser, DrawsAsWeighingEveryPlaceWould) {
  expect_plain_proportions({100, -200}, {2000});
  expect_plain_proportions({-4000, 3000}, {800});
}

TEST(PlaceChooser, KeepsWithinTheLongestWalk) { expect_plain_proportions({300, 300}, {1000, 600}); }

TEST(PlaceChooser, ServesSomeoneBeyondAllItsPlaces) { expect_plain_proportions({9000, -12'000}, {5000}); }

TEST(PlaceChooser, GivesNoneIfNoneIsInReach) {
  Random random(1, 0, purpose("choices"));
  const PlaceChooser one({{PlaceId(7), {10, 10}, 1}});
  EXPECT_EQ(one.near({0, 0}, {500}, {}, random).index, 7U);
  EXPECT_FALSE(one.near({0, 0}, {500}, PlaceId(7), random));
  EXPECT_FALSE(one.near({900, 0}, {500, 800}, {}, random));
  EXPECT_FALSE(PlaceChooser().near({0, 0}, {500}, {}, random));
}

TEST(PlaceChooser, HalfOfAllChoicesInAnEvenCityLieWithinTheMedian) {
  Table<SizedPlace> places;
  for (const Premises& place : lattice_city(60, 240).all)
    places.push_back({PlaceId(places.size()), place.at, 1});
  const PlaceChooser chooser(places);
  Random random(1, 0, purpose("choices"));
  double within = 0;
  for (uint32_t k = 0; k < 10'000; ++k)
    within += length(places[chooser.near({}, {1000}, {}, random)].at) < 1000 ? 1 : 0;
  EXPECT_NEAR(within / 10'000, 0.5, 0.04);
}

}  // namespace
}  // namespace boulevard
