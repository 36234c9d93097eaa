#pragma once

#include <cstdint>

#include "motion/beat.hpp"
#include "motion/crowd/view.hpp"

namespace boulevard {

/// The arrays behind `crowd::View`, which describes them.
struct CrowdState {
  bool keep_to_one_side = true;
  float keep_side = 0;
  uint32_t ticks_moved = 0;
  ModeTotals totals;  ///< The distance is that of those who have arrived.

  Table<crowd::Mind> minds;
  Table<crowd::KerbWait> waits;
  Table<uint32_t> free_minds;
  Table<Traversal> steps;
  uint32_t steps_kept = 0;         ///< When the pool was last rid of the routes of those who have gone.
  Table<crowd::Entrant> entrants;  ///< In the order in which they came.

  Table<crowd::Body> bodies;
  Table<crowd::Body> sorted_bodies;
  Table<uint64_t> order;
  Table<crowd::Band> strips;
  Table<Point> spots;
  Table<uint32_t> neighbours;
  Table<crowd::Alarm> alarms;
  Table<uint32_t> row_of;

  Table<float> reals;
  Table<int32_t> ints;
  Table<uint32_t> body_of;
  uint32_t rows_with_neighbours = 0;  ///< These come first.
  Table<uint32_t> walkways_left;

  Table<uint8_t> flags;
  Table<uint8_t> asks;
  Table<uint32_t> picked;
  Table<uint64_t> words;
  Table<uint64_t> scratch;

  crowd::Rows rows() { return {reals.data(), ints.data(), keep_side}; }

  /// Valid until an array changes size.
  crowd::View view(const Beat& beat) {
    return {beat.network.view(),
            beat.meeting.view(),
            beat.settings.seed,
            beat.now,
            ticks_moved,
            minds,
            waits,
            steps,
            bodies,
            sorted_bodies,
            order,
            strips,
            spots,
            neighbours,
            alarms,
            row_of,
            rows(),
            body_of,
            walkways_left,
            flags,
            asks,
            picked,
            words,
            entrants,
            {},
            {},
            {}};
  }
};

namespace crowd {

/// One tick of the rows, in vector lanes.
void step_rows(const Beat& beat, const Rows& rows, uint32_t count, uint32_t with_neighbours);

void place_wanderers(const Beat& beat, CrowdState& state, uint32_t count, AgentId first);
void queue_leg(const Beat& beat, CrowdState& state, const StartLeg& leg);
/// Gives a body to the latest entrant, whatever the room.
void place_entrant(CrowdState& state, float left_m);
/// Gives a body to each entrant who has room.
void admit_entrants(const Beat& beat, CrowdState& state);
/// Lengthens the pool of steps, and says where the new ones start. It may move every route.
uint32_t make_room_for_steps(const Beat& beat, CrowdState& state, uint32_t count);
void report_jammed(const Beat& beat, CrowdState& state, Span<const uint32_t> minds);
void take_detours(const Beat& beat, CrowdState& state, Span<const WalkAhead> given);
/// Frees the mind and route of a body that has arrived.
void retire(CrowdState& state, Body& body);

}  // namespace crowd
}  // namespace boulevard
