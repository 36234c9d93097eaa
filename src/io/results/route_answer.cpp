#include "io/results/route_answer.hpp"

#include "base/error.hpp"
#include "io/results/journey_report.hpp"
#include "io/results/route_report.hpp"

namespace boulevard {

std::string answer_route(const StreetPlan& plan, const Network& network, const RouteQuestion& question,
                         const Driver& driver, bool json) {
  if (question.mode != TravelMode::kTransit) {
    const DrawnRoute found = find_route(network, plan.projection, question.mode, question.from, question.to);
    return json ? to_json(found) : to_text(found, question.mode, plan, network);
  }
  if (plan.timetable.empty()) throw InputError(std::string("no route: ") + kNoTimetable + "; give --gtfs");
  const DrawnJourney found = find_journey(plan, network, question.from, question.to,
                                          static_cast<int32_t>(question.depart_s), driver);
  return json ? to_json(found, plan.timetable) : to_text(found, plan.timetable);
}

}  // namespace boulevard
