#pragma once

#include <map>
#include <string>

#include "life/days/day_log.hpp"
#include "life/days/drives.hpp"

namespace boulevard {

/// A resident or a visitor, and how far they have got with their day.
struct Someone {
  DayTrip trip;  ///< The one under way, or else the next. It names no activity once the day is done.
  /// In that day's plan: the tour that the trip is part of, or else the visitor.
  uint32_t tour = kNoIndex;
  Location at;            ///< Or where they were last, while on a trip. None for a visitor who has gone.
  TravellerId traveller;  ///< While on a trip.
  CarId car;              ///< The one that they have out.
  uint32_t number = 0;    ///< The lasting one. A visitor's car has the next.
  PlanTick leaves = 0;    ///< When they mean to start that trip.
  bool by_other_means = false;  ///< The tour was to be by car, and the car is not to be had or was left.
};

/// One trip of somebody's day, for a viewer.
struct DayEntry {
  Activity plan;
  DayOutcome outcome;
  bool before_run = false;  ///< It was over when the run started.
};

struct DaySettings {
  Tick start = 0;
  Tick measured_from = 0;
  std::string prefix;  ///< Makes the trips' ids differ from every scheduled one.
};

/// Lives the population's days: starts each trip when its time has come, and decides each next leg. Those who
/// are indoors wait in a heap, so they cost nothing until then. A copy has the same future as its original.
class Days {
 public:
  /// Puts every person and car where the day's plan has them at the start.
  Days(const Habitat& habitat, DaySettings settings, Dispatch& dispatch);

  /// On each beat: begins the trips that are due by `due`.
  void begin_trips(Tick due, Travellers& travellers, Dispatch& dispatch);
  /// Later on the same beat.
  void plan_drives(Tick due, Travellers& travellers, Dispatch& dispatch);
  /// After each tick.
  void observe(const Events& events, Travellers& travellers, Dispatch& dispatch);
  /// For a traveller who is not a scheduled one, and a milestone that is not for the riders.
  void follow(const Milestone& milestone, Travellers& travellers, Dispatch& dispatch);
  /// Passes over a wreck that was on no drive. Its driver goes on by other means.
  void crash(const Pose& wreck, Tick now, Travellers& travellers, Dispatch& dispatch);

  /// Parked cars whose spaces have gone are put in the nearest free ones.
  void remap(const Remap& remap, const StreetPlan& plan, const Driver& driver);

  const Habitat& habitat() const { return fleet_.habitat(); }
  const Fleet& fleet() const { return fleet_; }
  const Drives& drives() const { return drives_; }
  const DayLog& log() const { return log_; }
  uint64_t hash() const { return mix(log_.hash(), fleet_.hash()); }
  ModeTally tally(TravelMode mode, const Travellers& travellers, Tick now) const;
  /// Adds those of the trips that count. `poses` are in order of id.
  void append_results(const std::vector<Pose>& poses, const Travellers& travellers, Tick now,
                      std::vector<TripResult>& results) const;

  // For a viewer. Whoever is on the street is `travellers[someone.traveller].agent`.

  /// The residents, by `PersonId`, and then the visitors of the day. A `Traveller::trip` is an index of it.
  const Table<Someone>& everyone() const { return everyone_; }
  uint32_t residents() const { return habitat().population->persons.count(); }
  /// The lasting number of one of `everyone`.
  uint32_t number_of(uint32_t who) const { return everyone_[who].number; }
  /// The one of `everyone` who is walking or driving as this agent; `kNoIndex` if there is none.
  uint32_t who_is(AgentId agent, const Stays& stays, const Travellers& travellers) const;
  /// Their trips of the day that they are living, in order.
  std::vector<DayEntry> day_of_someone(uint32_t who) const;
  /// Those of `everyone` who are indoors at a place. It visits everyone.
  std::vector<uint32_t> inside(PlaceId place) const;

 private:
  const Visitor* visitor_of(uint32_t who) const;
  IdRange<ActivityId> activities_of(uint32_t who) const;
  std::string trip_name(bool resident, uint32_t index, int32_t day, uint32_t ordinal) const;
  DriveDesk desk(Travellers& travellers, Dispatch& dispatch) { return {fleet_, travellers, dispatch}; }

  void open_day(int32_t day, Dispatch& dispatch);
  void enter_day(uint32_t who, int32_t day);
  void admit_visitor(uint32_t index, Stays& stays);
  void skip_to_start(uint32_t who);
  void place_cars_at_start();
  void call_at(uint32_t who, PlanTick tick);

  bool step_on(uint32_t who);
  bool get_car(uint32_t who, Tick due);
  void return_car(uint32_t who);
  void begin_trip(uint32_t who, Tick due, const DriveDesk& desk);
  void go_by_car(uint32_t who, float skipped, Tick due, const DriveDesk& desk);
  void go_without_car(uint32_t who, float skipped, Tick due, const DriveDesk& desk);
  std::optional<float> longest_walk_of_tour_s(uint32_t who) const;
  void find_another_way(const Milestone& milestone, const DriveDesk& desk);
  void log_end(const Traveller& traveller, TripStatus status, Tick now);
  void end_trip(TravellerId id, TripStatus status, Tick now, Travellers& travellers);

  DaySettings settings_;
  uint32_t first_number_;                          ///< Of the residents, whose cars' follow.
  std::map<uint64_t, uint32_t> commuter_numbers_;  ///< By lasting id. Other visitors come only once.
  Fleet fleet_;
  Drives drives_;
  DayLog log_;
  Table<Someone> everyone_;
  std::vector<uint32_t> vacant_;  ///< Visitors' places in `everyone_`.
  Table<uint64_t> calls_;         ///< A heap of `keyed(tick, who)`, the earliest on top.
};

}  // namespace boulevard
