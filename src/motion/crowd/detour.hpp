#pragma once

#include "motion/crowd/progress.hpp"

/// Someone who has been in a jam for long asks for another way, and takes it up from where they stand.
namespace boulevard::crowd {

/// By walker who asks.
BOULEVARD_PORTABLE void count_steps_ahead(const View& view, uint32_t k) {
  const Mind& mind = view.minds[view.slots[view.picked[k]]];
  view.counts[k] = mind.route.count - mind.piece.serial;
}

struct JamView {
  View crowd;
  Span<Jam> jams;
  Span<Traversal> steps;
};

/// By walker who asks.
BOULEVARD_PORTABLE void report_jam(const JamView& all, uint32_t k) {
  const View& view = all.crowd;
  const uint32_t slot = view.slots[view.picked[k]];
  const Mind& mind = view.minds[slot];
  const Span<const Traversal> steps = view.steps[mind.route];
  const Range ahead = {view.counts[k], steps.size() - mind.piece.serial};
  for (uint32_t n = 0; n < ahead.count; ++n) all.steps[ahead.first + n] = steps[mind.piece.serial + n];
  const Walkway& first = view.network.walkways[mind.piece.step.walkway()];
  all.jams[k] = {mind.agent,
                 slot,
                 ahead,
                 along_travel(first, mind.piece.step, maths::clamp(mind.along_m, 0.0F, first.path.length_m)),
                 along_travel(view.network.walkways[steps.back().walkway()], steps.back(), mind.end_m),
                 static_cast<float>(mind.jam_here_beats) * kBeatS};
}

/// A route that has been given to a walker, and copied to the pool.
struct Detour {
  AgentId agent;
  uint32_t slot = 0;
  Range route;
  float end_m = 0;  ///< Along the last step's polyline.
};

struct DetourView {
  View crowd;
  Span<const Detour> detours;
};

/// Puts a mind on a detour. False if it is too far from the start of it, or too far gone to change.
BOULEVARD_PORTABLE bool turn_onto(const View& view, const Detour& detour, const Body& body, Mind& mind) {
  constexpr uint32_t kMostSkipped = 4;
  if (!body.in_row || body.cruise_beats > 0 || has_stepped_out(mind)) return false;
  const Span<const Traversal> steps = view.steps[detour.route];
  const WalkwayId id = mind.piece.step.walkway();
  uint32_t skipped = 0;
  for (mind.route_m = 0; steps[skipped].walkway() != id; ++skipped) {
    if (skipped == kMostSkipped || skipped + 1 == steps.size()) return false;
    mind.route_m += view.network.walkways[steps[skipped].walkway()].path.length_m;
  }
  const Traversal step = steps[skipped];
  const float length_m = view.network.walkways[id].path.length_m;
  const float along_m = maths::clamp(mind.along_m, 0.0F, length_m);
  mind.route = {detour.route.first + skipped, steps.size() - skipped};
  mind.end_m = along_travel(view.network.walkways[steps.back().walkway()], steps.back(), detour.end_m);
  const float start_m = step == mind.piece.step ? along_m : length_m - along_m;
  if (mind.route.count == 1 && mind.end_m < start_m) return false;
  take_up(view, mind, first_piece(view, mind, step, start_m), body.at);
  mind.entry.step = step;
  mind.entry.serial = 0;
  mind.jam_beats = mind.jam_here_beats = 0;
  return bearings_on(mind.piece, body.at).depth_m > -kPersonRadiusM;
}

/// By detour. Companions all turn, or none does.
BOULEVARD_PORTABLE void take_detour(const DetourView& all, uint32_t k) {
  constexpr uint32_t kLargestGroup = 16;
  const View& view = all.crowd;
  const Detour& detour = all.detours[k];
  if (detour.slot >= view.minds.size() || !(view.minds[detour.slot].agent == detour.agent)) return;
  const AgentId group = view.minds[detour.slot].group;
  for (const bool for_good : {false, true}) {
    uint32_t slot = detour.slot;
    for (uint32_t members = 0; members < kLargestGroup; ++members) {
      Mind mind = view.minds[slot];
      if (!turn_onto(view, detour, view.bodies[slot], mind)) return;
      if (for_good) {
        view.minds[slot] = mind;
        view.eventful[slot] = 1;
        view.noticed[slot] = 0;
      }
      slot = mind.partner;
      if (!group || slot == detour.slot || !(view.minds[slot].group == group)) break;
    }
  }
}

}  // namespace boulevard::crowd
