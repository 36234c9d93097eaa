#include "life/dispatch.hpp"

#include <utility>

#include "base/random.hpp"

namespace boulevard {

Dispatch::Dispatch(const Network& network, uint32_t first_lent, uint64_t seed, Driver driver)
    : network_(&network), seed_(seed), driver_(std::move(driver)), stays_(first_lent) {}

Navigator& Dispatch::navigator() { return navigator_ ? *navigator_ : navigator_.emplace(*network_, seed_); }

WalkGuide& Dispatch::walk_guide() {
  return walk_guide_ ? *walk_guide_ : walk_guide_.emplace(*network_, seed_);
}

uint32_t Dispatch::taste_of(uint64_t traits, TravelMode mode) const {
  constexpr uint64_t kOwnTasteDraw = purpose("own taste");
  return Random(seed_, traits, kOwnTasteDraw)
      .below(mode == TravelMode::kCar ? Navigator::kTastes : WalkGuide::kTastes);
}

void Dispatch::advise_drivers(Tick now) {
  if (navigator_) navigator_->advise(now, driver_, commands_);
}

void Dispatch::advise_walkers(Tick now) {
  if (!walk_guide_) return;
  walk_guide_->follow_crowds(now);
  commands_.detours = walk_guide_->advise(driver_);
}

void Dispatch::observe(const Events& events, Tick now) {
  if (navigator_) navigator_->observe(events, now);
  if (walk_guide_) walk_guide_->observe(events);
}

}  // namespace boulevard
