#pragma once

#include "motion/crowd/jam.hpp"
#include "motion/crowd/search.hpp"

/// Fills a row from a walker's body and mind.
namespace boulevard::crowd {

/// Someone who has drawn ahead of their partner slows down, and someone behind catches up.
BOULEVARD_PORTABLE float pace_to_keep_together(const View& view, const Mind& mind) {
  const Mind& partner = view.minds[mind.partner];
  if (!(partner.group == mind.group)) return 1;
  const float lead_m = (mind.route_m + mind.along_m) - (partner.route_m + partner.along_m);
  return maths::clamp(1 - 0.3F * lead_m, mind.piece.crossing ? 0.9F : 0.25F, 1.2F);
}

/// As an offset to the left.
BOULEVARD_PORTABLE float line_beside_companions_m(const View& view, const Mind& mind) {
  const float room_m = mind.piece.half_m - maths::min(kShyOfWallM, 0.35F * mind.piece.half_m);
  return -rightward(view) *
         maths::clamp(mind.line * maths::max(room_m - 0.6F, 0.0F) + mind.abreast_m, -room_m, room_m);
}

/// What someone at an offset adds to the density.
constexpr float density_from(Vec2f offset) {
  constexpr float kPerRadius2 = 1 / (kDensityRadiusM * kDensityRadiusM);
  const float closeness = 1 - dot(offset, offset) * kPerRadius2;
  return (closeness + (closeness < 0 ? -closeness : closeness)) * static_cast<float>(1 / maths::kPi) *
         kPerRadius2;
}

constexpr bool is_oncoming(const Body& neighbour, const Mind& mind) {
  return dot(neighbour.facing(), mind.piece.direction) < -0.3F;
}

/// The traits of one who meets somebody: where there is no room for three abreast, it keeps to its side.
BOULEVARD_PORTABLE int32_t make_room(const View& view, uint32_t row, const Mind& mind, Point at,
                                     bool oncoming) {
  constexpr float kNarrowHalfM = 0.55F;
  const Piece& piece = mind.piece;
  if (maths::min(piece.half_m, mind.next.half_m) >= kNarrowHalfM || !oncoming) return 0;
  if (piece.half_m >= kNarrowHalfM && dot(piece.direction, at - piece.to) <= -3) return 0;
  view.rows.real(kHeldLine)[row] = -rightward(view) * (piece.half_m - 0.03F);
  return kHoldsLine;
}

/// Fills the columns that every row has, and gives its traits.
BOULEVARD_PORTABLE int32_t fill_row(const View& view, uint32_t row, const Body& body, const Mind& mind) {
  const Rows& rows = view.rows;
  const Piece& piece = mind.piece;
  const Piece& next = mind.next;
  rows.set(kPlaceX, row, body.at);
  rows.set(kVelocityX, row, body.velocity);
  rows.set(kJointX, row, piece.to);
  rows.set(kCapsule, row, piece.direction);
  rows.real(kCapsule + uint32_t{kFarEnd})[row] = -piece.length_m;
  rows.real(kCapsule + uint32_t{kHalfWidth})[row] = piece.half_m;
  rows.set(kNextCapsule, row, next.direction);
  rows.real(kNextCapsule + uint32_t{kFarEnd})[row] = next.length_m;
  rows.real(kNextCapsule + uint32_t{kHalfWidth})[row] = next.half_m;
  rows.real(kPace)[row] = free_pace_m_s(mind, piece.kind);
  rows.real(kLikedLine)[row] = -rightward(view) * mind.line;
  rows.real(kHeldLine)[row] = 0;
  rows.real(kSpacing)[row] = kSightM;
  int32_t traits = (piece.last ? kOnLastPiece : 0) | (next.crossing ? kCrossingNext : 0) |
                   (body.errand != Errand::kNone ? kTakesCare : 0);
  if (is_by_square(mind)) traits |= kTakesCare;
  if (piece.kind == WalkwayKind::kVerge) {
    const bool on_left = view.network.walkways[piece.step.walkway()].side == Side::kLeft;
    rows.real(kHeldLine)[row] = (on_left == piece.step.backward() ? -0.7F : 0.7F) * (piece.half_m - 0.03F);
    traits |= kHoldsLine | kTakesCare;
  }
  return traits;
}

/// Asks for what filling a row will need.
BOULEVARD_PORTABLE void forewarn_row(const View& view, uint32_t row) {
  const uint32_t slot = row < view.slot_of.size() ? view.slot_of[row] : kNoIndex;
  if (slot == kNoIndex) return;
  prefetch(view.bodies[slot]);
  prefetch_lines<2>(&view.minds[slot]);
}

/// The n-th row's slot. A row that has none is made harmless.
BOULEVARD_PORTABLE uint32_t begin_row(const View& view, uint32_t n) {
  constexpr uint32_t kAhead = 12;
  forewarn_row(view, view.first_row + n + kAhead);
  const uint32_t slot = view.slot_of[view.first_row + n];
  if (slot == kNoIndex) {
    for (uint32_t column = 0; column < kRealColumns; ++column) view.rows.real(column)[row_at(n)] = 0;
    for (uint32_t column = 0; column < kIntColumns; ++column) view.rows.whole(column)[row_at(n)] = 0;
    view.rows.whole(kTrader)[row_at(n)] = static_cast<int32_t>(row_at(view.first_row + n));
    view.rows.real(kSpacing)[row_at(n)] = kSightM;
  }
  return slot;
}

BOULEVARD_PORTABLE void end_row(const View& view, uint32_t row, uint32_t slot, int32_t traits) {
  traits |= view.alarmed[slot] != 0 ? kTakesCare : 0;
  view.rows.whole(kTraits)[row] = traits;
  if (view.bodies[slot].errand == Errand::kNone) return;
  const Mind& mind = view.minds[slot];
  prefetch_lines(&mind.claim);
  prefetch(view.notices[slot]);
  if (view.bodies[slot].neighbours > 0) prefetch(view.neighbour(slot, 0));
  prefetch(view.meeting.crossings[mind.piece.crossing ? mind.piece.crossing : mind.next.crossing]);
}

/// By row.
BOULEVARD_PORTABLE void fill_lone_row(const View& view, uint32_t n) {
  const uint32_t slot = begin_row(view, n);
  if (slot == kNoIndex) return;
  end_row(view, row_at(n), slot,
          fill_row(view, row_at(n), view.bodies[slot], view.minds[slot]) | kDrifts | kShunsWalls);
}

/// By row.
BOULEVARD_PORTABLE void fill_paired_row(const View& view, uint32_t n) {
  const uint32_t slot = begin_row(view, n);
  if (slot == kNoIndex) return;
  const uint32_t row = row_at(n);
  const Body& body = view.bodies[slot];
  const Mind& mind = view.minds[slot];
  const Body& mate = view.bodies[view.slot_of[view.first_row + mate_of(n)]];
  const int32_t traits = fill_row(view, row, body, mind) | kShunsWalls;
  view.rows.real(kDensity)[row] = density_from(spot_of(mate) - spot_of(body));
  end_row(view, row, slot, traits | make_room(view, row, mind, body.at, is_oncoming(mate, mind)));
}

BOULEVARD_PORTABLE void forewarn_crowded_row(const View& view, uint32_t row) {
  constexpr uint32_t kStage = 6;
  if (row + 2 * kStage >= view.slot_of.size()) return;
  const uint32_t later = view.slot_of[row + 2 * kStage];
  const uint32_t sooner = view.slot_of[row + kStage];
  if (later == kNoIndex || sooner == kNoIndex) return;
  for (uint32_t k = 0; k < 2; ++k) {
    prefetch(view.neighbour(later, k));
    const uint32_t other = maths::min(view.neighbour(sooner, k), view.bodies.size() - 1);
    prefetch(view.bodies[other]);
    prefetch(view.row_of[other]);
  }
}

/// By row.
BOULEVARD_PORTABLE void fill_crowded_row(const View& view, uint32_t n) {
  constexpr uint32_t kSpacingOf = 4;
  forewarn_crowded_row(view, view.first_row + n);
  const uint32_t slot = begin_row(view, n);
  if (slot == kNoIndex) return;
  const Rows& rows = view.rows;
  const uint32_t row = row_at(n);
  const Body& body = view.bodies[slot];
  const Mind& mind = view.minds[slot];
  int32_t traits =
      fill_row(view, row, body, mind) | (body.neighbours < kMostNeighbours / 2 ? kShunsWalls : 0);
  float density_m2 = 0;
  float spacing_m = 0;
  int32_t companions = 0;
  bool oncoming = false;
  Trade best;
  rows.whole(kTrader)[row] = static_cast<int32_t>(row_at(view.first_row + n));
  for (uint32_t k = 0; k < body.neighbours; ++k) {
    const uint32_t other = view.neighbour(slot, k);
    const Body& neighbour = view.bodies[other];
    const Vec2f offset = spot_of(neighbour) - spot_of(body);
    const auto other_row = static_cast<int32_t>(row_at(view.row_of[other]));
    rows.whole(kNeighbour + k)[row] = other_row;
    density_m2 += density_from(offset);
    if (k < kSpacingOf && body.neighbours >= kSpacingOf) spacing_m += length(offset) / kSpacingOf;
    oncoming |= is_oncoming(neighbour, mind);
    traits |= neighbour.queues ? kTakesCare : 0;
    if (body.in_group && neighbour.in_group && view.minds[other].group == mind.group) companions |= 1 << k;
    const Trade trade = body.stuck || neighbour.stuck ? weigh_trade(view, slot, other) : Trade{};
    if (trade.gain <= best.gain) continue;
    best = trade;
    rows.whole(kTrader)[row] = other_row;
  }
  rows.whole(kNeighbourCount)[row] = body.neighbours;
  rows.whole(kCompanions)[row] = companions;
  rows.real(kTradeBias)[row] = best.bias;
  rows.real(kDensity)[row] = density_m2;
  if (body.neighbours >= kSpacingOf) rows.real(kSpacing)[row] = spacing_m;
  if (body.in_group) {
    rows.real(kPace)[row] *= pace_to_keep_together(view, mind);
    if (body.neighbours < kMostNeighbours) {
      rows.real(kHeldLine)[row] = line_beside_companions_m(view, mind);
      traits |= kHoldsLine;
    }
  } else if (body.neighbours == 0) {
    traits |= kDrifts;
  }
  end_row(view, row, slot, traits | make_room(view, row, mind, body.at, oncoming));
}

}  // namespace boulevard::crowd
