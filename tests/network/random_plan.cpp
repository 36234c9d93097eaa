#include "network/random_plan.hpp"

#include <array>

#include "base/random.hpp"
#include "plan/plan_builder.hpp"

namespace boulevard {
namespace {

constexpr size_t kGridNodes = 5;
constexpr double kBlockM = 110;

Vec2 scattered(Random& random, float within_m) {
  const double x = random.between(-within_m, within_m);
  return {x, random.between(-within_m, within_m)};
}

StreetSpec random_street(Random& random, bool one_way) {
  StreetSpec spec;
  spec.forward_lanes = random.chance(0.3F) ? 2 + static_cast<int>(random.below(2)) : 1;
  spec.backward_lanes =
      one_way ? 0 : 1 + static_cast<int>(random.below(static_cast<uint32_t>(spec.forward_lanes)));
  spec.way_class = spec.forward_lanes > 1 ? WayClass::kSecondary : WayClass::kResidential;
  spec.lane_width_m = random.between(2.8F, 3.6F);
  spec.parking = random.chance(0.3F);
  spec.verges = random.chance(0.2F);
  return spec;
}

/// A street with a bend, and sometimes a crossing or a sign there.
void add_block_side(PlanBuilder& builder, Random& random, Vec2 from, Vec2 to, bool one_way) {
  const Vec2 bend = lerp(from, to, random.between(0.3F, 0.7F));
  const Vec2 middle = bend + scattered(random, 7);
  builder.street({from, middle, to}, random_street(random, one_way));
  if (random.chance(0.2F))
    builder.crossing(middle, random.chance(0.5F) ? CrossingKind::kZebra : CrossingKind::kSignal);
  if (random.chance(0.1F)) builder.control(middle, Control::kGiveWay);
}

void scramble_lanes(PlanWay& way, Random& random) {
  for (Strip& strip : way.section) {
    if (strip.kind == StripKind::kLane && random.chance(0.1F)) strip.modes = kBus;
    if (strip.kind == StripKind::kLane && random.chance(0.1F)) strip.direction = Direction::kBoth;
    if (strip.kind == StripKind::kLane && random.chance(0.3F))
      strip.arrows = static_cast<Arrows>(random.below(64));
  }
}

void add_random_rules(PlanBuilder& builder, Random& random) {
  const uint32_t way_count = builder.plan().ways.count();
  for (PlanNode& node : builder.plan().nodes) {
    if (random.chance(0.2F)) node.control = static_cast<Control>(random.below(6));
    if (random.chance(0.2F)) node.crossing = static_cast<CrossingKind>(random.below(5));
    if (random.chance(0.05F)) node.barred = kCar;
  }
  for (uint32_t k = 0; k < 6; ++k) {
    const WayId from(random.below(way_count));
    TurnRestriction restriction = {
        k + 1, from, builder.plan().ways[from].nodes.back(), {}, WayId(random.below(way_count))};
    restriction.only = random.chance(0.3F);
    if (random.chance(0.4F)) restriction.via_ways.emplace_back(random.below(way_count));
    builder.plan().restrictions.push_back(restriction);
  }
}

}  // namespace

StreetPlan random_plan(uint64_t seed) {
  Random random(seed, 0, purpose("random plan"));
  PlanBuilder builder(random.chance(0.5F) ? Side::kLeft : Side::kRight);
  std::array<std::array<Vec2, kGridNodes>, kGridNodes> grid;
  for (size_t k = 0; k < kGridNodes * kGridNodes; ++k) {
    const size_t row = k / kGridNodes;
    grid.at(row).at(k % kGridNodes) =
        Vec2{static_cast<double>(k % kGridNodes), static_cast<double>(row)} * kBlockM + scattered(random, 18);
  }
  // Only inner north-south streets are ever one-way, so the two-way ones join everything.
  for (size_t k = 0; k < kGridNodes * kGridNodes; ++k) {
    const size_t row = k / kGridNodes;
    const size_t column = k % kGridNodes;
    const Vec2 here = grid.at(row).at(column);
    const bool east = column + 1 < kGridNodes;
    const bool north = row + 1 < kGridNodes;
    if (east) add_block_side(builder, random, here, grid.at(row).at(column + 1), false);
    if (north)
      add_block_side(builder, random, here, grid.at(row + 1).at(column),
                     east && column > 0 && random.chance(0.4F));
    if (east && north && random.chance(0.3F)) {
      const Vec2 opposite = grid.at(row + 1).at(column + 1);
      const bool dead_end = random.chance(0.5F);
      builder.street({here, dead_end ? lerp(here, opposite, 0.5) : opposite},
                     random_street(random, !dead_end));
    }
    if (random.chance(0.3F))
      builder.control(here, random.chance(0.7F) ? Control::kSignal : Control::kAllWayStop);
  }
  return builder.take();
}

StreetPlan tangled_plan(uint64_t seed) {
  Random random(seed, 0, purpose("tangled plan"));
  PlanBuilder builder(random.chance(0.5F) ? Side::kLeft : Side::kRight);
  const float across_m = random.between(10, 200);
  std::vector<Vec2> places = {{0, 0}};
  while (places.size() < 24) {
    const Vec2 base = random.chance(0.25F) ? places.back() : scattered(random, across_m);
    places.push_back(base + Vec2{0.01, 0.01} + scattered(random, 1) * static_cast<double>(random.below(2)));
  }
  const auto place = [&] { return places[random.below(static_cast<uint32_t>(places.size()))]; };
  const uint32_t way_count = 1 + random.below(12);
  while (builder.plan().ways.size() < way_count) {
    std::vector<Vec2> line = {place()};
    for (const uint32_t count = 2 + random.below(4); line.size() < count;) {
      if (const Vec2 next = place(); next != line.back()) line.push_back(next);
    }
    const bool one_way = random.chance(0.4F);
    StreetSpec spec = random_street(random, one_way);
    spec.level = static_cast<int8_t>(random.chance(0.2F) ? 1 : 0);
    PlanWay& way = builder.plan().ways[builder.street(line, spec)];
    way.roundabout = one_way && random.chance(0.3F);
    scramble_lanes(way, random);
  }
  add_random_rules(builder, random);
  return builder.take();
}

}  // namespace boulevard
