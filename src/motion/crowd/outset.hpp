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

inline void set_out(const View& view, Mind& mind, Traversal step, float along_m) {
  const Piece piece = first_piece(view, mind, step, along_m);
  take_up(view, mind, piece, place_on(piece, along_m - piece.to_m, 0));
  mind.entry = {step, 0, view.now, 0, 0, piece.kind};
}

/// For one whose path from the door has `points`.
inline void set_out_from_door(const View& view, Mind& mind, Traversal step, float along_m, uint32_t points) {
  const Piece piece = piece_from_door(view, mind, step, along_m, points - 1);
  take_up(view, mind, piece, place_on(piece, -piece.length_m, 0));
  mind.entry = {step, 0, view.now, 0, 0, piece.kind};
}

}  // namespace boulevard::crowd
