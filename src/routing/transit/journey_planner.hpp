#pragma once

#include <memory>
#include <vector>

#include "routing/router.hpp"
#include "routing/transit/raptor.hpp"

namespace boulevard {

inline constexpr int32_t kLongestJourneyS = 4 * 3600;
/// People mean to be at their first stop this long before the vehicle leaves.
inline constexpr int32_t kFirstMarginS = 30;
/// With no ride to be had, someone who asked for one walks no longer than this.
inline constexpr int32_t kLongestWalkInsteadS = 1800;

struct JourneyRequest {
  RouteEnd from;  ///< On a walkway, as is `to`.
  RouteEnd to;
  int32_t depart_s = 0;
  StopId platform = {};  ///< For someone who is at a vehicle's doors already, beyond `from`.
  std::vector<LineId> shunned = {};
};

/// With no rides and no failure, it is best to walk all the way.
struct PlannedJourney : TransitJourney {
  const char* failure = nullptr;  ///< A string literal.
};

/// Plans journeys by the timetable, over the calls that are served. It borrows the network and the timetable.
/// Threads may share it.
class JourneyPlanner {
 public:
  JourneyPlanner(const Network& network, const Timetable& timetable,
                 std::shared_ptr<const MatchedLines> lines, const Driver& driver);

  /// `walk_router` times the walk all the way, where that might be the quicker.
  std::vector<PlannedJourney> plan(Span<const JourneyRequest> requests, Router& walk_router,
                                   const Driver& driver) const;

  /// The stops at either end, for a search.
  RideQuery query_for(const JourneyRequest& request) const;
  const Table<std::vector<Change>>& changes() const { return changes_; }

 private:
  PlannedJourney plan_rides(const JourneyRequest& request) const;
  int32_t least_walk_s(const JourneyRequest& request) const;

  const Network* network_;
  const Timetable* timetable_;
  std::shared_ptr<const MatchedLines> lines_;
  StopWalks walks_;
  Table<std::vector<Change>> changes_;
  Processions processions_;
};

}  // namespace boulevard
