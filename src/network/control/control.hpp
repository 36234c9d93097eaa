#pragma once

#include <vector>

#include "network/network.hpp"

/// The stages of `assign_control`. Each works on one junction.
namespace boulevard {

/// A road into a junction.
struct Inflow {
  RoadId road;
  Vec2f heading;
  Control sign = Control::kNone;
  int standing = 0;  ///< From its sign, class and the like. The lower goes first.
};

struct JunctionSite {
  Network& network;
  Junction& junction;
  std::vector<Inflow> approaches;

  const Movement& movement_of(const Turn& turn) const { return network.movements[turn.movement]; }
  const Inflow& approach_of(const Turn& turn) const;
  /// How far a movement turns across oncoming traffic, in degrees; negative towards the kerb.
  float swing_deg(const Movement& movement) const;
  bool turns_across(const Movement& movement) const;
};

/// Whether two approaches are the two ends of one street, more or less.
inline bool face_each_other(const Inflow& a, const Inflow& b) { return dot(a.heading, b.heading) < -0.7F; }

/// Lists the approaches. Where the local rule makes a junction of equals an all-way stop, it becomes one.
JunctionSite survey_junction(const StreetPlan& plan, Network& network, JunctionId id);

/// Sets `gives_way` on the conflicts, and the turns' ranks, gaps and waiting places.
void assign_priority(const JunctionSite& site);

struct SignalPlan {
  std::vector<SignalPhase> phases;
  float amber_s = 0;
  float clearance_s = 0;
  bool fixed = false;
};

/// Makes phases from the conflicts, and sets the signal groups of the turns and crossings.
SignalPlan plan_signal(const JunctionSite& site);

/// Sets `Movement::wait_s` again at a signal whose timing has been changed.
void reckon_signal_waits(Network& network, const Signal& signal);

}  // namespace boulevard
