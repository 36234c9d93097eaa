#pragma once

#include "motion/crowd/goal.hpp"
#include "motion/crowd/vehicles.hpp"

/// The end of a beat: gives a row to each walker who is not cruising, and fills it.
namespace boulevard::crowd {

/// Rows are grouped by these, so that the lanes of a vector have about as many neighbours as each other.
enum class Company : uint8_t { kCrowd, kFew, kNobody, kCruising };

BOULEVARD_PORTABLE Company company_of(const View& view, uint32_t i) {
  const Body& body = view.bodies[i];
  const bool attends = body.cruise_beats == 0 || (!view.alarms.empty() && view.alarms[i].flags != 0);
  const auto alone = attends ? Company::kNobody : Company::kCruising;
  const auto with_others = body.neighbours > 1 ? Company::kCrowd : Company::kFew;
  return body.neighbours > 0 ? with_others : alone;
}

/// By body.
BOULEVARD_PORTABLE void flag_attentive(const View& view, uint32_t i) {
  view.flags[i] = company_of(view, i) == Company::kCruising ? 0 : 1;
}

/// By body that is to get a row.
BOULEVARD_PORTABLE void key_by_company(const View& view, uint32_t k) {
  view.words[k] = keyed(static_cast<uint32_t>(company_of(view, view.picked[k])), view.picked[k]);
}

/// By row.
BOULEVARD_PORTABLE void assign_row(const View& view, uint32_t row) {
  view.body_of[row] = index_of(view.words[row]);
  view.row_of[index_of(view.words[row])] = row;
}

/// Fills the columns about a row's neighbours, and says whether one in front is coming the other way.
BOULEVARD_PORTABLE bool list_neighbours(const View& view, uint32_t row, uint32_t i, const Mind& mind) {
  constexpr float kPerRadius2 = 1 / (kDensityRadiusM * kDensityRadiusM);
  const Body& body = view.bodies[i];
  float closeness = 0;
  int32_t companions = 0;
  bool oncoming = false;
  for (uint32_t k = 0; k < body.neighbours; ++k) {
    const uint32_t other = view.neighbours[i * kMostNeighbours + k];
    const Body& neighbour = view.bodies[other];
    const Vec2f offset = view.spots[other] - view.spots[i];
    closeness += maths::max(0.0F, 1 - dot(offset, offset) * kPerRadius2);
    oncoming |= dot(neighbour.facing(), mind.piece.direction) < -0.3F;
    if (mind.group && view.minds[neighbour.mind].group == mind.group) companions |= 1 << k;
    view.rows.whole(kNeighbour + k)[row] = static_cast<int32_t>(view.row_of[other]);
  }
  view.rows.whole(kNeighbourCount)[row] = body.neighbours;
  view.rows.whole(kCompanions)[row] = companions;
  view.rows.real(kDensity)[row] = closeness * static_cast<float>(2 / maths::kPi) * kPerRadius2;
  return oncoming;
}

/// The line that a walker must hold whoever is near, if there is one.
BOULEVARD_PORTABLE void keep_line(const View& view, const Mind& mind, const Bearings& here, bool oncoming,
                                  Goal& goal) {
  constexpr float kNarrowHalfM = 0.55F;  // No room for three abreast.
  const Piece& piece = mind.piece;
  const float edge_m = piece.half_m - 0.03F;
  if (here.depth_m < -0.05F && std::fabs(here.left_m) > piece.half_m) {
    hold_line(piece, here, 0, goal);
  } else if (oncoming &&
             maths::min(piece.half_m, here.ahead_m > -3 ? mind.next.half_m : piece.half_m) < kNarrowHalfM) {
    hold_line(piece, here, -rightward(view) * edge_m, goal);
  } else if (mind.group) {
    hold_line(piece, here, liked_left_m(view, mind, piece.half_m), goal);
  } else if (piece.kind == WalkwayKind::kVerge) {
    const bool on_left = view.network.walkways[piece.step.walkway()].side == Side::kLeft;
    hold_line(piece, here, (on_left == piece.step.backward() ? -0.7F : 0.7F) * edge_m, goal);
  }
}

/// Slows a walker to stand short of a shut gate or a vehicle, and says whether it does. People wait spread
/// over their own half of the kerb, which leaves the other half to those who come off the crossing.
BOULEVARD_PORTABLE bool heed_crossing(const View& view, Mind& mind, Point at, Goal& goal) {
  constexpr float kStandBackM = 0.4F;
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
  } else {
    mind.next_claim = mind.claim;
  }

  const bool held_here = mind.piece.crossing && mind.claim.held;
  const Piece& piece = held_here ? mind.piece : mind.next;
  const Claim& claim = held_here ? mind.claim : mind.next_claim;
  if (!piece.crossing || !claim.listed || !claim.held) return false;
  const Bearings there = bearings_on(piece, at);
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

BOULEVARD_PORTABLE void set_capsule(const Rows& rows, uint32_t row, uint32_t capsule, const Piece& piece,
                                    const Claim& claim) {
  constexpr float kNoLimitM = 1e6F;
  const bool second = capsule == kNextCapsule;
  const float joint_m = second ? piece.from_m() : piece.to_m;
  float front_m = piece.crossing ? claim.to_m - kClaimMarginM - joint_m : kNoLimitM;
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

/// No wall moves past a walker, which would make it jump. Someone in flight may leave the surface, and the
/// wall then follows them back.
BOULEVARD_PORTABLE void loosen_walls(const View& view, uint32_t row, const Mind& mind, const Bearings& here,
                                     Point at, bool flees) {
  constexpr float kFlightRoomM = 2.5F;
  constexpr float kClosingM = 0.05F;  // On each beat.
  if (mind.piece.crossing) {
    float& back_m = view.rows.real(kCapsule + uint32_t{kBackLimit})[row];
    float& front_m = view.rows.real(kCapsule + uint32_t{kFrontLimit})[row];
    back_m = maths::min(back_m, here.ahead_m + kClaimMarginM);
    front_m = maths::max(front_m, here.ahead_m - kClaimMarginM);
  }
  if (here.depth_m > -kClosingM && !flees) return;
  const bool outside = bearings_on(mind.next, at).depth_m < -kClosingM;
  const float room_m = outside ? -here.depth_m - kClosingM : 0;
  view.rows.real(kCapsule + uint32_t{kHalfWidth})[row] += maths::max(room_m, flees ? kFlightRoomM : 0);
}

/// How many whole beats after this one a walker who is alone and up to speed can go straight on.
BOULEVARD_PORTABLE uint8_t beats_to_cruise(const Goal& goal, Vec2f velocity) {
  constexpr float kSettledMS = 0.12F;
  const Vec2f error = goal.direction * goal.speed_m_s - velocity;
  if (goal.straight_m <= 0 || dot(error, error) > kSettledMS * kSettledMS) return 0;
  return static_cast<uint8_t>(maths::clamp(goal.straight_m / (goal.speed_m_s * kBeatS) - 0.5F, 0.0F, 255.0F));
}

/// By row.
BOULEVARD_PORTABLE void fill_row(const View& view, uint32_t row) {
  prefetch_mind(view, row);
  const Rows& rows = view.rows;
  const uint32_t i = view.body_of[row];
  Body& body = view.bodies[i];
  Mind& mind = view.minds[body.mind];
  const Alarm alarm = view.alarms.empty() ? Alarm{} : view.alarms[i];
  const Bearings here = bearings_on(mind.piece, body.at);

  const bool oncoming = list_neighbours(view, row, i, mind);
  Goal goal = goal_on_way(view, mind, body.at, here, body.neighbours == 0);
  keep_line(view, mind, here, oncoming, goal);
  if (mind.group) goal.speed_m_s *= pace_to_keep_together(view, mind);
  const bool waits = heed_crossing(view, mind, body.at, goal);

  const bool flees = (alarm.flags & Alarm::kFlee) != 0;
  if (flees) {
    goal = {unit(asked_velocity(alarm)), maths::min(length(asked_velocity(alarm)), 3.5F), 0};
    body.velocity = lerp(body.velocity, goal.direction * goal.speed_m_s, 0.6F);  // The jump.
  } else if (alarm.flags != 0) {
    const Vec2f wish = goal.direction * goal.speed_m_s + asked_velocity(alarm);
    goal = {unit(wish), maths::min(length(wish), maths::max(goal.speed_m_s, 0.5F)), 0};
  }

  body.in_row = true;
  body.cruise_beats = body.neighbours == 0 ? beats_to_cruise(goal, body.velocity) : 0;
  if (body.cruise_beats > 0) body.velocity = goal.direction * goal.speed_m_s;

  rows.set(kPlaceX, row, body.at);
  rows.set(kVelocityX, row, body.velocity);
  rows.set(kWishX, row, goal.direction);
  rows.real(kWishSpeed)[row] = goal.speed_m_s;
  rows.real(kStandOff)[row] = waits ? kQueueStandOffM : kStandOffM;
  rows.real(kSqueeze)[row] = maths::clamp(static_cast<float>(mind.stuck_beats - 4) / 12, 0.0F, 1.0F);
  rows.set(kJointX, row, mind.piece.to);
  set_capsule(rows, row, kCapsule, mind.piece, mind.claim);
  set_capsule(rows, row, kNextCapsule, mind.next, mind.next_claim);
  loosen_walls(view, row, mind, here, body.at, flees);
}

}  // namespace boulevard::crowd
