#include "life/trip_log.hpp"

#include "base/random.hpp"

namespace boulevard {

TripLog::TripLog(std::shared_ptr<const Schedule> schedule)
    : schedule_(std::move(schedule)), entries_(schedule_->list.size()) {
  counts_[static_cast<size_t>(TripStatus::kWaiting)] = entries_.count();
}

AgentId TripLog::add(const ScheduledTrip& trip) {
  added_.push_back(trip);
  entries_.emplace_back();
  ++counts_[static_cast<size_t>(TripStatus::kWaiting)];
  return AgentId(entries_.count() - 1);
}

const ScheduledTrip& TripLog::trip(AgentId index) const {
  const uint32_t scheduled = schedule_->list.count();
  return index.index < scheduled ? schedule_->list[index] : added_[index.index - scheduled];
}

void TripLog::set_status(AgentId agent, TripStatus status) {
  --counts_[static_cast<size_t>(entries_[agent].status)];
  ++counts_[static_cast<size_t>(status)];
  entries_[agent].status = status;
}

void TripLog::refuse(AgentId agent, const char* reason) {
  set_status(agent, TripStatus::kUnroutable);
  entries_[agent].reason = reason;
}

void TripLog::start(AgentId agent) { set_status(agent, TripStatus::kUnderWay); }

void TripLog::arrive(const Arrived& arrived) {
  set_status(arrived.agent, TripStatus::kArrived);
  entries_[arrived.agent] = {"", arrived.tick, arrived.travelled_m, arrived.free_s, TripStatus::kArrived};
  hash_ += mix(arrived.agent.index, arrived.tick);
}

void TripLog::crash(const Pose& wreck, Tick now) {
  set_status(wreck.agent, TripStatus::kCrashed);
  entries_[wreck.agent] = {"", now, wreck.travelled_m, wreck.free_s, TripStatus::kCrashed};
  hash_ += mix(wreck.agent.index, ~now);
}

uint32_t TripLog::not_due(Tick now) const {
  uint32_t count = 0;
  for (uint32_t k = entries_.count(); k-- > 0;) {
    const bool due = trip(AgentId(k)).depart < now;
    if (due && k < schedule_->list.count()) break;
    if (!due && entries_[k].status == TripStatus::kWaiting) ++count;
  }
  return count;
}

Tick TripLog::ticks_spent(uint32_t index, Tick now) const {
  const Entry& entry = entries_[index];
  if (entry.status == TripStatus::kUnroutable) return 0;
  const Tick end =
      entry.status == TripStatus::kArrived || entry.status == TripStatus::kCrashed ? entry.arrived : now;
  return end - maths::min(end, trip(AgentId(index)).depart);
}

ModeTally TripLog::tally(TravelMode mode, Tick since, Tick now) const {
  ModeTally tally;
  for (uint32_t k = 0; k < entries_.count(); ++k) {
    const ScheduledTrip& trip = this->trip(AgentId(k));
    if (trip.mode != mode) continue;
    ++tally.trips;
    if (entries_[k].status == TripStatus::kArrived) ++tally.arrived;
    if (entries_[k].status == TripStatus::kUnroutable || trip.depart < since || trip.depart >= now) continue;
    ++tally.timed;
    tally.ticks += ticks_spent(k, now);
    if (entries_[k].status != TripStatus::kArrived) continue;
    tally.arrived_ticks += ticks_spent(k, now);
    tally.arrived_m += static_cast<uint64_t>(entries_[k].travelled_m);
  }
  return tally;
}

std::vector<TripResult> TripLog::results(const std::vector<Pose>& poses, Tick now) const {
  Table<Entry> entries = entries_;
  for (const Pose& pose : poses) {
    if (pose.agent.index >= entries.count()) continue;
    entries[pose.agent].travelled_m = pose.travelled_m;
    entries[pose.agent].free_s = pose.free_s;
  }
  std::vector<TripResult> results;
  results.reserve(entries.size());
  for (uint32_t k = 0; k < entries.count(); ++k) {
    const Entry& entry = entries[k];
    const ScheduledTrip& trip = this->trip(AgentId(k));
    const double delay_s = maths::max(0.0, seconds_of(ticks_spent(k, now)) - entry.free_s);
    results.push_back({trip.name, trip.mode, entry.status, seconds_of(trip.depart), std::nullopt,
                       entry.travelled_m, delay_s, entry.reason, trip.from});
    if (entry.status == TripStatus::kArrived) results.back().arrive_s = seconds_of(entry.arrived);
  }
  return results;
}

}  // namespace boulevard
