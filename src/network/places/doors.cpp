#include "network/places/doors.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "network/footprints.hpp"
#include "network/places/door_search.hpp"
#include "network/places/gateway_roads.hpp"

namespace boulevard {
namespace siting {
namespace {

constexpr uint32_t kPlacesPerTask = 256;

/// Calls `visit(from, to)` for each wall, which has the building on its left.
template <class Visit>
void for_each_wall(const Building& building, const Visit& visit) {
  for (const Polygon& part : building.parts) {
    for_each_ring(part, [&](const Polyline& ring) {
      for (size_t k = 0; k < ring.size(); ++k) visit(ring[k], ring[(k + 1) % ring.size()]);
    });
  }
}

class DoorMaker {
 public:
  DoorMaker(const StreetPlan& plan, const Network& network, const Places& places)
      : plan_(plan),
        places_(places),
        buildings_(set_back_buildings(plan, network)),
        ground_(plan, buildings_, network, kWall | kCarriageway | kShore),
        walkways_(network),
        drives_(network),
        found_(places.all.size()) {
    if (walkways_.empty() && !places.all.empty())
      throw InputError("the map has no sidewalk or footway, so nobody could leave home");
    std::vector<Box> boxes;
    boxes.reserve(plan.land.entrances.size());
    for (const MappedEntrance& entrance : plan.land.entrances) boxes.push_back({entrance.at, entrance.at});
    entrances_ = BoxGrid(std::move(boxes), 50);
  }

  Doors run(const Driver& driver) {
    each_place(driver, [&](uint32_t k) { try_straight(k); });
    CornerSearch search(buildings_, walkways_, ground_);
    for (uint32_t k = 0; k < found_.size(); ++k)
      if (!found_[k].settled) try_corners(k, search);
    Doors doors = gather();
    each_place(driver, [&](uint32_t k) {
      Door& door = doors.of[k];
      door.drive = drives_.nearest(to_vec2(doors.points[door.path].back()));
    });
    return doors;
  }

 private:
  struct Found {
    std::optional<DoorPath> path;
    DoorKind kind = DoorKind::kGuessed;
    bool settled = false;
  };

  template <class Body>
  void each_place(const Driver& driver, const Body& body) const {
    driver.blocks(places_.all.count(), kPlacesPerTask, [&](uint32_t begin, uint32_t end) {
      for (uint32_t k = begin; k < end; ++k) body(k);
    });
  }

  /// A wall that is shared with a neighbour, or nearly so, has no door.
  void add_step(Vec2 from, Vec2 to, Vec2 on_wall, double handicap_m, std::vector<Doorstep>& steps) const {
    const Vec2 outward = -left_of(unit(to - from));
    const Vec2 at = on_wall + outward * 0.05;
    if (!ground_.buildings().indoors(at) && !ground_.buildings().indoors(on_wall + outward * 0.6))
      steps.push_back({at, outward, handicap_m});
  }

  std::vector<Doorstep> wall_steps(uint32_t building) const {
    constexpr double kEveryM = 24;
    constexpr double kWideWallM = 5;
    std::vector<Doorstep> steps;
    for_each_wall(buildings_[building], [&](Vec2 from, Vec2 to) {
      const double length_m = distance(from, to);
      const int count = 1 + static_cast<int>(maths::min(length_m / kEveryM, 8.0));
      for (int k = 0; length_m > 0.5 && k < count; ++k)
        add_step(from, to, lerp(from, to, (k + 0.5) / count), maths::max(kWideWallM - length_m, 0.0), steps);
    });
    return steps;
  }

  /// An entrance moves with a wall that was set back.
  std::vector<Doorstep> entrance_steps(uint32_t building) const {
    constexpr double kOnOutlineM = 0.2;
    constexpr double kSideDoorM = 40;
    std::vector<Doorstep> steps;
    for (const Polygon& part : plan_.buildings[building].parts) {
      entrances_.near(box_of(part.outer).grown(kOnOutlineM), [&](uint32_t k) {
        const MappedEntrance& entrance = plan_.land.entrances[k];
        if (distance_to_edge_m(part, entrance.at) < kOnOutlineM)
          add_entrance(building, entrance.at, entrance.main ? 0 : kSideDoorM, steps);
      });
    }
    return steps;
  }

  void add_entrance(uint32_t building, Vec2 mapped, double handicap_m, std::vector<Doorstep>& steps) const {
    double least_m = 5;
    std::optional<std::pair<Vec2, Vec2>> wall;
    for_each_wall(buildings_[building], [&](Vec2 from, Vec2 to) {
      const double away_m = distance(nearest_on_piece(from, to, mapped), mapped);
      if (away_m >= least_m || distance(from, to) < 0.3) return;
      least_m = away_m;
      wall = {from, to};
    });
    if (!wall) return;
    const auto [from, to] = *wall;
    const Vec2 inset = unit(to - from) * 0.1;
    add_step(from, to, nearest_on_piece(from + inset, to - inset, mapped), handicap_m, steps);
  }

  /// Whether going round a corner could hardly be shorter.
  bool is_direct(const DoorPath& path) const {
    return path.length_m < 12 || path.length_m < 8 + 1.6 * walkways_.nearest(path.line.front()).away_m;
  }

  void try_straight(uint32_t index) {
    Found& found = found_[index];
    if (index >= places_.buildings || buildings_[index].parts.empty()) {
      found = {open_air_path(places_.all[index]), DoorKind::kGuessed, true};
      return;
    }
    std::vector<Doorstep> steps = entrance_steps(index);
    found.kind = steps.empty() ? DoorKind::kGuessed : DoorKind::kMapped;
    if (steps.empty()) steps = wall_steps(index);
    if (!steps.empty()) found.path = straight_path(steps, walkways_, ground_);
    found.settled = steps.empty() || (found.path && is_direct(*found.path));
  }

  void try_corners(uint32_t index, CornerSearch& search) {
    Found& found = found_[index];
    const auto improve = [&](const std::vector<Doorstep>& steps) {
      std::optional<DoorPath> path = search.find(steps);
      if (path && (!found.path || path->length_m < found.path->length_m)) found.path = std::move(path);
    };
    if (found.kind == DoorKind::kMapped) {
      improve(entrance_steps(index));
      if (found.path) return;
      found.kind = DoorKind::kGuessed;
    }
    improve(wall_steps(index));
  }

  /// With no clear line from the place, its door is on the walkway itself.
  DoorPath open_air_path(const Premises& place) const {
    constexpr double kFarthestM = 25;
    if (!ground_.buildings().indoors(place.at))
      if (const std::optional<Landing> seen = walkways_.nearest_in_sight(place.at, kFarthestM, ground_))
        return {{place.at, seen->at}, seen->spot, seen->away_m};
    const Landing nearest = walkways_.nearest(place.at);
    return {{nearest.at, nearest.at}, nearest.spot, 0};
  }

  Doors gather() const {
    Doors doors;
    doors.of.resize(found_.size());
    const auto keep = [&](uint32_t index, const DoorPath& path, DoorKind kind) {
      const Range points = {doors.points.count(), static_cast<uint32_t>(path.line.size())};
      for (const Vec2 point : path.line) doors.points.push_back(to_point(point));
      doors.of[index] = {path.walk,
                         {},
                         points,
                         static_cast<float>(path.length_m),
                         {static_cast<float>(path.outward.x), static_cast<float>(path.outward.y)},
                         kind};
    };
    for (uint32_t k = 0; k < found_.size(); ++k)
      if (found_[k].path) keep(k, *found_[k].path, found_[k].kind);
    for (uint32_t k = 0; k < found_.size(); ++k) {
      if (found_[k].path) continue;
      const uint32_t neighbour = neighbour_with_door(k);
      if (neighbour == kNoIndex) keep(k, open_air_path(places_.all[k]), DoorKind::kShared);
      if (neighbour != kNoIndex) doors.of[k] = doors.of[neighbour];
      doors.of[k].kind = DoorKind::kShared;
    }
    return doors;
  }

  /// The one through which the way to a walkway is shortest.
  uint32_t neighbour_with_door(uint32_t index) const {
    const Vec2 at = places_.all[index].at;
    uint32_t best = kNoIndex;
    double least_m = 1e30;
    for (const double radius_m : {40.0, 200.0}) {
      ground_.buildings().near(Box{at, at}.grown(radius_m), [&](uint32_t k) {
        if (!found_[k].path) return;
        const double way_m = distance(at, found_[k].path->line.front()) + found_[k].path->length_m;
        if (way_m >= least_m) return;
        least_m = way_m;
        best = k;
      });
      if (best != kNoIndex) break;
    }
    return best;
  }

  const StreetPlan& plan_;
  const Places& places_;
  const std::vector<Building> buildings_;
  const Ground ground_;
  const WalkFinder walkways_;
  const DriveFinder drives_;
  BoxGrid entrances_;
  std::vector<Found> found_;
};

}  // namespace
}  // namespace siting

Doors make_doors(const StreetPlan& plan, const Network& network, const Places& places, const Driver& driver) {
  Doors doors = siting::DoorMaker(plan, network, places).run(driver);
  doors.gateways = siting::tie_gateways(network, places.gateways);
  return doors;
}

}  // namespace boulevard
