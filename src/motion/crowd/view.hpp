#pragma once

#include <cstdint>

#include "motion/crowd/rows.hpp"
#include "motion/meeting.hpp"
#include "network/messages.hpp"

namespace boulevard::crowd {

/// What the vehicles near a walker ask of it on this beat. Whole numbers add up the same in any order.
struct Alarm {
  enum Flag : uint32_t {
    kShy = 1,   ///< A moving vehicle passes close by.
    kFlee = 2,  ///< One that has left the road is coming at it.
    kHalt = 4,  ///< One is about to cross the sidewalk just ahead.
  };
  int32_t x_mm = 0;  ///< A velocity, per second.
  int32_t y_mm = 0;
  uint32_t flags = 0;

  int32_t obstacles = 0;  ///< Vehicles that stand on the crossing ahead of it.
  int32_t side = 0;       ///< 1 for each whose rear is to the walker's left, and -1 to the right.
  int32_t rear_mm = 0;    ///< How far to that side of the crossing's centre line the rear is.
};

/// Someone who asks to step out, and the place that they have picked on this beat.
struct Entrant {
  uint32_t slot = 0;
  Point at;
};

/// `Events::jammed`, but for the steps of the route, which are in a list of their own.
struct Jam {
  AgentId agent;
  uint32_t slot = 0;
  Range steps;
  float start_m = 0;
  float end_m = 0;
  float stood_s = 0;  ///< In the jam on the first step.
};

/// Where the people in one strip of the plane start and end.
struct Band {
  uint32_t first = 0;
  uint32_t end = 0;
};

/// How much a walkway draws wanderers.
struct Appeal {
  uint8_t when_empty = 0;
  uint8_t as_sampled = when_empty;
  uint16_t sample = 0;  ///< The latest that found anybody on it.
};

/// What a walker tells a crossing on one beat: see `CrossingState`.
struct Notice {
  CrossingId crossing = {};
  uint32_t occupied = 0;
  Tick waiting_since = kNoIndex;
};

/// Where a row's walker was at the start of the beat.
struct Outset {
  Point at;
  uint32_t travelled_mm = 0;
};

/// The crowd's arrays, as its phases see them.
struct View {
  NetworkView network;
  MeetingView meeting;
  uint64_t seed = 0;
  Tick now = 0;
  uint16_t sample = 0;  ///< The number of the latest, which wraps round.

  Span<const Traversal> steps;
  Span<Appeal> appeals;  ///< By walkway; empty if nobody wanders.

  // By slot.
  Span<Body> bodies;
  Span<Mind> minds;
  Span<DoorPaths> door_paths;  ///< Empty until somebody has one.
  Span<Point> spots;           ///< Where it will be half way to the next beat.
  Span<uint32_t> neighbours;   ///< Their slots: everyone's nearest, then everyone's second, and so on.
  Span<Notice> notices;        ///< For the next beat; of one who rests, for every beat.
  Span<Alarm> alarms;
  Span<uint32_t> row_of;
  Span<uint8_t> vacant;
  Span<uint8_t> eventful;  ///< As `kEventful`.
  Span<uint8_t> noticed;   ///< It has a notice to post.
  Span<uint8_t> rests;     ///< It stands alone at a shut gate, with no row.
  Span<uint8_t> attends;   ///< It is to have a row.
  Span<uint8_t> alarmed;

  // By rank.
  List<uint64_t> order;  ///< Each walker's `strip_key` and slot, sorted.
  Ranks ranks;
  Span<Band> strips;  ///< In `order`, by strip. That of an empty strip is left over from some earlier beat.

  // By row. A phase may be given only some rows: then `rows` holds those, from `first_row` on.
  Rows rows;
  uint32_t first_row = 0;
  List<uint32_t> slot_of;  ///< `kNoIndex` for a row that only fills up a block.
  Span<Outset> outsets;

  // For the phase in hand.
  List<const uint32_t> slots;
  Span<uint32_t> counts;  ///< For the next `scan`.
  Span<uint8_t> flags;    ///< For the next `compact`.
  Span<uint8_t> asks;
  List<uint32_t> picked;  ///< From the last.
  List<uint64_t> words;   ///< For the next sort.
  Span<Entrant> entrants;
  Span<const VehicleBody> vehicles = {};
  Span<Started> started = {};
  Span<Arrived> arrived = {};
  Span<LeftWalkway> left_walkway = {};
  Span<WalkwaySample> samples = {};
  Word64* arrivals_mm = nullptr;  ///< The distance that all who have arrived have come.

  constexpr uint32_t& neighbour(uint32_t slot, uint32_t k) const {
    return neighbours[k * bodies.size() + slot];
  }
};

/// The crowd as it is seen between two ticks.
struct Walkers {
  Span<const Body> bodies;
  Span<const Mind> minds;
  Span<const Traversal> steps;
  Span<const uint32_t> row_of;
  Span<const Outset> outsets;
  Trails trails;
  uint32_t ticks_moved = 0;

  /// Of someone on the street.
  constexpr Body body_now(uint32_t slot) const {
    Body body = bodies[slot];
    if (!body.in_row) {
      if (body.cruise_beats == 0) return body;
      body.at = body.at + body.velocity * (static_cast<float>(ticks_moved) * kTickS);
      body.travelled_mm += body.stride_mm * ticks_moved / kTicksPerBeat;
      return body;
    }
    if (ticks_moved >= kTicksPerBeat) return body;
    const Outset& outset = outsets[row_of[slot]];
    body.travelled_mm =
        outset.travelled_mm + (body.travelled_mm - outset.travelled_mm) * ticks_moved / kTicksPerBeat;
    body.at = outset.at;
    if (ticks_moved == 0) return body;
    const uint32_t at = trail_at(row_of[slot]) + (ticks_moved - 1) * kTrailTickWords;
    body.at = {trails.places[at], trails.places[at + kBlockRows]};
    body.velocity = {trails.velocities[at], trails.velocities[at + kBlockRows]};
    return body;
  }
};

/// 1 where people keep right, or have no habit, and -1 where they keep left.
constexpr float rightward(const View& view) { return view.rows.keep_side < 0 ? -1.0F : 1.0F; }

}  // namespace boulevard::crowd
