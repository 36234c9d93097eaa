#include <algorithm>

#include "life/life.hpp"

/// The figures of all the trips, scheduled or lived.
namespace boulevard {

uint32_t Life::count(TripStatus status) const {
  return log_.count(status) + (days_ ? days_->log().count(status) : 0);
}

uint32_t Life::not_due(Tick now) const { return log_.not_due(now) + (days_ ? days_->log().not_begun() : 0); }

uint64_t Life::hash() const { return log_.hash() + (days_ ? days_->hash() : 0); }

ModeTally Life::tally(TravelMode mode, Tick since, Tick now) const {
  ModeTally tally = log_.tally(mode, since, now);
  if (!days_) return tally;
  const ModeTally lived = days_->tally(mode, travellers_, now);
  tally.trips += lived.trips;
  tally.arrived += lived.arrived;
  tally.timed += lived.timed;
  tally.ticks += lived.ticks;
  tally.arrived_ticks += lived.arrived_ticks;
  tally.arrived_m += lived.arrived_m;
  return tally;
}

std::vector<TripResult> Life::results(const std::vector<Pose>& poses, Tick now) const {
  const auto is_scheduled = [&](const Pose& pose) { return pose.agent.index < schedule_->list.count(); };
  std::vector<Pose> progress(poses.begin(), std::partition_point(poses.begin(), poses.end(), is_scheduled));
  for (const Traveller& traveller : travellers_.all()) {
    if (traveller.scheduled) progress.push_back(progress_of(traveller, poses));
  }
  std::vector<TripResult> results = log_.results(progress, now);
  if (!days_ && log_.trips() == schedule_->list.count()) return results;
  if (days_) days_->append_results(poses, travellers_, now, results);
  std::stable_sort(results.begin(), results.end(),
                   [](const TripResult& a, const TripResult& b) { return a.depart_s < b.depart_s; });
  return results;
}

std::vector<RoadId> Life::held_at_kerb(Tick now) const {
  std::vector<RoadId> roads;
  for (const AgentId agent : IdRange<AgentId>{0, next_trip_}) {
    const bool due = schedule_->list[agent].depart + kTicksPerBeat < now;
    if (due && first_road_[agent] && log_.status(agent) == TripStatus::kWaiting)
      roads.push_back(first_road_[agent]);
  }
  if (days_) days_->drives().append_held(now, roads);
  return roads;
}

}  // namespace boulevard
