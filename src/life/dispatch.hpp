#pragma once

#include <optional>

#include "life/navigator.hpp"
#include "life/stays.hpp"
#include "life/walk_guide.hpp"

namespace boulevard {

/// What every kind of demand needs to put somebody on the street: ids, routes, and the commands being made.
/// It borrows the network.
class Dispatch {
 public:
  /// Ids from `first_lent` on are lent.
  Dispatch(const Network& network, uint32_t first_lent, uint64_t seed, Driver driver);

  const Network& network() const { return *network_; }
  uint64_t seed() const { return seed_; }
  const Driver& driver() const { return driver_; }
  Stays& stays() { return stays_; }
  const Stays& stays() const { return stays_; }
  /// What Motion is to do on the beat after the coming one.
  Commands& commands() { return commands_; }

  /// Each is made for the first trip that needs it.
  Navigator& navigator();
  WalkGuide& walk_guide();
  /// The taste in routes of the traveller with this lasting id.
  uint32_t taste_of(uint64_t traits, TravelMode mode) const;

  /// Calls two functions, at once on a large map. The first may use anything but the walk guide. The second
  /// has that, and must neither change nor read anything that the first changes.
  template <class Driving, class Walking>
  void by_mode(const Driving& driving, const Walking& walking) const {
    constexpr uint32_t kLargeMapRoads = 10'000;
    if (network_->roads.count() >= kLargeMapRoads) return driver_.both(driving, walking);
    driving();
    walking();
  }

  /// On each beat, before any route of that mode is planned on it.
  void advise_drivers(Tick now);
  void advise_walkers(Tick now);
  /// After each tick.
  void observe(const Events& events, Tick now);

  /// It leaves `commands` as they are.
  void remap(const Remap& remap);

 private:
  const Network* network_;
  uint64_t seed_;
  Driver driver_;
  Stays stays_;
  std::optional<Navigator> navigator_;
  std::optional<WalkGuide> walk_guide_;
  Commands commands_;
};

}  // namespace boulevard
