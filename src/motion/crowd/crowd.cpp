#include "motion/crowd/crowd.hpp"

#include "motion/crowd/inspect.hpp"
#include "motion/crowd/samples.hpp"
#include "motion/crowd/sighting.hpp"
#include "motion/crowd/state.hpp"
#include "motion/crowd/vehicles.hpp"

namespace boulevard {
namespace crowd {
namespace {

constexpr uint32_t kMindGrain = 512;
constexpr uint32_t kSlotGrain = 4096;

/// On a GPU, the room for a beat's `LeftWalkway` events is for everybody to leave two walkways, and this many
/// more. About one walker in thirty leaves one.
constexpr uint32_t kSpareWalkwayEvents = 1U << 16U;

void follow_routes(const Beat& beat, CrowdState& state) {
  const PhaseDriver& driver = beat.driver;
  driver.compact(state.eventful, state.slots);
  const Count count = state.slots.count();
  state.flags.fit(count);
  state.asks.fit(count);
  state.counts.fit(count);
  driver.each<make_progress>(state.view(beat), count, kMindGrain);
  beat.clock.lap("crowd: progress");

  const Count left = driver.scan(state.counts, 2 * count.most() + kSpareWalkwayEvents);
  View view = state.view(beat);
  view.left_walkway = driver.append(beat.events.left_walkway, left);
  if (!view.left_walkway.empty()) driver.each<report_walkways>(view, count);
  if (!state.steps.empty()) {
    driver.compact(state.asks, state.picked);
    if (!state.picked.empty()) report_jammed(beat, state);
  }
  driver.compact(state.flags, state.picked);
  state.gone = state.picked.count();
  view.picked = state.picked;
  view.arrived = driver.append(beat.events.arrived, state.gone);
  driver.each<retire>(view, state.gone);
  beat.clock.lap("crowd: events");
}

void post_notices(const Beat& beat, CrowdState& state) {
  beat.driver.compact(state.noticed, state.noticing);
  View view = state.view(beat);
  view.slots = state.noticing;
  beat.driver.each<post_notice>(view, state.noticing.count(), kMindGrain);
}

/// In order of place, so that what one vehicle looks up is at hand for the next. A GPU gains nothing by that.
void show_vehicles(const Beat& beat, CrowdState& state, List<const VehicleBody> vehicles) {
  if (vehicles.count().most() == 0) return;
  state.vehicle_order.fit(vehicles.count());
  View view = state.view(beat);
  view.vehicles = {vehicles.data(), vehicles.count().most()};
  view.words = state.vehicle_order;
  beat.driver.each<key_vehicle>(view, vehicles.count(), kSlotGrain);
  if (beat.driver.gpu() == nullptr) beat.driver.sort_by_key(state.vehicle_order, state.vehicle_scratch);
  view.words = state.vehicle_order;
  beat.driver.each<alarm_people>(view, vehicles.count(), kMindGrain / 2);
}

/// Drops the vacant slots at the end of the arrays, a few on each beat.
void shrink_slots(CrowdState& state) {
  constexpr uint32_t kMostDropped = 256;
  uint32_t count = state.bodies.count();
  while (count > 0 && state.bodies.count() - count < kMostDropped && state.vacant[count - 1] != 0) --count;
  if (count < state.bodies.count()) state.resize_slots(count);
}

void sample_walkways(const Beat& beat, CrowdState& state) {
  const PhaseDriver& driver = beat.driver;
  const Count count = state.order.count();
  ++state.sample;
  state.words.fit(state.bodies.count());
  driver.each<key_by_stretch>(state.view(beat), state.bodies.count());
  driver.sort(state.words, state.scratch, beat.network.walkways.count());
  state.words.fit(count);
  state.flags.fit(count);
  driver.each<flag_first_on_walkway>(state.view(beat), count);
  driver.compact(state.flags, state.picked);
  beat.events.walkway_samples.clear();
  View view = state.view(beat);
  view.samples = driver.append(beat.events.walkway_samples, state.picked.count());
  driver.each<sample_walkway>(view, state.picked.count());
}

void sight_walkers(const Beat& beat, CrowdState& state) {
  state.flags.fit(state.bodies.count());
  beat.driver.each<flag_at_crossing>(state.view(beat), state.bodies.count(), kSlotGrain);
  beat.driver.compact(state.flags, state.picked);
  const Count count = state.picked.count();
  beat.driver.each<sight_walker>({state.view(beat), beat.driver.append(beat.events.walker_sightings, count)},
                                 count);
}

void choose_side(const Beat& beat, CrowdState& state) {
  if (state.keep_to_one_side) state.keep_side = beat.network.driving_side == Side::kRight ? 1 : -1;
}

}  // namespace
}  // namespace crowd

Crowd::Crowd(bool keep_to_one_side) : state_(std::make_unique<CrowdState>()) {
  state_->keep_to_one_side = keep_to_one_side;
  state_->strips.resize(crowd::kStrips);
}
Crowd::Crowd(const Crowd& other) : state_(std::make_unique<CrowdState>(*other.state_)) {}
Crowd::~Crowd() = default;

void Crowd::place_wanderers(const Beat& beat, uint32_t count, AgentId first) {
  crowd::choose_side(beat, *state_);
  crowd::place_wanderers(beat, *state_, count, first);
}

void Crowd::start(const Beat& beat, Span<const StartLeg> legs) {
  crowd::choose_side(beat, *state_);
  if (!legs.empty()) crowd::queue_legs(beat, *state_, legs);
}

void Crowd::place(const Beat& beat, const StartLeg& leg, float left_m) {
  start(beat, {&leg, 1});
  if (!leg.route.steps.empty()) crowd::place_entrant(beat, *state_, left_m);
}

void Crowd::take_detours(const Beat& beat, Span<const WalkAhead> detours) {
  if (!detours.empty()) crowd::take_detours(beat, *state_, detours);
}

void Crowd::announce(const Beat& beat) {
  CrowdState& state = *state_;
  if (state.bodies.empty()) return;
  crowd::follow_routes(beat, state);
  crowd::post_notices(beat, state);
  beat.clock.lap("crowd: notices");
}

void Crowd::gather(const Beat& beat) {
  CrowdState& state = *state_;
  if (state.bodies.empty()) return;
  beat.driver.each<crowd::cruise>(state.view(beat), state.bodies.count(), crowd::kSlotGrain);
  state.ticks_moved = 0;
  beat.clock.lap("crowd: cruise");
  crowd::admit_entrants(beat, state);
  beat.clock.lap("crowd: doors");
  crowd::sort_and_search(beat, state);
  if (beat.settings.sightings) crowd::sight_walkers(beat, state);
  if (beat.now % kSampleTicks == 0) {
    crowd::sample_walkways(beat, state);
    beat.clock.lap("crowd: samples");
  }
}

void Crowd::steer(const Beat& beat, List<const VehicleBody> vehicles) {
  CrowdState& state = *state_;
  if (!state.order.empty()) {
    crowd::show_vehicles(beat, state, vehicles);
    beat.clock.lap("crowd: vehicles");
    crowd::walk_rows(beat, state);
  }
  if (beat.driver.gpu() == nullptr) crowd::shrink_slots(state);
}

void Crowd::move(const Beat& /*beat*/) {
  state_->agent_ticks += count();
  ++state_->ticks_moved;
}

uint32_t Crowd::count() const { return state_->order.count(); }

void Crowd::append_poses(const NetworkView& network, std::vector<Pose>& poses,
                         const PhaseDriver& driver) const {
  driver.each<crowd::pose_walker>({network, state_->walkers(), driver.collect(poses, count())},
                                  state_->bodies.count(), kOnOneThread);
  driver.settle();
}

std::vector<Whereabouts> Crowd::places(const PhaseDriver& driver, Naming naming) const {
  std::vector<Whereabouts> places;
  const Count slots = state_->bodies.count();
  driver.each<crowd::place_walker>({state_->walkers(), driver.append(places, slots), naming}, slots);
  driver.settle();
  std::erase_if(places, [](const Whereabouts& place) { return place.centre.x == crowd::kNowhere.x; });
  return places;
}

Tally Crowd::tally(const PhaseDriver& driver) const {
  std::vector<Word64> sums;
  driver.each<crowd::tally_walker>({state_->walkers(), driver.sums<2>(sums)}, state_->bodies.count(),
                                   kOnOneThread);
  driver.settle();
  const Buffer<Word64> arrivals_mm = state_->arrivals_mm;
  return {sums[0], {state_->agent_ticks, arrivals_mm[0] + sums[1]}};
}

}  // namespace boulevard
