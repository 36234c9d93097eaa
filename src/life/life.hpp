#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "life/navigator.hpp"
#include "life/trip_log.hpp"
#include "life/walk_guide.hpp"

namespace boulevard {

/// Sends the scheduled trips onto the street, and follows them there. It borrows the network. A copy has the
/// same future as its original.
///
/// What it works out on one beat is handed over on the next, so the work could run beside the ticks between
/// without changing any result.
class Life {
 public:
  Life(const Network& network, std::shared_ptr<const Schedule> schedule, uint64_t seed, Driver driver);

  /// To be called before each beat's tick. Returns what Motion is to do on that beat.
  Commands beat(Tick now);
  /// To be called after each tick.
  void observe(const Events& events, Tick now);

  /// Ends the trip of a vehicle that has become a wreck, if it was on one.
  void crash(const Pose& wreck, Tick now);

  const TripLog& log() const { return log_; }
  /// The road of each vehicle that was due before `now` and is still at the kerb.
  std::vector<RoadId> held_at_kerb(Tick now) const;

 private:
  void plan_departures(Tick until);
  void plan_mode(TravelMode mode, const Table<AgentId>& agents);
  void send_off(AgentId first, const RouteRequest& request, const Route& route);
  Router& router_for(TravelMode mode);

  const Network* network_;
  std::shared_ptr<const Schedule> schedule_;
  uint64_t seed_;
  Driver driver_;
  TripLog log_;
  // Each is made for the first trip that needs it.
  std::optional<Navigator> navigator_;
  std::optional<WalkGuide> walk_guide_;
  uint32_t next_trip_ = 0;
  bool begun_ = false;
  Table<RoadId> first_road_;  ///< By agent, once planned.
  Commands next_beat_;
};

}  // namespace boulevard
