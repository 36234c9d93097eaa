#pragma once

#include <cstdint>

#include "base/atomic.hpp"
#include "base/phase_driver.hpp"
#include "network/agents.hpp"
#include "network/network.hpp"

/// What the crowd and the traffic tell each other on each beat. The crowd announces, junctions and drivers
/// decide, and then the crowd reads the answers and steers.
namespace boulevard {

class Remap;

enum class Gate : uint8_t {
  kShut,   ///< Wait at the kerb. Those already past it carry on.
  kOpen,   ///< Step out.
  kHurry,  ///< Shut, and the light has changed: those past the kerb hurry.
};

/// A vehicle is let through only over slices that nobody occupies, and nobody steps into a blocked slice. So
/// no vehicle touches a person, and none that has been let through has to wait for one.
struct CrossingState {
  // From the crowd.
  uint8_t listed = 0;
  /// Slices that people past the kerb stand in, or will reach in the next few seconds short of a blocked one;
  /// and the blocked ones that they wait for, so that no further vehicle is let over those.
  uint32_t occupied = 0;
  /// When the first of those who are at the kerb, or within two seconds of it, came; `kNoIndex` if nobody is.
  uint32_t waiting_since = kNoIndex;
  /// For the crowd itself: until when people find no room beyond it, forwards and backwards.
  Tick backed_up_forward = 0;
  Tick backed_up_backward = 0;

  // From the junction, on each beat for which the crossing is listed.
  uint32_t blocked = 0;  ///< Slices that a vehicle which has been let through has yet to clear.
  /// Those of them that are blocked only by one vehicle that stands on the crossing. People may pass behind
  /// it.
  uint32_t passable = 0;
  Gate gate = Gate::kShut;
};

/// The people on a street's verges. Bit k stands for the k-th of 32 equal stretches along `Street::centre`.
struct VergeState {
  uint8_t listed = 0;
  uint32_t beside = 0;      ///< Drivers pass these slowly.
  uint32_t in_the_way = 0;  ///< Somebody is out in the lane: drivers who can still stop wait short of these.
};

/// A vehicle that people may be near: one in or about to enter a junction with a listed crossing, one on a
/// listed street, or one that has left the road. People find it by its place, so the order does not matter.
struct VehicleBody {
  Point centre;
  Vec2f heading;  ///< A unit vector.
  Vec2f velocity;
  BodySize size;
  int8_t level = 0;
  bool off_road = false;  ///< It follows no lane and heeds no crossing, so people run from it.
  bool driveway =
      false;  ///< Not a body, but the strip over the sidewalk that one is using. People wait for it.
};

struct MeetingView {
  Span<CrossingState> crossings;
  Span<uint8_t> listed_crossings;  ///< A flag for each.
  Span<VergeState> verges;         ///< By street.
  Span<uint8_t> listed_streets;
  Span<const uint32_t> picked;

  /// The crowd gets at a state through these two, which list it for this beat.
  BOULEVARD_PORTABLE CrossingState& use(CrossingId id) const {
    raise_flag(crossings[id].listed);
    raise_flag(listed_crossings[id]);
    return crossings[id];
  }
  BOULEVARD_PORTABLE VergeState& use(StreetId id) const {
    raise_flag(verges[id].listed);
    raise_flag(listed_streets[id]);
    return verges[id];
  }
};

BOULEVARD_PORTABLE void forget_crossing(const MeetingView& meeting, uint32_t k) {
  CrossingState& crossing = meeting.crossings[meeting.picked[k]];
  crossing.listed = meeting.listed_crossings[meeting.picked[k]] = 0;
  crossing.occupied = 0;
  crossing.waiting_since = kNoIndex;
}

BOULEVARD_PORTABLE void forget_verge(const MeetingView& meeting, uint32_t k) {
  meeting.verges[meeting.picked[k]] = {};
  meeting.listed_streets[meeting.picked[k]] = 0;
}

class Meeting {
 public:
  explicit Meeting(const Network& network)
      : crossings_(network.crossings.size()),
        listed_crossings_(network.crossings.size()),
        verges_(network.streets.size()),
        listed_streets_(network.streets.size()) {}

  /// Forgets the last beat's announcements, and keeps the junctions' answers.
  void clear(const PhaseDriver& driver = Driver()) {
    driver.compact(listed_crossings_, picked_);
    driver.each<forget_crossing>(view(), picked_.count());
    driver.compact(listed_streets_, picked_);
    driver.each<forget_verge>(view(), picked_.count());
  }

  /// Keeps the junctions' answers for the network of an edited plan.
  void remap(const Remap& remap);

  MeetingView view() { return {crossings_, listed_crossings_, verges_, listed_streets_, picked_}; }

  template <class Visit>
  void for_each_buffer(const Visit& visit) {
    visit(crossings_, listed_crossings_, verges_, listed_streets_, picked_);
  }

 private:
  Buffer<CrossingState> crossings_;
  Buffer<uint8_t> listed_crossings_;
  Buffer<VergeState> verges_;
  Buffer<uint8_t> listed_streets_;
  Buffer<uint32_t> picked_;
};

}  // namespace boulevard
