#include "motion/crowd/crowd.hpp"

#include "motion/crowd/samples.hpp"
#include "motion/crowd/state.hpp"
#include "motion/crowd/steer.hpp"

namespace boulevard {
namespace crowd {
namespace {

constexpr uint32_t kRowGrain = 512;

/// Returns how many arrived.
uint32_t follow_routes(const Beat& beat, CrowdState& state) {
  const uint32_t rows = state.body_of.count();
  state.flags.resize(rows);
  state.asks.resize(rows);
  state.walkways_left.resize(rows + 1);
  state.walkways_left.back() = 0;
  View view = state.view(beat);
  beat.driver.each<make_progress>(view, rows, kRowGrain);
  beat.clock.lap("crowd: progress");

  std::vector<LeftWalkway>& events = beat.events.left_walkway;
  const auto before = static_cast<uint32_t>(events.size());
  const uint32_t added = beat.driver.scan(state.walkways_left);
  events.resize(before + added);
  view.left_walkway = {events.data() + before, added};
  if (added > 0) beat.driver.each<report_walkways>(view, rows);

  beat.driver.compact(state.asks, state.picked);
  for (uint32_t& row : state.picked) row = state.bodies[state.body_of[row]].mind;
  report_jammed(beat, state, state.picked);

  beat.driver.compact(state.flags, state.picked);
  for (const uint32_t row : state.picked) {
    Body& body = state.bodies[state.body_of[row]];
    const Mind& mind = state.minds[body.mind];
    beat.events.arrived.push_back(
        {mind.agent, beat.now, static_cast<float>(body.travelled_mm) / 1000, mind.entry.free_s});
    retire(state, body);
  }
  state.body_of.clear();
  beat.clock.lap("crowd: events");
  return state.picked.count();
}

void sort_bodies(const Beat& beat, CrowdState& state, uint32_t gone) {
  state.order.resize(state.bodies.size());
  beat.driver.each<key_body>(state.view(beat), state.bodies.count());
  beat.driver.sort_by_key(state.order, state.scratch);
  const uint32_t count = state.bodies.count() - gone;
  state.order.resize(count);
  state.sorted_bodies.resize(count);
  state.spots.resize(count);
  state.strips.resize(kStrips);
  beat.driver.each<reorder_body>(state.view(beat), count);
  state.bodies.swap(state.sorted_bodies);
}

void sample_walkways(const Beat& beat, CrowdState& state) {
  const uint32_t count = state.bodies.count();
  state.words.resize(count);
  state.flags.resize(count);
  beat.driver.each<key_by_stretch>(state.view(beat), count);
  beat.driver.sort(state.words, state.scratch);
  beat.driver.each<flag_first_on_walkway>(state.view(beat), count);
  beat.driver.compact(state.flags, state.picked);
  beat.events.walkway_samples.resize(state.picked.size());
  View view = state.view(beat);
  view.samples = beat.events.walkway_samples;
  beat.driver.each<sample_walkway>(view, state.picked.count());
}

void assign_rows(const Beat& beat, CrowdState& state) {
  state.flags.resize(state.bodies.size());
  beat.driver.each<flag_attentive>(state.view(beat), state.bodies.count());
  beat.driver.compact(state.flags, state.picked);
  const uint32_t rows = state.picked.count();
  state.words.resize(rows);
  beat.driver.each<key_by_company>(state.view(beat), rows);
  beat.driver.sort_by_key(state.words, state.scratch);
  state.rows_with_neighbours = first_from(state.words, company_key(Company::kNobody, 0));

  state.body_of.resize(rows);
  state.row_of.resize(state.bodies.size());
  state.waits.resize(state.minds.size());
  beat.driver.each<assign_row>(state.view(beat), rows);
  if (state.reals.size() < row_at(rows) + kBlockWords) {
    // The old rows are dead, so they are freed first rather than copied.
    const size_t words = row_at(rows + rows / 8) + kBlockWords;
    state.reals = Table<float>();
    state.ints = Table<int32_t>();
    state.reals.resize(words);
    state.ints.resize(words);
  }
}

/// Calls `visit` with each body as it is now, between beats.
template <class Visit>
void visit_bodies(CrowdState& state, const Visit& visit) {
  for (uint32_t i = 0; i < state.bodies.count(); ++i) {
    const Body& body = state.bodies[i];
    visit(body.in_row ? stepped(body, state.rows(), state.row_of[i]) : cruised(body, state.ticks_moved));
  }
}

void choose_side(const Beat& beat, CrowdState& state) {
  if (state.keep_to_one_side) state.keep_side = beat.network.driving_side == Side::kRight ? 1 : -1;
}

}  // namespace
}  // namespace crowd

Crowd::Crowd(bool keep_to_one_side) : state_(std::make_unique<CrowdState>()) {
  state_->keep_to_one_side = keep_to_one_side;
}
Crowd::Crowd(const Crowd& other) : state_(std::make_unique<CrowdState>(*other.state_)) {}
Crowd::~Crowd() = default;

void Crowd::place_wanderers(const Beat& beat, uint32_t count, AgentId first) {
  crowd::choose_side(beat, *state_);
  crowd::place_wanderers(beat, *state_, count, first);
}

void Crowd::start(const Beat& beat, const StartLeg& leg) {
  crowd::choose_side(beat, *state_);
  crowd::queue_leg(beat, *state_, leg);
}

void Crowd::place(const Beat& beat, const StartLeg& leg, float left_m) {
  start(beat, leg);
  if (!leg.route.steps.empty()) crowd::place_entrant(*state_, left_m);
}

void Crowd::take_detours(const Beat& beat, Span<const WalkAhead> detours) {
  if (!detours.empty()) crowd::take_detours(beat, *state_, detours);
}

void Crowd::announce(const Beat& beat) {
  CrowdState& state = *state_;
  if (state.bodies.empty() && state.entrants.empty()) return;
  const uint32_t gone = crowd::follow_routes(beat, state);
  beat.driver.each<crowd::cruise>(state.view(beat), state.bodies.count());
  state.ticks_moved = 0;
  beat.clock.lap("crowd: cruise");
  crowd::admit_entrants(beat, state);
  beat.clock.lap("crowd: doors");
  crowd::sort_bodies(beat, state, gone);
  beat.clock.lap("crowd: sort");
  state.neighbours.resize(state.bodies.size() * crowd::kMostNeighbours);
  beat.driver.each<crowd::find_neighbours>(state.view(beat), state.bodies.count(), crowd::kRowGrain);
  beat.clock.lap("crowd: neighbours");
  if (beat.now % kSampleTicks == 0) {
    crowd::sample_walkways(beat, state);
    beat.clock.lap("crowd: samples");
  }
}

void Crowd::steer(const Beat& beat, Span<const VehicleBody> vehicles) {
  CrowdState& state = *state_;
  if (state.bodies.empty()) return;
  state.alarms.assign(vehicles.empty() ? 0 : state.bodies.size(), {});
  crowd::View view = state.view(beat);
  view.vehicles = vehicles;
  beat.driver.each<crowd::alarm_people>(view, vehicles.size(), crowd::kRowGrain);
  beat.clock.lap("crowd: vehicles");
  crowd::assign_rows(beat, state);
  beat.clock.lap("crowd: rows");
  beat.driver.each<crowd::fill_row>(state.view(beat), state.body_of.count(), crowd::kRowGrain);
  beat.clock.lap("crowd: goals");
}

void Crowd::move(const Beat& beat) {
  CrowdState& state = *state_;
  // Wanderers who are placed between two beats stand until the next.
  if (state.order.empty()) return;
  state.totals.agent_ticks += state.bodies.size();
  ++state.ticks_moved;
  crowd::step_rows(beat, state.rows(), state.body_of.count(), state.rows_with_neighbours);
}

void Crowd::append_poses(const Network& network, std::vector<Pose>& poses) const {
  constexpr float kFacingMS = 0.5F;  // Below about this speed people face their goal, not their drift.
  const NetworkView view = network.view();
  crowd::visit_bodies(*state_, [&](const crowd::Body& body) {
    const crowd::Mind& mind = state_->minds[body.mind];
    const crowd::Piece& piece = mind.piece;
    const Walkway& walkway = network.walkways[piece.step.walkway()];
    const float along_m = piece.to_m + dot(piece.direction, body.at - piece.to);
    poses.push_back(
        {.agent = mind.agent,
         .centre = body.at,
         .heading = unit(body.velocity + body.facing() * kFacingMS),
         .z_m = sample(network.line(walkway.path), crowd::along_travel(walkway, piece.step, along_m)).z_m,
         .speed_m_s = length(body.velocity),
         .size = {2 * kPersonRadiusM, 2 * kPersonRadiusM},
         .travelled_m = static_cast<float>(body.travelled_mm) / 1000,
         .free_s = crowd::free_seconds(view, mind, body.travelled_mm),
         .kind = AgentKind::kPerson,
         .level = body.level});
  });
}

uint32_t Crowd::count() const { return state_->bodies.count(); }

ModeTotals Crowd::totals() const {
  ModeTotals totals = state_->totals;
  crowd::visit_bodies(*state_, [&](const crowd::Body& body) { totals.travelled_mm += body.travelled_mm; });
  return totals;
}

uint64_t Crowd::state_hash() const {
  uint64_t sum = 0;
  crowd::visit_bodies(*state_, [&](const crowd::Body& body) {
    const uint64_t place = mix(state_->minds[body.mind].agent.index, maths::bits_as<uint64_t>(body.at));
    sum += mix(place, maths::bits_as<uint64_t>(body.velocity));
  });
  return sum;
}

}  // namespace boulevard
