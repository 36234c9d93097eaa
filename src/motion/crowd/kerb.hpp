#pragma once

#include "motion/crowd/crossing.hpp"

/// How people wait at a crossing, hurry over it and get round a vehicle that stands on it.
namespace boulevard::crowd {

struct Goal {
  Vec2f direction;
  float speed_m_s = 0;
  float straight_m = 0;  ///< How far it can go on like this with nothing to decide.
};

/// The next thing on its way is a kerb that it may not pass.
constexpr bool is_bound_for_kerb(const Mind& mind) {
  return (mind.piece.crossing && mind.claim.held) || (mind.next.crossing && mind.next_claim.held);
}

/// Slows a walker to stand short of a shut gate or a vehicle, and says whether it does. People wait spread
/// over their own half of the kerb, which leaves the other half to those who come off the crossing.
BOULEVARD_PORTABLE bool heed_crossing(const View& view, Mind& mind, const Body& body, Goal& goal) {
  constexpr float kSettleMS = 0.2F;
  constexpr float kStandBackM = 0.5F;
  constexpr float kSlowS = 1.1F;
  constexpr float kBrisk = 1.1F;
  constexpr float kHurry = 1.45F;
  if (mind.piece.crossing) {
    const Gate gate = read_gate(view, mind.piece, mind.claim);
    if (mind.claim.listed && mind.claim.from_m > 0) goal.speed_m_s *= gate == Gate::kHurry ? kHurry : kBrisk;
    goal.straight_m = 0;
  }
  const bool enters = mind.next.crossing && !share_claim(mind.piece, mind.next);
  if (enters) {
    read_gate(view, mind.next, mind.next_claim);
    goal.straight_m -= kKerbNoticeM - kTurnAheadS * mind.pace_m_s + 0.5F;
  } else if (mind.next.crossing) {
    mind.next_claim = mind.claim;
  }

  const bool held_here = mind.piece.crossing && mind.claim.held;
  const Piece& piece = held_here ? mind.piece : mind.next;
  const Claim& claim = held_here ? mind.claim : mind.next_claim;
  if (!piece.crossing || !claim.listed || !claim.held) return false;
  // Someone who has come to rest stays put, rather than mill about for a better place.
  if (body.queues && dot(body.velocity, body.velocity) < kSettleMS * kSettleMS) {
    goal = {piece.direction, 0, 0};
    return true;
  }
  const Bearings there = bearings_on(piece, body.at);
  const float ahead_m = claim.to_m - kStandBackM - claim.at_m;
  if (ahead_m > kSlowS * goal.speed_m_s || there.depth_m < 0) return ahead_m < 2;

  const float share = 0.55F + 0.4F * maths::clamp(mind.line * 1.6F - 0.5F, -1.0F, 1.0F);
  const float aside_m = -rightward(view) * share * piece.half_m - there.left_m;
  const float off_m = maths::max(std::fabs(aside_m) - 0.3F, 0.0F);
  const Vec2f to_spot = piece.direction * maths::max(ahead_m, 0.01F) +
                        left_of(piece.direction) * (aside_m < 0 ? -off_m : off_m);
  goal.direction = unit(to_spot);
  goal.speed_m_s = maths::min(goal.speed_m_s, length(to_spot) / kSlowS);
  return true;
}

/// Someone who stands at a shut gate, and at no other crossing, needs no row until it opens.
BOULEVARD_PORTABLE bool may_rest(const View& view, const Mind& mind, uint32_t slot) {
  const bool two_crossings = mind.piece.crossing && mind.next.crossing &&
                             !share_claim(mind.piece, mind.next) && mind.next_claim.listed;
  const Piece& piece = mind.piece.crossing ? mind.piece : mind.next;
  const Claim& claim = mind.piece.crossing ? mind.claim : mind.next_claim;
  if (two_crossings || !claim.listed || claim.leave_beats > 0 || mind.piece.kind == WalkwayKind::kVerge)
    return false;
  if (!is_short_of_kerb(Kerbs(claim, piece.step), claim)) return false;
  view.notices[slot] = {piece.crossing, 0, claim.waiting_since};
  return view.meeting.crossings[piece.crossing].gate != Gate::kOpen;
}

/// A strip along a crossing that passes behind a standing vehicle, in metres towards `side` from the centre.
struct WayRound {
  float side = 0;  ///< 1 for the left, -1 for the right, and 0 if there is no such strip.
  float inner_m = 0;
  float outer_m = 0;
};

/// People pass only behind a vehicle, which will not back up, and stray at most a shoulder from the crossing,
/// where the junction keeps other vehicles away.
BOULEVARD_PORTABLE WayRound find_way_round(const Alarm& alarm, Mind& mind, const Bearings& here) {
  constexpr uint8_t kPatienceBeats = 4;  // One that has stood for less may be about to move.
  constexpr float kClearM = 0.35F;
  constexpr float kLeastWidthM = 0.3F;
  constexpr float kMostStrayM = 0.4F;
  mind.claim.passes_behind = false;
  if (alarm.obstacles != 1) {
    mind.held_beats = 0;
    return {};
  }
  mind.held_beats = maths::min<uint8_t>(mind.held_beats + 1, kPatienceBeats);
  const bool stepped_out = mind.claim.leave_beats > 0 || mind.claim.from_m > 0;
  const float inner_m = static_cast<float>(alarm.rear_mm) / 1000 + kClearM;
  const float outer_m = maths::max(mind.piece.half_m, inner_m + kLeastWidthM);
  if (mind.held_beats < kPatienceBeats || !stepped_out || outer_m > mind.piece.half_m + kMostStrayM)
    return {};
  const auto side = static_cast<float>(alarm.side);
  mind.claim.passes_behind = side * here.left_m > inner_m - kClaimMarginM;
  return {side, inner_m, outer_m};
}

/// Along the side of the vehicle to its rear, and then on.
BOULEVARD_PORTABLE Goal goal_round(const WayRound& way, const Mind& mind, const Bearings& here) {
  const Piece& piece = mind.piece;
  const float aside_m = (way.inner_m + way.outer_m) / 2 - way.side * here.left_m;
  const float ahead_m = maths::clamp(mind.claim.to_m - 0.3F - mind.claim.at_m, 0.0F, 1.5F);
  const Vec2f to_gap = piece.direction * ahead_m + left_of(piece.direction) * (way.side * aside_m);
  return {unit(to_gap), maths::min(mind.pace_m_s, 0.2F + length(to_gap)), 0};
}

}  // namespace boulevard::crowd
