#pragma once

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "life/transit/service.hpp"
#include "routing/transit/journey_planner.hpp"

namespace boulevard {

/// A walk that a rider is to make: to a stop or, if `last`, to the goal.
struct RiderWalk {
  uint32_t traveller = 0;
  RouteEnd from;
  RouteEnd to;
  bool last = false;
  float ridden_m = 0;  ///< Since the walk before.
  float free_s = 0;    ///< What that takes by the timetable, with stairs and without waits.
};

/// Someone with no journey, who has not set off.
struct RiderRefusal {
  uint32_t traveller = 0;
  const char* reason = "";
};

struct RiderOrders {
  std::vector<RiderWalk> walks;
  std::vector<RiderRefusal> refusals;
};

/// Somebody on a journey by transit, until the last walk starts.
struct Rider {
  enum class Stage : uint8_t {
    kNone,
    kPlans,  ///< At `at`, or on the platform of `stop`.
    kWalks,  ///< To `at`, the waiting place of `stop`.
    kWaits,  ///< At `stop`.
    kRides,
    kClimbs,  ///< From a platform to the street, with `order` to come.
  };

  Stage stage = Stage::kNone;
  bool set_off = false;
  uint8_t setbacks = 0;  ///< How often a new plan has led to another stop, or a line has been given up.
  RouteEnd at;
  RouteEnd goal;
  StopId stop;
  std::vector<Ride> rides;  ///< The present one and those to come.
  int32_t arrive_s = 0;     ///< At the goal, as planned.
  int32_t first_due_s = 0;  ///< When the first vehicle that was waited for here should have left.
  Tick ready = 0;           ///< To board, after any stairs.
  Tick alarm = 0;           ///< When to think again while waiting.
  RunId left_by;            ///< The last vehicle that had no room.
  std::vector<LineId> shunned;
  RiderWalk order;  ///< Gathers the rides until the next walk.
};

/// Takes people from door to door by transit: it plans their journeys, has them walk, queues them at stops
/// and puts them on and off vehicles. Those who wait or ride are not on the street. Travellers' numbers are
/// the caller's. It borrows the network. A copy has the same future.
class Riders : public Passengers {
 public:
  /// A vehicle this overdue makes people look for another way, and again each time that as long has passed.
  static constexpr int32_t kPatienceS = 600;
  /// After waiting this long beyond the first vehicle's time, they give its line up.
  static constexpr int32_t kLongestWaitS = 1800;
  /// After this many, they walk the rest of the way.
  static constexpr uint8_t kMostSetbacks = 4;

  Riders(const Network& network, std::shared_ptr<const Timetable> timetable,
         std::shared_ptr<const MatchedLines> lines);

  void begin(uint32_t traveller, const RouteEnd& from, const RouteEnd& to);
  /// A walk that was not the last has ended.
  void reach_stop(uint32_t traveller, Tick now);

  /// Whether `plan` has anything to do, and so needs a router.
  bool has_work(Tick now) const;
  /// On a beat, after the vehicles' halts.
  RiderOrders plan(Tick now, Router& walk_router, const Driver& driver);

  Exchange exchange(const DoorsOpen& doors, Tick now) override;
  void depart(RunId run, uint32_t call, Tick now) override;
  void end_run(RunId run, Tick now) override;

  /// `lines` are matched to the new network.
  void remap(const Remap& remap, std::shared_ptr<const MatchedLines> lines);

  /// In the order in which they came.
  const std::vector<uint32_t>& waiting_at(StopId stop) const { return queues_[stop]; }
  /// Null for a traveller who is on no journey, or on its last walk.
  const Rider* find(uint32_t traveller) const;
  /// Whether the run has left that call behind, or will never make it.
  bool has_passed(RunId run, uint32_t call) const { return calls_passed_[run] > call; }

 private:
  /// Those aboard one vehicle, and where it last let people off.
  struct Load {
    std::vector<uint32_t> aboard;
    StopId last_stop;
    RouteEnd last_spot;
    uint32_t last_call = 0;
  };

  StopId stop_of(RunId run, uint32_t call) const { return timetable_->pattern_of(run).calls[call].stop; }
  bool is_reachable(StopId stop) const { return static_cast<bool>(lines_->waiting[stop].walkway); }
  /// Whether a run that halts at the first call sets people down at the second.
  bool carries(RunId run, uint32_t from, uint32_t to) const;
  /// The call at which a waiting rider would leave this vehicle; none if it is of no use.
  uint32_t call_to_ride_to(const Rider& rider, const DoorsOpen& doors, Tick now) const;
  bool gets_off(const Rider& rider, const DoorsOpen& doors) const;
  void alight(uint32_t traveller, const Load& load, Tick now);
  void board(const DoorsOpen& doors, Load& load, Exchange& exchange, Tick now);

  /// Leads a rider to the next ride of the plan, or to the goal.
  void go_on(uint32_t traveller, Tick now);
  void wait(uint32_t traveller, Tick ready);
  void think_again_when_overdue(uint32_t traveller);
  void leave_queue(uint32_t traveller);
  void set_alarm(uint32_t traveller, Tick when);
  void clear_alarm(uint32_t traveller) { alarms_.erase(keyed(riders_[traveller].alarm, traveller)); }
  void ask_for_plan(uint32_t traveller);
  JourneyRequest request_of(Rider& rider, Tick now) const;
  void take_plan(uint32_t traveller, PlannedJourney journey, Tick now);
  bool keeps_waiting(const Rider& rider, const PlannedJourney& journey, Tick now) const;

  const Network* network_;
  std::shared_ptr<const Timetable> timetable_;
  std::shared_ptr<const MatchedLines> lines_;
  std::shared_ptr<const JourneyPlanner> planner_;  ///< Made for the first journey.
  Table<Rider> riders_;                            ///< By traveller.
  Table<std::vector<uint32_t>> queues_;            ///< By stop.
  std::map<RunId, Load> loads_;
  Table<uint32_t> calls_passed_;  ///< By run.
  std::set<uint64_t> alarms_;     ///< Of those who wait: each is a tick and a traveller.
  std::set<uint64_t> climbing_;   ///< Likewise, for when a walk starts.
  std::vector<uint32_t> to_plan_;
  RiderOrders orders_;  ///< Empty between calls.
};

}  // namespace boulevard
