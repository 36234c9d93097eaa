#pragma once

#include <cstdint>
#include <vector>

#include "routing/matching/matched_lines.hpp"
#include "routing/route_ends.hpp"

namespace boulevard {

/// The longest that anyone walks to or from a stop, at a usual pace and with the waits at crossings.
constexpr int32_t longest_stop_walk_s(LineKind kind) {
  return kind == LineKind::kBus || kind == LineKind::kTram ? 900 : 1500;
}

struct StopWalk {
  StopId stop;
  int32_t walk_s = 0;  ///< To where people wait for it, without any stairs beyond.
};

/// Either way along a walkway from where people wait. Empty if nobody can.
RouteEnd spot_of(const WaitingPlace& place);

/// The walks from every place to the stops near it, over the walkways. They are searched for once from each
/// stop and kept at each walk node, so a journey needs no search of its own. A walk takes as long either way.
/// It borrows the network. Threads may share it.
class StopWalks {
 public:
  StopWalks(const Network& network, const Timetable& timetable, const MatchedLines& lines,
            const Driver& driver);

  /// In order of stop.
  std::vector<StopWalk> near(RouteSpot spot) const;

 private:
  struct StopOnWalkway {
    WalkwayId walkway;
    StopId stop;
    float along_m = 0;
  };

  float walk_s(WalkwayId walkway, float distance_m) const;

  const Network* network_;
  Table<float> pace_s_m_;        ///< By walkway.
  Table<int32_t> longest_s_;     ///< By stop.
  Table<uint64_t> first_walk_;   ///< By walk node, and one more.
  std::vector<uint32_t> walks_;  ///< A stop in the high bits and whole seconds in the low, rounded up.
  std::vector<StopOnWalkway> on_walkways_;  ///< In order of walkway and stop.
};

}  // namespace boulevard
