#pragma once

#include "motion/crowd/search.hpp"
#include "motion/crowd/square.hpp"

/// People step out only where there is room, so a crowd that leaves a place backs up indoors.
namespace boulevard::crowd {

inline constexpr float kDoorClearanceM = 0.6F;

/// By entrant. Picks a place near the route's start, and flags it if those on the street leave room there.
BOULEVARD_PORTABLE void try_door(const View& view, uint32_t i) {
  constexpr uint64_t kPurpose = purpose("place to step out");
  constexpr float kSpreadM = 1.5F;
  constexpr float kAroundM = 1.3F;
  constexpr uint32_t kMostAround = 5;  // About one per m², or more by a wall: short of where flow peaks.
  constexpr float kStaleM = 0.6F;      // The order is that of the last beat.
  Entrant& entrant = view.entrants[i];
  const Mind& mind = view.minds[entrant.slot];
  const Piece& piece = mind.piece;
  Random random(view.seed, uint64_t{view.now} << 32U | mind.agent.index, kPurpose);
  const float shift_m = piece.crossing ? 0 : random.between(-kSpreadM, kSpreadM);
  const float ahead_m = maths::clamp(mind.along_m - piece.to_m + shift_m, -piece.length_m, 0.0F);
  entrant.at = place_on(piece, ahead_m, random.between(-0.9F, 0.9F) * piece.half_m);

  if (piece.kind == WalkwayKind::kSquare && !is_on_square(view.network, piece, ahead_m, entrant.at))
    entrant.at = place_on(piece, ahead_m, 0);

  uint32_t around = 0;
  const auto leaves_room = [&](uint32_t other) {
    const Body& body = view.bodies[other];
    if (!body.on_street) return true;
    const Vec2f offset = body.at - entrant.at;
    if (body.level != piece.level || dot(offset, offset) > kAroundM * kAroundM) return true;
    const Vec2f soon = offset + body.velocity * (kBeatS / 2);
    return ++around <= kMostAround &&
           maths::min(dot(offset, offset), dot(soon, soon)) > maths::square(kDoorClearanceM);
  };
  view.flags[i] =
      visit_people(view, entrant.at, {kAroundM + kStaleM, kAroundM + kStaleM}, leaves_room) ? 1 : 0;
}

/// By entrant that has found room.
BOULEVARD_PORTABLE void key_entrant(const View& view, uint32_t k) {
  view.words[k] = keyed(strip_key(view.entrants[view.picked[k]].at), view.picked[k]);
}

/// By entrant that has found room, sorted by place. Of two who picked the same, the first in the queue goes.
BOULEVARD_PORTABLE void share_door(const View& view, uint32_t k) {
  const uint32_t self = index_of(view.words[k]);
  const Entrant& entrant = view.entrants[self];
  const auto leaves_room = [&](uint32_t word) {
    const uint32_t other = index_of(view.words[word]);
    const Vec2f offset = view.entrants[other].at - entrant.at;
    return other >= self || dot(offset, offset) > maths::square(kDoorClearanceM);
  };
  const auto everywhere = [&](uint32_t /*key*/) { return Band{0, view.words.size()}; };
  view.flags[self] =
      visit_box(view.words, everywhere, entrant.at, {kDoorClearanceM, kDoorClearanceM}, leaves_room) ? 1 : 0;
}

/// Puts someone on the street.
BOULEVARD_PORTABLE void embody(const View& view, uint32_t slot, Point at) {
  Mind& mind = view.minds[slot];
  mind.entry.tick = view.now;
  Body body;
  body.at = at;
  body.level = mind.piece.level;
  body.face(mind.piece.direction);
  body.errand = errand_of(mind);
  body.on_street = true;
  body.in_group = static_cast<bool>(mind.group);
  view.bodies[slot] = body;
  view.spots[slot] = at;
  view.attends[slot] = 1;
}

/// By entrant that steps out. It is added to the end of the order.
BOULEVARD_PORTABLE void step_out(const View& view, uint32_t k) {
  const Entrant& entrant = view.entrants[view.picked[k]];
  embody(view, entrant.slot, entrant.at);
  view.order[view.order.size() - view.picked.size() + k] = keyed(kGoneKey, entrant.slot);
  view.started[k] = {view.minds[entrant.slot].agent, view.now};
}

}  // namespace boulevard::crowd
