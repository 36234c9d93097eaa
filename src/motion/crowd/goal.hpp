#pragma once

#include "motion/crowd/progress.hpp"

/// Which way a walker wants to go, and how fast.
namespace boulevard::crowd {

/// People start to turn this long before a bend, which is about how late their bodies follow.
inline constexpr float kTurnAheadS = 1.3F;

/// Where there is room, people keep this much between their shoulder and a wall.
inline constexpr float kShyOfWallM = 0.3F;

struct Goal {
  Vec2f direction;
  float speed_m_s = 0;
  float straight_m = 0;  ///< How far it can go on like this with nothing to decide.
};

/// The offset to the left that a walker likes on a piece.
BOULEVARD_PORTABLE float liked_left_m(const View& view, const Mind& mind, float half_m) {
  const float room_m = half_m - maths::min(kShyOfWallM, 0.35F * half_m);
  const float spare_m = mind.group ? maths::max(room_m - 0.6F, 0.0F) : room_m;
  return -rightward(view) * maths::clamp(mind.line * spare_m + mind.abreast_m, -room_m, room_m);
}

/// Past the joint: along the next piece, or from beside it to its mouth in the round end of this one.
BOULEVARD_PORTABLE Goal goal_on_next(const Mind& mind, const Bearings& there, float speed_m_s) {
  const Piece& next = mind.next;
  const float room_m = next.half_m - 0.05F;
  float inward_m = maths::clamp(there.left_m, -room_m, room_m) - there.left_m;
  float onward_m = maths::min(-there.ahead_m, 0.5F);
  if (there.depth_m < 0) {
    const float mouth_m =
        std::sqrt(maths::max(maths::square(mind.piece.half_m) - maths::square(next.half_m), 0.0F));
    const float to_mouth_m = mouth_m - (next.length_m + there.ahead_m);
    // Two who aimed past the mouth from either side would lean on its walls and hold each other off.
    onward_m = maths::min(-there.ahead_m, maths::max(to_mouth_m, 0.0F) + 0.1F);
    inward_m += there.left_m < 0 ? 0.1F : -0.1F;
    speed_m_s = maths::min(speed_m_s, 0.5F + std::fabs(there.ahead_m));
  }
  return {unit(next.direction * onward_m + left_of(next.direction) * inward_m), speed_m_s, 0};
}

/// Heads for a place across the joint that is on both pieces, so a straight line to it stays on the surface.
/// The next piece's direction is blended in on the way, but never enough to lead away from that place.
BOULEVARD_PORTABLE Goal goal_on_way(const View& view, const Mind& mind, Point at, const Bearings& here,
                                    bool alone) {
  constexpr float kMostBlend = 0.8F;
  constexpr float kCutCornerM = 0.5F;
  constexpr float kChangeLineM = 12.0F;  // Someone alone drifts to their liked line over this or more.
  const Piece& piece = mind.piece;
  const Piece& next = mind.next;
  const float pace_m_s = free_pace_m_s(mind, piece.kind);
  if (piece.last) return {piece.direction, pace_m_s, -here.ahead_m - kArrivalM};

  const float reach_m = maths::max(piece.half_m, next.half_m) + 0.5F;
  const Vec2f sum = piece.direction + next.direction;
  const float cos_half = 0.5F * length(sum);
  if (here.ahead_m > -reach_m && dot(piece.direction, next.direction) >= -kSquareTurn) {
    const Bearings there = bearings_on(next, at);
    if (there.ahead_m > -next.length_m && dot(at - piece.to, sum) > 0)
      return goal_on_next(mind, there, pace_m_s);
  }

  const float half_m = maths::min(piece.half_m, next.half_m);
  float left_m = here.left_m;
  if (alone)
    left_m +=
        (liked_left_m(view, mind, half_m) - left_m) * maths::clamp(-here.ahead_m / kChangeLineM, 0.0F, 1.0F);
  // It must be a place at which `is_on_next_piece` holds, so in a hairpin it is square to this piece.
  const bool hairpin = dot(piece.direction, next.direction) < -kSquareTurn;
  const Vec2f across = left_of(hairpin ? piece.direction : sum * (0.5F / cos_half));
  // Momentum carries people wide of a sharp bend, so they aim inside their line.
  const float inside_m = (cross(piece.direction, next.direction) > 0 ? kCutCornerM : -kCutCornerM) *
                         maths::min(2 * (1 - cos_half * cos_half), 1.0F);
  const float across_m =
      maths::clamp(left_m / maths::max(cos_half, 0.7F) + inside_m * maths::min(half_m, 1.0F), 0.05F - half_m,
                   half_m - 0.05F);
  const Vec2f to_joint = (piece.to - at) + across * across_m;
  const float distance_m = length(to_joint);
  if (distance_m < 0.01F) return {next.direction, pace_m_s, 0};

  const float turn_m = kTurnAheadS * pace_m_s;
  const Vec2f direction = to_joint / distance_m;
  // Someone alone takes a slight bend as it comes.
  constexpr float kSlightBend = 0.99F;  // The cosine of half of 16 degrees.
  if (alone && cos_half > kSlightBend && next.length_m > turn_m && !next.crossing &&
      next.half_m > piece.half_m - 0.1F) {
    return {direction, pace_m_s, distance_m - pace_m_s * kBeatS / 2};
  }
  if (distance_m > turn_m) return {direction, pace_m_s, distance_m - maths::max(turn_m, reach_m + half_m)};
  // A sharp turn into a narrow way is taken slowly, or it would be overshot.
  const float careful_m_s =
      0.5F + next.half_m + distance_m + 2 * maths::max(dot(direction, next.direction), 0.0F);
  return {unit(direction + next.direction * (kMostBlend * (1 - distance_m / turn_m))),
          maths::min(pace_m_s, careful_m_s), 0};
}

/// Bends a goal towards a line `left_m` from the centre of a piece.
BOULEVARD_PORTABLE void hold_line(const Piece& piece, const Bearings& here, float left_m, Goal& goal) {
  constexpr float kGainPerM = 0.7F;
  constexpr float kMostSlope = 0.45F;
  // Near the joint, getting onto the next piece comes first.
  const float weight = maths::clamp(-here.ahead_m, 0.0F, 1.0F);
  const float slope = maths::clamp((left_m - here.left_m) * kGainPerM, -kMostSlope, kMostSlope) * weight;
  goal.direction = unit(goal.direction + left_of(piece.direction) * slope);
  goal.straight_m = 0;
}

/// Someone who has drawn ahead of their partner slows down, and someone behind catches up.
BOULEVARD_PORTABLE float pace_to_keep_together(const View& view, const Mind& mind) {
  const Mind& partner = view.minds[mind.partner];
  if (!(partner.group == mind.group)) return 1;
  const float lead_m = (mind.route_m + mind.along_m) - (partner.route_m + partner.along_m);
  return maths::clamp(1 - 0.3F * lead_m, mind.piece.crossing ? 0.9F : 0.25F, 1.2F);
}

}  // namespace boulevard::crowd
