#include "physics/city_scenery.hpp"

#include <array>

#include "network/footprints.hpp"

namespace boulevard::physics {
namespace {

constexpr double kWallBitM = 1.5;  ///< A wall is kept or left out in lengths of about this.
constexpr double kClearOfRoadM = 0.3;
constexpr double kFenceBeyondM = 50;
constexpr double kRailFromKerbM = 1.0;

void add_decks(const Network& network, const Path& path, float half_width_m, std::vector<Deck>& decks) {
  const Span<const PathPoint> line = network.line(path);
  for (uint32_t k = 0; k + 1 < line.size(); ++k) {
    decks.push_back({to_vec2(line[k].at), to_vec2(line[k + 1].at), static_cast<float>(line[k].z_cm) / 100,
                     static_cast<float>(line[k + 1].z_cm) / 100, half_width_m, line[k].level});
  }
}

/// Adds the stretches of a wall that no deck covers.
void add_clear_parts(const Ground& ground, const Wall& wall, std::vector<Wall>& walls) {
  if (!ground.any_near(box_of(wall.from, wall.to))) return walls.push_back(wall);
  const auto bits = static_cast<uint32_t>(distance(wall.from, wall.to) / kWallBitM) + 1;
  const auto point = [&](double bit) { return lerp(wall.from, wall.to, bit / bits); };
  uint32_t first = 0;
  for (uint32_t bit = 0; bit <= bits; ++bit) {
    if (bit < bits && !ground.covers(point(bit + 0.5), wall.height, kClearOfRoadM)) continue;
    if (bit > first) walls.push_back({point(first), point(bit), wall.height, wall.kind});
    first = bit + 1;
  }
}

void add_polygon(const Ground& ground, const Polygon& polygon, WallKind kind, std::vector<Wall>& walls) {
  const auto add_ring = [&](const std::vector<Vec2>& ring) {
    for (size_t k = 0; k < ring.size(); ++k)
      add_clear_parts(ground, {ring[k], ring[(k + 1) % ring.size()], {}, kind}, walls);
  };
  add_ring(polygon.outer);
  for (const std::vector<Vec2>& hole : polygon.holes) add_ring(hole);
}

/// Both sides of a deck that is off the ground. They overlap at the joints, so that bends have no gaps.
void add_rails(const Ground& ground, const Deck& deck, std::vector<Wall>& walls) {
  const Vec2 ahead = unit(deck.to - deck.from);
  const Vec2 side = left_of(ahead) * (deck.half_width_m + kRailFromKerbM);
  const Vec2 from = deck.from - ahead * 0.5;
  const Vec2 to = deck.to + ahead * 0.5;
  const Height height = {(deck.from_z_m + deck.to_z_m) / 2, deck.level};
  add_clear_parts(ground, {from + side, to + side, height}, walls);
  add_clear_parts(ground, {to - side, from - side, height}, walls);
}

void add_fence(const StreetPlan& plan, std::vector<Wall>& walls) {
  Box map;
  for (const PlanNode& node : plan.nodes) map.add(node.at);
  map = map.grown(kFenceBeyondM);
  const std::array<Vec2, 4> corners = {map.low, {map.low.x, map.high.y}, map.high, {map.high.x, map.low.y}};
  for (size_t k = 0; k < corners.size(); ++k)
    walls.push_back({corners[k], corners[(k + 1) % corners.size()]});
}

}  // namespace

Scenery city_scenery(const StreetPlan& plan, const Network& network) {
  std::vector<Deck> decks;
  for (const Street& street : network.streets)
    add_decks(network, street.centre, street.centre.width_m / 2, decks);
  for (const Turn& turn : network.turns) {
    if (!turn.weaves) add_decks(network, turn.path, 1.75F, decks);
  }
  Ground ground(decks);

  std::vector<Wall> walls;
  for (const Deck& deck : decks) {
    if (deck.level != 0) add_rails(ground, deck, walls);
  }
  for (const Building& building : set_back_buildings(plan, network)) {
    for (const Polygon& part : building.parts) add_polygon(ground, part, WallKind::kBuilding, walls);
  }
  for (const Area& area : plan.areas) {
    if (area.kind == AreaKind::kWater) add_polygon(ground, area.shape, WallKind::kBarrier, walls);
  }
  add_fence(plan, walls);
  return {std::move(walls), std::move(ground)};
}

}  // namespace boulevard::physics
