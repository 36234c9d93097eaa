#include "scene/live/transit_details.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "life/life.hpp"
#include "scene/live/details.hpp"

namespace boulevard::live {
namespace {

constexpr size_t kMostDeparturesListed = 8;
constexpr uint32_t kMostCallsListed = 6;
constexpr double kDeparturesWithinS = 2 * 3600;
constexpr std::array kRiderStageNames = {"", "plans", "walks", "waits", "rides", "climbs"};

Json line_label(const Timetable& timetable, RunId run) {
  const TransitLine& line = timetable.line_of(run);
  return {{"name", line.name},
          {"kind", name_of(line.kind)},
          {"colour", line.colour},
          {"destination", timetable.pattern_of(run).destination}};
}

Json stop_label(const Timetable& timetable, RunId run, uint32_t call) {
  const StopId stop = timetable.pattern_of(run).calls[call].stop;
  return {{"id", stop.index}, {"name", timetable.stops[stop].name}};
}

void add_waiting_place(const Life& life, StopId stop, Json& details) {
  const WaitingPlace& place = life.lines()->waiting[stop];
  if (place.walkway) details["at"] = {tenths(to_vec2(place.at).x), tenths(to_vec2(place.at).y)};
}

struct Departure {
  RunId run;
  int32_t due_s = 0;
  float delay_s = 0;
  AgentId vehicle;
};

/// For each pattern, its calls at which people can get on here.
Table<std::vector<uint32_t>> boarding_calls(const Timetable& timetable, const MatchedLines& lines,
                                            StopId stop) {
  Table<std::vector<uint32_t>> found(timetable.patterns.size());
  for (uint32_t index = 0; index < timetable.patterns.count(); ++index) {
    const Pattern& pattern = timetable.patterns[index];
    for (uint32_t call = 0; call + (pattern.leaves ? 0 : 1) < pattern.calls.size(); ++call) {
      if (pattern.calls[call].stop == stop && pattern.calls[call].boards &&
          lines.patterns[index].halts[call].served())
        found[index].push_back(call);
    }
  }
  return found;
}

/// In the order in which they are expected.
std::vector<Departure> next_departures(const Simulation& simulation, StopId stop) {
  const Life& life = simulation.life();
  const Timetable& timetable = life.service()->timetable();
  const auto calls = boarding_calls(timetable, *life.lines(), stop);
  const double now_s = seconds_of(simulation.now());
  std::vector<Departure> found;
  for (const RunId run : IdRange<RunId>{0, timetable.runs.count()}) {
    if (timetable.runs[run].start_s > now_s + kDeparturesWithinS) break;
    for (const uint32_t call : calls[timetable.runs[run].pattern]) {
      const int32_t due_s = timetable.depart_s(run, call);
      const std::optional<RunProgress> progress = life.service()->progress(run, simulation.now());
      if (progress && progress->call <= call) {
        found.push_back({run, due_s, maths::max(progress->delay_s, 0.0F), progress->agent});
      } else if (!progress && due_s >= now_s && !life.riders()->has_passed(run, call)) {
        found.push_back({run, due_s, 0, {}});
      }
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const Departure& a, const Departure& b) {
    return static_cast<float>(a.due_s) + a.delay_s < static_cast<float>(b.due_s) + b.delay_s;
  });
  found.resize(std::min(found.size(), kMostDeparturesListed));
  return found;
}

const Rider* rider_of(const Simulation& simulation, TravellerId id) {
  const Riders* riders = simulation.life().riders();
  return riders != nullptr && id ? riders->find(id.index) : nullptr;
}

}  // namespace

Json stop_details(const Simulation& simulation, StopId id) {
  const Life& life = simulation.life();
  const Timetable& timetable = life.service()->timetable();
  Json out = {{"kind", "stop"},
              {"id", id.index},
              {"name", timetable.stops[id].name},
              {"code", timetable.stops[id].id},
              {"waiting", life.riders()->waiting_at(id).size()},
              {"departures", Json::array()}};
  add_waiting_place(life, id, out);
  for (const Departure& departure : next_departures(simulation, id)) {
    Json& row = out["departures"].emplace_back();
    row["line"] = line_label(timetable, departure.run);
    row["due"] = departure.due_s;
    row["delay"] = tenths(departure.delay_s);
    if (departure.vehicle) row["vehicle"] = departure.vehicle.index;
  }
  return out;
}

Json rider_details(const Simulation& simulation, AgentId trip) {
  Json out = {{"kind", "rider"},
              {"id", trip.index},
              {"name", simulation.agent_name(trip)},
              {"departs", seconds_of(simulation.trip_of(trip)->depart)},
              {"status", name_of(simulation.trip_status(trip))}};
  const TravellerId traveller = traveller_of(simulation, trip);
  add_journey(simulation, traveller, out);
  if (const AgentId body = body_of(simulation, traveller)) out["agent"] = agent_details(simulation, body);
  return out;
}

void add_run(const Simulation& simulation, AgentId agent, Json& details) {
  const Service* service = simulation.life().service();
  const RunId run = service != nullptr ? service->run_of(agent, simulation.life().stays()) : RunId();
  const std::optional<RunProgress> progress = run ? service->progress(run, simulation.now()) : std::nullopt;
  if (!progress) return;
  const Timetable& timetable = service->timetable();
  Json& out =
      details["run"] = {{"line", line_label(timetable, run)}, {"longName", timetable.line_of(run).long_name},
                        {"atStop", progress->at_stop},        {"atSignal", progress->at_signal},
                        {"delay", tenths(progress->delay_s)}, {"load", progress->load},
                        {"capacity", progress->capacity},     {"calls", Json::array()}};
  const std::vector<MatchedHalt>& halts =
      simulation.life().lines()->patterns[timetable.runs[run].pattern].halts;
  for (uint32_t call = progress->call; call < halts.size() && out["calls"].size() < kMostCallsListed;
       ++call) {
    if (halts[call].served())
      out["calls"].push_back(
          {{"stop", stop_label(timetable, run, call)}, {"due", timetable.depart_s(run, call)}});
  }
}

void add_journey(const Simulation& simulation, TravellerId id, Json& details) {
  const Rider* rider = rider_of(simulation, id);
  if (rider == nullptr) return;
  const Timetable& timetable = simulation.life().service()->timetable();
  if (rider->stage == Rider::Stage::kWaits) add_waiting_place(simulation.life(), rider->stop, details);
  Json& out = details["journey"];
  out["stage"] = kRiderStageNames.at(static_cast<size_t>(rider->stage));
  out["rides"] = Json::array();
  for (const Ride& ride : rider->rides) {
    out["rides"].push_back({{"line", line_label(timetable, ride.run)},
                            {"from", stop_label(timetable, ride.run, ride.board)},
                            {"to", stop_label(timetable, ride.run, ride.alight)},
                            {"due", timetable.depart_s(ride.run, ride.board)}});
  }
}

void add_rider_counts(const Simulation& simulation, Json& status) {
  if (simulation.life().riders() == nullptr) return;
  uint32_t waiting = 0;
  uint32_t riding = 0;
  for (const TravellerId id : IdRange<TravellerId>{0, simulation.life().travellers().all().count()}) {
    const Rider* rider = rider_of(simulation, id);
    waiting += rider != nullptr && rider->stage == Rider::Stage::kWaits ? 1 : 0;
    riding += rider != nullptr && rider->stage == Rider::Stage::kRides ? 1 : 0;
  }
  status["riders"] = {{"waiting", waiting}, {"riding", riding}};
}

AgentId body_of(const Simulation& simulation, TravellerId id) {
  if (!id) return {};
  const Rider* rider = rider_of(simulation, id);
  if (rider == nullptr || rider->stage != Rider::Stage::kRides)
    return simulation.life().travellers()[id].agent;
  const auto progress = simulation.life().service()->progress(rider->rides.front().run, simulation.now());
  return progress ? progress->agent : AgentId();
}

TravellerId traveller_of(const Simulation& simulation, AgentId trip) {
  const Table<Traveller>& all = simulation.life().travellers().all();
  const auto found = std::find_if(all.begin(), all.end(), [&](const Traveller& traveller) {
    return traveller.scheduled && traveller.trip == trip.index;
  });
  return found == all.end() ? TravellerId() : TravellerId(static_cast<uint32_t>(found - all.begin()));
}

}  // namespace boulevard::live
