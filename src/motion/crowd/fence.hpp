#pragma once

#include "motion/crowd/kerb.hpp"

/// A line over a square is walked as wide as a street, even where it runs by a wall. So on each beat the
/// nearest edge of the square is made a straight fence, which cuts that line's capsule.
namespace boulevard::crowd {

/// The nearest place on an edge, measured from a walker.
struct Edge {
  Vec2f from;
  Vec2f to;
  Vec2f nearest;
  Vec2f inward;
  float distance_m2 = 1e9F;
};

/// Of the edges that have `inner` on their inner side, or nearly. One along the line counts as nearer than
/// one across its end, which is often the border with the next square.
BOULEVARD_PORTABLE Edge nearest_edge(const NetworkView& network, SquareId square, Point at, Vec2f inner,
                                     Vec2f line) {
  constexpr float kNearlyM = 0.3F;
  constexpr float kAcrossM2 = 2;
  Edge best;
  float least_m2 = best.distance_m2;
  for (const Range ring : network.square_rings[network.squares[square].rings]) {
    const Span<const Point> corners = network.outlines[ring];
    Vec2f to = corners.back() - at;
    for (const Point corner : corners) {
      const Vec2f from = to;
      to = corner - at;
      const Vec2f span = to - from;
      const float share = maths::clamp(-dot(from, span) / maths::max(dot(span, span), 1e-6F), 0.0F, 1.0F);
      const Vec2f nearest = from + span * share;
      if (dot(nearest, nearest) >= least_m2) continue;
      const Vec2f inward = unit(left_of(span));
      const float score_m2 = dot(nearest, nearest) + kAcrossM2 * maths::square(dot(inward, line));
      if (score_m2 >= least_m2 || dot(inward, inner - from) < -kNearlyM) continue;
      least_m2 = score_m2;
      const bool round_a_corner = (share == 0 || share == 1) && dot(inward, nearest) < -0.01F;
      best = {from, to, nearest, round_a_corner ? unit(-nearest) : inward, dot(nearest, nearest)};
    }
  }
  return best;
}

/// A straight wall, `room_m` from a walker; none if that is large.
struct Fence {
  Vec2f inward;
  float room_m = 0;
};

inline constexpr float kFenceReachM = 1.3F;  ///< Farther than anyone walks in a beat.

/// The line itself is never fenced off, and where it leads out through the edge there is no fence.
BOULEVARD_PORTABLE Fence fence_for(const NetworkView& network, SquareId square, const Piece& line, Point at) {
  constexpr float kGatewayM = 0.3F;
  constexpr float kGatewaySeenM = 8;
  const float ahead_m = maths::clamp(bearings_on(line, at).ahead_m, -line.length_m, 0.0F);
  const Vec2f beside = place_on(line, ahead_m, 0) - at;
  const Edge edge = nearest_edge(network, square, at, beside, line.direction);
  if (edge.distance_m2 > maths::square(2 * kFenceReachM)) return {{}, std::sqrt(edge.distance_m2)};
  const Vec2f onward = place_on(line, maths::min(ahead_m + kGatewaySeenM, 0.0F), 0) - at;
  const Vec2f way = onward - beside;
  const bool leads_through = cross(way, edge.from - beside) * cross(way, edge.to - beside) <= 0;
  if (leads_through && cross(unit(edge.to - edge.from), onward - edge.from) < -kGatewayM)
    return {{}, kFenceReachM};
  const float line_m = dot(edge.inward, beside - edge.nearest);
  return {edge.inward, -dot(edge.inward, edge.nearest) - maths::min(line_m - 0.1F, kPersonRadiusM)};
}

/// No fence moves past a walker, unless the other capsule holds it.
BOULEVARD_PORTABLE void set_fence(const Rows& rows, uint32_t row, uint32_t capsule, const Fence& fence,
                                  Vec2f from_joint, bool held_elsewhere) {
  if (fence.room_m >= kFenceReachM) return;
  rows.whole(kTraits)[row] |= kFenced;
  rows.set(capsule + kFenceX, row, fence.inward);
  rows.real(capsule + kFence)[row] =
      dot(fence.inward, from_joint) -
      (held_elsewhere ? fence.room_m : maths::max(fence.room_m, -kWallClosingM));
}

/// It has been on its walkway for far longer than that takes. One who paces to and fro never counts as stuck.
BOULEVARD_PORTABLE bool is_overdue(const View& view, const Mind& mind) {
  constexpr float kGraceS = 60;
  const float length_m =
      maths::max(view.network.walkways[mind.piece.step.walkway()].path.length_m, mind.piece.length_m);
  return static_cast<float>(view.now - mind.entry.tick) * kTickS > kGraceS + 1.5F * length_m / mind.pace_m_s;
}

/// Fences the row of a walker who is on a square or about to be, and keeps it to the line by one.
BOULEVARD_PORTABLE void fence_square(const View& view, uint32_t row, const Mind& mind, const Bearings& here,
                                     Point at, bool few_near, Goal& goal) {
  constexpr float kLeadM = 1.5F;
  constexpr float kPastJointM = 0.6F;
  constexpr uint8_t kTrappedBeats = 20;
  // Edges can be drawn so that they shut a line off, and a wall is better brushed than stood at for ever.
  if (few_near && (mind.stuck_beats >= kTrappedBeats || is_overdue(view, mind))) return;
  const auto square_of = [&](const Piece& piece) {
    return piece.is_door_path() ? SquareId() : view.network.walkways[piece.step.walkway()].square;
  };
  const SquareId own = square_of(mind.piece);
  const SquareId next = square_of(mind.next);
  const float next_depth_m = bearings_on(mind.next, at).depth_m;
  if (next && next_depth_m > -kFenceReachM) {
    set_fence(view.rows, row, kNextCapsule, fence_for(view.network, next, mind.next, at), at - mind.piece.to,
              here.depth_m > -kWallClosingM);
  }
  if (!own) return;
  const Fence fence = fence_for(view.network, own, mind.piece, at);
  const bool on_next = next_depth_m > -kWallClosingM;
  set_fence(view.rows, row, kCapsule, fence, at - mind.piece.to, on_next && !next);
  goal.straight_m = maths::min(goal.straight_m, fence.room_m - kFenceReachM / 2);
  const bool in_a_mouth = on_next && (!next || mind.next.half_m < mind.piece.half_m - kPastJointM / 2);
  if (fence.room_m > kFenceReachM || in_a_mouth) return;
  // The place that it makes for may lie behind the fence, as it does inside a bend. The line never does.
  const float along_m = maths::max(here.ahead_m + kLeadM, -mind.piece.length_m);
  const Point lead = along_m < 0 ? place_on(mind.piece, along_m, 0)
                                 : mind.piece.to + mind.next.direction * maths::min(along_m, kPastJointM);
  const Vec2f to_line = unit(lead - at);
  const bool near_joint = here.ahead_m > -2 * kLeadM;
  if (fence.room_m < kShyOfWallM ? dot(goal.direction - to_line, fence.inward) < 0 || near_joint : near_joint)
    goal.direction = to_line;
}

}  // namespace boulevard::crowd
