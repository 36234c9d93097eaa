#pragma once

#include "motion/crowd/progress.hpp"

/// A new walker's mind.
namespace boulevard::crowd {

inline Mind new_mind(uint64_t seed, AgentId agent, uint64_t traits) {
  constexpr uint64_t kPurpose = purpose("walker's traits");
  Random random(seed, traits, kPurpose);
  Mind mind;
  mind.agent = agent;
  mind.pace_m_s = random.normal(kMeanPaceMS, kPaceDeviationMS);
  mind.line = random.between(-0.35F, 0.95F);
  return mind;
}

BOULEVARD_PORTABLE void set_out(const View& view, Mind& mind, Traversal step, float along_m) {
  const Piece piece = first_piece(view, mind, step, along_m);
  take_up(view, mind, piece, place_on(piece, along_m - piece.to_m, 0));
  mind.entry = {step, 0, view.now, 0, 0, piece.kind};
}

/// For one whose path from the door has `points`.
BOULEVARD_PORTABLE void set_out_from_door(const View& view, Mind& mind, Traversal step, float along_m,
                                          uint32_t points) {
  const Piece piece = piece_from_door(view, mind, step, along_m, points - 1);
  take_up(view, mind, piece, place_on(piece, -piece.length_m, 0));
  mind.entry = {step, 0, view.now, 0, 0, piece.kind};
}

/// A mind as the host makes it from a leg. Its route and its partner count from the start of its batch.
struct Newcomer {
  Mind mind;
  DoorPaths doors;
  bool has_doors = false;
  uint32_t points_from_door = 0;
  float start_m = 0;
};

struct NewcomerView {
  View crowd;  ///< Its `slots` are vacant.
  Span<const Newcomer> newcomers;
  uint32_t first_step = 0;
  uint32_t first_entrant = 0;
};

/// By newcomer, who takes a slot and joins the entrants.
BOULEVARD_PORTABLE void come_to_door(const NewcomerView& all, uint32_t k) {
  const View& view = all.crowd;
  const uint32_t slot = view.slots[k];
  const Newcomer& newcomer = all.newcomers[k];
  Mind& mind = view.minds[slot] = newcomer.mind;
  mind.route.first += all.first_step;
  if (mind.partner != kNoIndex) mind.partner = view.slots[mind.partner];
  if (newcomer.has_doors) view.door_paths[slot] = newcomer.doors;
  const Traversal first = view.steps[mind.route.first];
  if (newcomer.points_from_door > 0) {
    set_out_from_door(view, mind, first, newcomer.start_m, newcomer.points_from_door);
  } else {
    set_out(view, mind, first, newcomer.start_m);
  }
  view.vacant[slot] = 0;
  view.entrants[all.first_entrant + k] = {slot, {}};
}

/// By slot.
BOULEVARD_PORTABLE void count_route_steps(const View& view, uint32_t slot) {
  view.counts[slot] = view.minds[slot].route.count;
}

struct PoolView {
  View crowd;
  Span<Traversal> kept;
};

/// By slot. Moves its route to a pool that has none of those who have gone.
BOULEVARD_PORTABLE void keep_route_steps(const PoolView& all, uint32_t slot) {
  Range& route = all.crowd.minds[slot].route;
  const uint32_t first = all.crowd.counts[slot];
  for (uint32_t k = 0; k < route.count; ++k) all.kept[first + k] = all.crowd.steps[route.first + k];
  route.first = first;
}

}  // namespace boulevard::crowd
