#include "base/random.hpp"
#include "network/agents.hpp"
#include "network/footprints.hpp"
#include "network/geometry/profile.hpp"
#include "network/places/shapes.hpp"
#include "network/random_plan.hpp"
#include "places/settled.hpp"
#include "plan/plan_builder.hpp"
#include "plan/town.hpp"

/// Checks doors and parking on their own terms: by points along each path and round each car.
namespace boulevard {
namespace {

constexpr double kGrazedM = 0.06;

/// What covers a point on the ground.
class Cover {
 public:
  explicit Cover(const Settled& city)
      : buildings_(set_back_buildings(city.plan, city.network)), finder_(buildings_) {
    const Network& network = city.network;
    for (const Street& street : network.streets)
      add(network, street.centre, 0, street.centre.width_m, "carriageway");
    for (const Lane& lane : network.lanes)
      add(network, network.roads[lane.road].path, lane.left_m, lane.width_m, "lane");
    for (const Turn& turn : network.turns) add(network, turn.path, 0, kLargestCar.width_m, "turn");
    for (const Walkway& walkway : network.walkways)
      add(network, walkway.path, 0, walkway.path.width_m, "walkway");
    grid_ = BoxGrid(std::move(boxes_), 20);
  }

  bool is_indoors(Vec2 point) const {
    const uint32_t building = finder_.nearest(point, 0);
    if (building == kNoIndex) return false;
    const std::vector<Polygon>& parts = buildings_[building].parts;
    return std::all_of(parts.begin(), parts.end(),
                       [&](const Polygon& part) { return distance_to_edge_m(part, point) > kGrazedM; });
  }

  bool is_on(std::string_view kind, Vec2 point) const {
    bool on = false;
    grid_.near({point, point}, [&](uint32_t k) {
      const Piece& piece = pieces_[k];
      const Vec2 along = piece.to - piece.from;
      const double ahead = dot(point - piece.from, along);
      on = on || (piece.kind == kind && ahead >= 0 && ahead <= dot(along, along) &&
                  std::fabs(cross(unit(along), point - piece.from)) < piece.half_m - kGrazedM);
    });
    return on;
  }

 private:
  struct Piece {
    Vec2 from;
    Vec2 to;
    double half_m;
    std::string_view kind;
  };

  void add(const Network& network, const Path& path, double left_m, double width_m, std::string_view kind) {
    const Span<const PathPoint> line = network.line(path);
    for (uint32_t k = 1; k < line.size(); ++k) {
      if (line[k - 1].level != 0) continue;
      const Vec2 aside = left_of(unit(to_vec2(line[k].at) - to_vec2(line[k - 1].at))) * left_m;
      pieces_.push_back({to_vec2(line[k - 1].at) + aside, to_vec2(line[k].at) + aside, width_m / 2, kind});
      boxes_.push_back(box_of(pieces_.back().from, pieces_.back().to).grown(width_m / 2));
    }
  }

  std::vector<Building> buildings_;
  siting::BuildingFinder finder_;
  std::vector<Piece> pieces_;
  std::vector<Box> boxes_;
  BoxGrid grid_;
};

void expect_on_its_road(const Network& network, const RoadSpot& spot) {
  const Road& road = network.roads[spot.road];
  EXPECT_EQ(road.part, 0U);
  EXPECT_GE(spot.along_m, kRoadEndMarginM);
  EXPECT_LE(spot.along_m, road.path.length_m - kRoadEndMarginM + 0.01F);
}

Vec2 expect_on_its_walkway(const Network& network, const WalkSpot& spot) {
  const Walkway& walkway = network.walkways[spot.walkway];
  EXPECT_EQ(network.walk_nodes[walkway.from].part, 0U);
  EXPECT_NE(walkway.kind, WalkwayKind::kCrossing);
  EXPECT_TRUE(spot.along_m >= 0 && spot.along_m <= walkway.path.length_m + 0.01F);
  return to_vec2(sample(network.line(walkway.path), spot.along_m).at);
}

void expect_clear_path(const Cover& cover, Span<const Point> path, uint32_t place) {
  for (uint32_t k = 1; k < path.size(); ++k) {
    const int steps = static_cast<int>(length(path[k] - path[k - 1]) / 0.4F);
    for (int step = 1; step < steps; ++step) {
      const Vec2 at = lerp(to_vec2(path[k - 1]), to_vec2(path[k]), static_cast<double>(step) / steps);
      ASSERT_FALSE(cover.is_indoors(at)) << "place " << place << " at " << at.x << ", " << at.y;
      ASSERT_FALSE(cover.is_on("carriageway", at)) << "place " << place << " at " << at.x << ", " << at.y;
    }
  }
}

void expect_sound_doors(const Settled& city, const Cover& cover) {
  ASSERT_EQ(city.doors.of.size(), city.places.all.size());
  for (uint32_t k = 0; k < city.doors.of.count(); ++k) {
    const Door& door = city.doors.of[k];
    const Span<const Point> path = city.doors.points[door.path];
    ASSERT_TRUE(path.size() >= 2 && path.size() <= kMostDoorPoints);
    EXPECT_LT(distance(expect_on_its_walkway(city.network, door.walk), to_vec2(path.back())), 0.05);
    expect_on_its_road(city.network, door.drive);
    expect_clear_path(cover, path, k);
  }
}

Polygon body_at(const Stall& stall) {
  const Vec2 heading = {stall.heading.x, stall.heading.y};
  const Vec2 ahead = heading * (kLargestCar.length_m / 2.0);
  const Vec2 left = left_of(heading) * (kLargestCar.width_m / 2.0);
  const Vec2 centre = to_vec2(stall.centre);
  return {{centre - ahead - left, centre + ahead - left, centre + ahead + left, centre - ahead + left}, {}};
}

void expect_sound_parking(const Settled& city, const Cover& cover) {
  for (uint32_t k = 0; k < city.parking.spaces; ++k) {
    const Space space = city.parking.space(city.network, SpaceId(k));
    ASSERT_TRUE(city.parking.lots[space.lot].spaces.contains(SpaceId(k)));
    expect_on_its_road(city.network, space.road);
    expect_on_its_walkway(city.network, space.walk);
  }
  std::vector<Polygon> bodies;
  std::vector<Box> boxes;
  for (const Stall& stall : city.stalls()) boxes.push_back(box_of(bodies.emplace_back(body_at(stall)).outer));
  const BoxGrid grid(std::move(boxes), 10);
  for (uint32_t k = 0; k < bodies.size(); ++k) {
    for (uint32_t n = 0; n < 8; ++n) {
      const Vec2 at = lerp(bodies[k].outer[n / 2], bodies[k].outer[(n / 2 + 1) % 4], n % 2 * 0.5);
      for (const std::string_view kind : {"lane", "turn", "walkway"})
        ASSERT_FALSE(cover.is_on(kind, at)) << kind << " at " << at.x << ", " << at.y;
      ASSERT_FALSE(cover.is_indoors(at)) << at.x << ", " << at.y;
      grid.near({at, at}, [&](uint32_t other) {
        EXPECT_TRUE(other == k || !polygon_contains(bodies[other], at))
            << "two cars at " << at.x << ", " << at.y;
      });
    }
  }
}

void expect_promises_kept(const Settled& city) {
  const Cover cover(city);
  expect_sound_doors(city, cover);
  expect_sound_parking(city, cover);
}

/// Buildings and car parks of any size and angle, which overlap each other and the streets.
StreetPlan cluttered_plan(uint64_t seed) {
  StreetPlan plan = random_plan(seed);
  const Box box = siting::extent_of(plan);
  Random random(seed, 0, purpose("clutter"));
  PlanBuilder builder;
  for (int k = 0; k < 500; ++k) {
    const double east = random.unit();
    const Vec2 centre = {box.low.x + (box.high.x - box.low.x) * east,
                         box.low.y + (box.high.y - box.low.y) * random.unit()};
    const Vec2 along = rotated({1, 0}, random.between(0, 3));
    const Vec2 a = along * random.between(2, 18);
    const Vec2 b = left_of(along) * random.between(2, 12);
    const std::vector<Vec2> bent = {centre - a - b, centre + a - b, centre + a,
                                    centre,         centre + b,     centre - a + b};
    if (k % 25 != 0) builder.building(bent, BuildingUse::kHome, 9);
    if (k % 25 == 0)
      plan.land.car_parks.push_back({centre, {bent, {}}, 0, 0, CarParkKind::kSurface, true, ""});
  }
  plan.buildings = builder.take().buildings;
  return plan;
}

TEST(SlowPromises, NoPathCrossesABuildingAndNoParkedCarTouchesAnything) {
  size_t bends = 0;
  size_t stalls = 0;
  for (uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    const Settled city(cluttered_plan(seed));
    expect_promises_kept(city);
    for (const Door& door : city.doors.of) bends += door.path.count > 2 ? 1 : 0;
    stalls += city.stalls().size();
  }
  EXPECT_GT(bends, 50U);
  EXPECT_GT(stalls, 200U);
}

TEST(SlowPromises, HoldInTheTownOnEitherSide) {
  for (const Side side : {Side::kLeft, Side::kRight}) expect_promises_kept(Settled(generate_town(0.6, side)));
}

TEST(SlowPromises, HoldInRealCities) {
  for (const char* name : {"helsinki-centre.osm.pbf", "monaco.osm.pbf"}) {
    SCOPED_TRACE(name);
    const std::filesystem::path map = osm::shared_data("maps") / name;
    if (!std::filesystem::exists(map)) GTEST_SKIP() << "needs " << map;
    expect_promises_kept(Settled(read_osm(map)));
  }
}

TEST(Promises, ThreadsChangeNothing) {
  const Settled one(generate_town(1.2));
  const Settled three(generate_town(1.2), {}, Driver(3));
  EXPECT_EQ(one.doors.points, three.doors.points);
  ASSERT_EQ(one.parking.lots.size(), three.parking.lots.size());
  for (uint32_t k = 0; k < one.parking.lots.count(); ++k)
    EXPECT_EQ(one.parking.lots[k].at, three.parking.lots[k].at);
}

}  // namespace
}  // namespace boulevard
