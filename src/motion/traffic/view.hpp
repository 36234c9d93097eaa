#pragma once

#include "base/atomic.hpp"
#include "base/outbox.hpp"
#include "motion/junctions/junction_state.hpp"
#include "motion/meeting.hpp"
#include "motion/traffic/driving.hpp"
#include "network/messages.hpp"

namespace boulevard {

/// A value that is good for one tick, so that empty streets need no clearing. Under `atomic_min` a later tick
/// beats an earlier one, and then the lower value wins.
constexpr Word64 stamped(Tick now, uint32_t value) { return keyed(~now, value); }
constexpr bool is_fresh(Word64 word, Tick now) { return key_of(word) == ~now; }
inline constexpr Word64 kStale = ~Word64{0};

/// 1 if any of the conditions holds, and otherwise 0, with no branch.
template <class... Conditions>
constexpr uint8_t any_of(Conditions... conditions) {
  return static_cast<uint8_t>((static_cast<uint32_t>(conditions) | ...));
}

struct alignas(64) LaneState {
  int32_t capacity_cm = 0;
  int32_t settled = 0;     ///< How many of those booked on it are on it.
  int32_t load_cm = 0;     ///< The room of all that are booked on it.
  int32_t inbound_cm = 0;  ///< The room of all that have been let into it and have yet to reach it.
  /// The earliest tick at which one was let in, of those booked on it that have yet to reach it.
  Word64 first_in_line = kStale;
  Word64 tail = kStale;  ///< See `TrafficView::tail_m`. Its lowest bit is set if the vehicle moves.

  Tick arranged_at = kNoIndex;  ///< When the next four fields were written.
  uint32_t hindmost = kNoIndex;
  float hindmost_rear_m = 0;
  float hindmost_m_s = 0;
  uint32_t first_rank = 0;  ///< Where its road's vehicles start in `order`.

  Tick kerb_plea_at = kNoIndex;  ///< When a vehicle at the kerb last asked to be let out.
  float kerb_plea_m = 0;         ///< Where its rear is.
  Tick kept_until = 0;           ///< Until then its room is for the members of a deadlock.
};

/// What only departures and deadlocks use.
struct LaneExtras {
  Word64 departure = kStale;  ///< The vehicle that may pull out on this beat.
  Word64 pleader = kStale;
  Word64 waits_for = kStale;     ///< The lane that must move before its first vehicle can.
  Word64 waited_since = kStale;  ///< The start of the longest wait that depends on it.
  Tick found_at = 0;             ///< When a deadlock was last found here.
  Tick let_out_at = 0;           ///< When a vehicle last pulled out.
};

/// The stretch of a lane that wrecks stand in; see obstacles.hpp.
struct Blockage {
  float from_m = kFarM;
  float to_m = -kFarM;
  bool borrowed = false;  ///< An oncoming vehicle is using the lane to get round one.
  bool shut = false;      ///< And does so near its start, so nobody may enter.
};

inline constexpr float kLongestTailM = 500;

/// What a beat sets for the ticks that follow, one array a field, by vehicle.
template <template <class> class Array>
struct FollowingArrays {
  Array<int32_t> leader;     ///< Itself if it has none.
  Array<float> gap_m;        ///< To the leader's rear.
  Array<float> stop_m;       ///< How far it may go.
  Array<float> desired_m_s;  ///< On a straight and empty road.
  Array<float> top_m_s;      ///< What bends and people allow here.
  Array<float> acceleration_m_s2;
  Array<float> time_gap_s;
  Array<float> min_gap_m;
  Array<float> speed_m_s;
  Array<float> moved_m;  ///< Since the beat.
  Array<float> next_speed_m_s;
  Array<float> next_moved_m;

  // Up to the beat. A twin with the street to itself gives the time that the journey would take with no
  // delay.
  Array<float> travelled_m;
  Array<float> free_m_s;  ///< The twin's speed at this place.
  Array<float> free_s;

  template <class Visit>
  void for_each_float(const Visit& visit) {
    for (auto* array :
         {&gap_m, &stop_m, &desired_m_s, &top_m_s, &acceleration_m_s2, &time_gap_s, &min_gap_m, &speed_m_s,
          &moved_m, &next_speed_m_s, &next_moved_m, &travelled_m, &free_m_s, &free_s}) {
      visit(*array);
    }
  }
};
using FollowingView = FollowingArrays<Span>;

/// A new route, in the pool.
struct Reroute {
  AgentId agent;
  Itinerary itinerary;
  // For a bus, tram or train, whose goal changes too.
  float end_m = 0;
  LegEnd ending = LegEnd::kLeave;
};

/// A `Redirect`, with its route in the pool.
struct NewGoal {
  AgentId agent;
  Itinerary itinerary;
  float end_m = 0;
  Berth berth;
  Berthing berthing = Berthing::kNone;
};

/// An agent's one of some commands that are sorted by agent; none if it has none.
template <class Command>
BOULEVARD_PORTABLE const Command* find_for_agent(Span<const Command> commands, AgentId agent) {
  uint32_t low = 0;
  uint32_t high = commands.size();
  while (low < high) {
    const uint32_t middle = (low + high) / 2;
    if (commands[middle].agent < agent) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < commands.size() && commands[low].agent == agent ? &commands[low] : nullptr;
}

/// All that the phases of traffic and junctions may touch.
struct TrafficView {
  NetworkView net;
  MeetingView meeting;
  Tick now = 0;
  bool fixed_time_signals = false;

  // By slot. A vehicle keeps its slot until the next regrouping.
  Span<Vehicle> vehicles;
  Span<Journey> journeys;
  Span<Passage> passages;  ///< Each slot's first passage, then each slot's second, and so on.
  uint32_t slots = 0;      ///< The length of one such run.
  FollowingView following;

  /// By rank: `keyed(road, slot)`, sorted by road, and within one from the front backwards.
  List<uint64_t> order;
  Count sorted_count;           ///< Those after so many have joined since the last sort.
  Span<uint8_t> eventful;       ///< Flags those that `advance_vehicle` must visit.
  Span<uint8_t> flags;          ///< For the next `compact`.
  List<const uint32_t> picked;  ///< What the last one gave.

  Span<LaneState> lanes;
  Span<LaneExtras> lane_extras;
  Span<JunctionState> junctions;
  Span<Lights> lights;
  Span<uint8_t> busy_junctions;  ///< Flags those with claims or people.

  Span<RouteStep> steps;
  Span<const Reroute> reroutes = {};   ///< Sorted by agent.
  Span<const NewGoal> new_goals = {};  ///< Likewise.
  Span<const float> road_times_s;
  Span<Departure> departures;  ///< In the order of their coming.
  Count used_slots;
  Span<Started> started = {};
  List<VehicleBody> bodies;  ///< Of those near people.

  Span<const VehicleBody> obstacles;  ///< Free cars and wrecks.
  Span<const Blockage> blockages;     ///< By lane, or empty while nothing stands in the way.
  Span<const uint8_t> blocked_turns;

  // The sender is the vehicle's slot.

  OutboxView<Arrived> arrived;
  OutboxView<LeftRoad> left_road;
  OutboxView<NeedsRoute> needs_route;
  OutboxView<SeeksSpace> seeks_space;
  OutboxView<RoadSample> road_samples;
  OutboxView<Deadlock> deadlocks;

  constexpr uint32_t passage_index(uint32_t slot, uint32_t k) const { return k * slots + slot; }
  constexpr uint32_t slot_of(const Vehicle& vehicle) const {
    return static_cast<uint32_t>(&vehicle - vehicles.data());
  }
  constexpr Passage& passage(uint32_t slot, uint32_t k) const { return passages[passage_index(slot, k)]; }
  /// `slots` is a power of two.
  constexpr uint32_t slot_of(uint32_t passage_index) const { return passage_index & (slots - 1); }
  constexpr const Road& road_of(LaneId lane) const { return net.roads[net.lanes[lane].road]; }
  constexpr float seconds_since(Tick then) const { return static_cast<float>(now - then) * kTickS; }

  /// True on one beat in every `period_s`, a different one for each of consecutive agents.
  constexpr bool is_turn_of(AgentId agent, uint32_t period_s) const {
    return is_turn_of(agent, period_s, now);
  }
  static constexpr bool is_turn_of(AgentId agent, uint32_t period_s, Tick beat) {
    return (beat / kTicksPerBeat + agent.index) % (period_s * kTicksPerSecond / kTicksPerBeat) == 0;
  }

  /// Centimetres of the lane that are not booked.
  constexpr int32_t spare_cm(LaneId lane) const { return lanes[lane].capacity_cm - lanes[lane].load_cm; }

  /// How much of a lane's end is taken by the tail of a vehicle that is leaving it.
  constexpr float tail_m(LaneId lane) const {
    const Word64 tail = lanes[lane].tail;
    return is_fresh(tail, now) ? kLongestTailM - static_cast<float>(index_of(tail) >> 1U) / 1000 : 0;
  }

  /// The room that such a tail takes if it stands, though its vehicle is booked farther on.
  constexpr int32_t standing_tail_cm(LaneId lane) const {
    const Word64 tail = lanes[lane].tail;
    if ((tail & 1U) != 0 || !is_fresh(tail, now)) return 0;
    return static_cast<int32_t>((tail_m(lane) + driving::kTightGapM) * 100);
  }
};

}  // namespace boulevard
