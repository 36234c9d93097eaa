#pragma once

#include <string>
#include <vector>

#include "network/network.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

/// The ids by which result files refer to streets and walkways. They are made of the source map's ids, so a
/// change elsewhere in the map leaves them alone.
class SegmentNames {
 public:
  SegmentNames(const StreetPlan& plan, const Network& network);

  /// "wWAYnNODE": the way, and the node at which the segment starts.
  const std::string& of(StreetId street) const { return streets_[street]; }
  const Table<std::string>& of_streets() const { return streets_; }
  /// "p" and a digest of its way and of where it lies.
  std::string of(WalkwayId id) const;

 private:
  const StreetPlan& plan_;
  const Network& network_;
  Table<std::string> streets_;
};

LonLat middle_of(const StreetPlan& plan, const Network& network, StreetId street);

/// The way that a walkway is, or runs along; none for a corner or an undrawn crossing.
WayId way_of(const Network& network, const Walkway& walkway);

}  // namespace boulevard
