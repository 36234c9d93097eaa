#pragma once

#include "motion/crowd/kerb.hpp"

/// The two capsules that a row stays in until the next beat.
namespace boulevard::crowd {

BOULEVARD_PORTABLE void set_capsule(const Rows& rows, uint32_t row, uint32_t capsule, const Piece& piece,
                                    const Claim& claim) {
  constexpr float kNoLimitM = 1e6F;
  const bool second = capsule == kNextCapsule;
  const float joint_m = second ? piece.from_m() : piece.to_m;
  // The whole body stays short of the claim's end, unless that would shut it out of the crossing's start.
  const float limit_m = maths::max(claim.to_m - kPersonRadiusM, 0.0F);
  float front_m = piece.crossing ? limit_m - joint_m : kNoLimitM;
  float half_m = piece.half_m;
  if (second && front_m < -0.001F) {  // None of it is claimed yet.
    front_m = 0;
    half_m = 0;
  }
  rows.set(capsule + kAxisX, row, piece.direction);
  rows.real(capsule + kFarEnd)[row] = second ? piece.length_m : -piece.length_m;
  rows.real(capsule + kHalfWidth)[row] = half_m;
  rows.real(capsule + kBackLimit)[row] = piece.crossing ? claim.from_m - joint_m : -kNoLimitM;
  rows.real(capsule + kFrontLimit)[row] = front_m;
}

/// No wall moves past a walker, which would make it jump. It follows one who has left the surface back to it.
BOULEVARD_PORTABLE void set_walls(const Rows& rows, uint32_t row, const Mind& mind, const Bearings& here,
                                  Point at) {
  constexpr float kClosingM = 0.05F;  // On each beat.
  rows.set(kJointX, row, mind.piece.to);
  set_capsule(rows, row, kCapsule, mind.piece, mind.claim);
  set_capsule(rows, row, kNextCapsule, mind.next, mind.next_claim);
  if (mind.piece.crossing) {
    float& back_m = rows.real(kCapsule + uint32_t{kBackLimit})[row];
    float& front_m = rows.real(kCapsule + uint32_t{kFrontLimit})[row];
    back_m = maths::min(back_m, here.ahead_m + kClosingM);
    front_m = maths::max(front_m, here.ahead_m - kClosingM);
  }
  if (here.depth_m < -kClosingM && bearings_on(mind.next, at).depth_m < -kClosingM) {
    rows.real(kCapsule + uint32_t{kHalfWidth})[row] -= here.depth_m + kClosingM;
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
