#pragma once

#include "motion/crowd/crossing.hpp"
#include "motion/crowd/model.hpp"

/// How people get on in a jam. Nobody presses, so two who bar each other's way trade places instead. That
/// brings both on and takes up no more room, so a jam neither tightens nor lasts.
namespace boulevard::crowd {

inline constexpr int kStuckAfterBeats = 3;
inline constexpr int kMostStuckBeats = 24;
inline constexpr int kBadJamBeats = 120;  ///< Longer than most red lights.

/// Counts up while a walker that wants to go on gets nowhere, and down twice as fast.
BOULEVARD_PORTABLE void note_headway(const Rows& rows, uint32_t row, Vec2f moved, Mind& mind) {
  constexpr float kStuckBelowMS = 0.15F;
  const bool stuck = rows.real(kWishSpeed)[row] > 0.4F && rows.real(kStandOff)[row] <= kStandOffM &&
                     dot(moved, rows.vector(kWishX, row)) < kStuckBelowMS * kBeatS;
  mind.stuck_beats =
      static_cast<uint8_t>(maths::clamp(mind.stuck_beats + (stuck ? 1 : -2), 0, kMostStuckBeats));

  constexpr float kCrawlMS = 0.35F;
  constexpr float kCrowdedM = 0.9F;
  constexpr int kMostJamBeats = 7200;
  const bool jammed =
      rows.real(kSpacing)[row] < kCrowdedM && dot(moved, moved) < maths::square(kCrawlMS * kBeatS);
  mind.jam_beats =
      static_cast<uint16_t>(maths::clamp(mind.jam_beats + (jammed ? 1 : -2), 0, 2 * kBadJamBeats));
  mind.jam_here_beats =
      static_cast<uint16_t>(maths::min(mind.jam_here_beats + (jammed ? 1 : 0), kMostJamBeats));
}

/// Someone in a bad jam thinks of another way twice a minute. The first of a group thinks for all.
BOULEVARD_PORTABLE bool wants_detour(const View& view, const Mind& mind) {
  constexpr uint32_t kEveryBeats = 60;
  return mind.jam_beats >= kBadJamBeats && mind.route.count > 0 &&
         (!mind.group || mind.group == mind.agent) &&
         (view.now / kTicksPerBeat + mix(mind.agent.index)) % kEveryBeats == 0 &&
         !has_stepped_out(view, mind);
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

/// Below 256. It is the same for both, and changes every three seconds.
constexpr uint64_t pair_draw(const View& view, const Body& one, const Body& other) {
  return mix(one.mind ^ other.mind, view.now / 30) % 256;
}

/// Two who trade pass on the side that they lean to, or by habit. Walls may bar that side, so those who are
/// getting nowhere try either.
BOULEVARD_PORTABLE float trade_bias(const View& view, const Body& one, const Body& other) {
  constexpr float kWhateverTheLean = 3;
  const uint64_t draw = pair_draw(view, one, other);
  const bool desperate = view.minds[one.mind].stuck_beats == kMostStuckBeats &&
                         view.minds[other.mind].stuck_beats == kMostStuckBeats;
  if (!desperate || draw % 4 > 1) return 0.3F * view.rows.keep_side;
  return draw % 4 == 0 ? kWhateverTheLean : -kWhateverTheLean;
}

/// What two neighbours gain by trading places, or 0 if they would not. It is the same from either side, so
/// the best pair in any knot pick each other.
BOULEVARD_PORTABLE float gain_by_trading(const View& view, const Body& one, const Body& other) {
  constexpr float kWithinM = 0.62F;
  constexpr float kLeastGain = 0.5F;
  const Vec2f offset = other.at - one.at;
  if (!(one.stuck || other.stuck) || dot(offset, offset) > kWithinM * kWithinM) return 0;
  if (dot(one.facing(), other.facing()) > 1 - 2 * kCrossWay) return 0;
  // One at a kerb cannot take the place of one in the road, so each such trade packs the kerb further.
  if (one.hemmed_in || other.hemmed_in) return 0;
  const float distance_m = length(offset) + 0.001F;
  const Vec2f parting = (one.queues ? Vec2f{} : one.facing()) - (other.queues ? Vec2f{} : other.facing());
  const float gain = dot(parting, offset) / distance_m;
  const bool under_way = distance_m < kTouchM - 0.03F;
  if (gain < (under_way ? -kLeastGain : kLeastGain)) return 0;
  // By chance too, or a pair that a wall keeps from trading would be picked for ever.
  const uint64_t draw = pair_draw(view, one, other);
  // Two who converge on one way gain nothing by it, except the end of a rare stand-off.
  const Mind& mind = view.minds[one.mind];
  const Mind& other_mind = view.minds[other.mind];
  if (draw >= 16 && (follows(mind, other_mind) || follows(other_mind, mind))) return 0;
  return (under_way ? 3 : gain) + static_cast<float>(draw) / 128;
}

}  // namespace boulevard::crowd
