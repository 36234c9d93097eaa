#pragma once

#include <cstdint>
#include <vector>

#include "motion/beat.hpp"
#include "motion/crowd/view.hpp"

namespace boulevard {

/// The arrays behind `crowd::View`, which describes them.
struct CrowdState {
  bool keep_to_one_side = true;
  float keep_side = 0;
  uint32_t ticks_moved = 0;
  Count gone;  ///< Those who have arrived on this beat, and are still in `order`.
  uint16_t sample = 0;
  uint64_t agent_ticks = 0;
  Buffer<Word64> arrivals_mm = Buffer<Word64>(1);

  Buffer<crowd::Entrant> entrants;  ///< In the order in which they came.
  Buffer<Traversal> steps;
  uint32_t steps_kept = 0;  ///< When the pool was last rid of the routes of those who have gone.
  Buffer<crowd::Appeal> appeals;

  Buffer<crowd::Body> bodies;
  Buffer<crowd::Mind> minds;
  Buffer<crowd::DoorPaths> door_paths;
  Buffer<Point> spots;
  Buffer<uint32_t> neighbours;
  Buffer<crowd::Notice> notices;
  Buffer<crowd::Alarm> alarms;
  Buffer<uint32_t> row_of;
  Buffer<uint8_t> vacant;
  Buffer<uint8_t> eventful;
  Buffer<uint8_t> noticed;
  Buffer<uint8_t> rests;
  Buffer<uint8_t> attends;
  Buffer<uint8_t> alarmed;

  Buffer<uint64_t> order;
  Buffer<int32_t> rank_x;
  Buffer<int32_t> rank_y;
  Buffer<uint8_t> sighted;
  Buffer<uint8_t> at_top;
  Buffer<crowd::Band> strips;

  Buffer<float> reals;  ///< The rows of those in crowds.
  Buffer<int32_t> ints;
  Buffer<uint32_t> slot_of;
  Buffer<crowd::Outset> outsets;
  Buffer<int32_t> trail_places;
  Buffer<float> trail_velocities;

  // Scratch. Growing a table clears the new part on one thread, so each large use has tables of its own.
  Buffer<uint32_t> noticing;
  Buffer<uint64_t> reordered;
  Buffer<uint64_t> order_scratch;
  Buffer<uint8_t> moved;
  Buffer<uint32_t> tops;
  Buffer<uint32_t> in_sight;
  Buffer<uint32_t> attentive;
  Buffer<uint64_t> companies;
  Buffer<uint64_t> company_scratch;
  Buffer<uint64_t> vehicle_order;
  Buffer<uint64_t> vehicle_scratch;
  Buffer<uint32_t> slots;
  Buffer<uint32_t> counts;
  Buffer<uint8_t> flags;
  Buffer<uint8_t> asks;
  Buffer<uint32_t> picked;
  Buffer<uint64_t> words;
  Buffer<uint64_t> scratch;

  std::vector<crowd::Jam> jams;
  std::vector<Traversal> jam_steps;

  /// Every buffer must be here, or it would stay behind when the rest move to a GPU.
  template <class Visit>
  void for_each_buffer(const Visit& visit) {
    visit(arrivals_mm, entrants, steps, appeals);
    visit(bodies, minds, door_paths, spots, neighbours, notices, alarms, row_of);
    visit(vacant, eventful, noticed, rests, attends, alarmed);
    visit(order, rank_x, rank_y, sighted, at_top, strips);
    visit(reals, ints, slot_of, outsets, trail_places, trail_velocities);
    visit(noticing, reordered, order_scratch, moved, tops, in_sight, attentive, companies, company_scratch);
    visit(vehicle_order, vehicle_scratch, slots, counts, flags, asks, picked, words, scratch);
  }

  void resize_slots(uint32_t count);

  /// Valid until an array changes size.
  crowd::View view(const Beat& beat);

  crowd::Walkers walkers();
};

namespace crowd {

// wanderers.cpp
void place_wanderers(const Beat& beat, CrowdState& state, uint32_t count, AgentId first);

// starts.cpp
/// Gives a slot and a mind to each person among `legs`, and queues them at their doors.
void queue_legs(const Beat& beat, CrowdState& state, Span<const StartLeg> legs);
/// Puts the latest entrant on the street, whatever the room.
void place_entrant(const Beat& beat, CrowdState& state, float left_m);
/// Puts each entrant who has room on the street.
void admit_entrants(const Beat& beat, CrowdState& state);
/// Adds to the pool of steps, and says where the new ones start. It may move every route.
uint32_t add_steps(const Beat& beat, CrowdState& state, Span<const Traversal> steps);

// detour.cpp
/// Of those whom `state.picked` names in `state.slots`.
void report_jammed(const Beat& beat, CrowdState& state);
void take_detours(const Beat& beat, CrowdState& state, Span<const WalkAhead> given);

// order.cpp
/// Sorts those on the street by place, and lists their neighbours.
void sort_and_search(const Beat& beat, CrowdState& state);

// walk.cpp
/// Takes everyone who is not cruising through the ticks of a beat.
void walk_rows(const Beat& beat, CrowdState& state);

}  // namespace crowd
}  // namespace boulevard
