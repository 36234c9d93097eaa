#include <cstring>

#include "base/random.hpp"
#include "plan/town.hpp"
#include "walkways/checks.hpp"

namespace boulevard {
namespace {

StreetSpec random_street(Random& draw) {
  StreetSpec spec;
  spec.forward_lanes = draw.chance(0.25F) ? 2 : 1;
  spec.backward_lanes = draw.chance(0.25F) ? 0 : spec.forward_lanes;
  spec.lane_width_m = draw.between(2.6F, 3.7F);
  spec.sidewalk_m = draw.between(1.2F, 4);
  spec.verges = draw.chance(0.15F);
  spec.parking = draw.chance(0.2F);
  return spec;
}

/// A crooked grid of all kinds of street, with zebras, signals, diagonals, and footways and sidewalks drawn
/// with little care. Every way is joined to the rest.
StreetPlan random_plan(uint64_t seed) {
  constexpr int kSide = 3;
  Random draw(seed, 0, purpose("random walkways"));
  PlanBuilder builder(draw.chance(0.5F) ? Side::kLeft : Side::kRight);
  const auto knot = [&](int x, int y) {
    Random jitter(seed, static_cast<uint64_t>(1 + x + y * kSide), purpose("random knot"));
    const double east_m = x * 70 + jitter.between(-22, 22);
    return Vec2{east_m, y * 70 + jitter.between(-22, 22)};
  };
  const auto join = [&](Vec2 from, Vec2 to) {
    const Vec2 aside = left_of(unit(to - from));
    const Vec2 middle = lerp(from, to, 0.5) + aside * draw.between(-6, 6);
    builder.street({from, middle, to}, random_street(draw));
    if (draw.chance(0.2F)) builder.crossing(middle, CrossingKind::kZebra);
    if (draw.chance(0.3F)) {
      const Vec2 end = middle + aside * draw.between(12, 20);
      builder.footway({middle, end}, draw.between(1, 6));
    } else if (draw.chance(0.3F)) {
      const Vec2 shift = aside * draw.between(3, 9);
      const WayId drawn =
          builder.footway({lerp(from, middle, 0.4) + shift, middle + shift, lerp(to, middle, 0.4) + shift});
      builder.plan().ways[drawn].drawn_sidewalk = true;
      builder.footway({middle + shift, middle});
    }
  };
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      if (x + 1 < kSide) join(knot(x, y), knot(x + 1, y));
      if (y + 1 < kSide) join(knot(x, y), knot(x, y + 1));
      if (x > 0 && y > 0 && draw.chance(0.25F))
        builder.street({knot(x, y), knot(x - 1, y - 1)}, random_street(draw));
      if (draw.chance(0.2F)) builder.control(knot(x, y), Control::kSignal);
    }
  }
  return builder.take();
}

TEST(SlowRandomPlans, WalkwaysAreSafeAndReachEveryStreet) {
  for (uint64_t seed = 1; seed <= 25; ++seed) {
    SCOPED_TRACE(seed);
    const Network network = compile_checked(random_plan(seed));
    for (const Street& street : network.streets) {
      const Vec2 middle =
          to_vec2(sample(network.points[street.centre.points], street.centre.length_m / 2).at);
      EXPECT_LT(foothold(network, middle, true).place.distance_m, street.centre.width_m / 2 + 7)
          << middle.x << "," << middle.y;
    }
  }
}

TEST(Walkways, DoNotDependOnTheNumberOfThreads) {
  const StreetPlan plan = generate_town(3);
  const Network serial = compile(plan);
  const Network parallel = compile(plan, Driver(3));
  ASSERT_EQ(serial.points.size(), parallel.points.size());
  ASSERT_EQ(serial.crossing_conflicts.size(), parallel.crossing_conflicts.size());
  for (size_t k = 0; k < serial.points.size(); ++k) ASSERT_EQ(serial.points[k].at, parallel.points[k].at);
  EXPECT_EQ(std::memcmp(serial.crossing_conflicts.data(), parallel.crossing_conflicts.data(),
                        serial.crossing_conflicts.size() * sizeof(CrossingConflict)),
            0);
}

}  // namespace
}  // namespace boulevard
