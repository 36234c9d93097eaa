#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "network/places/bare_streets.hpp"
#include "network/places/shapes.hpp"
#include "network/places/stages.hpp"

namespace boulevard::siting {
namespace {

constexpr double kStreetPlaceEveryM = 60;

bool runs_one_way(const PlanWay& way) {
  const auto runs = [&](Direction against) {
    return std::any_of(way.section.begin(), way.section.end(), [&](const Strip& strip) {
      return (strip.modes & kCar) != 0 && strip.direction != against;
    });
  };
  return runs(Direction::kForward) != runs(Direction::kBackward);
}

/// What the ground is known to be: by the smallest zone, park or water that holds a point.
class GroundUses {
 public:
  explicit GroundUses(const StreetPlan& plan) {
    for (const LandZone& zone : plan.land.zones)
      uses_.push_back({&zone.shape, area_of(zone.shape), zone.single ? Business::kIdle : zone.business});
    for (const Area& area : plan.areas)
      if (area.kind != AreaKind::kSquare)
        uses_.push_back({&area.shape, area_of(area.shape), Business::kIdle});
    std::vector<Box> boxes;
    boxes.reserve(uses_.size());
    for (const Use& use : uses_) boxes.push_back(box_of(use.shape->outer));
    grid_ = BoxGrid(std::move(boxes), 200);
  }

  Business at(Vec2 point) const {
    const Use* best = nullptr;
    grid_.near({point, point}, [&](uint32_t k) {
      if ((best == nullptr || uses_[k].area_m2 < best->area_m2) && polygon_contains(*uses_[k].shape, point))
        best = &uses_[k];
    });
    return best != nullptr ? best->business : Business::kUnknown;
  }

 private:
  struct Use {
    const Polygon* shape;
    double area_m2;
    Business business;
  };
  std::vector<Use> uses_;
  BoxGrid grid_;
};

struct Frontage {
  Vec2 at;
  uint32_t way = 0;
  double length_m = 0;
};

/// Evenly along each way, behind the sidewalks, on alternate sides.
std::vector<Frontage> cut_frontages(const StreetPlan& plan) {
  constexpr double kBehindM = 3;
  std::vector<Frontage> frontages;
  Polyline line;
  for (uint32_t index = 0; index < plan.ways.count(); ++index) {
    const PlanWay& way = plan.ways[index];
    if (!has_frontage(way)) continue;
    line.clear();
    for (const NodeId node : way.nodes) extend(line, plan.nodes[node].at);
    if (line.size() < 2) continue;
    double aside_m = kBehindM;
    for (const Strip& strip : way.section) aside_m += strip.width_m / 2;
    const double length_m = length_of(line);
    const int count = maths::max(1, static_cast<int>(std::floor(length_m / kStreetPlaceEveryM + 0.5)));
    const uint64_t first_side = mix(static_cast<uint64_t>(way.source_id));
    for (int k = 0; k < count; ++k) {
      const Place place = place_along(line, length_m * (k + 0.5) / count);
      const double sign = (first_side + static_cast<uint64_t>(k)) % 2 == 0 ? 1 : -1;
      frontages.push_back({place.at + left_of(place.direction) * (aside_m * sign), index, length_m / count});
    }
  }
  return frontages;
}

/// Streets lie closer together in a town than in the country, and are made one-way where it is built high.
double residents_per_km(double density_km, double one_way_share) {
  return maths::clamp(18 * density_km, 25.0, 230.0) * (1 + 7 * one_way_share * one_way_share);
}

PlaceSizes frontage_sizes(double people, Business ground, bool main_road, double one_way_share) {
  if (ground == Business::kIndustry) return {.jobs = static_cast<float>(people * 0.6)};
  if (ground == Business::kOffice) return {.jobs = static_cast<float>(people * 1.5)};
  if (ground == Business::kStore || ground == Business::kShop)
    return {.jobs = static_cast<float>(people), .shop_m2 = static_cast<float>(people * 30)};
  const double jobs_each = (main_road ? 0.6 : 0.15) * (0.5 + one_way_share);
  return {.residents = static_cast<float>(people * (main_road ? 0.6 : 1)),
          .jobs = static_cast<float>(people * jobs_each)};
}

}  // namespace

void add_street_places(const StreetPlan& plan, const Box& extent, Places& places) {
  const BareStreets bare(plan, extent);
  if (!bare.get_places()) return;
  const std::vector<Frontage> frontages = cut_frontages(plan);
  // Main roads are left out, since each half of a divided one is one-way anywhere.
  CellSums side_m = BareStreets::cells_over(extent);
  CellSums one_way_m = side_m;
  for (const Frontage& frontage : frontages) {
    const PlanWay& way = plan.ways[frontage.way];
    if (way.way_class < WayClass::kTertiary) continue;
    side_m.add(frontage.at, frontage.length_m);
    if (runs_one_way(way) || way.way_class == WayClass::kPedestrian)
      one_way_m.add(frontage.at, frontage.length_m);
  }
  side_m = side_m.widened().widened();
  one_way_m = one_way_m.widened().widened();

  const GroundUses uses(plan);
  const BuildingFinder buildings(plan.buildings);
  for (const Frontage& frontage : frontages) {
    if (!bare.lie_at(frontage.at) || buildings.indoors(frontage.at)) continue;
    const Business ground = uses.at(frontage.at);
    if (ground == Business::kIdle) continue;
    const double share = one_way_m.at(frontage.at) / maths::max(side_m.at(frontage.at), 1.0);
    const double per_km = residents_per_km(bare.density_km(frontage.at), share);
    const bool main_road = plan.ways[frontage.way].way_class <= WayClass::kTertiary;
    const PlaceSizes sizes = frontage_sizes(per_km * frontage.length_m / 1000, ground, main_road, share);
    const Business home = per_km < 300 ? Business::kHouse : Business::kFlats;
    places.all.push_back(
        {frontage.at, sizes, frontage.way, PlaceKind::kStreet, sizes.residents > 0 ? home : ground});
  }
}

}  // namespace boulevard::siting
