#pragma once

#include "life/days/lot_finder.hpp"

namespace boulevard {

enum class CarState : uint8_t {
  kParked,
  kDriving,  ///< From the moment that it has left its space, or is due to come in.
  kOutside,  ///< Beyond `Car::gateway`.
  kAway,     ///< Towed off as a wreck, or on a map with no road to stand by.
};

/// A household's car, or a visitor's vehicle.
struct Car {
  uint64_t traits = 0;
  uint32_t number = 0;  ///< The lasting one.
  SpaceId space;        ///< Where it is parked, or the one that it has been given and is making for.
  SpaceId own;          ///< A private one at home, which is kept for it while it is away.
  uint32_t gateway = kNoIndex;
  uint32_t user = kNoIndex;  ///< Whoever has it for a tour, as an index of `Days::someone`.
  CarState state = CarState::kAway;
  AgentKind kind = AgentKind::kCar;
};

/// Where every car is, and who has each space. The households' cars come first, and ids after theirs are lent
/// to visitors.
class Fleet {
 public:
  /// The cars are nowhere yet, but those that have a space of their own are given it.
  Fleet(Habitat habitat, uint32_t first_number);

  const Habitat& habitat() const { return habitat_; }
  const LotFinder& lots() const { return *lots_; }
  const Table<Car>& cars() const { return cars_; }
  const Car& operator[](CarId id) const { return cars_[id]; }
  bool is_households(CarId id) const { return id.index < habitat_.population->car_owners.count(); }
  /// Only for a household's.
  PlaceId home_of(CarId id) const;

  /// The car that stands in a space, if any.
  CarId parked_in(SpaceId space) const;
  /// It is empty, and neither kept for a car nor given to one.
  bool is_free(SpaceId space) const { return !holders_[space]; }
  uint32_t free_in(LotId lot) const { return tallies_[lot].free; }
  uint32_t parked_in(LotId lot) const { return tallies_[lot].parked; }
  uint32_t parked() const { return parked_; }
  uint32_t peak_parked() const { return peak_parked_; }
  /// Covers which car stands in which space, so it changes whenever that does.
  uint64_t hash() const { return hash_; }

  /// Of a lot's free spaces from the `first` on, the nearest to a place; none if there is none.
  SpaceId free_space(LotId lot, Vec2 at, uint32_t first = 0) const;
  /// The same of all the public lots.
  SpaceId nearest_free_space(Vec2 at) const;

  CarId add_visitor(const Visitor& visitor, uint32_t number);
  /// Only once it is in no space.
  void remove_visitor(CarId id);
  void set_user(CarId id, uint32_t user) { cars_[id].user = user; }

  /// Puts a car that is in no space where it would have parked for a place: in its own space or the place's,
  /// in the nearest free one, or failing all those beyond the nearest gateway.
  void put_near(CarId id, PlaceId place);
  /// `space` is free, or the car's own.
  void claim(CarId id, SpaceId space);
  /// In the space that it has claimed.
  void park(CarId id);
  /// Gives up any space that it has or has claimed.
  void set_state(CarId id, CarState state, uint32_t gateway = kNoIndex);

  /// Moves every car to the space of another network that is nearest to where it was. One that has only
  /// claimed a space keeps a claim if there is room for it.
  void move_to(Habitat habitat);

 private:
  struct Tally {
    uint32_t free = 0;
    uint32_t parked = 0;
  };

  void open_lots();
  void carry_over(CarId id, const Car& was, const Habitat& before, bool only_unmoved);
  void put_in_or_outside(CarId id, SpaceId space, Vec2 at);
  void hold(SpaceId space, CarId id);
  void count_parked(CarId id, bool arrives);

  Habitat habitat_;
  std::shared_ptr<const LotFinder> lots_;
  Table<Car> cars_;
  std::vector<CarId> vacant_;
  Table<CarId> holders_;  ///< By space: the car that stands in it, has claimed it or owns it.
  Table<Tally> tallies_;  ///< By lot.
  uint32_t free_in_public_ = 0;
  uint32_t parked_ = 0;
  uint32_t peak_parked_ = 0;
  uint64_t hash_ = 0;
};

}  // namespace boulevard
