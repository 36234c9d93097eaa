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

/// Where the bodies in one strip of the plane start and end.
struct Band {
  uint32_t first = 0;
  uint32_t end = 0;
};

/// The crowd's arrays, as its phases see them.
struct View {
  NetworkView network;
  MeetingView meeting;
  uint64_t seed = 0;
  Tick now = 0;
  uint32_t ticks_moved = 0;  ///< Since the last beat.

  Span<Mind> minds;
  Span<KerbWait> waits;  ///< By mind.
  Span<const Traversal> steps;

  // By body.
  Span<Body> bodies;
  Span<Body> sorted_bodies;
  Span<uint64_t> order;  ///< Each body's `strip_key`, and its index before the sort.
  Span<Band> strips;  ///< In `order`, by strip. That of an empty strip is left over from some earlier beat.
  Span<Point> spots;  ///< Where it will be half way to the next beat.
  Span<uint32_t> neighbours;
  Span<Alarm> alarms;
  Span<uint32_t> row_of;

  // By row.
  Rows rows;
  Span<uint32_t> body_of;
  Span<uint32_t> walkways_left;  ///< On this beat; then, summed, where the row's events start.

  Span<uint8_t> flags;  ///< For the next `compact`.
  Span<uint8_t> asks;
  Span<uint32_t> picked;  ///< From the last.
  Span<uint64_t> words;   ///< For the next sort.
  Span<Entrant> entrants;
  Span<const VehicleBody> vehicles;
  Span<LeftWalkway> left_walkway;
  Span<WalkwaySample> samples;
};

/// 1 where people keep right, or have no habit, and -1 where they keep left.
constexpr float rightward(const View& view) { return view.rows.keep_side < 0 ? -1.0F : 1.0F; }

/// Starts to load what the rows a little after the n-th will need: a body, the mind that it names and the
/// crossing that the mind names. Without this, most of a beat is spent waiting for memory.
/// GCC would drop a call to it as having no effect, so it must be inlined.
[[gnu::always_inline]] BOULEVARD_PORTABLE void prefetch_ahead([[maybe_unused]] const View& view,
                                                              [[maybe_unused]] uint32_t n) {
#ifndef __CUDA_ARCH__
  constexpr uint32_t kAhead = 4;
  constexpr size_t kLineBytes = 64;
  if (n + 3 * kAhead >= view.body_of.size()) return;
  const uint32_t i = view.body_of[n + 3 * kAhead];
  __builtin_prefetch(&view.bodies[i]);
  if (!view.alarms.empty()) __builtin_prefetch(&view.alarms[i]);

  const uint32_t nearer = view.body_of[n + 2 * kAhead];
  const Body& body = view.bodies[nearer];
  if (body.neighbours > 0) __builtin_prefetch(&view.neighbours[nearer * kMostNeighbours]);
  const auto* bytes = static_cast<const char*>(static_cast<const void*>(&view.minds[body.mind]));
  for (size_t at = 0; at < sizeof(Mind); at += kLineBytes) __builtin_prefetch(bytes + at);
  __builtin_prefetch(bytes + sizeof(Mind) - 1);

  const Mind& mind = view.minds[view.bodies[view.body_of[n + kAhead]].mind];
  const Piece& piece = mind.piece.crossing ? mind.piece : mind.next;
  __builtin_prefetch(&view.network.walkways[piece.step.walkway()]);
  if (!piece.crossing) return;
  __builtin_prefetch(&view.network.crossings[piece.crossing]);
  __builtin_prefetch(&view.meeting.crossings[piece.crossing]);
#endif
}

}  // namespace boulevard::crowd
