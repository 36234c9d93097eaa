#pragma once

#include "motion/crowd/jam.hpp"
#include "motion/crowd/search.hpp"
#include "motion/crowd/square.hpp"
#include "motion/crowd/step.hpp"

/// The start of a beat: what the last beat's ticks have brought each walker to.
namespace boulevard::crowd {

/// The kernels' rule, and that a walker enters no part of a crossing that it has not claimed.
BOULEVARD_PORTABLE bool is_on_next_piece(const Mind& mind, const Bearings& here, Point at) {
  namespace walking = scalar::walking;
  const Piece& piece = mind.piece;
  const Piece& next = mind.next;
  if (piece.last || here.ahead_m < -maths::max(piece.half_m, next.half_m) - 0.5F) return false;
  const Vec2f place = at - piece.to;
  const walking::Situation now = {{place.x, place.y},
                                  {{piece.direction.x, piece.direction.y},
                                   piece.length_m,
                                   piece.half_m,
                                   here.ahead_m,
                                   here.left_m,
                                   here.depth_m},
                                  walking::course_on({next.direction.x, next.direction.y}, next.length_m,
                                                     next.half_m, {place.x, place.y}, next.length_m)};
  if (next.crossing && maths::max(next.to_m + now.there.ahead, next.from_m()) > mind.next_claim.to_m)
    return false;
  return walking::is_on_next_piece(now);
}

BOULEVARD_PORTABLE void look_ahead(const View& view, Mind& mind) {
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
    const float far_m = Kerbs(mind.claim, piece.step).far_m();
    if (mind.along_m > far_m - 0.01F) {
      mind.claim.from_m = far_m + 0.01F;
      mind.claim.to_m = piece.to_m + piece.half_m + 1;
      mind.claim.held = false;
    }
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

/// Asks, in stages, for what `make_progress` will need for later walkers: each stage reads what the last
/// asked for. Without this, most of the phase is spent waiting for memory.
BOULEVARD_PORTABLE void forewarn_progress(const View& view, uint32_t k) {
  constexpr uint32_t kStage = 4;
  constexpr uint32_t kMostExits = 4;
  const NetworkView& network = view.network;
  const auto mind_at = [&](uint32_t stage) -> const Mind& {
    return view.minds[view.slots[maths::min(k + stage * kStage, view.slots.size() - 1)]];
  };
  const auto node_after = [&](const Piece& piece) -> const WalkNode& {
    const Walkway& walkway = network.walkways[piece.step.walkway()];
    return network.walk_nodes[piece.step.backward() ? walkway.from : walkway.to];
  };
  const auto ways_on = [&](const Mind& mind) -> Span<const Traversal> {
    if (!mind.next.ends_step || mind.next.last) return {};
    if (mind.route.count > 0) return view.steps[Range{mind.route.first + mind.next.serial + 1, 1}];
    const Range exits = node_after(mind.next).exits;
    return network.walk_exits[Range{exits.first, maths::min(exits.count, kMostExits)}];
  };
  prefetch(mind_at(7));
  prefetch(view.bodies[view.slots[maths::min(k + 7 * kStage, view.slots.size() - 1)]]);
  prefetch(network.walkways[mind_at(5).next.step.walkway()]);

  const Piece& next = mind_at(4).next;
  const Range points = network.walkways[next.step.walkway()].path.points;
  prefetch_lines(
      &network.points[points.first + (next.step.backward() ? points.count - 1 - next.vertex : next.vertex)]);
  prefetch_lines(&node_after(next));
  if (next.crossing) prefetch(view.meeting.crossings[next.crossing]);
  prefetch_lines(ways_on(mind_at(3)).data());
  for (const Traversal step : ways_on(mind_at(2))) {
    prefetch(network.walkways[step.walkway()]);
    if (!view.appeals.empty()) prefetch(view.appeals[step.walkway()]);
  }
  for (const Traversal step : ways_on(mind_at(1))) {
    const Walkway& walkway = network.walkways[step.walkway()];
    prefetch_lines(
        &network.points[walkway.path.points.first + (step.backward() ? walkway.path.points.count - 1 : 0)]);
    if (walkway.crossing) prefetch(network.crossings[walkway.crossing]);
  }
}

/// By walker whose beat was eventful. Flags those who have arrived.
BOULEVARD_PORTABLE void make_progress(const View& view, uint32_t k) {
  forewarn_progress(view, k);
  const uint32_t slot = view.slots[k];
  Body& body = view.bodies[slot];
  Mind& mind = view.minds[slot];
  view.eventful[slot] = 0;
  const Bearings here = advance(view, mind, body.at);
  body.level = mind.piece.level;
  body.errand = errand_of(mind);
  if (mind.claim.held) body.face(mind.piece.direction);
  const bool arrived = mind.next.last && mind.next.length_m - here.ahead_m < kArrivalM;
  view.flags[k] = arrived ? 1 : 0;
  view.asks[k] = !arrived && wants_detour(view, mind) ? 1 : 0;
  view.counts[k] = (arrived ? mind.route.count : mind.piece.serial) - mind.entry.serial;
  if (arrived) return;
  if (body.errand != Errand::kNone) announce_crossings(view, mind, body.at);
  if (mind.stuck_beats >= 2 * kStuckAfterBeats) announce_backup(view, mind);
  announce_verge(view, mind, here);
}

/// As in `Pose`, for a walker who has come `travelled_mm` in all.
BOULEVARD_PORTABLE float free_seconds(const Mind& mind, uint32_t travelled_mm) {
  return mind.entry.free_s + static_cast<float>(travelled_mm - mind.entry.travelled_mm) / 1000 /
                                 free_pace_m_s(mind, mind.entry.kind);
}

/// The step numbered `serial`, which the walker has come to lately.
constexpr Traversal step_passed(const View& view, const Mind& mind, uint32_t serial) {
  if (serial == mind.piece.serial || serial == mind.route.count) return mind.piece.step;
  return mind.route.count > 0 ? view.steps[mind.route.first + serial] : mind.drawn[serial % 4];
}

/// By walker whose beat was eventful. Of several walkways left on one beat, the first is given all the time
/// and distance.
BOULEVARD_PORTABLE void report_walkways(const View& view, uint32_t k) {
  constexpr uint32_t kAhead = 48;
  if (k + kAhead < view.slots.size()) {
    const uint32_t later = view.slots[view.counts[k + kAhead] < view.counts[k + kAhead + 1] ? k + kAhead : 0];
    prefetch(view.minds[later]);
    prefetch(view.bodies[later]);
  }
  const uint32_t end = maths::min(view.counts[k + 1], view.left_walkway.size());
  for (uint32_t event = view.counts[k]; event < end; ++event) {
    const Body& body = view.bodies[view.slots[k]];
    Mind& mind = view.minds[view.slots[k]];
    const Entry entry = mind.entry;
    const float free_s = free_seconds(mind, body.travelled_mm);
    view.left_walkway[event] = {mind.agent,
                                view.now,
                                entry.step,
                                view.now - entry.tick,
                                static_cast<float>(body.travelled_mm - entry.travelled_mm) / 1000,
                                free_s - entry.free_s};
    mind.jam_here_beats = 0;
    if (mind.group) mind.route_m += view.network.walkways[entry.step.walkway()].path.length_m;
    mind.entry = {step_passed(view, mind, entry.serial + 1),
                  entry.serial + 1,
                  view.now,
                  body.travelled_mm,
                  free_s,
                  mind.piece.kind};
  }
}

/// By walker who has arrived. Frees its slot.
BOULEVARD_PORTABLE void retire(const View& view, uint32_t k) {
  const uint32_t slot = view.slots[view.picked[k]];
  const uint32_t travelled_mm = view.bodies[slot].travelled_mm;
  view.arrived[k] = {view.minds[slot].agent, view.now, static_cast<float>(travelled_mm) / 1000,
                     view.minds[slot].entry.free_s};
  atomic_add(*view.arrivals_mm, Word64{travelled_mm});
  view.bodies[slot] = {};
  view.minds[slot] = {};
  view.vacant[slot] = 1;
  view.rests[slot] = view.noticed[slot] = 0;
}

/// By slot. Takes on those who had no row, and readies all for the beat. Any branch would be guessed wrong.
BOULEVARD_PORTABLE void cruise(const View& view, uint32_t slot) {
  Body& body = view.bodies[slot];
  const auto cruises = static_cast<uint32_t>(body.cruise_beats != 0);
  const auto queues = static_cast<uint32_t>(body.queues);
  const uint32_t moves = cruises & ~(queues | static_cast<uint32_t>(body.in_row));
  const Point lead = Point{} + body.velocity * (kBeatS / 2);
  const auto leads = static_cast<int32_t>(2 * moves);
  const Point at = {body.at.x + lead.x * leads, body.at.y + lead.y * leads};
  const uint32_t attends = static_cast<uint32_t>(body.on_street) & ~cruises;
  body.at = at;
  body.travelled_mm += body.stride_mm * moves;
  body.cruise_beats = static_cast<uint8_t>(body.cruise_beats - moves);
  body.neighbours = 0;
  body.reach_dm = body.next_reach_dm;
  body.next_reach_dm = 0;
  body.in_row = false;
  view.spots[slot] = {at.x + lead.x, at.y + lead.y};
  view.attends[slot] = static_cast<uint8_t>(attends);
}

/// By walker who has a notice.
BOULEVARD_PORTABLE void post_notice(const View& view, uint32_t k) {
  constexpr uint32_t kAhead = 16;
  if (k + 2 * kAhead < view.slots.size()) {
    prefetch(view.notices[view.slots[k + 2 * kAhead]]);
    prefetch(view.meeting.crossings[view.notices[view.slots[k + kAhead]].crossing]);
  }
  post(view, view.notices[view.slots[k]]);
  view.noticed[view.slots[k]] = view.rests[view.slots[k]];
}

}  // namespace boulevard::crowd
