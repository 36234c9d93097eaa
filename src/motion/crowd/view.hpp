#pragma once

#include <cstdint>

#include "motion/crowd/rows.hpp"
#include "motion/meeting.hpp"
#include "network/messages.hpp"

namespace boulevard::crowd {

/// What the vehicles near a walker ask of it. Whole numbers add up the same in any order.
struct Alarm {
  enum Flag : uint32_t {
    kShy = 1,   ///< A moving vehicle passes close by.
    kFlee = 2,  ///< One that has left the road is coming at it.
  };
  int32_t x_mm = 0;  ///< A velocity, per second.
  int32_t y_mm = 0;
  uint32_t flags = 0;
};

/// Someone who asks to step out, and the place that they have picked on this beat.
struct Entrant {
  uint32_t mind = 0;
  Point at;
};

/// The crowd's arrays, as its phases see them.
struct View {
  NetworkView network;
  MeetingView meeting;
  uint64_t seed = 0;
  Tick now = 0;
  uint32_t ticks_moved = 0;  ///< Since the last beat.

  Span<Mind> minds;
  Span<const Traversal> steps;

  // By body.
  Span<Body> bodies;
  Span<Body> sorted_bodies;
  Span<uint64_t> order;  ///< Each body's `strip_key`, and its index before the sort.
  Span<Point> spots;     ///< Where it will be half way to the next beat.
  Span<uint32_t> neighbours;
  Span<Alarm> alarms;
  Span<uint32_t> row_of;

  // By row.
  Rows rows;
  Span<uint32_t> body_of;
  Span<uint32_t> walkways_left;  ///< On this beat; then, summed, where the row's events start.

  Span<uint8_t> flags;    ///< For the next `compact`.
  Span<uint32_t> picked;  ///< From the last.
  Span<uint64_t> words;   ///< For the next sort.
  Span<Entrant> entrants;
  Span<const VehicleBody> vehicles;
  Span<LeftWalkway> left_walkway;
  Span<WalkwaySample> samples;
};

/// 1 where people keep right, or have no habit, and -1 where they keep left.
constexpr float rightward(const View& view) { return view.rows.keep_side < 0 ? -1.0F : 1.0F; }

/// Starts to load the mind of a row that is a little further on. Minds lie in no useful order.
BOULEVARD_PORTABLE void prefetch_mind([[maybe_unused]] const View& view, [[maybe_unused]] uint32_t row) {
#ifndef __CUDA_ARCH__
  constexpr uint32_t kRowsAhead = 6;
  if (row + 2 * kRowsAhead >= view.body_of.size()) return;
  __builtin_prefetch(&view.bodies[view.body_of[row + 2 * kRowsAhead]]);
  const Mind& mind = view.minds[view.bodies[view.body_of[row + kRowsAhead]].mind];
  __builtin_prefetch(&mind.piece);
  __builtin_prefetch(&mind.next.length_m);
  __builtin_prefetch(&mind.next_claim.waiting_since);
  __builtin_prefetch(&mind.held_beats);
#endif
}

}  // namespace boulevard::crowd
