#include "life/days/jam_forecast.hpp"

#include <algorithm>

namespace boulevard {
namespace {

/// A road with less delay than this has no queue that outlasts a red light.
constexpr float kSlowRoadS = 20;
/// A road that few have used of late would let at least this many go.
constexpr float kLeastLeavingPerS = 0.1F;

/// Calls `visit(road, seconds)` for each slow road of the steps, with the time to it on empty streets.
template <class Visit>
void visit_slow_roads(Span<const Traversal> steps, const RoadDelays& delays, const Visit& visit) {
  float ahead_s = 0;
  for (const Traversal step : steps) {
    if (delays.delays_s()[step.road()] >= kSlowRoadS) visit(step.road(), ahead_s);
    ahead_s += delays.drive_s(step.road());
  }
}

Span<const Traversal> steps_in(const Route& route) {
  return {route.steps.data(), static_cast<uint32_t>(route.steps.size())};
}

float measured_delay_s(const Route& route, const Navigator& navigator) {
  float delay_s = 0;
  for (size_t k = 0; k + 1 < route.steps.size(); ++k)
    delay_s += navigator.delays().delays_s()[route.steps[k].road()];
  return delay_s;
}

}  // namespace

float free_time_s(const Route& route, const Navigator& navigator) {
  return maths::max(route.duration_s - measured_delay_s(route, navigator), 0.0F);
}

bool JamForecast::needs_count(const Route& route, const Navigator& navigator, Tick now) const {
  if (is_fresh(now)) return false;
  bool has_slow_road = false;
  visit_slow_roads(steps_in(route), navigator.delays(), [&](RoadId, float) { has_slow_road = true; });
  return has_slow_road;
}

void JamForecast::count(uint32_t drivers, const std::function<Span<const Traversal>(uint32_t)>& ahead_of,
                        const Navigator& navigator, Tick now, const Driver& driver) {
  constexpr uint32_t kCountGrain = 1024;
  std::vector<Table<uint64_t>> parts(drivers / kCountGrain + 1);
  driver.blocks(drivers, kCountGrain, [&](uint32_t begin, uint32_t end) {
    Table<uint64_t> part;
    for (uint32_t k = begin; k < end; ++k) {
      visit_slow_roads(ahead_of(k), navigator.delays(), [&](RoadId road, float ahead_s) {
        part.push_back(keyed(road.index, now + ticks_of(ahead_s)));
      });
    }
    parts[begin / kCountGrain] = std::move(part);
  });
  due_.clear();
  for (const Table<uint64_t>& part : parts) due_.insert(due_.end(), part.begin(), part.end());
  driver.sort(due_, scratch_);
  queues_.clear();
  for (uint32_t first = 0, end = 0; first < due_.count(); first = end) {
    const uint32_t road = key_of(due_[first]);
    end = first_from(due_, road + 1);
    queues_[road].counted = {first, end - first};
  }
  fresh_until_ = now + RoadDelays::kUpdateTicks;
}

uint32_t JamForecast::due_by(RoadId road, Tick tick) const {
  const auto found = queues_.find(road.index);
  if (found == queues_.end()) return 0;
  const Span<const uint64_t> counted = due_[found->second.counted];
  const std::vector<Tick>& joined = found->second.joined;
  return static_cast<uint32_t>(
      (std::upper_bound(counted.begin(), counted.end(), keyed(road.index, tick)) - counted.begin()) +
      (std::upper_bound(joined.begin(), joined.end(), tick) - joined.begin()));
}

void JamForecast::join(const Route& route, const Navigator& navigator, Tick now) {
  if (!is_fresh(now)) return;
  visit_slow_roads(steps_in(route), navigator.delays(), [&](RoadId road, float ahead_s) {
    std::vector<Tick>& ticks = queues_[road.index].joined;
    const Tick tick = now + ticks_of(ahead_s);
    ticks.insert(std::upper_bound(ticks.begin(), ticks.end(), tick), tick);
  });
}

float JamForecast::queuing_s(const Route& route, const Navigator& navigator, Tick now) const {
  float queuing_s = measured_delay_s(route, navigator);
  visit_slow_roads(steps_in(route), navigator.delays(), [&](RoadId road, float ahead_s) {
    const uint32_t sooner = due_by(road, now + ticks_of(ahead_s));
    const float leaving_per_s = maths::max(navigator.delays().leaving_per_s(road), kLeastLeavingPerS);
    queuing_s = maths::max(queuing_s, static_cast<float>(sooner) / leaving_per_s - ahead_s);
  });
  return queuing_s;
}

}  // namespace boulevard
