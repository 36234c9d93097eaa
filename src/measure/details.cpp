#include "measure/details.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "measure/crossed_street.hpp"
#include "measure/emissions.hpp"

namespace boulevard {
namespace {

constexpr float kWaitingMs = 0.3F;
constexpr double kMgPerKg = 1e6;

}  // namespace

void Details::StreetSums::add(const StreetSums& other) {
  travel_ticks.add(other.travel_ticks);
  wait_ticks.add(other.wait_ticks);
  co2_mg += other.co2_mg;
  near_misses.add(other.near_misses);
}

Details::Details(const Network& network)
    : network_(&network), finder_(network), streets_(network.streets.size()) {}

Details::Memory& Details::memory_of(AgentId agent) {
  if (agent.index >= memories_.count()) memories_.resize(agent.index + 1);
  return memories_[agent];
}

void Details::burn(const VehicleSighting& vehicle, Tick now, bool warming_up) {
  Memory& memory = memory_of(vehicle.agent);
  const float before_m_s = memory.seen + kTicksPerBeat == now ? memory.speed_m_s : vehicle.speed_m_s;
  memory = {now, vehicle.speed_m_s, 0};
  if (warming_up) return;
  const double g_s =
      co2_g_s(vehicle.kind, (before_m_s + vehicle.speed_m_s) / 2, (vehicle.speed_m_s - before_m_s) / kBeatS);
  const auto mg = static_cast<uint64_t>(std::floor(g_s * kBeatS * 1000 + 0.5));
  streets_[network_->roads[vehicle.road].street].co2_mg += mg;
  if (is_transit(vehicle.kind)) transit_co2_mg_ += mg;
}

void Details::note(const NearMiss& miss) {
  if (miss.tick < measured_from_) return;
  streets_[miss.street].near_misses.count(miss);
  if (near_misses_.size() < kMostListed) near_misses_.push_back(miss);
}

void Details::observe(const Events& events, Tick now, bool warming_up) {
  if (now % kTicksPerBeat != 0) return;
  if (!warming_up) measured_from_ = maths::min(measured_from_, now);
  for (const LeftWalkway& left : events.left_walkway) {
    const CrossingId crossing = network_->walkways[left.traversal.walkway()].crossing;
    if (!crossing) continue;
    const Tick waited = std::exchange(memory_of(left.agent).waited, 0);
    const StreetId street = street_crossed_by(*network_, crossing);
    if (!warming_up) streets_[street].wait_ticks.add(waited);
  }
  for (const Arrived& arrived : events.arrived) memory_of(arrived.agent) = {};
  for (const WalkerSighting& walker : events.walker_sightings) {
    if (length(walker.velocity) < kWaitingMs) memory_of(walker.agent).waited += kTicksPerBeat;
  }
  for (const VehicleSighting& vehicle : events.vehicle_sightings) burn(vehicle, now, warming_up);
  for (const NearMiss& miss : finder_.observe(events, now)) note(miss);
  if (warming_up) return;
  for (const LeftRoad& left : events.left_road) {
    if (left.whole && !is_transit(left.kind))
      streets_[network_->roads[left.road].street].travel_ticks.add(left.ticks);
  }
}

void Details::report(StreetResults& results) const {
  for (uint32_t k = 0; k < streets_.count(); ++k) {
    const StreetSums& sums = streets_[k];
    results.streets[k].details = {sums.travel_ticks.mean() * kTickS,
                                  sums.travel_ticks.deviation() * kTickS,
                                  sums.wait_ticks.count,
                                  sums.wait_ticks.mean() * kTickS,
                                  seconds_of(sums.wait_ticks.largest),
                                  static_cast<double>(sums.co2_mg) / kMgPerKg,
                                  sums.near_misses};
  }
  results.totals = totals();
  results.near_misses = near_misses_;
  for (const NearMiss& miss : finder_.unfinished()) {
    if (miss.tick < measured_from_) continue;
    results.streets[miss.street].details.near_misses.count(miss);
    results.near_misses.push_back(miss);
  }
  std::stable_sort(results.near_misses.begin(), results.near_misses.end(),
                   [](const NearMiss& a, const NearMiss& b) { return a.tick < b.tick; });
}

DetailTotals Details::totals() const {
  StreetSums all = on_streets_gone_;
  for (const StreetSums& sums : streets_) all.add(sums);
  for (const NearMiss& miss : finder_.unfinished()) {
    if (miss.tick >= measured_from_) all.near_misses.count(miss);
  }
  return {static_cast<double>(all.co2_mg - transit_co2_mg_) / kMgPerKg,
          static_cast<double>(transit_co2_mg_) / kMgPerKg,
          all.wait_ticks.count,
          all.wait_ticks.mean() * kTickS,
          seconds_of(all.wait_ticks.largest),
          all.near_misses};
}

}  // namespace boulevard
