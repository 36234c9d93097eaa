#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "life/stays.hpp"
#include "life/transit/halt.hpp"
#include "life/transit/service_log.hpp"
#include "life/transit/signaller.hpp"
#include "network/messages.hpp"

namespace boulevard {

class Remap;

/// Whoever gets on and off: see halt.hpp.
class Passengers {
 public:
  virtual ~Passengers() = default;

  virtual Exchange exchange(const DoorsOpen& doors, Tick now) = 0;
  virtual void depart(RunId run, uint32_t call, Tick now) = 0;
  virtual void end_run(RunId run, Tick now) = 0;
};

struct ServiceSettings {
  Tick start = 0;
  Tick measured_from = 0;
  uint32_t first_number = 0;  ///< The lasting number of the timetable's first run.
  std::string prefix;         ///< Of the vehicles' names, which sets them apart from all others.
};

/// Where a run that is on the map has got to.
struct RunProgress {
  AgentId agent;
  uint32_t call = 0;  ///< The one that it stands at or makes for; past the last as it leaves the map.
  bool at_stop = false;
  bool at_signal = false;  ///< It waits for single track.
  float delay_s = 0;       ///< As it left its last stop, or as it is overdue at the next if that is more.
  uint32_t load = 0;
  uint32_t capacity = 0;
};

/// Runs a timetable: sends each vehicle off, gives it a leg from each halt to the next, and keeps it at a
/// stop for as long as its riders and its times need. It borrows the network. A copy has the same future.
class Service {
 public:
  Service(const Network& network, std::shared_ptr<const Timetable> timetable, const MatchedLines& lines,
          ServiceSettings settings);

  /// Adds what Motion is to do on the beat at `due`.
  void plan(Tick due, Passengers& passengers, Stays& stays, Commands& commands);
  /// After each tick.
  void observe(const Events& events, const Stays& stays);
  /// `lines` are matched to the new network. Vehicles finish the legs that they are on.
  void remap(const Remap& remap, const MatchedLines& lines);

  const Timetable& timetable() const { return *timetable_; }
  /// None for an agent that is not one of its vehicles now.
  RunId run_of(AgentId agent, const Stays& stays) const {
    return RunId(stays.holder(agent, StayKeeper::kService));
  }
  /// Nothing unless it is on the map.
  std::optional<RunProgress> progress(RunId run, Tick now) const;

  const Table<LineTally>& tallies() const { return tallies_; }
  /// Those that ended after the warm-up, in that order.
  const std::vector<HaltRecord>& halts() const { return halts_; }
  std::vector<Overdue> overdue(Tick now) const;
  /// Runs that should have set off a minute ago, and have found no room.
  uint32_t held_back(Tick now) const;
  /// Its vehicles' part of Motion's sums, given the poses of those on the street.
  ModeTotals totals(const std::vector<Pose>& poses, Tick now) const;

 private:
  enum class Stage : uint8_t {
    kNotDue,
    kAwaitsTrack,  ///< Before it appears.
    kDrives,       ///< Or waits for a gap to appear in.
    kAtStop,
    kAtSignal,
    kEnded,
  };

  /// A run, from shortly before its start until its end.
  struct Duty {
    RunId run;
    uint32_t part = 0;
    Stage stage = Stage::kNotDue;
    AgentId agent;
    std::optional<Tick> appeared;  ///< On this part.
    bool counted = false;          ///< In its line's `runs`.
    bool cut_short = false;        ///< No way led back to its line.
    Tick due = 0;                  ///< To appear.
    CoursePlace start;

    uint32_t step = 0;  ///< The last that its front is known to have been on.
    RoadId road;        ///< That its front is on, or is turning into.
    uint32_t next_halt = 0;
    uint32_t next_stretch = 0;  ///< The first that it has not asked for.
    uint32_t next_call = 0;     ///< The first that the passengers have not been told that it has left.
    LegEnd ending = LegEnd::kLeave;
    RoadId goal;  ///< Where the present leg ends.
    float goal_m = 0;

    HaltRecord halt;  ///< The present or latest.
    Tick busy_until = 0;
  };

  const LineCourse& course_of(const Duty& duty) const {
    return (*courses_)[timetable_->runs[duty.run].pattern][duty.part];
  }
  LineTally& tally_of(RunId run) { return tallies_[timetable_->pattern_of(run).line]; }
  bool ends_at_next_halt(const Duty& duty) const;
  /// When it should leave its next halt, or reach it if it goes no farther.
  double next_due_s(const Duty& duty) const;

  void open_duties(Tick due, Passengers& passengers);
  /// Finds the first part from `duty.part` on that is still to be driven, and where and when to appear.
  bool schedule_part(Duty& duty, bool catches_up) const;
  void catch_up(Duty& duty, double appears_s) const;
  void set_off(Duty& duty, Tick due, Stays& stays, Commands& commands);
  void finish_part(const Arrived& arrived, Duty& duty, Stays& stays);

  /// Sets the duty's goal to its next halt or signal, or to its end.
  CoursePlace aim(Duty& duty) const;
  void send_on(Duty& duty, RoadId from, bool is_lost, Commands& commands);
  void divert(Duty& duty, RoadId from, Commands& commands);
  void answer(Duty& duty, const NeedsRoute& need, Tick due, Commands& commands);
  void work_doors(Duty& duty, Tick due, Passengers& passengers, Commands& commands);
  /// Tells the passengers of the calls before this one that it has not made.
  void pass_calls(Duty& duty, uint32_t call, Tick due, Passengers& passengers);
  void remap_duty(Duty& duty, const LineCourse& before);

  const Network* network_;
  std::shared_ptr<const Timetable> timetable_;
  std::shared_ptr<const LineCourses> courses_;
  ServiceSettings settings_;
  uint32_t next_run_ = 0;
  std::map<RunId, Duty> duties_;
  Signaller signaller_;
  std::vector<NeedsRoute> asked_;  ///< Since the last beat, as are the next.
  std::vector<Arrived> arrived_;

  Table<LineTally> tallies_;
  std::vector<HaltRecord> halts_;
  ModeTotals finished_;
};

}  // namespace boulevard
