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
  uint16_t sample = 0;
  uint64_t agent_ticks = 0;
  Word64 arrivals_mm = 0;

  Table<crowd::Entrant> entrants;  ///< In the order in which they came.
  Table<Traversal> steps;
  uint32_t steps_kept = 0;  ///< When the pool was last rid of the routes of those who have gone.
  Table<crowd::Appeal> appeals;

  Table<crowd::Body> bodies;
  Table<crowd::Mind> minds;
  Table<crowd::DoorPaths> door_paths;
  Table<Point> spots;
  Table<uint32_t> neighbours;
  Table<crowd::Notice> notices;
  Table<crowd::Alarm> alarms;
  Table<uint32_t> row_of;
  Table<uint8_t> vacant;
  Table<uint8_t> eventful;
  Table<uint8_t> noticed;
  Table<uint8_t> rests;
  Table<uint8_t> attends;
  Table<uint8_t> alarmed;

  Table<uint64_t> order;
  Table<int32_t> rank_x;
  Table<int32_t> rank_y;
  Table<uint8_t> sighted;
  Table<uint8_t> at_top;
  Table<crowd::Band> strips;

  Table<float> reals;  ///< The rows of those in crowds.
  Table<int32_t> ints;
  Table<uint32_t> slot_of;
  Table<crowd::Outset> outsets;
  Table<int32_t> trail_places;
  Table<float> trail_velocities;

  // Scratch. Growing a table clears the new part on one thread, so each large use has tables of its own.
  Table<uint32_t> noticing;
  Table<uint64_t> reordered;
  Table<uint64_t> order_scratch;
  Table<uint8_t> moved;
  Table<uint32_t> tops;
  Table<uint32_t> in_sight;
  Table<uint32_t> attentive;
  Table<uint64_t> companies;
  Table<uint64_t> company_scratch;
  Table<uint64_t> vehicle_order;
  Table<uint64_t> vehicle_scratch;
  Table<uint32_t> slots;
  Table<uint32_t> counts;
  Table<uint8_t> flags;
  Table<uint8_t> asks;
  Table<uint32_t> picked;
  Table<uint64_t> words;
  Table<uint64_t> scratch;

  void resize_slots(uint32_t count);

  /// Valid until an array changes size.
  crowd::View view(const Beat& beat);

  /// The body of someone on the street as it is now, between beats.
  crowd::Body body_now(uint32_t slot) const;
};

namespace crowd {

/// Makes room for more events, for a phase to fill.
template <class Event>
Span<Event> append(std::vector<Event>& events, uint32_t count) {
  events.resize(events.size() + count);
  return {events.data() + events.size() - count, count};
}

// wanderers.cpp
void place_wanderers(const Beat& beat, CrowdState& state, uint32_t count, AgentId first);

// starts.cpp
/// Gives a slot and a mind to each person among `legs`, and queues them at their doors.
void queue_legs(const Beat& beat, CrowdState& state, Span<const StartLeg> legs);
/// Puts the latest entrant on the street, whatever the room.
void place_entrant(const Beat& beat, CrowdState& state, float left_m);
/// Puts each entrant who has room on the street.
void admit_entrants(const Beat& beat, CrowdState& state);
/// Lengthens the pool of steps, and says where the new ones start. It may move every route.
uint32_t make_room_for_steps(const Beat& beat, CrowdState& state, uint32_t count);

// detour.cpp
/// `picked` counts in `state.slots`.
void report_jammed(const Beat& beat, CrowdState& state, Span<const uint32_t> picked);
void take_detours(const Beat& beat, CrowdState& state, Span<const WalkAhead> given);

// order.cpp
/// Sorts those on the street by place, and lists their neighbours. `gone` have arrived on this beat.
void sort_and_search(const Beat& beat, CrowdState& state, uint32_t gone);

// walk.cpp
/// Takes everyone who is not cruising through the ticks of a beat.
void walk_rows(const Beat& beat, CrowdState& state);

}  // namespace crowd
}  // namespace boulevard
