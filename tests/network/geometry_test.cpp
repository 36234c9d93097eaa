#include <gtest/gtest.h>

#include <algorithm>

#include "base/random.hpp"
#include "network/geometry/box_grid.hpp"
#include "network/geometry/curves.hpp"
#include "network/geometry/profile.hpp"
#include "network/geometry/rings.hpp"

namespace boulevard {
namespace {

Polyline square_ring(Vec2 corner, double side_m) {
  return {corner, corner + Vec2{side_m, 0}, corner + Vec2{side_m, side_m}, corner + Vec2{0, side_m}};
}

TEST(Polyline, CutFollowsCornersAndRunsOnBeyondTheEnds) {
  const Polyline line = {{0, 0}, {10, 0}, {10, 10}};
  EXPECT_EQ(cut(line, 4, 13), (Polyline{{4, 0}, {10, 0}, {10, 3}}));
  EXPECT_EQ(cut(line, -2, 25), (Polyline{{-2, 0}, {10, 0}, {10, 15}}));
  EXPECT_EQ(point_from(line, 1, -4), (Vec2{6, 0}));
}

TEST(Polyline, OffsetInsideATightCornerMakesNoLoop) {
  const Polyline line = {{0, 0}, {20, 0}, {21, 1}, {21, 20}};
  const Polyline inside = offset(line, 4);
  for (const Vec2 point : inside) EXPECT_GT(nearest_on(line, point).distance_m, 3.99);
  EXPECT_NEAR(length_of(inside), 17 + 16, 0.01);
}

TEST(Polyline, RoundedCornerStaysNearItsNodeAndKeepsTheEnds) {
  const Polyline line = round_corners({{0, 0}, {50, 0}, {50, 50}}, 100, 2);
  EXPECT_EQ(line.front(), (Vec2{0, 0}));
  EXPECT_EQ(line.back(), (Vec2{50, 50}));
  EXPECT_NEAR(nearest_on(line, {50, 0}).distance_m, 2, 0.1);
}

TEST(Polyline, SimplifyKeepsOnlyWhatMatters) {
  EXPECT_EQ(simplify({{0, 0}, {5, 0.05}, {10, 0}, {10, 10}}, 0.1), (Polyline{{0, 0}, {10, 0}, {10, 10}}));
}

TEST(Curves, RightAngleIsAnArcAfterAStraight) {
  Polyline line;
  add_curve(line, {{0, 0}, {1, 0}}, {{20, 8}, {0, 1}}, Hairpin::kLoop);
  EXPECT_NEAR(length_of(line), 12 + 4 * maths::kPi, 0.1);
}

TEST(Curves, TurningBackBetweenCloseLanesSwingsWide) {
  Polyline line;
  add_curve(line, {{0, 0}, {1, 0}}, {{0, 3}, {-1, 0}}, Hairpin::kLoop);
  const Box box = box_of(line);
  EXPECT_NEAR(box.high.y - box.low.y, 2 * kLoopRadiusM, 0.1);
}

TEST(Rings, UnionOfTwoSquaresIsTheirOuterEdge) {
  EXPECT_DOUBLE_EQ(signed_area(united(square_ring({0, 0}, 4), square_ring({3, 3}, 4))), 31);
  EXPECT_DOUBLE_EQ(signed_area(united(square_ring({0, 0}, 4), square_ring({-9, 0}, 8))), 16);
}

TEST(Rings, UntanglingKeepsTheLargerLoop) {
  EXPECT_NEAR(signed_area(untangled({{0, 0}, {12, 0}, {12, -1}, {10, -1}, {10, 10}, {0, 10}})), 100, 1e-9);
}

TEST(Profile, BridgeRisesGentlyAndKeepsItsLevel) {
  Profile profile;
  add_stretch(profile, 0, 100, 1, 0, 0);
  Table<PathPoint> points;
  const Path path = add_path(points, {{0, 0}, {100, 0}}, 3, profile);
  EXPECT_FLOAT_EQ(path.length_m, 100);
  EXPECT_FLOAT_EQ(sample(points, 50).z_m, kLevelHeightM);
  EXPECT_NEAR(sample(points, 10).z_m, 10 * kSteepestGrade, 0.01);
  EXPECT_EQ(sample(points, 1).level, 1);
}

TEST(BoxGrid, FindsWhatAPlainSearchFindsOnceEach) {
  Random random(1, 0, purpose("boxes"));
  std::vector<Box> boxes;
  for (int k = 0; k < 300; ++k) {
    const Vec2 corner = {random.between(-500, 500), random.between(-500, 500)};
    boxes.push_back(box_of(corner, corner + Vec2{random.between(0, 90), random.between(0, 90)}));
  }
  const BoxGrid grid(boxes, 20);
  for (const Box& query : boxes) {
    std::vector<uint32_t> found;
    std::vector<uint32_t> wanted;
    grid.near(query.grown(30), [&](uint32_t index) { found.push_back(index); });
    for (uint32_t index = 0; index < boxes.size(); ++index) {
      if (boxes[index].meets(query.grown(30))) wanted.push_back(index);
    }
    std::sort(found.begin(), found.end());
    ASSERT_EQ(found, wanted);
  }
}

TEST(HilbertKey, CellsInARowOfKeysAreNeighbours) {
  std::vector<std::pair<uint32_t, int>> cells;
  const auto centre = [](int cell) {
    const int row = cell / 16;
    return Vec2{16.0 * (cell % 16) + 8, 16.0 * row + 8};
  };
  cells.reserve(256);
  for (int cell = 0; cell < 256; ++cell) cells.emplace_back(hilbert_key(to_point(centre(cell))), cell);
  std::sort(cells.begin(), cells.end());
  for (size_t k = 1; k < cells.size(); ++k)
    EXPECT_EQ(distance(centre(cells[k - 1].second), centre(cells[k].second)), 16);
}

}  // namespace
}  // namespace boulevard
