#include "routing/transit/journey_planner.hpp"

#include <utility>

namespace boulevard {
namespace {

constexpr uint32_t kJourneyGrain = 1;
constexpr float kAboveAnyPlannedPaceMS = 1.4F;

/// The latest arrival on foot that would be chosen.
int32_t walk_to_beat_s(const JourneyRequest& request, const PlannedJourney& journey) {
  return journey.rides.empty() ? request.depart_s + kLongestWalkInsteadS : journey.felt_s();
}

}  // namespace

JourneyPlanner::JourneyPlanner(const Network& network, const Timetable& timetable,
                               std::shared_ptr<const MatchedLines> lines, const Driver& driver)
    : network_(&network),
      timetable_(&timetable),
      lines_(std::move(lines)),
      walks_(network, timetable, *lines_, driver),
      changes_(find_changes(timetable, *lines_, walks_)),
      processions_(form_processions(timetable, *lines_)) {}

RideQuery JourneyPlanner::query_for(const JourneyRequest& request) const {
  RideQuery query = {request.depart_s,
                     request.depart_s + kLongestJourneyS,
                     {},
                     walks_.near(*request.to.begin()),
                     request.shunned};
  for (StopWalk& end : query.ends) end.walk_s += stairs_s(lines_->waiting[end.stop]);
  if (request.platform) {
    query.starts.push_back({request.platform, 0});
    for (const Change& change : changes_[request.platform])
      query.starts.push_back({change.to, change.least_s});
    return query;
  }
  query.starts = walks_.near(*request.from.begin());
  for (StopWalk& start : query.starts) start.walk_s += stairs_s(lines_->waiting[start.stop]) + kFirstMarginS;
  return query;
}

PlannedJourney JourneyPlanner::plan_rides(const JourneyRequest& request) const {
  const RideQuery query = query_for(request);
  PlannedJourney journey = {find_rides(*timetable_, processions_, changes_, query)};
  if (query.starts.empty()) {
    journey.failure = "no stop is within a walk of the origin";
  } else if (query.ends.empty()) {
    journey.failure = "no stop is within a walk of the destination";
  } else if (journey.rides.empty()) {
    journey.failure = "no service reaches the destination within four hours";
  }
  return journey;
}

int32_t JourneyPlanner::least_walk_s(const JourneyRequest& request) const {
  const auto place_of = [&](const RouteEnd& end) {
    return sample(network_->line(network_->walkways[end.begin()->step.walkway()].path), end.begin()->along_m)
        .at;
  };
  return static_cast<int32_t>(length(place_of(request.to) - place_of(request.from)) / kAboveAnyPlannedPaceMS);
}

std::vector<PlannedJourney> JourneyPlanner::plan(Span<const JourneyRequest> requests, Router& walk_router,
                                                 const Driver& driver) const {
  std::vector<PlannedJourney> journeys(requests.size());
  driver.blocks(requests.size(), kJourneyGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) journeys[k] = plan_rides(requests[k]);
  });
  Table<uint32_t> in_doubt;
  Table<RouteRequest> walks;
  for (uint32_t k = 0; k < requests.size(); ++k) {
    if (requests[k].depart_s + least_walk_s(requests[k]) > walk_to_beat_s(requests[k], journeys[k])) continue;
    in_doubt.push_back(k);
    walks.push_back({{requests[k].from, requests[k].to}});
  }
  const std::vector<Route> routes = walk_router.plan(walks, driver);
  for (uint32_t k = 0; k < in_doubt.count(); ++k) {
    const JourneyRequest& request = requests[in_doubt[k]];
    PlannedJourney& journey = journeys[in_doubt[k]];
    const int32_t arrive_s = request.depart_s + static_cast<int32_t>(routes[k].duration_s) +
                             (request.platform ? stairs_s(lines_->waiting[request.platform]) : 0);
    if (!routes[k].steps.empty() && arrive_s <= walk_to_beat_s(request, journey)) journey = {{{}, arrive_s}};
  }
  return journeys;
}

}  // namespace boulevard
