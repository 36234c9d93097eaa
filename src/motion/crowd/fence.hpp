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

/// Of the edges that have `inner` on their inner side, or nearly.
BOULEVARD_PORTABLE Edge nearest_edge(const NetworkView& network, SquareId square, Point at, Vec2f inner) {
  constexpr float kNearlyM = 0.3F;
  Edge best;
  for (const Range ring : network.square_rings[network.squares[square].rings]) {
    const Span<const Point> corners = network.outlines[ring];
    Vec2f to = corners.back() - at;
    for (const Point corner : corners) {
      const Vec2f from = to;
      to = corner - at;
      const Vec2f span = to - from;
      const float share = maths::clamp(-dot(from, span) / maths::max(dot(span, span), 1e-6F), 0.0F, 1.0F);
      const Vec2f nearest = from + span * share;
      if (dot(nearest, nearest) >= best.distance_m2) continue;
      const Vec2f inward = unit(left_of(span));
      if (dot(inward, inner - from) < -kNearlyM) continue;
      const bool round_a_corner = (share == 0 || share == 1) && dot(inward, nearest) < -0.01F;
      best = {from, to, nearest, round_a_corner ? unit(-nearest) : inward, dot(nearest, nearest)};
    }
  }
  return best;
}

/// Fences the row of a walker who is on a square or about to be, and turns its goal along the fence.
BOULEVARD_PORTABLE void fence_square(const View& view, uint32_t row, const Mind& mind, Point at, Goal& goal) {
  constexpr float kReachM = 1.3F;  // Farther than anyone walks in a beat.
  constexpr float kGatewayM = 0.3F;
  constexpr float kGatewaySeenM = 8;
  const SquareId own = view.network.walkways[mind.piece.step.walkway()].square;
  const SquareId next = view.network.walkways[mind.next.step.walkway()].square;
  if (!own && !next) return;
  const Piece& line = own ? mind.piece : mind.next;
  const float ahead_m = maths::clamp(bearings_on(line, at).ahead_m, -line.length_m, 0.0F);
  const Vec2f beside = place_on(line, ahead_m, 0) - at;
  const Edge edge = nearest_edge(view.network, own ? own : next, at, beside);
  const float distance_m = std::sqrt(edge.distance_m2);
  if (own) goal.straight_m = maths::min(goal.straight_m, distance_m - kReachM / 2);
  if (distance_m > kReachM) return;

  // The line itself is never fenced off, and where it leads out through the edge there is no fence.
  const Vec2f onward = place_on(line, maths::min(ahead_m + kGatewaySeenM, 0.0F), 0) - at;
  const Vec2f way = onward - beside;
  const bool leads_through = cross(way, edge.from - beside) * cross(way, edge.to - beside) <= 0;
  if (leads_through && cross(unit(edge.to - edge.from), onward - edge.from) < -kGatewayM) return;
  const float line_m = dot(edge.inward, beside - edge.nearest);
  float room_m = -dot(edge.inward, edge.nearest) - maths::min(line_m - 0.1F, kPersonRadiusM);
  const bool fences_next = !own || next == own;
  const bool off_the_square =
      !(own && fences_next) && bearings_on(own ? mind.next : mind.piece, at).depth_m > -kWallClosingM;
  if (!off_the_square) room_m = maths::max(room_m, -kWallClosingM);

  const Rows& rows = view.rows;
  const float fence_m = dot(edge.inward, at - mind.piece.to) - room_m;
  rows.whole(kTraits)[row] |= kFenced;
  rows.set(kFenceX, row, edge.inward);
  if (own) rows.real(kCapsule + uint32_t{kFence})[row] = fence_m;
  if (fences_next) rows.real(kNextCapsule + uint32_t{kFence})[row] = fence_m;
  const float into = -dot(goal.direction, edge.inward);
  if (off_the_square || into <= 0) return;
  const float share = maths::clamp(1 - room_m / kShyOfWallM, 0.0F, 0.95F);
  goal.direction = unit(goal.direction + edge.inward * (into * share));
}

}  // namespace boulevard::crowd
