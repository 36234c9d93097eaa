#pragma once

#include "motion/crowd/fence.hpp"
#include "motion/crowd/jam.hpp"
#include "motion/crowd/vehicles.hpp"
#include "motion/crowd/walls.hpp"

/// Adds crossings, queues and vehicles to the goal that `take_aim` has set, and writes a row's outcome back.
namespace boulevard::crowd {

/// Says whether people queue just ahead of a walker. One who is not bound for their kerb passes behind them.
BOULEVARD_PORTABLE bool heed_queue(const View& view, uint32_t slot, const Bearings& here, Goal& goal) {
  const Body& body = view.bodies[slot];
  const Piece& piece = view.minds[slot].piece;
  bool queue_ahead = false;
  float faces_left = 0;
  for (uint32_t k = 0; k < body.neighbours; ++k) {
    const Body& neighbour = view.bodies[view.neighbour(slot, k)];
    if (!neighbour.queues || dot(neighbour.at - body.at, body.facing()) <= 0) continue;
    queue_ahead = true;
    faces_left += cross(piece.direction, neighbour.facing());
  }
  if (std::fabs(faces_left) > 1.5F && !is_bound_for_kerb(view.minds[slot])) {
    const float edge_m = (faces_left > 0 ? -1.0F : 1.0F) * (piece.half_m - 0.03F);
    goal.direction =
        unit(goal.direction + left_of(piece.direction) * ((edge_m - here.left_m) / (2 * piece.half_m)));
  }
  return queue_ahead;
}

/// Adds what the vehicles ask to a goal, or drops the goal to run.
BOULEVARD_PORTABLE void heed_alarm(const Alarm& alarm, const Rows& rows, uint32_t row, Goal& goal) {
  constexpr float kJumpShare = 0.6F;  // Of the full speed of flight, reached at once.
  constexpr float kLeastShyMS = 0.5F;
  const Vec2f asked = asked_velocity(alarm);
  if ((alarm.flags & Alarm::kFlee) != 0) {
    goal = {unit(asked), maths::min(length(asked), kFleeMS), 0};
    rows.set(kVelocityX, row,
             lerp(rows.vector(kVelocityX, row), goal.direction * goal.speed_m_s, kJumpShare));
    return;
  }
  if ((alarm.flags & Alarm::kHalt) != 0) {
    goal = {goal.direction, 0, 0};
    return;
  }
  const Vec2f wish = goal.direction * goal.speed_m_s + asked;
  goal = {unit(wish), maths::min(length(wish), maths::max(goal.speed_m_s, kLeastShyMS)), 0};
}

BOULEVARD_PORTABLE void heed_vehicles(const View& view, uint32_t slot, uint32_t row, const Bearings& here,
                                      Goal& goal) {
  Mind& mind = view.minds[slot];
  const Alarm alarm = view.alarms[slot];
  view.alarms[slot] = {};
  view.alarmed[slot] = 0;
  const WayRound way = find_way_round(alarm, mind, here);
  if (way.side != 0) goal = goal_round(way, mind, here);
  if (alarm.flags != 0) heed_alarm(alarm, view.rows, row, goal);
  if ((alarm.flags & Alarm::kFlee) != 0) {
    open_for_flight(view, row, mind.piece, here);
  } else if (way.side != 0) {
    wall_way_round(view.rows, row, mind.piece, here, way);
  }
}

/// By row.
BOULEVARD_PORTABLE void take_care(const View& view, uint32_t n) {
  constexpr float kForEverM = 1e6F;
  const Rows& rows = view.rows;
  const uint32_t row = row_at(n);
  if ((rows.whole(kTraits)[row] & kTakesCare) == 0) return;
  const uint32_t slot = view.slot_of[view.first_row + n];
  const Body& body = view.bodies[slot];
  Mind& mind = view.minds[slot];
  const Bearings here = bearings_on(mind.piece, body.at);
  Goal goal = {rows.vector(kWishX, row), rows.real(kWishSpeed)[row], rows.real(kStraight)[row]};
  const bool queue_ahead = heed_queue(view, slot, here, goal);
  if (is_by_square(mind)) fence_square(view, row, mind, here, body.at, body.neighbours <= 2, goal);
  bool waits = false;
  if (body.errand != Errand::kNone) {
    // Those in the road close up to the queue for the next kerb.
    waits = heed_crossing(view, mind, body, goal) ||
            (queue_ahead && is_bound_for_kerb(mind) && (mind.claim.held || mind.claim.from_m <= 0));
    wall_claims(rows, row, mind, here);
  }
  // The kernels cannot judge the progress of one whose capsules are not its pieces, and a notice is for one
  // crossing.
  if (view.alarmed[slot] != 0 || mind.piece.kind == WalkwayKind::kVerge ||
      (mind.piece.crossing && mind.next.crossing))
    rows.whole(kOutcome)[row] = kEventful;
  if (view.alarmed[slot] != 0) {
    heed_vehicles(view, slot, row, here, goal);
  } else if (mind.held_beats > 0) {
    mind.held_beats = 0;
    mind.claim.passes_behind = false;
  }
  if (waits) {
    rows.real(kStandOff)[row] = kQueueStandOffM;
    goal.straight_m =
        goal.speed_m_s == 0 && body.neighbours == 0 && may_rest(view, mind, slot) ? kForEverM : 0;
  }
  rows.set(kWishX, row, goal.direction);
  rows.real(kWishSpeed)[row] = goal.speed_m_s;
  rows.real(kStraight)[row] = goal.straight_m;
}

/// By row, after `sum_up`. Takes a body to the next beat.
BOULEVARD_PORTABLE void empty_row(const View& view, uint32_t n) {
  const uint32_t slot = view.slot_of[view.first_row + n];
  if (slot == kNoIndex) return;
  const Rows& rows = view.rows;
  const uint32_t row = row_at(n);
  const int32_t outcome = rows.whole(kOutcome)[row];
  Mind& mind = view.minds[slot];
  mind.along_m = mind.piece.to_m + rows.real(kAhead)[row];

  Body& body = view.bodies[slot];
  view.outsets[view.first_row + n] = {body.at, body.travelled_mm};
  body.at = rows.point(kPlaceX, row);
  body.velocity = rows.vector(kVelocityX, row);
  body.travelled_mm += static_cast<uint32_t>(rows.whole(kMovedMm)[row]);
  body.stride_mm = static_cast<uint16_t>(rows.whole(kStrideMm)[row]);
  body.facing_x = static_cast<int8_t>(rows.whole(kFacingX)[row]);
  body.facing_y = static_cast<int8_t>(rows.whole(kFacingY)[row]);
  body.cruise_beats = static_cast<uint8_t>(rows.whole(kCruiseBeats)[row]);
  body.in_row = true;
  view.eventful[slot] = static_cast<uint8_t>(outcome & kEventful);
  view.rests[slot] = view.noticed[slot] = static_cast<uint8_t>(static_cast<int>(body.cruise_beats != 0) &
                                                               static_cast<int>((outcome & kQueued) != 0));
  if (((outcome & ~kEventful) | mind.stuck_beats | mind.jam_beats | (body.queues ? 1 : 0)) == 0) return;

  note_headway(outcome, mind);
  body.queues = (outcome & kQueued) != 0;
  body.hemmed_in = body.queues && (outcome & kSqueezed) != 0;
  body.stuck = mind.stuck_beats >= kStuckAfterBeats;
  if (body.stuck || mind.jam_beats >= kBadJamBeats) view.eventful[slot] = 1;
}

/// By row, after `empty_row`. Where a crossing is all that `make_progress` would see to, that is done now,
/// while the mind is in the cache.
BOULEVARD_PORTABLE void write_notice(const View& view, uint32_t n) {
  if ((view.rows.whole(kTraits)[row_at(n)] & kTakesCare) == 0) return;
  const uint32_t slot = view.slot_of[view.first_row + n];
  Body& body = view.bodies[slot];
  if (view.eventful[slot] != 0 || body.errand == Errand::kNone) return;
  Mind& mind = view.minds[slot];
  if (mind.claim.held) body.face(mind.piece.direction);
  const Tick then = view.now + kTicksPerBeat;
  const Notice notice = mind.piece.crossing
                            ? renew_own_claim(view, then, mind, mind.along_m)
                            : renew_next_claim(view, then, mind, bearings_on(mind.next, body.at));
  if (!notice.crossing) return;
  view.notices[slot] = {notice.crossing, notice.occupied, notice.waiting_since};
  view.noticed[slot] = 1;
}

}  // namespace boulevard::crowd
