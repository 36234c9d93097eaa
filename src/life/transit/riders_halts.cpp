#include <algorithm>
#include <utility>

#include "life/transit/riders.hpp"

/// What happens at a vehicle's doors.
namespace boulevard {
namespace {

/// People take whatever comes that goes to their stop, unless it would get there this much later than the
/// vehicle that they planned on.
constexpr int32_t kSlowerRideTakenS = 180;

}  // namespace

bool Riders::carries(RunId run, uint32_t from, uint32_t to) const {
  const std::vector<MatchedHalt>& halts = lines_->patterns[timetable_->runs[run].pattern].halts;
  return halts[from].served() && halts[to].part == halts[from].part &&
         timetable_->pattern_of(run).calls[to].alights && is_reachable(stop_of(run, from)) &&
         is_reachable(stop_of(run, to));
}

uint32_t Riders::call_to_ride_to(const Rider& rider, const DoorsOpen& doors, Tick now) const {
  const Ride& planned = rider.rides.front();
  const StopId goal = stop_of(planned.run, planned.alight);
  const std::vector<Call>& calls = timetable_->pattern_of(doors.run).calls;
  uint32_t call = doors.call + 1;
  while (call < calls.size() && !(calls[call].stop == goal && carries(doors.run, doors.call, call))) ++call;
  if (call == calls.size()) return kNoIndex;
  const auto arrival_s = [&](const Ride& ride) {
    const int32_t late_s =
        static_cast<int32_t>(now / kTicksPerSecond) - timetable_->depart_s(ride.run, ride.board);
    return timetable_->arrive_s(ride.run, ride.alight) + maths::max(late_s, 0);
  };
  return arrival_s({doors.run, doors.call, call}) <= arrival_s(planned) + kSlowerRideTakenS ? call : kNoIndex;
}

/// At the planned stop; or where that has been lost to an edit or a diversion, at the last before it or the
/// first after.
bool Riders::gets_off(const Rider& rider, const DoorsOpen& doors) const {
  for (uint32_t call = rider.rides.front().alight; call > doors.call; --call) {
    if (carries(doors.run, doors.call, call)) return false;
  }
  return true;
}

void Riders::alight(uint32_t traveller, const Load& load, Tick now) {
  Rider& rider = riders_[traveller];
  const Ride ride = rider.rides.front();
  const std::vector<Call>& calls = timetable_->pattern_of(ride.run).calls;
  const std::vector<MatchedHalt>& halts = lines_->patterns[timetable_->runs[ride.run].pattern].halts;
  rider.order.ridden_m += carries(ride.run, ride.board, load.last_call)
                              ? halts[load.last_call].route_m - halts[ride.board].route_m
                              : calls[load.last_call].shape_m - calls[ride.board].shape_m;
  rider.order.free_s += static_cast<float>(maths::max(
      0, timetable_->arrive_s(ride.run, load.last_call) - timetable_->depart_s(ride.run, ride.board)));
  rider.stop = load.last_stop;
  rider.at = load.last_spot;
  rider.rides.erase(rider.rides.begin());
  if (load.last_call == ride.alight) return go_on(traveller, now);
  rider.rides.clear();
  ask_for_plan(traveller);
}

void Riders::board(const DoorsOpen& doors, Load& load, Exchange& exchange, Tick now) {
  std::erase_if(queues_[load.last_stop], [&](uint32_t traveller) {
    Rider& rider = riders_[traveller];
    const uint32_t alight = rider.ready <= now ? call_to_ride_to(rider, doors, now) : kNoIndex;
    if (alight == kNoIndex) return false;
    if (load.aboard.size() >= doors.capacity) {
      if (std::exchange(rider.left_by, doors.run) != doors.run) ++exchange.left_behind;
      return false;
    }
    clear_alarm(traveller);
    rider.stage = Rider::Stage::kRides;
    rider.rides.front() = {doors.run, doors.call, alight};
    load.aboard.push_back(traveller);
    ++exchange.boarded;
    return true;
  });
}

Exchange Riders::exchange(const DoorsOpen& doors, Tick now) {
  const Call& call = timetable_->pattern_of(doors.run).calls[doors.call];
  Exchange exchange;
  if (queues_[call.stop].empty() && !loads_.contains(doors.run)) return exchange;
  Load& load = loads_[doors.run];
  if (is_reachable(call.stop)) {
    load.last_stop = call.stop;
    load.last_spot = spot_of(lines_->waiting[call.stop]);
    load.last_call = doors.call;
    std::erase_if(load.aboard, [&](uint32_t traveller) {
      if (!gets_off(riders_[traveller], doors)) return false;
      alight(traveller, load, now);
      ++exchange.alighted;
      return true;
    });
    if (call.boards) board(doors, load, exchange, now);
  }
  exchange.load = static_cast<uint32_t>(load.aboard.size());
  return exchange;
}

void Riders::depart(RunId run, uint32_t call, Tick now) {
  calls_passed_[run] = maths::max(calls_passed_[run], call + 1);
  for (const uint32_t traveller : queues_[stop_of(run, call)]) {
    const Ride& ride = riders_[traveller].rides.front();
    if (ride.run == run && ride.board <= call) set_alarm(traveller, now);
  }
}

void Riders::end_run(RunId run, Tick now) {
  const auto calls = static_cast<uint32_t>(timetable_->pattern_of(run).calls.size());
  for (uint32_t call = calls_passed_[run]; call < calls; ++call) depart(run, call, now);
  const auto found = loads_.find(run);
  if (found == loads_.end()) return;
  for (const uint32_t traveller : found->second.aboard) alight(traveller, found->second, now);
  loads_.erase(found);
}

}  // namespace boulevard
