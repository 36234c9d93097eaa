#pragma once

#include "motion/crowd/crossing.hpp"
#include "motion/crowd/model.hpp"

/// How people get on in a jam. Nobody presses, so two who bar each other's way trade places instead. That
/// brings both on and takes up no more room, so a jam neither tightens nor lasts.
namespace boulevard::crowd {

inline constexpr int kStuckAfterBeats = 3;
inline constexpr int kMostStuckBeats = 24;
inline constexpr int kBadJamBeats = 120;  ///< Longer than most red lights.

/// The counts go up while a walker is held up, and down twice as fast.
BOULEVARD_PORTABLE void note_headway(int32_t outcome, Mind& mind) {
  constexpr int kMostJamBeats = 7200;
  const int stuck = (outcome & kGotNowhere) != 0 ? 1 : 0;
  const int jammed = (outcome & kJammed) != 0 ? 1 : 0;
  mind.stuck_beats = static_cast<uint8_t>(maths::clamp(mind.stuck_beats + 3 * stuck - 2, 0, kMostStuckBeats));
  mind.jam_beats = static_cast<uint16_t>(maths::clamp(mind.jam_beats + 3 * jammed - 2, 0, 2 * kBadJamBeats));
  mind.jam_here_beats = static_cast<uint16_t>(maths::min(mind.jam_here_beats + jammed, kMostJamBeats));
}

/// Someone in a bad jam thinks of another way twice a minute. The first of a group thinks for all.
BOULEVARD_PORTABLE bool wants_detour(const View& view, const Mind& mind) {
  constexpr uint32_t kEveryBeats = 60;
  return mind.jam_beats >= kBadJamBeats && mind.route.count > 0 &&
         (!mind.group || mind.group == mind.agent) &&
         (view.now / kTicksPerBeat + mix(mind.agent.index)) % kEveryBeats == 0 && !has_stepped_out(mind);
}

/// Someone who is jostled back out of the mouth of a narrow way has the round end of the wide one again, as a
/// piece of no length. Says whether that is so.
BOULEVARD_PORTABLE bool fall_back(Mind& mind, const Bearings& here) {
  Piece& piece = mind.piece;
  const float depth_m = mind.behind_half_m - length(Vec2f{piece.length_m + here.ahead_m, here.left_m});
  if (piece.crossing || piece.length_m == 0 || here.ahead_m > -kSeeBeyondM || depth_m < here.depth_m + 0.1F)
    return false;
  mind.next = piece;
  mind.next_claim = mind.claim;
  piece.to = place_on(piece, -piece.length_m, 0);
  piece.to_m = piece.from_m();
  piece.length_m = 0;
  piece.half_m = mind.behind_half_m;
  piece.last = false;
  return true;
}

/// The first is making for the piece that the second is on or is making for, and need not turn back for it.
constexpr bool follows(const Mind& one, const Mind& other) {
  const auto is_next = [&](const Piece& piece) {
    return piece.step == one.next.step && piece.to == one.next.to;
  };
  return (is_next(other.next) || is_next(other.piece)) &&
         dot(one.piece.direction, one.next.direction) > -0.7F;
}

/// What two neighbours, by their slots, make of trading places. It is the same from either side, so the best
/// pair in any knot pick each other.
struct Trade {
  float gain = 0;  ///< 0 if they would not.
  float bias = 0;  ///< Positive for passing by a step to the right.
};

BOULEVARD_PORTABLE Trade weigh_trade(const View& view, uint32_t one_slot, uint32_t other_slot) {
  constexpr float kWithinM = 0.62F;
  constexpr float kLeastGain = 0.5F;
  constexpr float kWhateverTheLean = 3;
  constexpr Tick kTurnTicks = 30;
  const Body& one = view.bodies[one_slot];
  const Body& other = view.bodies[other_slot];
  const Vec2f offset = other.at - one.at;
  if (dot(offset, offset) > kWithinM * kWithinM || dot(one.facing(), other.facing()) > 1 - 2 * kCrossWay)
    return {};
  // One at a kerb cannot take the place of one in the road, so each such trade packs the kerb further.
  if (one.hemmed_in || other.hemmed_in) return {};
  const float distance_m = length(offset) + 0.001F;
  const Vec2f parting = (one.queues ? Vec2f{} : one.facing()) - (other.queues ? Vec2f{} : other.facing());
  const float gain = dot(parting, offset) / distance_m;
  const bool under_way = distance_m < kTouchM - 0.03F;
  if (gain < (under_way ? -kLeastGain : kLeastGain)) return {};

  // By chance too, or a pair that a wall keeps from trading would be picked for ever.
  const uint64_t draw = mix(one_slot ^ other_slot, view.now / kTurnTicks) % 256;
  // Two who converge on one way gain nothing by it, except the end of a rare stand-off.
  const Mind& mind = view.minds[one_slot];
  const Mind& other_mind = view.minds[other_slot];
  const bool desperate = maths::min(mind.stuck_beats, other_mind.stuck_beats) == kMostStuckBeats;
  if (!(desperate && draw < 4) && (follows(mind, other_mind) || follows(other_mind, mind))) return {};
  Trade trade = {(under_way ? 3 : gain) + static_cast<float>(draw) / 128, 0.3F * view.rows.keep_side};
  // They pass on the side that they lean to, or by habit. Walls may bar that, so at last they try either.
  if (desperate && draw % 4 < 2) trade.bias = draw % 4 == 0 ? kWhateverTheLean : -kWhateverTheLean;
  return trade;
}

}  // namespace boulevard::crowd
