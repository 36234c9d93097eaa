#include "life/matrix_trips.hpp"

#include <map>

#include "base/driver.hpp"
#include "life/population/draws.hpp"
#include "life/population/place_chooser.hpp"
#include "network/geometry/polyline.hpp"

namespace boulevard {
namespace {

constexpr uint64_t kCellCountDraw = purpose("trips of a cell");
constexpr uint64_t kCellTripDraw = purpose("matrix trip");
constexpr uint32_t kTriesForOtherEnd = 8;
constexpr double kShortestMatrixTripM = 60;
/// A gateway that makes the way this much longer than the best does is taken an eighth as often.
constexpr double kGatewayDetourM = 1000;

/// The trips that start at a place, in any unit.
double trip_ends_at(const PlaceSizes& sizes) {
  constexpr double kM2PerVisitor = 20;
  return sizes.residents + sizes.jobs + sizes.pupils + sizes.students +
         (sizes.shop_m2 + sizes.leisure_m2) / kM2PerVisitor;
}

bool line_crosses_box(Vec2 from, Vec2 to, const Box& box) {
  return pieces_meet(from, to, box.low, box.high) ||
         pieces_meet(from, to, {box.low.x, box.high.y}, {box.high.x, box.low.y});
}

class MatrixEnds {
 public:
  MatrixEnds(const PlacedZones& placed, const Places& places) : placed_(placed), places_(places) {
    for (const PlacedZone& zone : placed.zones) {
      Table<SizedPlace> sized;
      for (const PlaceId id : zone.places)
        sized.push_back({id, places.all[id].at, trip_ends_at(places.all[id].sizes)});
      choosers_.emplace_back(std::move(sized));
    }
  }

  /// The two lie apart, unless the zones leave no choice.
  std::pair<Vec2, Vec2> draw(const MatrixCell& cell, Random& random) const {
    std::pair<Vec2, Vec2> ends;
    for (uint32_t tries = 0;
         tries < kTriesForOtherEnd && distance(ends.first, ends.second) < kShortestMatrixTripM; ++tries) {
      const Vec2 from = within(cell.from, random);
      const Vec2 to = within(cell.to, random);
      ends.first =
          choosers_[cell.from].empty() ? edge_for(cell.from, to, cell.mode, &Gateway::at, random) : from;
      ends.second =
          choosers_[cell.to].empty() ? edge_for(cell.to, from, cell.mode, &Gateway::out_at, random) : to;
    }
    return ends;
  }

 private:
  Vec2 within(uint32_t zone, Random& random) const {
    if (choosers_[zone].empty()) return placed_.zones[zone].centre;
    return places_.all[choosers_[zone].at_fraction(random.bits())].at;
  }

  /// For a car, a gateway that is on its way. For anyone else, the place that is nearest to the zone.
  Vec2 edge_for(uint32_t zone, Vec2 other_end, TravelMode mode, Vec2 Gateway::*half, Random& random) const {
    const Table<Gateway>& gateways = places_.gateways;
    if (mode != TravelMode::kCar || gateways.empty()) return places_.all[placed_.zones[zone].nearest].at;
    // Driving outside counts for more, or the gateway beside the other end would do as well as any.
    const auto way_m = [&](const Gateway& gateway) {
      return 2 * distance(placed_.zones[zone].centre, gateway.at) + distance(gateway.at, other_end);
    };
    double least_m = way_m(gateways[0]);
    for (const Gateway& gateway : gateways) least_m = maths::min(least_m, way_m(gateway));
    const uint32_t chosen = draw_weighted(random, gateways.count(), [&](uint32_t k) {
      const double fall = 1 / (1 + maths::square((way_m(gateways[k]) - least_m) / kGatewayDetourM));
      return gateways[k].weight * fall * fall * fall;
    });
    return gateways[chosen == kNoIndex ? 0 : chosen].*half;
  }

  const PlacedZones& placed_;
  const Places& places_;
  std::vector<PlaceChooser> choosers_;
};

}  // namespace

bool touches_map(const MatrixCell& cell, const PlacedZones& placed, const Places& places) {
  const PlacedZone& from = placed.zones[cell.from];
  const PlacedZone& to = placed.zones[cell.to];
  if (!from.places.empty() || !to.places.empty()) return true;
  return cell.mode == TravelMode::kCar && places.gateways.size() > 1 && from.nearest &&
         line_crosses_box(from.centre, to.centre, placed.map);
}

void add_matrix_trips(const Demand& demand, const Places& places, const Projection& projection, uint64_t seed,
                      const std::string& prefix, Table<ScheduledTrip>& list) {
  const PlacedZones placed = place_zones(demand.zones, places, projection);
  const MatrixEnds ends(placed, places);
  std::map<std::string, uint32_t> named_so_far;
  for (const MatrixCell& cell : demand.matrix) {
    if (!touches_map(cell, placed, places)) continue;
    const std::string& from_name = demand.zones[cell.from].name;
    const std::string& to_name = demand.zones[cell.to].name;
    const Tick start = ticks_of(cell.start_s);
    const Tick ticks = ticks_of(cell.end_s) - start;
    const AgentKind kind = cell.mode == TravelMode::kCar ? cell.vehicle : AgentKind::kPerson;
    // So a cell's trips stay as they are when another cell changes, and are among those of any greater scale.
    const uint64_t key = mix(mix(mix(lasting_id(from_name), lasting_id(to_name)), keyed(start, ticks)),
                             keyed(static_cast<uint32_t>(cell.mode), static_cast<uint32_t>(kind)));
    Random rounding(seed, key, kCellCountDraw);
    const uint32_t count = draw_rounded(rounding, cell.trips * demand.scale);
    if (count == 0) continue;
    std::string series = prefix;
    series.append(from_name).append("-").append(to_name).append("-");
    uint32_t& named = named_so_far[series];
    for (uint32_t number = 0; number < count; ++number) {
      Random random(seed, mix(key, number), kCellTripDraw);
      const Tick depart = start + random.below(ticks);
      const auto [from, to] = ends.draw(cell, random);
      list.push_back(
          {series + std::to_string(++named), mix(key, number), from, to, depart, 0, cell.mode, kind});
    }
  }
}

}  // namespace boulevard
