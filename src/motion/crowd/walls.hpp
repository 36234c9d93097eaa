#pragma once

#include "motion/crowd/kerb.hpp"

/// Changes to the two capsules that a row stays in until the next beat.
namespace boulevard::crowd {

/// The whole body stays short of a claim's end, unless that would shut it out of the crossing's start.
constexpr float front_limit_m(const Claim& claim) { return maths::max(claim.to_m - kPersonRadiusM, 0.0F); }

/// Makes walls of the ends of a walker's claims. None moves past the walker, which would make it jump.
BOULEVARD_PORTABLE void wall_claims(const Rows& rows, uint32_t row, const Mind& mind, const Bearings& here) {
  if (mind.piece.crossing) {
    rows.real(kCapsule + uint32_t{kBackLimit})[row] =
        maths::min(mind.claim.from_m - mind.piece.to_m, here.ahead_m + kWallClosingM);
    rows.real(kCapsule + uint32_t{kFrontLimit})[row] =
        maths::max(front_limit_m(mind.claim) - mind.piece.to_m, here.ahead_m - kWallClosingM);
  }
  if (mind.next.crossing) {
    const float front_m = front_limit_m(mind.next_claim) - mind.next.from_m();
    const bool unclaimed = front_m < -0.001F;
    rows.real(kNextCapsule + uint32_t{kBackLimit})[row] = mind.next_claim.from_m - mind.next.from_m();
    rows.real(kNextCapsule + uint32_t{kFrontLimit})[row] = unclaimed ? 0 : front_m;
    if (unclaimed) rows.real(kNextCapsule + uint32_t{kHalfWidth})[row] = 0;
  }
}

/// Someone in flight may leave the walkway, though not on a sidewalk's far side, where buildings stand.
BOULEVARD_PORTABLE void open_for_flight(const View& view, uint32_t row, const Piece& piece,
                                        const Bearings& here) {
  constexpr float kFlightRoomM = 2.5F;
  const Walkway& walkway = view.network.walkways[piece.step.walkway()];
  float& half_m = view.rows.real(kCapsule + uint32_t{kHalfWidth})[row];
  const float outside_m = maths::max(-here.depth_m, kFlightRoomM);
  view.rows.real(kNextCapsule + uint32_t{kHalfWidth})[row] = 0;
  view.rows.real(kNextCapsule + uint32_t{kFarEnd})[row] = 0;
  const float street_left = (walkway.side == Side::kLeft) == piece.step.backward() ? 1.0F : -1.0F;
  const bool by_a_wall = walkway.kind == WalkwayKind::kSidewalk && here.ahead_m <= 0 &&
                         street_left * here.left_m >= -piece.half_m - kClaimMarginM;
  if (!by_a_wall) {
    half_m = piece.half_m + outside_m;
    return;
  }
  view.rows.set(kJointX, row, place_on(piece, 0, street_left * outside_m / 2));
  half_m = piece.half_m + outside_m / 2;
}

/// Narrows a row's room to the way round a vehicle. The inner wall closes in behind the walker.
BOULEVARD_PORTABLE void wall_way_round(const Rows& rows, uint32_t row, const Piece& piece,
                                       const Bearings& here, const WayRound& way) {
  const float inner_m = maths::min(way.inner_m, way.side * here.left_m);
  const float outer_m = maths::max(way.outer_m, way.side * here.left_m);
  rows.set(kJointX, row, place_on(piece, 0, way.side * (inner_m + outer_m) / 2));
  rows.real(kCapsule + uint32_t{kHalfWidth})[row] = (outer_m - inner_m) / 2;
  rows.real(kNextCapsule + uint32_t{kHalfWidth})[row] = 0;
  rows.real(kNextCapsule + uint32_t{kFarEnd})[row] = 0;
}

}  // namespace boulevard::crowd
