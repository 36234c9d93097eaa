#include "life/days/fleet.hpp"

#include <utility>

namespace boulevard {

Fleet::Fleet(Habitat habitat, uint32_t first_number)
    : habitat_(std::move(habitat)), cars_(habitat_.population->car_owners.size()) {
  for (const CarId id : IdRange<CarId>{0, cars_.count()}) {
    cars_[id].traits = traits_of(id);
    cars_[id].number = first_number + id.index;
  }
  open_lots();
}

/// Empties every lot, and gives the households their own spaces.
void Fleet::open_lots() {
  const Parking& parking = *habitat_.parking;
  lots_ = std::make_shared<const LotFinder>(habitat_);
  holders_.assign(parking.spaces, {});
  tallies_.clear();
  for (const Lot& lot : parking.lots) tallies_.push_back({lot.spaces.count, 0});
  free_in_public_ = parked_ = 0;
  hash_ = 0;
  for (const Lot& lot : parking.lots[Range{0, parking.public_lots}]) free_in_public_ += lot.spaces.count;
  for (const CarId id : IdRange<CarId>{0, habitat_.population->car_owners.count()}) {
    const LotId lot = parking.private_lot[home_of(id)];
    const bool has_room = lot && free_in(lot) > 0;
    cars_[id].own =
        has_room ? parking.lots[lot].spaces[parking.lots[lot].spaces.count - free_in(lot)] : SpaceId();
    if (has_room) hold(cars_[id].own, id);
  }
}

PlaceId Fleet::home_of(CarId id) const {
  const Population& population = *habitat_.population;
  return population.households[population.car_owners[id]].home;
}

CarId Fleet::parked_in(SpaceId space) const {
  const CarId id = holders_[space];
  return id && cars_[id].state == CarState::kParked && cars_[id].space == space ? id : CarId();
}

SpaceId Fleet::free_space(LotId lot, Vec2 at, uint32_t first) const {
  const IdRange<SpaceId> spaces = habitat_.parking->lots[lot].spaces;
  if (free_in(lot) == 0 || first >= spaces.count) return {};
  const uint32_t nearest = maths::max(lots_->nearest_space(lot, at), first);
  for (uint32_t step = 0; step < spaces.count; ++step) {
    if (nearest >= first + step && is_free(spaces[nearest - step])) return spaces[nearest - step];
    if (nearest + step < spaces.count && is_free(spaces[nearest + step])) return spaces[nearest + step];
  }
  return {};
}

SpaceId Fleet::nearest_free_space(Vec2 at) const {
  if (free_in_public_ == 0) return {};
  return free_space(lots_->best(at, [this](LotId lot) { return free_in(lot) > 0 ? 0 : LotFinder::kUnfit; }),
                    at);
}

CarId Fleet::add_visitor(const Visitor& visitor, uint32_t number) {
  if (vacant_.empty()) {
    vacant_.emplace_back(cars_.size());
    cars_.emplace_back();
  }
  const CarId id = vacant_.back();
  vacant_.pop_back();
  cars_[id] = {visitor.traits,     number,         {}, {}, visitor.from.gateway(), kNoIndex,
               CarState::kOutside, visitor.vehicle};
  return id;
}

void Fleet::remove_visitor(CarId id) {
  cars_[id] = {};
  vacant_.push_back(id);
}

void Fleet::put_near(CarId id, PlaceId place) {
  const Vec2 door = habitat_.doorstep(place);
  const LotId lot = habitat_.parking->private_lot[place];
  SpaceId space = is_households(id) && home_of(id) == place ? cars_[id].own : SpaceId();
  if (!space && lot) space = free_space(lot, door);
  put_in_or_outside(id, space ? space : nearest_free_space(door), door);
}

void Fleet::put_in_or_outside(CarId id, SpaceId space, Vec2 at) {
  if (space) {
    claim(id, space);
    return park(id);
  }
  const uint32_t gateway = habitat_.nearest_gateway(at);
  set_state(id, gateway == kNoIndex ? CarState::kAway : CarState::kOutside, gateway);
}

void Fleet::claim(CarId id, SpaceId space) {
  cars_[id].space = space;
  if (space != cars_[id].own) hold(space, id);
}

void Fleet::park(CarId id) {
  cars_[id].state = CarState::kParked;
  count_parked(id, true);
}

void Fleet::set_state(CarId id, CarState state, uint32_t gateway) {
  Car& car = cars_[id];
  if (car.state == CarState::kParked) count_parked(id, false);
  if (car.space && car.space != car.own) hold(car.space, {});
  car.space = {};
  car.state = state;
  car.gateway = gateway;
}

/// With no car, it frees the space.
void Fleet::hold(SpaceId space, CarId id) {
  const LotId lot = habitat_.parking->lot_of(space);
  const uint32_t change = id ? ~0U : 1U;
  holders_[space] = id;
  tallies_[lot].free += change;
  if (lot.index < habitat_.parking->public_lots) free_in_public_ += change;
}

void Fleet::count_parked(CarId id, bool arrives) {
  const Car& car = cars_[id];
  const uint32_t change = arrives ? 1U : ~0U;
  tallies_[habitat_.parking->lot_of(car.space)].parked += change;
  parked_ += change;
  peak_parked_ = maths::max(peak_parked_, parked_);
  hash_ ^= mix(car.space.index, car.number);
}

void Fleet::move_to(Habitat habitat) {
  const Habitat before = std::exchange(habitat_, std::move(habitat));
  const Table<Car> were = cars_;
  for (Car& car : cars_) {
    if (car.state == CarState::kParked) car.state = CarState::kAway;
    car.space = {};
  }
  open_lots();
  // Those whose spaces are still there go first, so that only the others move.
  for (const bool unmoved : {true, false}) {
    for (const CarId id : IdRange<CarId>{0, cars_.count()}) {
      if (were[id].space && !cars_[id].space) carry_over(id, were[id], before, unmoved);
    }
  }
}

/// Gives a car the space that is most like the one it had before.
void Fleet::carry_over(CarId id, const Car& was, const Habitat& before, bool only_unmoved) {
  constexpr double kSameSpaceM = 1;
  const Space old_space = before.parking->space(*before.network, was.space);
  const Lot& old_lot = before.parking->lots[old_space.lot];
  const Vec2 at =
      old_lot.kind == LotKind::kKerb ? before.position(old_space.road) : before.position(old_lot.walk);
  const LotId same_owner =
      old_lot.kind == LotKind::kPrivate ? habitat_.parking->private_lot[old_lot.owner] : LotId();
  SpaceId space = was.space == was.own ? cars_[id].own : SpaceId();
  if (!space && same_owner) space = free_space(same_owner, at);
  if (!space) {
    space = nearest_free_space(at);
    if (only_unmoved && (!space || lots_->distance_m(habitat_.parking->lot_of(space), at) > kSameSpaceM))
      return;
  }
  if (was.state == CarState::kParked) {
    put_in_or_outside(id, space, at);
  } else if (space) {
    claim(id, space);
  }
}

}  // namespace boulevard
