#pragma once

#include "motion/crowd/jam.hpp"
#include "motion/crowd/square.hpp"

/// The start of a beat: what the last beat's ticks have brought each walker to.
namespace boulevard::crowd {

inline constexpr float kArrivalM = 0.4F;

BOULEVARD_PORTABLE uint32_t millimetres(float metres) {
  return (static_cast<uint32_t>(metres * 2000) + 1) / 2;
}

/// A body that has no row, some ticks after its beat.
BOULEVARD_PORTABLE Body cruised(Body body, uint32_t ticks) {
  const float seconds = static_cast<float>(ticks) * kTickS;
  body.at = body.at + body.velocity * seconds;
  body.travelled_mm += millimetres(length(body.velocity) * seconds);
  return body;
}

/// A body where its row has taken it. The distance is the chord, so that being jostled adds none.
BOULEVARD_PORTABLE Body stepped(Body body, const Rows& rows, uint32_t row) {
  const Point at = rows.point(kPlaceX, row);
  body.travelled_mm += millimetres(length(at - body.at));
  body.at = at;
  if (body.cruise_beats == 0) body.velocity = rows.vector(kVelocityX, row);
  return body;
}

/// The cosine of a turn that is about a right angle lies within this of zero.
inline constexpr float kSquareTurn = 0.3F;

/// A walker moves on once it is on the next piece's surface and about level with the joint. It never has to
/// reach a point, which is how people come to circle one.
BOULEVARD_PORTABLE bool is_on_next_piece(const Mind& mind, const Bearings& here, Point at) {
  constexpr float kToleranceM = 0.02F;
  constexpr float kTurnBackM = 0.7F;
  const Piece& piece = mind.piece;
  const Piece& next = mind.next;
  if (piece.last || here.ahead_m < -maths::max(piece.half_m, next.half_m) - 0.5F) return false;
  const Bearings there = bearings_on(next, at);
  // A tiny, narrow piece is too small a mark to hit between two beats.
  const float tolerance_m = next.length_m < 0.5F && next.half_m < 0.5F ? 0.25F : kToleranceM;
  if (there.depth_m < -tolerance_m) return false;
  if (next.crossing && maths::max(next.to_m + there.ahead_m, next.from_m()) > mind.next_claim.to_m)
    return false;
  if (there.depth_m >= here.depth_m - kToleranceM || there.ahead_m > -kSeeBeyondM) return true;

  // It is still deeper in its own piece. Going straight on, it keeps that room until the next one's mouth.
  const float turn = dot(piece.direction, next.direction);
  if (turn < -kSquareTurn) return here.ahead_m > -kTurnBackM;
  return turn < kSquareTurn && dot(at - piece.to, piece.direction + next.direction) > 0;
}

[[gnu::noinline]] BOULEVARD_PORTABLE void look_ahead(const View& view, Mind& mind) {
  mind.next = cut_across(view, mind, mind.piece.to, piece_after(view, mind, mind.piece));
  mind.next_claim = share_claim(mind.piece, mind.next) ? mind.claim : claim_to_kerb(view, mind.next);
}

/// Starts a mind on the first piece of a route, at a place on or near it.
BOULEVARD_PORTABLE void take_up(const View& view, Mind& mind, const Piece& piece, Point at) {
  mind.piece = cut_across(view, mind, at, piece);
  mind.along_m = mind.piece.to_m + bearings_on(mind.piece, at).ahead_m;
  mind.behind_half_m = 0;
  mind.claim = claim_to_kerb(view, mind.piece);
  if (piece.crossing) {
    const float far_m = Kerbs(view.network, piece.crossing, piece.step).far_m();
    if (mind.along_m > far_m - 0.01F) mind.claim = {far_m + 0.01F, piece.to_m + piece.half_m + 1};
  }
  look_ahead(view, mind);
}

BOULEVARD_PORTABLE Bearings advance(const View& view, Mind& mind, Point at) {
  constexpr int kMostPiecesPerBeat = 4;
  Bearings here = bearings_on(mind.piece, at);
  for (int k = 0; k < kMostPiecesPerBeat && is_on_next_piece(mind, here, at); ++k) {
    mind.behind_half_m = mind.piece.crossing ? 0 : mind.piece.half_m;
    mind.piece = mind.next;
    mind.claim = mind.next_claim;
    look_ahead(view, mind);
    here = bearings_on(mind.piece, at);
  }
  if (mind.stuck_beats >= kStuckAfterBeats && fall_back(mind, here)) here = bearings_on(mind.piece, at);
  mind.along_m = mind.piece.to_m + here.ahead_m;
  return here;
}

/// Tells drivers of someone on the verge, or who has fled into the road.
BOULEVARD_PORTABLE void announce_verge(const View& view, const Mind& mind, const Bearings& here) {
  const bool off_surface = here.depth_m < -kPersonRadiusM;
  if (mind.piece.kind != WalkwayKind::kVerge && !off_surface) return;
  const Walkway& walkway = view.network.walkways[mind.piece.step.walkway()];
  if (!walkway.street) return;
  const float share = along_travel(walkway, mind.piece.step, mind.along_m) / walkway.path.length_m;
  const uint32_t stretch = 1U << static_cast<uint32_t>(maths::clamp(share * 32, 0.0F, 31.0F));
  VergeState& state = view.meeting.use(walkway.street);
  atomic_or(state.beside, stretch);
  if (off_surface) atomic_or(state.in_the_way, stretch);
}

/// By row. Flags those who have arrived.
[[gnu::flatten]] BOULEVARD_PORTABLE void make_progress(const View& view, uint32_t n) {
  prefetch_ahead(view, n);
  const uint32_t row = row_at(n);
  Body& body = view.bodies[view.body_of[n]];
  Mind& mind = view.minds[body.mind];
  const Point before = body.at;
  body = stepped(body, view.rows, row);
  note_headway(view.rows, row, body.at - before, mind);

  const Bearings here = advance(view, mind, body.at);
  body.level = mind.piece.level;
  body.queues = view.rows.real(kStandOff)[row] > kStandOffM;
  body.hemmed_in = body.queues && view.rows.real(kSpacing)[row] < kTightM;
  body.stuck = mind.stuck_beats >= kStuckAfterBeats;
  body.face(mind.claim.held ? mind.piece.direction : view.rows.vector(kWishX, row));
  const bool arrived = mind.next.last && mind.next.length_m - here.ahead_m < kArrivalM;
  view.flags[n] = arrived ? 1 : 0;
  view.asks[n] = !arrived && wants_detour(view, mind) ? 1 : 0;
  view.walkways_left[n] = (arrived ? mind.route.count : mind.piece.serial) - mind.entry.serial;
  if (arrived) return;
  announce_crossings(view, mind, here, body.at);
  if (mind.stuck_beats >= 2 * kStuckAfterBeats) announce_backup(view, mind);
  announce_verge(view, mind, here);
}

/// As in `Pose`, for a walker who has come `travelled_mm` in all.
BOULEVARD_PORTABLE float free_seconds(const NetworkView& network, const Mind& mind, uint32_t travelled_mm) {
  const float pace_m_s = free_pace_m_s(mind, network.walkways[mind.entry.step.walkway()].kind);
  return mind.entry.free_s + static_cast<float>(travelled_mm - mind.entry.travelled_mm) / 1000 / pace_m_s;
}

/// By row. Of several walkways left on one beat, the first is given all the time and distance.
BOULEVARD_PORTABLE void report_walkways(const View& view, uint32_t row) {
  const uint32_t end = view.walkways_left[row + 1];
  for (uint32_t slot = view.walkways_left[row]; slot < end; ++slot) {
    const Body& body = view.bodies[view.body_of[row]];
    Mind& mind = view.minds[body.mind];
    const Entry entry = mind.entry;
    const float free_s = free_seconds(view.network, mind, body.travelled_mm);
    view.left_walkway[slot] = {mind.agent,
                               view.now,
                               entry.step,
                               view.now - entry.tick,
                               static_cast<float>(body.travelled_mm - entry.travelled_mm) / 1000,
                               free_s - entry.free_s};
    mind.jam_here_beats = 0;
    mind.route_m += view.network.walkways[entry.step.walkway()].path.length_m;
    const bool on_it = entry.serial + 1 == mind.piece.serial || entry.serial + 1 == mind.route.count;
    mind.entry = {on_it ? mind.piece.step : step_after(view, mind, entry.step, entry.serial),
                  entry.serial + 1, view.now, body.travelled_mm, free_s};
  }
}

/// By body.
BOULEVARD_PORTABLE void cruise(const View& view, uint32_t i) {
  Body& body = view.bodies[i];
  if (body.in_row || body.cruise_beats == 0) return;
  if (body.rests()) {
    const KerbWait wait = view.waits[body.mind];
    atomic_min(view.meeting.use(wait.crossing).waiting_since, wait.since);
    return;
  }
  body = cruised(body, view.ticks_moved);
  --body.cruise_beats;
}

}  // namespace boulevard::crowd
