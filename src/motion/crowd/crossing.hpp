#pragma once

#include "motion/crowd/way.hpp"

/// The walker's side of the protocol in motion/meeting.hpp. A walker's claim on a crossing is announced
/// before it is used, and becomes a pair of walls, so that not even a push takes anyone out of it.
namespace boulevard::crowd {

inline constexpr float kKerbNoticeM = 3.5F;  ///< Two seconds and a beat before the kerb.
inline constexpr float kClaimMarginM = 0.05F;

/// A crossing's kerbs and slices, in the direction of travel.
class Kerbs {
 public:
  constexpr Kerbs(const Claim& claim, Traversal step)
      : crossing_{{}, {}, claim.near_kerb_m, claim.far_kerb_m},
        length_m_(claim.length_m),
        backward_(step.backward()) {}
  BOULEVARD_PORTABLE Kerbs(const NetworkView& network, CrossingId id, Traversal step)
      : crossing_(network.crossings[id]),
        length_m_(network.walkways[step.walkway()].path.length_m),
        backward_(step.backward()) {}

  constexpr float near_m() const {
    return backward_ ? length_m_ - crossing_.far_kerb_m : crossing_.near_kerb_m;
  }
  constexpr float far_m() const {
    return backward_ ? length_m_ - crossing_.near_kerb_m : crossing_.far_kerb_m;
  }

  BOULEVARD_PORTABLE uint32_t slices(float from_m, float to_m) const {
    return backward_ ? slices_between(crossing_, length_m_ - to_m, length_m_ - from_m)
                     : slices_between(crossing_, from_m, to_m);
  }

  /// How far someone at `from_m` can go towards `to_m` short of a blocked slice.
  BOULEVARD_PORTABLE float clear_to_m(uint32_t blocked, float from_m, float to_m) const {
    const uint32_t in_the_way = blocked & slices(from_m, to_m);
    if (in_the_way == 0) return to_m;
    uint32_t passed = 0;
    while ((in_the_way >> (backward_ ? 31 - passed : passed) & 1U) == 0) ++passed;
    return near_m() + static_cast<float>(passed) * maths::max(far_m() - near_m(), 0.1F) / 32 - 0.01F;
  }

 private:
  Crossing crossing_;
  float length_m_;
  bool backward_;
};

/// Up to the kerb, and no farther.
BOULEVARD_PORTABLE Claim claim_to_kerb(const View& view, const Piece& piece) {
  Claim claim;
  if (!piece.crossing) return claim;
  claim.near_kerb_m = view.network.crossings[piece.crossing].near_kerb_m;
  claim.far_kerb_m = view.network.crossings[piece.crossing].far_kerb_m;
  claim.length_m = view.network.walkways[piece.step.walkway()].path.length_m;
  claim.from_m = -piece.half_m - 1;
  claim.to_m = maths::max(Kerbs(claim, piece.step).near_m() - 0.01F, kClaimMarginM);
  claim.held = true;
  return claim;
}

constexpr bool is_short_of_kerb(const Kerbs& kerbs, const Claim& claim) {
  return claim.to_m <= maths::max(kerbs.near_m(), kClaimMarginM);
}

/// It is past a kerb, or has leave to pass one.
BOULEVARD_PORTABLE bool has_stepped_out(const Mind& mind) {
  const auto is_out = [](const Piece& piece, const Claim& claim) {
    return piece.crossing && (claim.leave_beats > 0 || !is_short_of_kerb(Kerbs(claim, piece.step), claim));
  };
  return is_out(mind.piece, mind.claim) || is_out(mind.next, mind.next_claim);
}

constexpr Tick& backed_up_until(CrossingState& state, Traversal step) {
  return step.backward() ? state.backed_up_backward : state.backed_up_forward;
}

/// Someone who is stuck on a crossing, and not for a vehicle, keeps those behind at the kerb.
BOULEVARD_PORTABLE void announce_backup(const View& view, const Mind& mind) {
  constexpr Tick kHoldTicks = 20;
  if (!mind.piece.crossing || mind.claim.from_m <= 0 || mind.claim.held) return;
  atomic_exchange(backed_up_until(view.meeting.crossings[mind.piece.crossing], mind.piece.step),
                  view.now + kHoldTicks);
}

/// Two pieces of one passage over a crossing share a claim.
constexpr bool share_claim(const Piece& piece, const Piece& next) { return piece.serial == next.serial; }

/// Claims the slices that a walker who has stepped out will reach soon, and gives those to announce.
BOULEVARD_PORTABLE uint32_t claim_slices(const Mind& mind, const Kerbs& kerbs, const CrossingState& state,
                                         Claim& claim) {
  constexpr float kClaimAheadS = 3.0F;

  const uint32_t blocked = state.blocked & ~(claim.passes_behind ? state.passable : 0);
  // What it holds already cannot have been blocked, so only the extension is checked.
  const float wanted_m = maths::max(claim.to_m, claim.at_m + kClaimAheadS * mind.pace_m_s);
  claim.to_m = maths::max(claim.to_m, kerbs.clear_to_m(blocked, claim.to_m, wanted_m));
  claim.held = claim.to_m < wanted_m;
  // Asking for the blocked slices too ends the stream of vehicles that it waits for.
  const uint32_t awaited = claim.held && claim.at_m > kerbs.near_m() - kClaimMarginM
                               ? state.blocked & kerbs.slices(claim.to_m, wanted_m)
                               : 0;
  return kerbs.slices(claim.from_m, claim.to_m) | awaited;
}

/// Gives up the slices behind a walker on a crossing, for good.
BOULEVARD_PORTABLE void release_slices(const Piece& piece, float at_m, Claim& claim) {
  constexpr float kClaimBehindM = 0.45F;
  const Kerbs kerbs(claim, piece.step);
  if (at_m <= kerbs.near_m() || claim.to_m <= kerbs.near_m()) return;
  const float behind_m = maths::min(at_m, piece.to_m) - kClaimBehindM;
  claim.from_m = maths::max(claim.from_m, maths::min(behind_m, kerbs.far_m() + 0.01F));
}

/// What a walker who is `at_m` along the crossing of `piece` has to say on the beat at `now`.
BOULEVARD_PORTABLE Notice renew_claim(const View& view, Tick now, const Mind& mind, const Piece& piece,
                                      float at_m, Claim& claim) {
  const bool was_listed = claim.listed;
  claim.listed = false;
  claim.at_m = at_m;
  if (at_m < -kKerbNoticeM) return {};
  const Kerbs kerbs(claim, piece.step);
  if (claim.from_m > kerbs.far_m()) {
    claim.to_m = piece.to_m + piece.half_m + 1;
    claim.held = false;
    return {};
  }
  if (at_m < kerbs.near_m() - kKerbNoticeM) return {};

  Notice notice = {piece.crossing};
  claim.listed = true;
  const float kerb_m = maths::max(kerbs.near_m() - 0.01F, kClaimMarginM);
  const bool past_kerb = claim.to_m > kerb_m && (at_m > kerb_m - kClaimMarginM || claim.from_m > 0);
  if (was_listed && (past_kerb || claim.leave_beats > 0)) {
    notice.occupied = claim_slices(mind, kerbs, view.meeting.crossings[piece.crossing], claim);
  } else if (!past_kerb) {
    claim.to_m = kerb_m;
  }
  if (past_kerb) return notice;
  if (claim.waiting_since == kNoIndex) claim.waiting_since = now;
  if (!claim.no_room) notice.waiting_since = claim.waiting_since;
  return notice;
}

BOULEVARD_PORTABLE Notice renew_own_claim(const View& view, Tick now, Mind& mind, float at_m) {
  const Notice notice = renew_claim(view, now, mind, mind.piece, at_m, mind.claim);
  release_slices(mind.piece, mind.along_m, mind.claim);
  return notice;
}

BOULEVARD_PORTABLE Notice renew_next_claim(const View& view, Tick now, Mind& mind, const Bearings& there) {
  const float along_m = mind.next.to_m + there.ahead_m;
  // Until it is on the crossing's surface, the way there is by the joint.
  const float at_m =
      there.depth_m > -kClaimMarginM ? along_m : maths::min(along_m, mind.along_m - mind.piece.to_m);
  return renew_claim(view, now, mind, mind.next, at_m, mind.next_claim);
}

BOULEVARD_PORTABLE void post(const View& view, const Notice& notice) {
  if (!notice.crossing) return;
  CrossingState& state = view.meeting.use(notice.crossing);
  atomic_or(state.occupied, notice.occupied);
  atomic_min(state.waiting_since, notice.waiting_since);
}

/// `mind.along_m` must be that of `at`.
BOULEVARD_PORTABLE void announce_crossings(const View& view, Mind& mind, Point at) {
  const Bearings there = bearings_on(mind.next, at);
  const bool shared = share_claim(mind.piece, mind.next);
  if (mind.piece.crossing) {
    const bool on_next = shared && there.depth_m > -kClaimMarginM;
    post(view,
         renew_own_claim(view, view.now, mind,
                         on_next ? maths::max(mind.along_m, mind.next.to_m + there.ahead_m) : mind.along_m));
  }
  if (shared) {
    mind.next_claim = mind.claim;
  } else if (mind.next.crossing) {
    post(view, renew_next_claim(view, view.now, mind, there));
  }
}

/// Reads the junction's answer. Someone who finds the gate open within a step or two of the kerb has stepped
/// out, and carries on even if it shuts in the moment that it takes to get there.
BOULEVARD_PORTABLE Gate read_gate(const View& view, const Piece& piece, Claim& claim) {
  constexpr float kStepOutM = 2.0F;
  constexpr uint8_t kLeaveBeats = 3;
  constexpr Tick kRoomPatienceTicks = 1800;  // Or crossings in a ring could each wait for the next.
  if (!claim.listed) return Gate::kShut;
  CrossingState& state = view.meeting.crossings[piece.crossing];
  claim.no_room = state.gate == Gate::kOpen && view.now < backed_up_until(state, piece.step) &&
                  view.now - claim.waiting_since < kRoomPatienceTicks;
  const Gate gate = claim.no_room ? Gate::kShut : state.gate;
  const Kerbs kerbs(claim, piece.step);
  if (claim.leave_beats > 0) --claim.leave_beats;
  if (gate == Gate::kOpen && claim.at_m > kerbs.near_m() - kStepOutM) claim.leave_beats = kLeaveBeats;
  if (is_short_of_kerb(kerbs, claim)) claim.held = gate != Gate::kOpen || claim.at_m > kerbs.near_m() - 0.6F;
  return gate;
}

}  // namespace boulevard::crowd
