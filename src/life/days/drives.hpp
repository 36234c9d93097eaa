#pragma once

#include <optional>

#include "life/days/jam_forecast.hpp"
#include "life/days/space_search.hpp"

namespace boulevard {

/// How the drivers fared who came to park, after the warm-up.
struct ParkingTally {
  uint32_t parkings = 0;
  uint32_t searches = 0;
  uint32_t turned_away = 0;
  uint64_t search_ticks = 0;
};

/// The drivers who would not join a jam, after the warm-up.
struct HeldBackTally {
  uint32_t drives = 0;
  uint32_t cars_left = 0;  ///< Of those: the ones who left the car at home.
  uint64_t ticks = 0;      ///< That all of them waited.
};

/// What the drives borrow for the length of one call.
struct DriveDesk {
  Fleet& fleet;
  Travellers& travellers;
  Dispatch& dispatch;
};

/// Runs the legs by car: out of a space or in by a gateway, through the traffic, and into a space or out by a
/// gateway. Then the traveller walks on to the trip's goal, or has arrived outside.
class Drives {
 public:
  explicit Drives(Tick measured_from) : measured_from_(measured_from) {}

  /// For a traveller who has come to a car that is parked or outside. `walk_s` is given for one who could do
  /// without it: a drive that would take longer, because of a jam, ends in `Milestone::kLeavesCar`.
  void begin(TravellerId traveller, CarId car, Location to, std::optional<float> walk_s, Tick now,
             const DriveDesk& desk);
  /// For one who has covered `share` of the way when a run starts.
  void begin_under_way(TravellerId traveller, CarId car, Location from, Location to, float share,
                       const DriveDesk& desk);

  /// On each beat, first: those who have got in by `due` are ready, and those who have got out walk on.
  void end_pauses(Tick due, const DriveDesk& desk);
  /// Sends off the cars that are ready, and answers those that seek a space. Walks are routed meanwhile: see
  /// `Dispatch::by_mode`.
  void plan(Tick due, const DriveDesk& desk);
  /// After each tick.
  void observe(const Events& events, const DriveDesk& desk);
  /// The car is towed away, and the traveller's leg is over.
  void crash(TravellerId traveller, const Pose& wreck, Tick now, const DriveDesk& desk);

  /// The roads on which cars have been waiting to pull out since before `now`.
  void append_held(Tick now, std::vector<RoadId>& roads) const;
  void remap(const Remap& remap);
  const ParkingTally& tally() const { return tally_; }
  const HeldBackTally& held_back() const { return held_back_; }

 private:
  /// The `from_m` of a seeker who is in fact lost.
  static constexpr float kLostM = 1e9F;

  struct Drive {
    CarId car;  ///< None unless the traveller is on a drive.
    Location to;
    Location from;  ///< With `skipped`, for one who is under way as the run starts.
    float skipped = 0;
    uint32_t gateway = kNoIndex;  ///< The one that it leaves by, if it does not park.
    RoadId held_on;               ///< Until it has started.
    Tick sent = 0;
    Tick held_back_since = kNoIndex;
    std::optional<float> walk_s;
    Traversal last_left;
    bool edited = false;  ///< The network has changed under it, so its goal may be out of reach.
    SpaceSearch search;
  };
  /// A route that is wanted on this beat, and the space that it leads to, if any.
  struct Errand {
    TravellerId traveller;
    RouteSpot from;
    RouteSpot to;
    SpaceId space;
  };

  void add(TravellerId traveller, CarId car, Location to, const Fleet& fleet);
  void pause(TravellerId traveller, Tick from, Tick ticks, const DriveDesk& desk);
  void wake_at(TravellerId traveller, Tick tick);
  void count_drivers(Tick due, const DriveDesk& desk);
  bool holds_back(TravellerId traveller, const Route& route, Tick due, const DriveDesk& desk);
  std::vector<Route> plan_routes(const std::vector<Errand>& errands, const DriveDesk& desk) const;
  bool aim_at_gateway(Errand& errand, const Habitat& habitat);
  void send_off_ready(Tick due, const DriveDesk& desk);
  void send_off(const Errand& errand, Route route, Tick due, const DriveDesk& desk);
  void answer_seekers(Tick due, const DriveDesk& desk);
  bool think_again(Errand& errand, const DriveDesk& desk);
  bool decide(const SeeksSpace& seeker, Tick due, Errand& errand, const DriveDesk& desk);
  static void lead_out(const Errand& errand, const DriveDesk& desk);
  void redirect(const Errand& errand, Route route, Tick due, const DriveDesk& desk);
  void arrive(TravellerId id, const Arrived& arrived, const DriveDesk& desk);

  Tick measured_from_;
  Table<Drive> drives_;  ///< By traveller.
  /// Those who are getting in or out, or waiting for a jam to ease, as a heap of `keyed(tick, traveller)`
  /// with the earliest on top.
  Table<uint64_t> pauses_;
  std::vector<TravellerId> ready_;  ///< To be sent off on this beat.
  std::vector<SeeksSpace> seekers_;
  JamForecast jams_;
  ParkingTally tally_;
  HeldBackTally held_back_;
};

/// Where a car stands in its lane, beside a space.
RouteSpot lane_spot(const Habitat& habitat, SpaceId id, bool leaving);

}  // namespace boulevard
