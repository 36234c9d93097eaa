#include <algorithm>

#include "base/random.hpp"
#include "network/places/cell_sums.hpp"
#include "network/places/off_street.hpp"

namespace boulevard::siting {
namespace {

constexpr double kNeighbourhoodM = 300;
/// A neighbourhood's public spaces are planned to be no fuller than this, which leaves room for chance.
constexpr double kFullestShare = 0.85;
/// A drive through a row at the kerb takes about this many spaces.
constexpr double kSpacesPerDrive = 1.2;

/// The cars that want to stand at a place.
struct CarsWanted {
  float night = 0;
  float day = 0;

  float most() const { return maths::max(night, day); }
};

std::vector<CarsWanted> cars_wanted(const Places& places, const ParkingNeed& need) {
  constexpr float kCarsPerResident = 0.45F;
  constexpr float kAtHomeByDay = 0.55F;
  constexpr float kAtWorkPerResident = 0.3F;
  constexpr float kAtWorkPerJob = 0.35F;
  constexpr float kOutPerResident = 0.06F;  // Shopping or at leisure, in the busiest hour.
  const PlaceSizes& total = places.total;
  const float residents = total.residents * need.crowding;
  // Some jobs draw more than their share of the drivers, but a city centre's are mostly reached by train.
  const float evenly = kAtWorkPerResident * residents / maths::max(total.jobs, 1.0F);
  const float per_job = maths::clamp(kAtWorkPerJob * need.crowding, evenly, 1.5F * evenly);
  const float per_m2 = kOutPerResident * residents / maths::max(total.shop_m2 + total.leisure_m2, 1.0F);
  std::vector<CarsWanted> wanted(places.all.size());
  for (size_t k = 0; k < wanted.size(); ++k) {
    const PlaceSizes& sizes = places.all[k].sizes;
    const float own = need.home_cars.empty() ? sizes.residents * need.crowding * kCarsPerResident
                                             : static_cast<float>(need.home_cars[k]);
    wanted[k] = {own,
                 own * kAtHomeByDay + sizes.jobs * per_job + (sizes.shop_m2 + sizes.leisure_m2) * per_m2};
  }
  return wanted;
}

/// How often such a place has parking of its own, whatever the streets around it hold.
float usual_share(const Premises& place) {
  switch (place.business) {
    case Business::kHouse:
      return 0.55F;
    case Business::kIndustry:
    case Business::kStore:
    case Business::kHospital:
      return 0.8F;
    case Business::kFlats:
    case Business::kOffice:
    case Business::kHotel:
    case Business::kSchool:
    case Business::kCollege:
      return 0.25F;
    default:
      return 0;
  }
}

class PrivateLots {
 public:
  PrivateLots(const City& city, const ParkingNeed& need, Parking& parking)
      : city_(city),
        parking_(parking),
        wanted_(cars_wanted(city.places, need)),
        lot_of_(wanted_.size(), kNoIndex),
        night_lack_(extent_of(city.plan), kNeighbourhoodM),
        day_lack_(night_lack_) {
    for (uint32_t k = 0; k < wanted_.size(); ++k) lack_more(where(k), wanted_[k].night, wanted_[k].day);
    for (uint32_t k = 0; k < parking.lots.count(); ++k) {
      const Lot& lot = parking.lots[k];
      const auto spaces = static_cast<float>(lot.spaces.count);
      if (lot.owner) {
        lot_of_[lot.owner] = k;
        const CarsWanted& cars = wanted_[lot.owner.index];
        lack_more(where(lot.owner.index), -maths::min(cars.night, spaces), -maths::min(cars.day, spaces));
      } else {
        lack_more(to_vec2(lot.at), -kFullestShare * spaces, -kFullestShare * spaces);
      }
    }
  }

  void add_usual() {
    for (uint32_t k = 0; k < wanted_.size(); ++k) {
      const bool has_own = Random(0, k, purpose("own parking")).chance(usual_share(city_.places.all[k]));
      if (has_own && wanted_[k].most() >= 0.5F && lot_of_[k] == kNoIndex) house_cars(k, 0);
    }
  }

  /// The places with the most cars are the first to get a garage, which then has a space to spare.
  void top_up() {
    std::vector<uint32_t> order;
    for (uint32_t k = 0; k < wanted_.size(); ++k)
      if (wanted_[k].most() > 0) order.push_back(k);
    std::stable_sort(order.begin(), order.end(),
                     [&](uint32_t a, uint32_t b) { return wanted_[a].most() > wanted_[b].most(); });
    for (const uint32_t k : order)
      if ((night_lack_.at(where(k)) > 0 && wanted_[k].night > 0) || day_lack_.at(where(k)) > 0)
        house_cars(k, 1);
  }

 private:
  Vec2 where(uint32_t place) const { return to_vec2(city_.doors.points[city_.doors.of[place].path].back()); }

  void lack_more(Vec2 at, double night, double day) {
    night_lack_.add(at, night);
    day_lack_.add(at, day);
  }

  void house_cars(uint32_t place, uint32_t spare) {
    const Door& door = city_.doors.of[place];
    if (!door.drive.road) return;
    if (lot_of_[place] == kNoIndex) {
      lot_of_[place] = parking_.lots.count();
      Lot& lot = parking_.lots.emplace_back();
      lot.road = door.drive;
      lot.walk = door.walk;
      lot.at = to_point(city_.places.all[place].at);
      lot.owner = PlaceId(place);
      lot.kind = LotKind::kPrivate;
      lack_more(where(place), kSpacesPerDrive, kSpacesPerDrive);
    }
    uint32_t& spaces = parking_.lots[lot_of_[place]].spaces.count;
    const CarsWanted& cars = wanted_[place];
    const auto had = static_cast<float>(spaces);
    lack_more(where(place), -maths::max(cars.night - had, 0.0F), -maths::max(cars.day - had, 0.0F));
    spaces = maths::max(spaces, static_cast<uint32_t>(std::ceil(cars.most())) + spare);
  }

  const City& city_;
  Parking& parking_;
  std::vector<CarsWanted> wanted_;
  Table<uint32_t> lot_of_;
  CellSums night_lack_;  ///< Cars less spaces.
  CellSums day_lack_;
};

}  // namespace

void add_private_lots(const City& city, const ParkingNeed& need, Parking& parking) {
  PrivateLots lots(city, need, parking);
  lots.add_usual();
  if (need.top_up) lots.top_up();
  std::erase_if(parking.lots, [&](const Lot& lot) {
    return lot.owner && lot.car_park == kNoIndex &&
           Random(0, lot.owner.index, purpose("private parking")).unit() >= need.private_share;
  });
}

}  // namespace boulevard::siting
