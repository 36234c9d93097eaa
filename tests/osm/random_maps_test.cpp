
#include "base/random.hpp"
#include "io/inspect/reach.hpp"
#include "network/compile.hpp"
#include "osm/map_text.hpp"
#include "osm/plan_faults.hpp"
#include "routing/route_query.hpp"

namespace boulevard::osm {
namespace {

constexpr int kGridSide = 4;

/// A grid of two-way streets with random tags, drawn with every untidiness that must not cut a street.
class UntidyGrid {
 public:
  explicit UntidyGrid(uint64_t seed) : random_(seed, 0, purpose("untidy grid")), map_(origin(seed)) {
    for (int k = 0; k < kGridSide * kGridSide; ++k) {
      const int row = k / kGridSide;
      const double east_m = 120.0 * (k % kGridSide) + random_.between(-25, 25);
      corners_.push_back({east_m, 120.0 * row + random_.between(-25, 25)});
      map_.node(
          k + 1, corners_.back(),
          pick({"", "", "highway=traffic_signals", "highway=stop stop=all", "highway=mini_roundabout"}));
    }
    for (int k = 0; k < kGridSide * kGridSide; ++k) {
      if (k % kGridSide + 1 < kGridSide) add_street(k, k + 1);
      if (k / kGridSide + 1 < kGridSide) add_street(k, k + kGridSide);
    }
  }

  static LonLat origin(uint64_t seed) { return seed % 2 == 0 ? kInAustria : kInEngland; }
  const MapText& map() const { return map_; }
  const std::vector<Vec2>& middles() const { return middles_; }

 private:
  std::string_view pick(Literals choices) {
    return choices.begin()[random_.below(static_cast<uint32_t>(choices.size()))];
  }

  std::string street_tags() {
    std::string tags(
        pick({"highway=primary", "highway=tertiary", "highway=residential", "highway=living_street"}));
    for (const Literals choices :
         {Literals{"lanes=1", "lanes=3", "lanes=4", "lanes=x", "lanes:forward=2", "lit=yes"},
          Literals{"busway=lane", "cycleway=lane", "parking:both=lane", "width=3", "name=A"},
          Literals{"sidewalk=both", "sidewalk=left", "sidewalk=no", "maxspeed=50"}})
      tags += fmt::format(" {}", pick(choices));
    return tags;
  }

  void add_street(int from, int to) {
    const Vec2 middle = (corners_[static_cast<size_t>(from)] + corners_[static_cast<size_t>(to)]) / 2.0;
    middles_.push_back(middle);
    const int64_t id = next_id_;
    next_id_ += 4;
    map_.node(id, middle, pick({"", "highway=crossing", "barrier=gate"}))
        .node(id + 1, middle + Vec2{0.03, 0});
    const std::string tags = street_tags();
    switch (random_.below(4)) {
      case 0:
        map_.way(id, {from + 1, id, id, id + 1, to + 1}, tags);
        break;
      case 1:
        map_.way(id, {from + 1, id}, tags)
            .way(id + 1, {id, id + 1}, tags)
            .way(id + 2, {to + 1, id + 1}, street_tags());
        break;
      case 2:
        map_.way(id, {from + 1, id, to + 1}, tags).way(id + 1, {to + 1, id}, street_tags());
        break;
      default:
        map_.way(id, {-99, from + 1, id, to + 1, id}, tags);
    }
  }

  Random random_;
  MapText map_;
  std::vector<Vec2> corners_;
  std::vector<Vec2> middles_;
  int64_t next_id_ = 100;
};

TEST(SlowRandomMaps, UntidyDrawingNeverCutsAStreet) {
  for (uint64_t seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    const UntidyGrid grid(seed);
    const StreetPlan plan = grid.map().read();
    ASSERT_EQ(fault_of_plan(plan), "");
    const Network network = compile(plan);
    Warnings warnings;
    EXPECT_EQ(find_unreachable(network, warnings).lane_km, 0);
    const Projection drawn = {UntidyGrid::origin(seed)};
    const std::vector<Vec2>& places = grid.middles();
    for (size_t k = 0; k < places.size(); ++k) {
      const LonLat from = drawn.to_lon_lat(places[k]);
      const LonLat to = drawn.to_lon_lat(places[(k + 7) % places.size()]);
      EXPECT_GT(find_route(network, plan.projection, TravelMode::kCar, from, to).route.length_m, 0) << k;
      // An end snaps to the nearest place that can be reached, which must be on its own street.
      const DrawnRoute walk = find_route(network, plan.projection, TravelMode::kWalk, from, to);
      EXPECT_LT(distance(drawn.to_plane(walk.geometry.front()), places[k]), 15) << k;
    }
  }
}

}  // namespace
}  // namespace boulevard::osm
