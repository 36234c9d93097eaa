#pragma once

#include <map>
#include <memory>
#include <unordered_set>
#include <vector>

#include "life/days/days.hpp"
#include "life/transit/riders.hpp"
#include "life/transit/service.hpp"
#include "life/travellers.hpp"
#include "life/trip_log.hpp"

namespace boulevard {

/// Sends everybody onto the street, and follows them there. A scheduled walk or drive is one stay, under its
/// own id. Any other trip is a `Traveller`'s legs. It borrows the network. A copy has the same future as its
/// original.
///
/// What it works out on one beat is handed over on the next, so the work could run beside the ticks between
/// without changing any result.
class Life {
 public:
  /// The ids that follow the schedule's are those of the `wanderers`.
  Life(const Network& network, std::shared_ptr<const Schedule> schedule, uint32_t wanderers, uint64_t seed,
       Driver driver);

  /// Before the first beat: has a population live its days.
  void open_days(const Habitat& habitat, Tick start, Tick measured_from);
  /// Null with no population.
  const Days* days() const { return days_ ? &*days_ : nullptr; }

  /// Before the first beat: runs the plan's timetable, if it has one.
  void open_service(const std::shared_ptr<const StreetPlan>& plan, Tick start, Tick measured_from);
  /// All are null with no timetable.
  const Service* service() const { return service_ ? &*service_ : nullptr; }
  const Riders* riders() const { return riders_ ? &*riders_ : nullptr; }
  const MatchedLines* lines() const { return lines_.get(); }

  /// With nothing to send off, it need not be called.
  bool has_demand() const { return days_ || service_ || log_.trips() > 0; }
  /// To be called before each beat's tick. Returns what Motion is to do on that beat.
  Commands beat(Tick now);
  /// `beat` is these two in turn. The events of the beat before may be observed between them, so `observe`
  /// adds no command.
  Commands hand_over(Tick now);
  void plan_ahead(Tick now);
  /// To be called after each tick.
  void observe(const Events& events, Tick now);

  /// Adds trips with names of their own, and gives their travellers' lasting numbers. Each sets off at its
  /// time, or on the first beat that is yet to be planned. Throws `InputError`, and adds none, if a name is
  /// taken.
  std::vector<uint32_t> add_trips(const std::vector<ScheduledTrip>& trips);

  /// Ends the trip of a vehicle that has become a wreck, if it was on one.
  void crash(const Pose& wreck, Tick now);
  /// For an agent that a log refers to: its id is not lent again, so its name lasts.
  void keep_name(AgentId agent) { dispatch_.stays().retire(agent); }

  /// Just before a beat: ties everything but `next_commands` to the network of an edited plan.
  void remap(const Remap& remap, const StreetPlan& plan);
  /// What the next call of `beat` will return.
  Commands& next_commands() { return dispatch_.commands(); }

  /// Of the scheduled trips, and those that were added.
  const TripLog& log() const { return log_; }
  const Stays& stays() const { return dispatch_.stays(); }
  const Travellers& travellers() const { return travellers_; }

  // These take in the population's trips as well, and are otherwise those of `TripLog`.
  uint32_t count(TripStatus status) const;
  uint32_t not_due(Tick now) const;
  uint64_t hash() const;
  ModeTally tally(TravelMode mode, Tick since, Tick now) const;
  /// In order of departure. `poses` are in order of id.
  std::vector<TripResult> results(const std::vector<Pose>& poses, Tick now) const;
  /// The road of each vehicle that was due before `now` and is still at the kerb.
  std::vector<RoadId> held_at_kerb(Tick now) const;

 private:
  /// Scheduled trips. A group is there by its first.
  struct Departures {
    Table<AgentId> drivers;
    Table<AgentId> walkers;
  };
  struct AddedTrip {
    AgentId trip;  ///< In the log.
    uint32_t number = 0;
  };
  struct PlannedTrips {
    Table<RouteRequest> requests;
    std::vector<Route> routes;
  };

  /// Works out the commands for the beat at `due`.
  void plan(Tick due);
  Departures take_departures(Tick until);
  /// Finds better ways for those who are under way, and journeys for riders.
  void advise(Tick due);
  void send_off_all(const Departures& departures, Tick due);
  PlannedTrips plan_trips(TravelMode mode, const Table<AgentId>& agents);
  void send_off(const Table<AgentId>& agents, const PlannedTrips& planned);
  void send_off(AgentId first, const RouteRequest& request, const Route& route);
  /// For a trip by transit, or a walk that was added.
  void begin_on_foot(AgentId trip, uint32_t number, Tick due);
  void follow_milestones();
  void follow_scheduled_trip(const Milestone& milestone);

  void begin_added_trips(Tick due);
  void begin_added_drive(AgentId trip, uint32_t number, Tick due);
  void observe_added_drives(const Events& events);
  void crash_added_drive(Pose wreck, Tick now);

  void run_service(Tick due);

  // Where journeys by transit are handed to whoever plans them.
  /// For `kWantsTransit` and `kAtStop`.
  void tell_riders(const Milestone& milestone);
  /// On each beat, before the walks are sent off.
  RiderOrders ask_riders(Tick due);
  void follow_orders(const RiderOrders& orders, Tick due);

  std::shared_ptr<const Schedule> schedule_;
  Dispatch dispatch_;
  TripLog log_;
  Travellers travellers_;
  std::optional<Days> days_;
  std::shared_ptr<const MatchedLines> lines_;
  std::optional<Service> service_;
  std::optional<Riders> riders_;
  uint32_t next_trip_ = 0;
  bool begun_ = false;
  Table<RoadId> first_road_;              ///< By agent, once planned.
  std::multimap<Tick, AddedTrip> added_;  ///< Those that have not begun, by departure.
  std::unordered_set<uint64_t> names_;    ///< The lasting ids of all trips, once any is added.
};

}  // namespace boulevard
