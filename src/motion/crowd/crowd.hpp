#pragma once

#include <memory>
#include <vector>

#include "motion/beat.hpp"

namespace boulevard {

struct CrowdState;

/// All the people on foot. A copy has the same future as its original.
class Crowd {
 public:
  /// Oncoming people pass on the side on which the map's traffic does, unless `keep_to_one_side` is off.
  explicit Crowd(bool keep_to_one_side = true);
  Crowd(const Crowd& other);
  Crowd& operator=(const Crowd&) = delete;
  ~Crowd();

  /// Spreads people who never arrive over the walkways, before the first tick. Throws `InputError` if there
  /// is no room for them.
  void place_wanderers(const Beat& beat, uint32_t count, AgentId first);

  /// Queues the people among `legs`, who each step out on the first beat on which there is room. Companions
  /// come one after another.
  void start(const Beat& beat, Span<const StartLeg> legs);

  /// Puts a person on the street before the first tick, room or not, `left_m` to the left of the route's
  /// start.
  void place(const Beat& beat, const StartLeg& leg, float left_m);

  /// On a beat, before `announce`: answers to `Events::jammed`, at most one for each.
  void take_detours(const Beat& beat, Span<const WalkAhead> detours);

  /// On each beat, after `Meeting::clear`: people arrive, or tell the traffic where they are.
  void announce(const Beat& beat);
  /// On each beat, after that: people start, and find their neighbours. It has no dealings with the traffic.
  void gather(const Beat& beat);
  /// On each beat, once the junctions have answered: works out everybody's ticks until the next.
  void steer(const Beat& beat, List<const VehicleBody> vehicles);

  /// On each tick, after the above. From then on, the functions below tell of the end of that tick.
  void move(const Beat& beat);

  uint32_t count() const;
  /// In no fixed order.
  void append_poses(const NetworkView& network, std::vector<Pose>& poses,
                    const PhaseDriver& driver = Driver()) const;
  /// In the order of their slots.
  std::vector<Whereabouts> places(const PhaseDriver& driver, Naming naming) const;
  Tally tally(const PhaseDriver& driver = Driver()) const;

  const CrowdState& state() const { return *state_; }
  CrowdState& state() { return *state_; }

 private:
  std::unique_ptr<CrowdState> state_;
};

}  // namespace boulevard
