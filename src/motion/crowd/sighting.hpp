#pragma once

#include "motion/crowd/view.hpp"

namespace boulevard::crowd {

struct SightingView {
  View crowd;
  Span<WalkerSighting> sightings;
};

/// By slot. Those who queue for a crossing stand within a few metres of it.
BOULEVARD_PORTABLE void flag_at_crossing(const View& view, uint32_t slot) {
  constexpr float kQueueM = 8;
  const Body& body = view.bodies[slot];
  const bool near =
      body.errand == Errand::kOnCrossing ||
      (body.errand == Errand::kBeforeCrossing && length(view.minds[slot].piece.to - body.at) < kQueueM);
  view.flags[slot] = body.on_street && near ? 1 : 0;
}

/// By walker that was picked.
BOULEVARD_PORTABLE void sight_walker(const SightingView& view, uint32_t k) {
  const Body& body = view.crowd.bodies[view.crowd.picked[k]];
  const Mind& mind = view.crowd.minds[view.crowd.picked[k]];
  view.sightings[k] = {mind.agent, mind.piece.crossing ? mind.piece.crossing : mind.next.crossing, body.at,
                       body.velocity};
}

}  // namespace boulevard::crowd
