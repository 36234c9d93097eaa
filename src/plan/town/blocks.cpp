#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "plan/town/parts.hpp"

namespace boulevard::town {
namespace {

constexpr double kFrontYardM = 2.5;
constexpr double kLotM = 24;
/// Farther out than this, a side of a block has one building: it bounds a huge town's memory.
constexpr double kOldTownM = 4000;
constexpr float kStoreyM = 3.2F;

/// A block's corners, anticlockwise from the south-west, with the middle of each side in between.
using BlockRing = std::array<Vec2, 8>;

enum class Landmark : uint8_t { kNone, kMarket, kCarPark, kGarage, kSchool };

struct Block {
  Knot knot;
  std::array<Edge, 4> sides;
  std::array<Paving, 4> paving;
  std::array<double, 4> half_street_m;  ///< From the centre line to the back of the sidewalk.
  BlockRing lines;                      ///< On the streets' centre lines.
};

Block block_at(const Layout& layout, Knot knot) {
  Block block = {knot, sides_of(knot), {}, {}, {}};
  for (size_t k = 0; k < 4; ++k) {
    const Edge side = block.sides[k];
    const StreetSpec spec = street_spec(layout, side);
    block.paving[k] = layout.paving(side);
    block.half_street_m[k] = static_cast<float>(spec.forward_lanes) * spec.lane_width_m + spec.sidewalk_m;
    block.lines[2 * k] = layout.place(k < 2 ? side.from : side.to());
    block.lines[2 * k + 1] = layout.middle(side);
  }
  return block;
}

/// The ring that lies `behind_m` behind the sidewalks. A side with no street stays where it is.
BlockRing ring_behind(const Block& block, double behind_m) {
  const auto inset_m = [&](size_t side) {
    return block.paving[side] == Paving::kNone ? 0 : block.half_street_m[side] + behind_m;
  };
  BlockRing ring;
  for (size_t k = 0; k < 8; ++k) {
    const Vec2 in = unit(block.lines[k] - block.lines[(k + 7) % 8]);
    const Vec2 out = unit(block.lines[(k + 1) % 8] - block.lines[k]);
    ring[k] = block.lines[k] +
              (k % 2 != 0 ? left_of(unit(in + out)) * inset_m(k / 2)
                          : (out * inset_m((k / 2 + 3) % 4) - in * inset_m(k / 2)) / cross(in, out));
  }
  return ring;
}

Vec2 centre_of(const BlockRing& ring) { return (ring[1] + ring[3] + ring[5] + ring[7]) / 4.0; }

std::vector<Vec2> octagon(Vec2 centre, double radius_m) {
  std::vector<Vec2> ring;
  ring.reserve(8);
  for (int k = 0; k < 8; ++k)
    ring.push_back(centre + Vec2{maths::cos(k * maths::kPi / 4), maths::sin(k * maths::kPi / 4)} * radius_m);
  return ring;
}

void lay_square(const Block& block, PlanBuilder& builder) {
  const BlockRing ring = ring_behind(block, kFrontYardM);
  const std::vector<Vec2> fountain = octagon(centre_of(ring), distance(ring[1], ring[5]) / 14);
  builder.area(AreaKind::kSquare, {{ring.begin(), ring.end()}, {fountain}}, "Fountain Square");
  builder.area(AreaKind::kWater, {fountain, {}});
  for (size_t k = 0; k < 4; ++k)
    if (block.paving[k] == Paving::kWhole) builder.footway({block.lines[2 * k + 1], ring[2 * k + 1]}, 6);
}

/// A path round a pond, and one to it from each street.
void lay_park(const Block& block, PlanBuilder& builder) {
  const BlockRing ring = ring_behind(block, 1);
  const Vec2 centre = centre_of(ring);
  builder.area(AreaKind::kPark, {{ring.begin(), ring.end()}, {}}, "Pond Park");
  std::vector<Vec2> loop;
  std::vector<Vec2> pond;
  for (size_t k = 0; k < 8; ++k) {
    loop.push_back(lerp(centre, ring[k], k % 2 != 0 ? 0.5 : 0.37));
    pond.push_back(lerp(centre, loop.back(), 0.55));
  }
  builder.area(AreaKind::kWater, {pond, {}});
  for (size_t k = 0; k < 4; ++k)
    if (block.paving[k] == Paving::kWhole) builder.footway({block.lines[2 * k + 1], loop[2 * k + 1]}, 2.5F);
  loop.push_back(loop.front());
  builder.footway(loop, 2.5F);
}

BuildingUse pick_use(Rank street, Random& draw) {
  const float luck = draw.unit();
  const float busy = street == Rank::kAvenue ? 0.7F : street == Rank::kCollector ? 0.25F : 0.06F;
  if (luck < busy) return luck < busy / 2 ? BuildingUse::kShop : BuildingUse::kWork;
  if (luck > 0.99F) return BuildingUse::kSchool;
  if (luck > 0.97F) return BuildingUse::kLeisure;
  return luck > 0.965F ? BuildingUse::kParking : BuildingUse::kHome;
}

/// A low home is a house. A tall one may have a shop or a cafe under its flats, above all on a larger street.
void fit_out(Rank street, Vec2 inside, Random draw, StreetPlan& plan) {
  Building& building = plan.buildings.back();
  if (building.use == BuildingUse::kParking) {
    plan.land.car_parks.push_back(
        {inside, building.parts.front(), 0, building.storeys, CarParkKind::kStoreys, true, ""});
  } else if (building.use == BuildingUse::kHome && building.storeys <= 2) {
    building.business = Business::kHouse;
  } else if (building.use == BuildingUse::kHome && draw.chance(street == Rank::kSideStreet ? 0.05F : 0.4F)) {
    plan.land.amenities.push_back({inside, draw.chance(0.5F) ? Business::kEatery : Business::kShop, ""});
  }
}

/// The ground for a row of buildings, between their fronts and the farthest that their backs may lie.
struct Row {
  Vec2 front_start, front_end, back_start, back_end;
};

bool crowds_roundabout(const Layout& layout, const Block& block, size_t side, Vec2 a, Vec2 b) {
  const auto near = [&](Knot knot) {
    return layout.has_roundabout(knot) && std::min(distance(layout.place(knot), a),
                                                   distance(layout.place(knot), b)) < kRoundaboutRadiusM + 12;
  };
  return near(block.sides[side].from) || near(block.sides[side].to());
}

void build_row(const Layout& layout, const Block& block, size_t side, const Row& row, int lots, Random& draw,
               PlanBuilder& builder) {
  const Rank street = layout.rank(block.sides[side].line());
  const double town_radius_m = layout.blocks() * layout.block_m() / 2;
  const double centrality = std::max(0.0, 1 - length(row.front_start) / town_radius_m);
  for (int lot = 0; lot < lots; ++lot) {
    const double from = (lot + draw.between(0.01F, 0.1F)) / lots;
    const double to = (lot + draw.between(0.9F, 0.99F)) / lots;
    const double depth = draw.between(0.55F, 1);
    const BuildingUse use = pick_use(street, draw);
    const double most_storeys = 3 + 6 * centrality + (street == Rank::kAvenue ? 3 : 0);
    const auto storeys = static_cast<float>(1 + std::floor(draw.between(0.3F, 1) * most_storeys));
    const Vec2 a = lerp(row.front_start, row.front_end, from);
    const Vec2 b = lerp(row.front_start, row.front_end, to);
    if (crowds_roundabout(layout, block, side, a, b)) continue;
    const Vec2 c = lerp(b, lerp(row.back_start, row.back_end, to), depth);
    builder.building({a, b, c, lerp(a, lerp(row.back_start, row.back_end, from), depth)}, use,
                     storeys * kStoreyM);
    fit_out(street, lerp(a, c, 0.5), Random(0, builder.plan().buildings.size(), purpose("town tenant")),
            builder.plan());
  }
}

/// Half a side of a block that is given to one thing, in place of its row.
void build_landmark(Landmark landmark, const Row& row, PlanBuilder& builder) {
  StreetPlan& plan = builder.plan();
  const Vec2 a = lerp(row.front_start, row.front_end, 0.04);
  const Vec2 b = lerp(row.front_start, row.front_end, 0.97);
  const std::vector<Vec2> outline = {a, b, lerp(row.back_start, row.back_end, 0.97),
                                     lerp(row.back_start, row.back_end, 0.04)};
  const Vec2 inside = lerp(outline[0], outline[2], 0.5);
  const auto build = [&](BuildingUse use, Business business, float storeys, const char* name) {
    plan.land.names.push_back({static_cast<uint32_t>(plan.buildings.size()), name});
    builder.building(outline, use, storeys * kStoreyM);
    plan.buildings.back().business = business;
  };
  if (landmark == Landmark::kCarPark)
    plan.land.car_parks.push_back(
        {inside, {outline, {}}, 0, 0, CarParkKind::kSurface, true, "Market Car Park"});
  if (landmark == Landmark::kMarket) build(BuildingUse::kShop, Business::kStore, 2, "Market Hall");
  if (landmark == Landmark::kSchool) build(BuildingUse::kSchool, Business::kSchool, 3, "Town School");
  if (landmark == Landmark::kGarage) {
    build(BuildingUse::kParking, Business::kParking, 5, "Central Garage");
    plan.land.car_parks.push_back(
        {inside, {outline, {}}, 0, 5, CarParkKind::kStoreys, true, "Central Garage"});
  }
}

/// They stand along the two avenues, in the block across from the square.
Landmark landmark_at(const Layout& layout, Knot block, size_t half_side) {
  if (block != Knot{layout.centre(), layout.centre()}) return Landmark::kNone;
  constexpr std::array kByHalfSide = {Landmark::kMarket, Landmark::kCarPark, Landmark::kNone,
                                      Landmark::kNone,   Landmark::kNone,    Landmark::kNone,
                                      Landmark::kGarage, Landmark::kSchool};
  return kByHalfSide[half_side];
}

void build_block(const Layout& layout, const Block& block, PlanBuilder& builder) {
  constexpr uint64_t kBuildings = purpose("town buildings");
  Random draw = layout.random(block.knot, kBuildings);
  const BlockRing front = ring_behind(block, kFrontYardM);
  const BlockRing back = ring_behind(block, kFrontYardM + layout.block_m() * 0.15);
  const bool old_town = length(block.lines[0]) < kOldTownM;
  for (size_t k = 0; k < 8; ++k) {
    if (block.paving[k / 2] == Paving::kNone || (!old_town && k % 2 != 0)) continue;
    const size_t next = (k + 1) % 8;
    if (const Landmark landmark = landmark_at(layout, block.knot, k); landmark != Landmark::kNone) {
      build_landmark(landmark, {front[k], front[next], back[k], back[next]}, builder);
      continue;
    }
    const int lots = old_town ? std::max(1, static_cast<int>(distance(front[k], front[next]) / kLotM)) : 1;
    build_row(layout, block, k / 2, {front[k], front[next], back[k], back[next]}, lots, draw, builder);
  }
}

}  // namespace

void fill_blocks(const Layout& layout, PlanBuilder& builder) {
  for (int y = 0; y < layout.blocks(); ++y) {
    for (int x = 0; x < layout.blocks(); ++x) {
      const Block block = block_at(layout, {x, y});
      const BlockUse use = layout.use(block.knot);
      if (use == BlockUse::kSquare) lay_square(block, builder);
      if (use == BlockUse::kPark) lay_park(block, builder);
      if (use == BlockUse::kBuildings) build_block(layout, block, builder);
    }
  }
}

}  // namespace boulevard::town
