#include <algorithm>
#include <utility>

#include "network/agents.hpp"
#include "network/places/kerbs.hpp"
#include "network/places/off_street.hpp"

namespace boulevard::siting {
namespace {

constexpr double kEntranceReachM = 60;

double distance_to_car_park(const CarPark& park, Vec2 point) {
  if (park.shape.outer.empty()) return distance(park.at, point);
  return polygon_contains(park.shape, point) ? 0 : distance_to_edge_m(park.shape, point);
}

uint32_t capacity_of(const CarPark& park) {
  constexpr double kOpenM2 = 25;  // For each space, with its share of the aisles.
  constexpr double kIndoorM2 = 30;
  constexpr double kMostSpaces = 20'000;
  if (park.capacity > 0) return park.capacity;
  if (park.shape.outer.empty()) {
    if (park.kind == CarParkKind::kSurface) return 25;
    return park.open_to_all && park.kind != CarParkKind::kEntrance ? 250 : 50;
  }
  const double usual_levels = park.kind == CarParkKind::kStoreys ? 4 : 2;
  const double spaces =
      park.kind == CarParkKind::kSurface
          ? area_of(park.shape) / kOpenM2
          : area_of(park.shape) * (park.levels > 0 ? park.levels : usual_levels) / kIndoorM2;
  return static_cast<uint32_t>(maths::clamp(spaces, 1.0, kMostSpaces));
}

Patch patch_of(const Stall& stall) {
  return {to_vec2(stall.centre), {stall.heading.x, stall.heading.y}, kLargestVan.length_m / 2, 1};
}

class CarParkMaker {
 public:
  CarParkMaker(const City& city, const Ground& ground, const WalkFinder& walkways, Parking& parking)
      : city_(city),
        parks_(city.plan.land.car_parks),
        ground_(ground),
        walkways_(walkways),
        drives_(city.network),
        parking_(parking),
        stalls_of_(parks_.size()),
        owned_(city.places.all.size()) {
    std::vector<Box> boxes;
    boxes.reserve(parks_.size());
    for (const CarPark& park : parks_)
      boxes.push_back(park.shape.outer.empty() ? Box{park.at, park.at} : box_of(park.shape.outer));
    parks_near_ = BoxGrid(std::exchange(boxes, {}), 100);
    for (const Lot& row : parking.lots) {
      boxes.push_back(box_of(to_vec2(kerb_stall(city.network, row, 0).centre),
                             to_vec2(kerb_stall(city.network, row, row.spaces.count - 1).centre)));
      boxes.back().add(to_vec2(row.at));
    }
    rows_near_ = BoxGrid(std::exchange(boxes, {}), 100);
    for (const Door& door : city.doors.of) {
      Box& box = boxes.emplace_back();
      for (const Point point : city.doors.points[door.path]) box.add(to_vec2(point));
    }
    doors_near_ = BoxGrid(std::move(boxes), 100);
  }

  void run() {
    for (uint32_t k = 0; k < parks_.size(); ++k)
      if (!repeats_another(k)) add(k);
  }

 private:
  /// A garage is often mapped as an outline, a node and its entrances.
  bool repeats_another(uint32_t index) const {
    const CarPark& park = parks_[index];
    if (!park.shape.outer.empty()) return false;
    const bool entrance = park.kind == CarParkKind::kEntrance;
    bool repeats = false;
    parks_near_.near(Box{park.at, park.at}.grown(kEntranceReachM), [&](uint32_t k) {
      const CarPark& other = parks_[k];
      const double away_m = distance_to_car_park(other, park.at);
      if (other.kind == CarParkKind::kEntrance) {
        repeats = repeats || (entrance && k < index && away_m < kEntranceReachM / 2);
      } else if (entrance) {
        repeats = repeats || (other.kind != CarParkKind::kSurface && away_m < kEntranceReachM);
      } else {
        repeats =
            repeats || (k != index && away_m == 0 && other.kind == park.kind && !other.shape.outer.empty());
      }
    });
    return repeats;
  }

  Vec2 way_in(const CarPark& park, Vec2 middle) const {
    double least_m = park.kind == CarParkKind::kSurface ? 5 : kEntranceReachM;
    Vec2 best = middle;
    parks_near_.near(
        box_of(park.shape.outer.empty() ? Polyline{park.at} : park.shape.outer).grown(least_m),
        [&](uint32_t k) {
          if (parks_[k].kind != CarParkKind::kEntrance || distance_to_car_park(park, parks_[k].at) >= least_m)
            return;
          least_m = distance_to_car_park(park, parks_[k].at);
          best = parks_[k].at;
        });
    return best;
  }

  /// The busiest building for its distance that has no car park yet.
  PlaceId owner_near(Vec2 middle) const {
    PlaceId best;
    double most = 0;
    ground_.buildings().near(Box{middle, middle}.grown(kEntranceReachM), [&](uint32_t k) {
      const Premises& place = city_.places.all[k];
      const double claim =
          (place.sizes.residents + place.sizes.jobs) / maths::square(10 + distance(place.at, middle));
      if (owned_[k] != 0 || claim <= most) return;
      most = claim;
      best = PlaceId(k);
    });
    return best;
  }

  std::vector<Patch> taken_near(const Box& box) const {
    constexpr double kReachM = 12;
    std::vector<Patch> taken;
    rows_near_.near(box.grown(kReachM), [&](uint32_t k) {
      for (uint32_t space = 0; space < parking_.lots[k].spaces.count; ++space)
        taken.push_back(patch_of(kerb_stall(city_.network, parking_.lots[k], space)));
    });
    parks_near_.near(box.grown(kReachM), [&](uint32_t k) {
      for (const Stall& stall : parking_.stalls[stalls_of_[k]]) taken.push_back(patch_of(stall));
    });
    doors_near_.near(box.grown(kReachM), [&](uint32_t k) {
      const Span<const Point> path = city_.doors.points[city_.doors.of[k].path];
      for (uint32_t n = 1; n < path.size(); ++n) {
        const Vec2 from = to_vec2(path[n - 1]);
        const Vec2 to = to_vec2(path[n]);
        taken.push_back({lerp(from, to, 0.5), unit(to - from), distance(from, to) / 2, 0.25});
      }
    });
    return taken;
  }

  /// Those nearest the way in come first, as they are the first to be taken.
  Range add_stalls(const CarPark& park, Vec2 entry) {
    std::vector<Patch> stalls =
        lay_out_stalls(park.shape, city_.network, ground_, taken_near(box_of(park.shape.outer)));
    std::stable_sort(stalls.begin(), stalls.end(), [&](const Patch& a, const Patch& b) {
      return distance(a.centre, entry) < distance(b.centre, entry);
    });
    if (park.capacity > 0 && stalls.size() > park.capacity) stalls.resize(park.capacity);
    const Range added = {parking_.stalls.count(), static_cast<uint32_t>(stalls.size())};
    for (const Patch& stall : stalls) {
      parking_.stalls.push_back(
          {to_point(stall.centre), {static_cast<float>(stall.along.x), static_cast<float>(stall.along.y)}});
    }
    return added;
  }

  void add(uint32_t index) {
    constexpr double kFarthestRoadM = 300;  // Farther, its own roads are off the map or cut off.
    const CarPark& park = parks_[index];
    const Vec2 middle = park.shape.outer.empty() ? park.at : inner_point(park.shape);
    const Vec2 entry = way_in(park, middle);
    Lot lot;
    lot.road = drives_.nearest(entry);
    if (!lot.road.road) return;
    const Vec2 drive = to_vec2(
        sample(city_.network.line(city_.network.roads[lot.road.road].path), lot.road.along_m, lot.road.left_m)
            .at);
    if (distance_to_car_park(park, drive) > kFarthestRoadM) return;
    lot.kind = park.kind == CarParkKind::kSurface ? LotKind::kCarPark : LotKind::kGarage;
    if (!park.open_to_all) {
      lot.kind = LotKind::kPrivate;
      lot.owner = owner_near(middle);
      if (!lot.owner) return;
      owned_[lot.owner] = 1;
    }
    lot.walk = walkways_.nearest(middle).spot;
    lot.at = to_point(middle);
    lot.car_park = index;
    if (park.kind == CarParkKind::kSurface && !park.shape.outer.empty())
      lot.stalls = stalls_of_[index] = add_stalls(park, drive);
    lot.spaces.count = maths::max(capacity_of(park), lot.stalls.count);
    parking_.lots.push_back(lot);
  }

  const City& city_;
  const std::vector<CarPark>& parks_;
  const Ground& ground_;
  const WalkFinder& walkways_;
  const DriveFinder drives_;
  Parking& parking_;
  BoxGrid parks_near_;
  BoxGrid rows_near_;
  BoxGrid doors_near_;
  std::vector<Range> stalls_of_;
  Table<uint8_t> owned_;
};

}  // namespace

void add_car_parks(const City& city, const Ground& ground, const WalkFinder& walkways, Parking& parking) {
  if (!city.plan.land.car_parks.empty()) CarParkMaker(city, ground, walkways, parking).run();
}

}  // namespace boulevard::siting
