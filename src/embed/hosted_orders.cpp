#include <fmt/core.h>

#include "embed/hosted_run.hpp"
#include "io/results/route_answer.hpp"
#include "io/scenario/edit_settings.hpp"
#include "io/scenario/read_trips.hpp"
#include "io/text/times.hpp"
#include "io/text/values.hpp"
#include "life/life.hpp"
#include "network/edits/locate_roads.hpp"
#include "simulation/free_cars.hpp"

/// What a program changes in a hosted run, and asks of it.
namespace boulevard {

std::vector<uint32_t> HostedRun::add_trips(std::string table, const std::string& name) {
  std::vector<Trip> trips = parse_trips(std::move(table), name, warn_);
  for (const Trip& trip : trips) {
    if (ticks_of(trip.depart_s) >= simulation().now()) continue;
    throw InputError(fmt::format("{}: trip {} departs at {}, and it is already {}", name, in_quotes(trip.id),
                                 format_time_of_day(ticks_of(trip.depart_s)),
                                 format_time_of_day(simulation().now())));
  }
  fit_trips_to_map(trips, extent_, name, warn_);
  std::vector<uint32_t> numbers =
      in_context([&] { return name + ":"; }, [&] { return simulation().add_trips(trips); });
  run_.scenario.steered = true;
  return numbers;
}

uint32_t HostedRun::add_edit(const GivenSettings& settings) {
  Edit edit = edit_of(settings, "edit");
  fit_edit_to_map(edit, extent_, warn_);
  const uint32_t id = simulation().add_edit(edit);
  run_.scenario.steered = true;
  return id;
}

void HostedRun::remove_edit(uint32_t id) {
  simulation().remove_edit(id);
  run_.scenario.steered = true;
}

void HostedRun::hold_signal(int64_t signal, std::optional<int64_t> phase) {
  const Table<Signal>& signals = simulation().network().signals;
  if (signal < 0 || signal >= signals.count())
    throw InputError(fmt::format("there is no signal {}; the map has {}, from 0", signal, signals.size()));
  const SignalId id(static_cast<uint32_t>(signal));
  const uint32_t phases = signals[id].phases.count;
  if (phase && (*phase < 0 || *phase >= phases))
    throw InputError(fmt::format("signal {} has no phase {}; it has {}, from 0", signal, *phase, phases));
  simulation().hold_signal(id, phase ? std::optional(static_cast<uint8_t>(*phase)) : std::nullopt);
  run_.scenario.steered = true;
}

AgentId HostedRun::agent_of(uint32_t number) const {
  for (const FreeCar& car : simulation().free_cars().cars()) {
    if (simulation().agent_number(car.left_as.agent) == number) return car.left_as.agent;
  }
  return simulation().life().stays().agent_of(number);
}

bool HostedRun::drive(uint32_t vehicle, const physics::Controls& controls) {
  const AgentId agent = agent_of(vehicle);
  if (!agent) return false;
  const FreeCar* car = simulation().free_cars().find(agent);
  if ((car == nullptr || car->fate != FreeCar::kDriven) && !simulation().take_wheel(agent)) return false;
  simulation().set_controls(agent, controls);
  run_.scenario.steered = true;
  return true;
}

void HostedRun::hand_back(uint32_t vehicle) {
  if (const AgentId agent = agent_of(vehicle)) simulation().hand_back(agent);
}

LonLat HostedRun::place_of(const std::string& text, const char* what) const {
  return unswapped(in_context([what] { return what; }, [&] { return parse_lon_lat(text); }), extent_, what,
                   warn_);
}

std::vector<RoadId> HostedRun::roads_at(const GivenSettings& place) const {
  Locator locator = locator_of(place);
  for (const auto& [point, what] :
       {std::pair(&locator.at, "at"), std::pair(&locator.from, "from"), std::pair(&locator.to, "to")}) {
    if (*point) *point = unswapped(**point, extent_, what, warn_);
  }
  return locate_roads(simulation().plan(), simulation().network(), locator);
}

SignalId HostedRun::signal_at(const std::string& place) const {
  const Network& network = simulation().network();
  const LonLat at = place_of(place, "at");
  if (const SignalId signal = network.junctions[locate_junction(simulation().plan(), network, at)].signal)
    return signal;
  throw InputError(fmt::format("the junction at [{}, {}] has no signals; a control edit can give it some",
                               at.lon, at.lat));
}

std::string HostedRun::route(const std::string& mode, const std::string& from, const std::string& to) const {
  const RouteQuestion question = {in_context([] { return "mode"; }, [&] { return parse_mode(mode); }),
                                  place_of(from, "origin"), place_of(to, "destination"), time_s()};
  return in_context([&] { return name_of(run_.scenario.map) + ":"; },
                    [&] {
                      return answer_route(simulation().plan(), simulation().network(), question,
                                          Driver(run_.scenario.run.threads), true);
                    });
}

}  // namespace boulevard
