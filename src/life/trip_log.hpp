#pragma once

#include <array>
#include <memory>
#include <vector>

#include "life/schedule.hpp"
#include "life/trip_result.hpp"
#include "network/messages.hpp"

namespace boulevard {

/// The trips of one mode, for a summary.
struct ModeTally {
  uint32_t trips = 0;
  uint32_t arrived = 0;
  uint32_t timed = 0;  ///< Those that `ticks` sums over.
  uint64_t ticks = 0;
  /// Of the timed trips that have arrived.
  uint64_t arrived_ticks = 0;
  uint64_t arrived_m = 0;
};

/// What has become of each scheduled trip, and of those added since, whose indices follow.
class TripLog {
 public:
  explicit TripLog(std::shared_ptr<const Schedule> schedule);

  AgentId add(const ScheduledTrip& trip);
  uint32_t trips() const { return entries_.count(); }
  const ScheduledTrip& trip(AgentId index) const;

  void refuse(AgentId agent, const char* reason);
  void start(AgentId agent);
  void arrive(const Arrived& arrived);
  void crash(const Pose& wreck, Tick now);

  TripStatus status(AgentId agent) const { return entries_[agent].status; }
  uint32_t count(TripStatus status) const { return counts_[static_cast<size_t>(status)]; }
  bool all_ended() const { return count(TripStatus::kWaiting) + count(TripStatus::kUnderWay) == 0; }
  /// Of the trips that have not been refused: those whose departure is at `now` or later.
  uint32_t not_due(Tick now) const;
  /// Covers who has arrived, and when.
  uint64_t hash() const { return hash_; }

  /// Times the routable trips that fell due from `since` on.
  ModeTally tally(TravelMode mode, Tick since, Tick now) const;
  /// `poses` tell how far those under way have come.
  std::vector<TripResult> results(const std::vector<Pose>& poses, Tick now) const;

 private:
  struct Entry {
    const char* reason = "";
    Tick arrived = 0;  ///< Or crashed.
    float travelled_m = 0;
    float free_s = 0;
    TripStatus status = TripStatus::kWaiting;
  };

  void set_status(AgentId agent, TripStatus status);
  Tick ticks_spent(uint32_t index, Tick now) const;

  std::shared_ptr<const Schedule> schedule_;
  Table<ScheduledTrip> added_;
  Table<Entry> entries_;
  std::array<uint32_t, 5> counts_ = {};  ///< By status.
  uint64_t hash_ = 0;
};

}  // namespace boulevard
