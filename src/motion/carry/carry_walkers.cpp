#include <algorithm>

#include "motion/carry/carry.hpp"
#include "motion/crowd/progress.hpp"

namespace boulevard::carry {
namespace {

using crowd::Mind;
using crowd::Piece;

bool is_piece_unmoved(const Remap& remap, const Piece& piece) {
  if (!remap.is_unmoved(piece.step.walkway())) return false;
  if (!piece.crossing) return true;
  const Crossing& was = remap.before().crossings[piece.crossing];
  const Crossing& is = remap.after().crossings[remap(piece.crossing)];
  return was.near_kerb_m == is.near_kerb_m && was.far_kerb_m == is.far_kerb_m;
}

/// From where it is on its present step. A wanderer's is that one step, to its end.
Route rest_of_walk(const Network& network, Span<const Traversal> pool, const Mind& mind,
                   const crowd::Body& body) {
  const Piece& piece = mind.piece;
  const Walkway& walkway = network.walkways[piece.step.walkway()];
  const float at_m = body.on_street ? piece.to_m + crowd::bearings_on(piece, body.at).ahead_m : mind.along_m;
  const float along_m = maths::clamp(piece.is_door_path() ? piece.to_m : at_m, 0.0F, walkway.path.length_m);
  Route route = {{piece.step}, crowd::along_travel(walkway, piece.step, along_m)};
  if (mind.route.count == 0) return route;
  const Span<const Traversal> steps = pool[mind.route];
  route.steps.assign(steps.begin() + piece.serial, steps.end());
  route.end_m = crowd::along_travel(network.walkways[steps.back().walkway()], steps.back(), mind.end_m);
  return route;
}

class WalkerCarrier {
 public:
  WalkerCarrier(CrowdState& state, const Remap& remap, const Beat& beat)
      : state_(state), remap_(remap), view_(state.view(beat)) {}

  void carry(uint32_t slot) {
    Mind& mind = state_.minds[slot];
    const bool wanders = mind.route.count == 0;
    const Route old = rest_of_walk(remap_.before(), state_.steps, mind, state_.bodies[slot]);
    const Route route = wanders ? wander_on(old) : remap_.walk(old);
    // The steps that its two pieces lie on.
    const uint32_t in_sight = wanders ? 0 : mind.next.serial - mind.piece.serial + 1;
    bool unmoved = is_piece_unmoved(remap_, mind.piece) && is_piece_unmoved(remap_, mind.next) &&
                   (route.steps.size() == in_sight) == (old.steps.size() == in_sight) &&
                   route.steps.size() >= in_sight;
    for (uint32_t k = 0; k < in_sight && unmoved; ++k)
      unmoved = route.steps[k] == remap_.walk_step(old.steps[k]);
    if (!wanders) adopt(route, mind);
    if (unmoved) return renumber(slot, mind);
    set_down(slot, mind, route);
  }

  void finish() {
    state_.steps.assign(steps_);
    state_.steps_kept = state_.steps.size();
  }

 private:
  Route wander_on(const Route& old) const {
    const WalkPlace place = remap_.place(old.steps[0].walkway(), old.start_m);
    return {{Traversal::of(place.walkway, old.steps[0].backward() != place.flipped)}, place.along_m};
  }

  void adopt(const Route& route, Mind& mind) {
    mind.route = {steps_.count(), static_cast<uint32_t>(route.steps.size())};
    mind.end_m = crowd::along_travel(view_.network.walkways[route.steps.back().walkway()], route.steps.back(),
                                     route.end_m);
    steps_.insert(steps_.end(), route.steps.begin(), route.steps.end());
    view_.steps = steps_;
    mind.next.serial -= mind.piece.serial;
    mind.piece.serial = mind.entry.serial = 0;
  }

  void renumber(uint32_t slot, Mind& mind) const {
    for (Piece* piece : {&mind.piece, &mind.next}) {
      piece->step = remap_.walk_step(piece->step);
      piece->crossing = remap_(piece->crossing);
    }
    mind.entry.step = mind.piece.step;
    mind.entry.serial = mind.piece.serial;
    // Of those that a wanderer has drawn, one may be a tiny step that lies between its pieces.
    for (uint32_t serial = mind.piece.serial + 1; serial <= mind.next.serial && mind.route.count == 0;
         ++serial) {
      Traversal& drawn = mind.drawn[serial % 4];
      drawn = remap_.walk_step(drawn) ? remap_.walk_step(drawn) : mind.next.step;
    }
    if (state_.noticed[slot] != 0) state_.notices[slot].crossing = remap_(state_.notices[slot].crossing);
  }

  /// It stops cruising or resting, and takes stock on the coming beat.
  void wake(uint32_t slot) const {
    crowd::Body& body = state_.bodies[slot];
    if (body.cruise_beats > 0 && !body.in_row && !body.queues) {
      body.at = body.at + body.velocity * kBeatS;
      body.travelled_mm += body.stride_mm;
    }
    body.cruise_beats = 0;
    state_.rests[slot] = state_.noticed[slot] = 0;
    state_.eventful[slot] = 1;
  }

  /// Someone who is already in the road holds the part of the crossing that they stand on.
  static void claim_own_ground(Mind& mind) {
    constexpr float kOwnGroundM = 0.4F;
    const crowd::Kerbs kerbs(mind.claim, mind.piece.step);
    if (!mind.piece.crossing || !mind.claim.held || mind.along_m <= kerbs.near_m()) return;
    mind.claim.from_m = maths::max(mind.along_m - kOwnGroundM, 0.01F);
    mind.claim.to_m = mind.along_m + kOwnGroundM;
    mind.claim.listed = true;
    if (crowd::share_claim(mind.piece, mind.next)) mind.next_claim = mind.claim;
  }

  /// Its walls would do this with a jerk in the next tick. Done now, it is eased.
  static void step_onto(const Piece& piece, crowd::Body& body) {
    const crowd::Bearings here = crowd::bearings_on(piece, body.at);
    if (here.depth_m >= 0) return;
    body.at = crowd::place_on(piece, maths::clamp(here.ahead_m, -piece.length_m, 0.0F),
                              maths::clamp(here.left_m, -piece.half_m, piece.half_m));
  }

  void set_down(uint32_t slot, Mind& mind, const Route& route) const {
    const bool on_street = state_.bodies[slot].on_street;
    if (on_street) wake(slot);
    const Traversal step = route.steps.front();
    const float start_m = crowd::along_travel(view_.network.walkways[step.walkway()], step, route.start_m);
    Piece piece = mind.piece;
    if (piece.is_door_path()) {
      mind.along_m += start_m - piece.to_m;
      piece.step = step;
      piece.to_m = start_m;
      piece.crossing = {};
      mind.piece = piece;
      crowd::look_ahead(view_, mind);
    } else {
      if (mind.route.count == 1) mind.end_m = maths::max(mind.end_m, start_m);
      mind.route_m += mind.along_m - start_m;
      piece = crowd::first_piece(view_, mind, step, start_m);
      if (on_street) step_onto(piece, state_.bodies[slot]);
      crowd::take_up(view_, mind, piece,
                     on_street ? state_.bodies[slot].at : crowd::place_on(piece, start_m - piece.to_m, 0));
      claim_own_ground(mind);
    }
    mind.entry.step = step;
    mind.entry.serial = 0;
  }

  CrowdState& state_;
  const Remap& remap_;
  crowd::View view_;
  Table<Traversal> steps_;
};

}  // namespace

Fit fit_of_walkers(const CrowdState& state, const Remap& remap) {
  for (const Mind& mind : state.minds) {
    if (!mind.agent || !mind.piece.crossing || remap(mind.piece.crossing)) continue;
    const crowd::Kerbs kerbs(mind.claim, mind.piece.step);
    if (mind.along_m > kerbs.near_m() && mind.along_m < kerbs.far_m()) return Fit::kAwkward;
  }
  return Fit::kGood;
}

void carry_walkers(CrowdState& state, const Remap& remap, const Beat& beat) {
  if (!state.appeals.empty()) {
    state.appeals.resize(beat.network.walkways.size());
    std::transform(beat.network.walkways.begin(), beat.network.walkways.end(), state.appeals.begin(),
                   crowd::appeal_of);
  }
  WalkerCarrier carrier(state, remap, beat);
  for (uint32_t slot = 0; slot < state.minds.size(); ++slot) {
    if (state.minds[slot].agent) carrier.carry(slot);
  }
  carrier.finish();
}

}  // namespace boulevard::carry
