#pragma once

#include <cstdint>

#include "plan/street_plan.hpp"

namespace boulevard {

using PlaceId = Id<struct PlaceTag>;

enum class PlaceKind : uint8_t {
  kBuilding,
  kAmenity,  ///< A point of interest in no building.
  kGrounds,  ///< A school, works or shop whose buildings are not mapped.
  kPark,
  kStreet,  ///< Stands for the unmapped buildings along a stretch of street.
};

/// How much a place holds, or a whole map. None need be whole, and one place may have several.
struct PlaceSizes {
  float residents = 0;
  float jobs = 0;      ///< Those in its shops and schools too.
  float pupils = 0;    ///< At a nursery or school.
  float students = 0;  ///< At a college.
  float shop_m2 = 0;   ///< Floor of shops and everyday services.
  float leisure_m2 = 0;
};

struct Premises {
  Vec2 at;
  PlaceSizes sizes;
  /// By `kind`, it indexes the plan's buildings, `Land::amenities`, `Land::zones`, its areas or its ways.
  uint32_t source = kNoIndex;
  PlaceKind kind = PlaceKind::kBuilding;
  Business business = Business::kUnknown;  ///< The chief one, mapped or guessed.
};

/// Where a main road crosses the map's edge. Cars can both enter and leave by each: the halves of a divided
/// road are one gateway. A map whose roads end nowhere gets some where they come nearest its rim.
struct Gateway {
  Vec2 at;      ///< Where cars enter.
  Vec2 out_at;  ///< Where they leave: the same on a two-way road.
  NodeId in;    ///< The plan's nodes at those two.
  NodeId out;
  float weight = 0;  ///< In proportion to its usual traffic: 1 for a primary road with a lane each way.
  WayClass way_class = WayClass::kPrimary;
  uint8_t lanes = 1;  ///< In one direction.
};

/// What there is to live in and go to. It follows from the unedited plan alone, so an edit changes nobody's
/// home, job or wishes.
struct Places {
  /// First every building, in the plan's order, so a building's index is its `PlaceId`; a shed has no sizes.
  /// If there is any place, there are residents, jobs, pupils, shops and leisure somewhere.
  Table<Premises> all;
  Table<Gateway> gateways;  ///< None on a map without a main road.
  PlaceSizes total;         ///< Its residents are the estimate of the map's population.
  uint32_t buildings = 0;
};

Places make_places(const StreetPlan& plan);

/// Readies a plan, before it is compiled, for a run with a population: sidewalks make room for parked cars,
/// and every gateway at a road's end is entered and left at speed. A plan that misses this works too, with
/// fewer spaces at the kerb. A second call changes nothing.
void fit_for_population(StreetPlan& plan);

/// The name of the building, shop, park or street; often empty. `plan` is the one that the place was made of.
std::string_view name_of(const StreetPlan& plan, const Premises& place);

}  // namespace boulevard
