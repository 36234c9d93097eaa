#pragma once

#include "motion/crowd/progress.hpp"
#include "motion/onlooker.hpp"

/// The phases by which people are seen between two ticks. Each is by slot, and changes nothing.
namespace boulevard::crowd {

BOULEVARD_PORTABLE float along_walkway_m(const NetworkView& network, const Piece& piece, Point at) {
  return along_travel(network.walkways[piece.step.walkway()], piece.step,
                      piece.to_m + dot(piece.direction, at - piece.to));
}

BOULEVARD_PORTABLE Pose person_pose(const NetworkView& network, const Body& body, const Mind& mind) {
  constexpr float kFacingMS = 0.5F;  // Below about this speed people face their goal, not their drift.
  const Path& path = network.walkways[mind.piece.step.walkway()].path;
  return {.agent = mind.agent,
          .centre = body.at,
          .heading = unit(body.velocity + body.facing() * kFacingMS),
          .z_m = sample(network.line(path), along_walkway_m(network, mind.piece, body.at)).z_m,
          .speed_m_s = length(body.velocity),
          .size = {2 * kPersonRadiusM, 2 * kPersonRadiusM},
          .travelled_m = static_cast<float>(body.travelled_mm) / 1000,
          .free_s = free_seconds(mind, body.travelled_mm),
          .kind = AgentKind::kPerson,
          .level = body.level};
}

struct TallyView {
  Walkers walkers;
  Span<Word64> sums;  ///< The hash, and the millimetres travelled.
};

BOULEVARD_PORTABLE void tally_walker(const TallyView& view, uint32_t slot) {
  if (!view.walkers.bodies[slot].on_street) return;
  const Body body = view.walkers.body_now(slot);
  const uint64_t place = mix(view.walkers.minds[slot].agent.index, maths::bits_as<uint64_t>(body.at));
  atomic_add(view.sums[0], Word64{mix(place, maths::bits_as<uint64_t>(body.velocity))});
  atomic_add(view.sums[1], Word64{body.travelled_mm});
}

struct PoseView {
  NetworkView network;
  Walkers walkers;
  Collector<Pose> poses;
};

BOULEVARD_PORTABLE void pose_walker(const PoseView& view, uint32_t slot) {
  if (view.walkers.bodies[slot].on_street)
    view.poses.add(person_pose(view.network, view.walkers.body_now(slot), view.walkers.minds[slot]));
}

struct PlaceView {
  Walkers walkers;
  Span<Whereabouts> places;  ///< By slot. An empty one is `kNowhere`.
  Naming naming = Naming::kNamed;
};

BOULEVARD_PORTABLE void place_walker(const PlaceView& view, uint32_t slot) {
  constexpr uint32_t kAhead = 24;
  const Walkers& walkers = view.walkers;
  const bool named = view.naming == Naming::kNamed;
  if (slot + 2 * kAhead < walkers.bodies.size()) {
    prefetch(walkers.bodies[slot + 2 * kAhead]);
    if (named) prefetch(walkers.minds[slot + kAhead].agent);
  }
  if (!walkers.bodies[slot].on_street) {
    view.places[slot] = {{}, kNowhere};
    return;
  }
  const Body body = walkers.body_now(slot);
  view.places[slot] = {named ? walkers.minds[slot].agent : AgentId(), body.at, length(body.velocity)};
}

struct SightView {
  NetworkView network;
  Walkers walkers;
  Sight sight;
  SeenView seen;
};

BOULEVARD_PORTABLE void see_walker(const SightView& view, uint32_t slot) {
  constexpr int32_t kStride = 2 * Point::kPerMetre;  // Nobody gets farther from its place on the beat.
  const Sight& sight = view.sight;
  if (!view.walkers.bodies[slot].on_street) return;
  const Point at = view.walkers.bodies[slot].at;
  if (at.x + kStride < sight.low.x || at.x - kStride > sight.high.x) return;
  if (at.y + kStride < sight.low.y || at.y - kStride > sight.high.y) return;
  const Body body = view.walkers.body_now(slot);
  const Vec2 offset = to_vec2(body.at) - to_vec2(sight.focus);
  if (dot(offset, offset) < maths::square(sight.near_m)) {
    view.seen.figures.add({person_pose(view.network, body, view.walkers.minds[slot])});
  } else {
    view.seen.specks.add({body.at, body.velocity, 0, AgentKind::kPerson});
  }
}

struct Glimpse {
  Mind mind;
  Body body;
};

struct GlimpseView {
  Walkers walkers;
  AgentId agent;
  Collector<Glimpse> glimpses;
  Collector<Traversal> steps;  ///< From the one that it is on, as far as it has decided.
};

BOULEVARD_PORTABLE void glimpse_walker(const GlimpseView& view, uint32_t slot) {
  const Mind& mind = view.walkers.minds[slot];
  if (!(mind.agent == view.agent) || !view.walkers.bodies[slot].on_street) return;
  view.glimpses.add({mind, view.walkers.body_now(slot)});
  view.steps.add(mind.piece.step);
  for (uint32_t k = mind.piece.serial + 1; k < mind.route.count; ++k)
    view.steps.add(view.walkers.steps[mind.route.first + k]);
  if (mind.route.count == 0 && mind.next.serial > mind.piece.serial) view.steps.add(mind.next.step);
}

}  // namespace boulevard::crowd
