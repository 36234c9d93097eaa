#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/vec2.hpp"
#include "plan/warnings.hpp"

namespace boulevard {

/// Rings do not repeat their first point. The outer one runs anticlockwise, and holes clockwise.
struct Polygon {
  std::vector<Vec2> outer;
  std::vector<std::vector<Vec2>> holes;
};

/// What goes on in a building, at a point of interest or on a piece of ground.
enum class Business : uint8_t {
  kUnknown,
  kHouse,
  kFlats,
  kOffice,
  kIndustry,
  kHospital,
  kHotel,
  kShop,
  kStore,    ///< A supermarket, department store or mall.
  kService,  ///< A bank, surgery, post office or the like.
  kNursery,
  kSchool,
  kCollege,
  kEatery,
  kVenue,  ///< For culture, sport or worship.
  kParking,
  kIdle,  ///< A shed, a roof, or ground on which nobody lives or works.
};

/// A point of interest that is mapped as a node.
struct Amenity {
  Vec2 at;
  Business business = Business::kUnknown;
  std::string name;
};

/// Ground with one use.
struct LandZone {
  Polygon shape;
  Business business = Business::kUnknown;
  bool single = false;  ///< One school, hospital or shop, and not a district of many.
  std::string name;
};

enum class CarParkKind : uint8_t {
  kSurface,
  kStoreys,
  kUnderground,
  kEntrance,  ///< The way in to one, which may not be mapped itself.
};

struct CarPark {
  Vec2 at;
  Polygon shape;          ///< Empty for one that is mapped as a node.
  uint32_t capacity = 0;  ///< 0 if it is not mapped, like `levels`.
  uint8_t levels = 0;
  CarParkKind kind = CarParkKind::kSurface;
  bool open_to_all = true;
  std::string name;
};

/// A mapped door, on some building's outline.
struct MappedEntrance {
  Vec2 at;
  bool main = false;
};

enum class KerbParking : uint8_t { kUnmapped, kBanned, kAllowed };

/// What a way's tags say of parking beside it.
struct KerbRule {
  int64_t way = 0;                        ///< A source id.
  std::array<KerbParking, 2> sides = {};  ///< Left, then right.
};

struct BuildingName {
  uint32_t building = 0;
  std::string name;
};

/// What a map says of its ground that only a population needs.
struct Land {
  std::vector<Amenity> amenities;
  std::vector<LandZone> zones;
  std::vector<CarPark> car_parks;
  std::vector<MappedEntrance> entrances;
  std::vector<KerbRule> kerb_rules;  ///< Sorted by way.
  std::vector<BuildingName> names;   ///< Sorted by building.
  /// Has `compile` move sidewalks back behind parking bays, where there is room. See `fit_for_population`.
  bool kerb_bays = false;
};

}  // namespace boulevard
