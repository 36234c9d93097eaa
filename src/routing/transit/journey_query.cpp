#include "routing/transit/journey_query.hpp"

#include <string>

#include "base/error.hpp"
#include "routing/route_query.hpp"
#include "routing/transit/journey_planner.hpp"

namespace boulevard {
namespace {

[[noreturn]] void refuse_journey(const char* reason) { throw InputError(std::string("no route: ") + reason); }

JourneyLeg draw_ride(const StreetPlan& plan, const Network& network, const MatchedLines& lines,
                     const Ride& ride) {
  const Timetable& timetable = plan.timetable;
  const std::vector<Call>& calls = timetable.pattern_of(ride.run).calls;
  const MatchedPattern& matched = lines.patterns[timetable.runs[ride.run].pattern];
  const MatchedHalt& first = matched.halts[ride.board];
  const MatchedHalt& last = matched.halts[ride.alight];
  const std::vector<Traversal>& steps = matched.parts[first.part].route.steps;
  const Route ridden = {
      {steps.begin() + first.step, steps.begin() + last.step + 1}, first.front_m, last.front_m};
  return {ride,
          calls[ride.board].stop,
          calls[ride.alight].stop,
          timetable.depart_s(ride.run, ride.board),
          timetable.arrive_s(ride.run, ride.alight),
          last.route_m - first.route_m,
          geometry_of(network, plan.projection, ridden, false)};
}

}  // namespace

DrawnJourney find_journey(const StreetPlan& plan, const Network& network, LonLat from, LonLat to,
                          int32_t depart_s, const Driver& driver) {
  const Timetable& timetable = plan.timetable;
  if (timetable.empty()) refuse_journey(kNoTimetable);
  Router router(network, TravelMode::kWalk);
  const RouteEnds ends =
      router.snap(plan.projection.to_plane(from), plan.projection.to_plane(to), AgentKind::kPerson);
  if (ends.failure != nullptr) refuse_journey(ends.failure);
  const auto lines = std::make_shared<const MatchedLines>(match_lines(plan, network, driver));
  const JourneyRequest request = {ends.from, ends.to, depart_s};
  const PlannedJourney planned =
      JourneyPlanner(network, timetable, lines, driver).plan({&request, 1}, router, driver).front();
  if (planned.failure != nullptr) refuse_journey(planned.failure);

  DrawnJourney journey = {depart_s, {}};
  const auto walk_to = [&](StopId stop) {
    const StopId left = journey.legs.empty() ? StopId() : journey.legs.back().to;
    if (left && stop && changes_indoors(timetable, *lines, left, stop)) return;
    const int32_t start_s = left ? journey.legs.back().arrive_s + stairs_s(lines->waiting[left]) : depart_s;
    const Route walk = router.plan(
        {left ? spot_of(lines->waiting[left]) : ends.from, stop ? spot_of(lines->waiting[stop]) : ends.to});
    journey.legs.push_back({{},
                            left,
                            stop,
                            start_s,
                            start_s + static_cast<int32_t>(walk.duration_s),
                            walk.length_m,
                            geometry_of(network, plan.projection, walk, true)});
  };
  for (const Ride& ride : planned.rides) {
    JourneyLeg leg = draw_ride(plan, network, *lines, ride);
    walk_to(leg.from);
    journey.legs.push_back(std::move(leg));
  }
  walk_to(StopId());
  return journey;
}

}  // namespace boulevard
