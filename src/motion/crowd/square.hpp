#pragma once

#include "motion/crowd/way.hpp"

/// Routes cross a square by a few lines between its entrances and corners. Someone who starts or ends on the
/// square need not keep to those, and walks straight over its surface.
namespace boulevard::crowd {

BOULEVARD_PORTABLE float distance_to_segment_m2(Vec2f point, Vec2f from, Vec2f to) {
  const Vec2f span = to - from;
  const float share = maths::clamp(dot(point - from, span) / maths::max(dot(span, span), 1e-6F), 0.0F, 1.0F);
  const Vec2f offset = point - from - span * share;
  return dot(offset, offset);
}

/// How near the line between two places comes to the edge of a square or of a hole in it, up to `most_m`.
BOULEVARD_PORTABLE float clearance_m(const NetworkView& network, SquareId square, Point from, Point to,
                                     float most_m) {
  const Vec2f end = to - from;
  float least_m2 = most_m * most_m;
  for (const Range ring : network.square_rings[network.squares[square].rings]) {
    const Span<const Point> corners = network.outlines[ring];
    Vec2f a = corners.back() - from;
    for (const Point corner : corners) {
      const Vec2f b = corner - from;
      if (cross(end, a) * cross(end, b) < 0 && cross(b - a, -a) * cross(b - a, end - a) < 0) return 0;
      least_m2 = maths::min(least_m2, maths::min(distance_to_segment_m2(b, {}, end),
                                                 maths::min(distance_to_segment_m2({}, a, b),
                                                            distance_to_segment_m2(end, a, b))));
      a = b;
    }
  }
  return std::sqrt(least_m2);
}

/// Whether no edge of its square lies between a place and the line `ahead_m` along a piece.
BOULEVARD_PORTABLE bool is_on_square(const NetworkView& network, const Piece& piece, float ahead_m,
                                     Point at) {
  const SquareId square = network.walkways[piece.step.walkway()].square;
  return !square ||
         clearance_m(network, square, place_on(piece, ahead_m, 0), at, kPersonRadiusM) > kPersonRadiusM / 2;
}

/// The piece from `from` to the end of `piece`, if there is room for it on the square; else one of no width.
/// Its last metres may run into an entrance, where it is no wider than the line that it replaces.
BOULEVARD_PORTABLE Piece straight_over(const NetworkView& network, SquareId square, Point from, Piece piece) {
  constexpr float kNarrowestHalfM = 1.0F;
  const Vec2f chord = piece.to - from;
  const Vec2f line = piece.direction;
  piece.direction = unit(chord);
  piece.length_m = length(chord);
  const float wanted_m = piece.half_m + kPersonRadiusM;
  const bool along_the_line = dot(line, piece.direction) > 0.7F && !piece.last;
  const float checked_m =
      along_the_line ? maths::max(piece.length_m - 1.5F * wanted_m, 0.0F) : piece.length_m;
  piece.half_m =
      clearance_m(network, square, from, from + piece.direction * checked_m, wanted_m) - kPersonRadiusM;
  if (piece.half_m < kNarrowestHalfM) piece.half_m = 0;
  return piece;
}

/// Replaces a piece on a square, which the walker takes up at `from`, by a straight one to the farthest end
/// of the pieces after it that is in plain sight.
BOULEVARD_PORTABLE Piece cut_across(const View& view, Mind& mind, Point from, const Piece& piece) {
  constexpr int kMostPieces = 12;
  if (piece.kind != WalkwayKind::kSquare || mind.route.count == 0) return piece;
  const SquareId square = view.network.walkways[piece.step.walkway()].square;
  Piece best = piece;
  Piece further = piece;
  for (int k = 0; square && k < kMostPieces && !further.last; ++k) {
    further = adjoining_piece(view, mind, further);
    if (!(view.network.walkways[further.step.walkway()].square == square) || further.crossing ||
        further.is_door_path())
      break;
    const Piece straight = straight_over(view.network, square, from, further);
    if (straight.half_m > 0) best = straight;
  }
  return best;
}

}  // namespace boulevard::crowd
