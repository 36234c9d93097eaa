#include "network/walkways/squares.hpp"

#include <algorithm>
#include <utility>

#include "network/geometry/cutting.hpp"
#include "network/walkways/keep_clear.hpp"
#include "network/walkways/visibility.hpp"

namespace boulevard::walk {
namespace {

constexpr float kSquareLineM = 4;
constexpr double kWallRoomM = 0.3;
constexpr size_t kMostEntrances = 150;  ///< More would take long, and the rest are joined to nearby lines.

/// A ring pulled on to its surface, out of the way of vehicles; nothing if that fails.
std::optional<Polyline> pull_ring_in(const Polyline& ring, Levels levels, const Hazards& hazards,
                                     Clearer& clearer) {
  constexpr double kMostPullM = 12;  // A ring is often drawn along the middle of a wide street.
  const auto start = std::find_if(ring.begin(), ring.end(), [&](Vec2 point) {
    return hazards.room_m(point, point, levels, kWallRoomM) >= kWallRoomM;
  });
  if (start == ring.end()) return std::nullopt;
  Polyline line(start, ring.end());
  line.insert(line.end(), ring.begin(), start + 1);
  std::optional<Polyline> pulled =
      clearer.push_whole(line, {2 * kWallRoomM, levels, Side::kLeft, kMostPullM});
  if (!pulled) return std::nullopt;
  *pulled = simplify(*pulled, 0.1);
  pulled->pop_back();
  if (pulled->size() < 3) return std::nullopt;
  return pulled;
}

/// A square's rings, and a hole for each building that stands free on it.
Rings drawn_surface(const Walls& walls, const Area& area) {
  Rings rings = {area.shape.outer};
  rings.insert(rings.end(), area.shape.holes.begin(), area.shape.holes.end());
  if (area.level != 0) return rings;
  walls.near(box_of(area.shape.outer), [&](const Polyline& outline) {
    const auto stands_free = [&](Vec2 corner) {
      return surface_contains(rings, corner) && distance_to_edge_m(area.shape, corner) > 1;
    };
    // A roof over much of a square is not in the way.
    if (signed_area(outline) < signed_area(area.shape.outer) / 4 &&
        std::all_of(outline.begin(), outline.end(), stands_free))
      rings.push_back(reversed(outline));
  });
  return rings;
}

/// The part of a square on which people can roam, or nothing if vehicles drive through it.
std::optional<Rings> safe_surface(const Hazards& hazards, const Rings& drawn, Levels levels) {
  Clearer clearer(hazards);
  Rings rings;
  for (const Polyline& ring : drawn) {
    std::optional<Polyline> pulled = pull_ring_in(ring, levels, hazards, clearer);
    if (!pulled) return std::nullopt;
    rings.push_back(std::move(*pulled));
  }
  bool driven_through = false;
  hazards.near(box_of(rings.front()), levels, [&](const Bundle& bundle, const Sweep&) {
    driven_through = driven_through || surface_contains(rings, bundle.capsule(0).a);
  });
  if (driven_through) return std::nullopt;
  return rings;
}

SquareId publish_square(const Rings& rings, int8_t level, Network& network) {
  network.squares.push_back({{network.square_rings.count(), static_cast<uint32_t>(rings.size())}, level});
  for (const Polyline& ring : rings) {
    network.square_rings.push_back({network.outlines.count(), static_cast<uint32_t>(ring.size())});
    for (const Vec2 point : ring) network.outlines.push_back(to_point(point));
  }
  return SquareId(network.squares.size() - 1);
}

void add_border_entrances(const Site& site, const Area& area, const std::vector<const Area*>& neighbours,
                          std::vector<Entrance>& entrances) {
  constexpr double kApartM = 20;
  constexpr double kSidewalkM = 4.5;  // An edge as near as this to the traffic lies along a sidewalk.
  const auto try_place = [&](Vec2 place) {
    const auto close = [&](const Entrance& other) { return distance(other.at, place) < kApartM; };
    const auto touches = [&](const Area* other) { return distance_to_edge_m(other->shape, place) < 0.5; };
    if (std::none_of(entrances.begin(), entrances.end(), close) &&
        (site.hazards.room_m(place, place, level_bit(area.level), kSidewalkM) < kSidewalkM ||
         std::any_of(neighbours.begin(), neighbours.end(), touches)))
      entrances.push_back({place, {}});
  };
  Vec2 before = area.shape.outer.back();
  for (const Vec2 point : area.shape.outer) {
    const int steps = 1 + static_cast<int>(distance(before, point) / (1.5 * kApartM));
    for (int k = 0; k < steps; ++k) try_place(lerp(before, point, static_cast<double>(k) / steps));
    before = point;
  }
}

}  // namespace

void sketch_square(Site& site, const Area& area, std::vector<Entrance> entrances,
                   const std::vector<const Area*>& neighbours) {
  Sketch& sketch = site.sketch;
  const Rings drawn = drawn_surface(site.walls, area);
  const std::optional<Rings> safe = safe_surface(site.hazards, drawn, level_bit(area.level));
  const Rings& rings = safe ? *safe : drawn;

  add_border_entrances(site, area, neighbours, entrances);
  for (size_t k = kMostEntrances; k < entrances.size(); ++k)
    if (entrances[k].spot) sketch.loosen(entrances[k].spot);
  entrances.resize(std::min(entrances.size(), kMostEntrances));
  std::vector<Vec2> inside;
  for (const Entrance& entrance : entrances) {
    const Vec2 near_edge = just_inside(rings, entrance.at);
    const bool well_inside = surface_contains(rings, entrance.at) && distance(near_edge, entrance.at) > 0.5;
    inside.push_back(well_inside ? entrance.at : near_edge);
  }
  const SightLines sight = sight_lines(rings, std::move(inside));
  if (sight.lines.empty()) return;

  // Where vehicles drive through, people keep to the lines as to any footway.
  Stroke model = {{}, {}, {}, kSquareLineM, safe ? WalkwayKind::kSquare : WalkwayKind::kFootway, area.level};
  if (safe) model.square = publish_square(rings, area.level, site.network);
  std::vector<SpotId> spots;
  for (size_t k = 0; k < sight.places.size(); ++k) {
    const bool entrance = k < entrances.size();
    const Spot own = {.at = sight.places[k],
                      .z_m = static_cast<float>(area.level) * kLevelHeightM,
                      .reach_m = entrance ? kLooseReachM : 0};
    spots.push_back(entrance && entrances[k].spot ? entrances[k].spot : sketch.add(own));
  }
  for (const auto& [a, b] : sight.lines) sketch.add_like(model, {{}, {}}, spots[a], spots[b]);
}

}  // namespace boulevard::walk
