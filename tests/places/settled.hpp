#pragma once

#include <gtest/gtest.h>

#include "network/compile.hpp"
#include "network/places/parking.hpp"
#include "osm/map_text.hpp"

namespace boulevard {

/// A plan with all that a population needs.
struct Settled {
  explicit Settled(StreetPlan drawn, const ParkingNeed& need = {}, const Driver& driver = Driver())
      : plan(std::move(drawn)) {
    fit_for_population(plan);
    network = compile(plan, driver);
    places = make_places(plan);
    doors = make_doors(plan, network, places, driver);
    parking = make_parking(plan, network, places, doors, need, driver);
  }

  /// That of the building with this source id.
  PlaceId place_of(int64_t way) const {
    for (uint32_t k = 0; k < plan.buildings.size(); ++k)
      if (plan.buildings[k].source.id == way) return PlaceId(k);
    ADD_FAILURE() << "no building " << way;
    return PlaceId(0);
  }
  const PlaceSizes& sizes_of(int64_t way) const { return places.all[place_of(way)].sizes; }
  const Door& door_of(int64_t way) const { return doors.of[place_of(way)]; }
  Vec2 doorstep_of(int64_t way) const { return to_vec2(doors.points[door_of(way).path].front()); }

  uint32_t spaces(LotKind kind) const {
    uint32_t count = 0;
    for (const Lot& lot : parking.lots) count += lot.kind == kind ? lot.spaces.count : 0;
    return count;
  }
  std::vector<Stall> stalls() const {
    std::vector<Stall> all;
    for (uint32_t k = 0; k < parking.spaces; ++k)
      if (const std::optional<Stall> stall = parking.space(network, SpaceId(k)).stall) all.push_back(*stall);
    return all;
  }

  StreetPlan plan;
  Network network;
  Places places;
  Doors doors;
  Parking parking;
};

/// A map whose streets are centred on the origin, so that the plan's places are those given.
class Block : public osm::MapText {
 public:
  /// Way 1 runs 400 m east along y = 0.
  explicit Block(std::string_view street = "highway=residential") { line(1, {{-200, 0}, {200, 0}}, street); }

  Block& line(int64_t id, const std::vector<Vec2>& points, std::string_view tags, bool closed = false) {
    std::vector<int64_t> refs;
    refs.reserve(points.size() + 1);
    for (const Vec2 at : points) refs.push_back(node_at(at));
    if (closed) refs.push_back(refs.front());
    way(id, refs, tags);
    return *this;
  }
  Block& rectangle(int64_t id, Vec2 low, Vec2 high, std::string_view tags = "building=yes") {
    return line(id, {low, {high.x, low.y}, high, {low.x, high.y}}, tags, true);
  }
  /// A way that is given the same place later takes this node.
  Block& point(Vec2 at, std::string_view tags) {
    node_at(at, tags);
    return *this;
  }

 private:
  int64_t node_at(Vec2 at, std::string_view tags = {}) {
    const auto found = std::find(nodes_.begin(), nodes_.end(), at);
    const int64_t id = found - nodes_.begin() + 1;
    if (found == nodes_.end()) {
      nodes_.push_back(at);
      node(id, at, tags);
    }
    return id;
  }

  std::vector<Vec2> nodes_;
};

}  // namespace boulevard
