#include "life/transit/service.hpp"

#include <algorithm>

#include "life/transit/diversion.hpp"

namespace boulevard {
namespace {

// A bus's halt. These figures are commonly quoted, and weakly sourced.
constexpr double kDoorsS = 3.5;
constexpr double kBoarderS = 3.5;
constexpr double kAlighterS = 2.1;
/// A tram or train takes longer over its doors, and has so many in each section that people use at once.
constexpr double kTramDoorsS = 6;
constexpr double kTrainDoorsS = 14;
constexpr double kDoorsInSection = 2;
constexpr Tick kLookForRidersTicks = 5 * kTicksPerSecond;  ///< While it waits for its time.

double doors_s(AgentKind kind) {
  return kind == AgentKind::kBus ? kDoorsS : kind == AgentKind::kTram ? kTramDoorsS : kTrainDoorsS;
}

double exchange_s(const LineCourse& course, const Exchange& exchange) {
  const double doors = runs_on_rails(course.kind) ? kDoorsInSection * course.sections : 1;
  return (kBoarderS * exchange.boarded + kAlighterS * exchange.alighted) / doors;
}

}  // namespace

Service::Service(const Network& network, std::shared_ptr<const Timetable> timetable,
                 const MatchedLines& lines, ServiceSettings settings)
    : network_(&network),
      timetable_(std::move(timetable)),
      courses_(std::make_shared<const LineCourses>(lay_courses(*timetable_, lines, network))),
      settings_(std::move(settings)),
      tallies_(timetable_->lines.size()) {}

void Service::observe(const Events& events, const Stays& stays) {
  if (duties_.empty()) return;
  for (const Started& started : events.started) {
    const RunId run = run_of(started.agent, stays);
    if (!run) continue;
    Duty& duty = duties_.at(run);
    duty.appeared = started.tick;
    if (!duty.counted) ++tally_of(run).runs;
    duty.counted = true;
  }
  for (const LeftRoad& left : events.left_road) {
    if (!is_transit(left.kind) || !left.turn) continue;
    Duty& duty = duties_.at(run_of(left.agent, stays));
    duty.road = network_->lanes[network_->turns[left.turn].to].road;
    signaller_.pass(duty.run, left.road);
    if (duty.cut_short) continue;
    const std::vector<RoadId>& roads = course_of(duty).roads;
    if (duty.step + 1 < roads.size() && roads[duty.step + 1] == duty.road) ++duty.step;
  }
  for (const NeedsRoute& need : events.needs_route) {
    if (is_transit(need.kind)) asked_.push_back(need);
  }
  for (const Arrived& arrived : events.arrived) {
    if (run_of(arrived.agent, stays)) arrived_.push_back(arrived);
  }
}

void Service::plan(Tick due, Passengers& passengers, Stays& stays, Commands& commands) {
  open_duties(due, passengers);
  for (const NeedsRoute& need : asked_) answer(duties_.at(run_of(need.agent, stays)), need, due, commands);
  for (const Arrived& arrived : arrived_)
    finish_part(arrived, duties_.at(run_of(arrived.agent, stays)), stays);
  asked_.clear();
  arrived_.clear();
  for (auto entry = duties_.begin(); entry != duties_.end();) {
    const Duty& duty = entry->second;
    const bool is_over = duty.stage == Stage::kEnded || (duty.cut_short && !duty.agent);
    if (is_over) passengers.end_run(duty.run, due);
    entry = is_over ? duties_.erase(entry) : std::next(entry);
  }

  for (auto& [run, duty] : duties_) {
    if (duty.stage != Stage::kNotDue || duty.due > due) continue;
    signaller_.ask(*network_, run, course_of(duty), duty.start.step);
    duty.stage = Stage::kAwaitsTrack;
  }
  signaller_.decide();
  for (auto& [run, duty] : duties_) {
    if (duty.stage == Stage::kAwaitsTrack && !signaller_.is_waiting(run)) set_off(duty, due, stays, commands);
    if (duty.stage == Stage::kAtSignal && !signaller_.is_waiting(run))
      send_on(duty, duty.goal, false, commands);
    if (duty.stage == Stage::kAtStop) work_doors(duty, due, passengers, commands);
    if (duty.stage != Stage::kDrives || duty.cut_short) continue;
    const std::vector<CourseHalt>& halts = course_of(duty).halts;
    pass_calls(duty, duty.next_halt < halts.size() ? halts[duty.next_halt].call : halts.back().call + 1, due,
               passengers);
  }
}

CoursePlace Service::aim(Duty& duty) const {
  const LineCourse& course = course_of(duty);
  const bool halts = duty.next_halt < course.halts.size();
  CoursePlace place = halts ? course.halts[duty.next_halt].place : course.end;
  duty.ending = halts ? LegEnd::kHalt : LegEnd::kLeave;
  if (duty.next_stretch < course.stretches.size() &&
      course.stretches[duty.next_stretch].first_step <= place.step) {
    place.step = course.stretches[duty.next_stretch].first_step - 1;
    place.front_m = network_->roads[course.roads[place.step]].path.length_m;
    duty.ending = LegEnd::kSignal;
  }
  duty.goal = course.roads[place.step];
  duty.goal_m = place.front_m;
  return place;
}

/// Gives the next leg from the road that the vehicle is booked on.
void Service::send_on(Duty& duty, RoadId from, bool is_lost, Commands& commands) {
  duty.stage = Stage::kDrives;
  if (duty.cut_short) return divert(duty, from, commands);
  const LineCourse& course = course_of(duty);
  const CoursePlace goal = aim(duty);
  for (uint32_t step = duty.step; step <= goal.step; ++step) {
    // One that is lost on the road of its goal may be past it.
    if (course.roads[step] != from || (is_lost && step == goal.step && duty.road == from)) continue;
    commands.reroutes.push_back({duty.agent, course.leg({step, 0}, goal), duty.ending});
    return;
  }
  divert(duty, from, commands);
}

void Service::divert(Duty& duty, RoadId from, Commands& commands) {
  std::optional<Diversion> diversion;
  if (!duty.cut_short) {
    const LineCourse& course = course_of(duty);
    const RoadId missed = duty.step + 1 < course.roads.size() ? course.roads[duty.step + 1] : RoadId();
    diversion = find_diversion(*network_, course, from, duty.next_halt, missed);
    ++tally_of(duty.run).diversions;
  }
  if (diversion) {
    duty.next_halt = diversion->halt;
    duty.ending = duty.next_halt < course_of(duty).halts.size() ? LegEnd::kHalt : LegEnd::kLeave;
  } else {
    diversion = {{{Traversal::of(from)}, 0, network_->roads[from].path.length_m}, 0};
    duty.cut_short = true;
    duty.ending = LegEnd::kLeave;
  }
  duty.goal = diversion->route.steps.back().road();
  duty.goal_m = diversion->route.end_m;
  commands.reroutes.push_back({duty.agent, std::move(diversion->route), duty.ending});
}

void Service::answer(Duty& duty, const NeedsRoute& need, Tick due, Commands& commands) {
  if (duty.stage != Stage::kDrives) return;
  // It may have come to the end of a leg that an edit or a diversion has made out of date.
  const bool is_at_goal = !need.lost && need.to == duty.goal && duty.ending != LegEnd::kLeave;
  if (!is_at_goal) return send_on(duty, need.from, need.lost, commands);
  const LineCourse& course = course_of(duty);
  if (duty.ending == LegEnd::kSignal) {
    signaller_.ask(*network_, duty.run, course, course.stretches[duty.next_stretch++].first_step);
    duty.stage = Stage::kAtSignal;
    return;
  }
  const CourseHalt& halt = course.halts[duty.next_halt];
  const Tick arrived = due - 2 * kTicksPerBeat;
  duty.step = halt.place.step;
  duty.stage = Stage::kAtStop;
  duty.halt = {.run = duty.run,
               .call = halt.call,
               .arrived = arrived,
               .delay_s = duty.halt.delay_s,
               .load = duty.halt.load,
               .capacity = course.capacity};
  duty.busy_until = arrived + ticks_of(doors_s(course.kind));
}

bool Service::ends_at_next_halt(const Duty& duty) const {
  const LineCourse& course = course_of(duty);
  return duty.next_halt + 1 == course.halts.size() && !course.goes_on();
}

double Service::next_due_s(const Duty& duty) const {
  const uint32_t call = course_of(duty).halts[duty.next_halt].call;
  return ends_at_next_halt(duty) ? timetable_->arrive_s(duty.run, call)
                                 : timetable_->depart_s(duty.run, call);
}

/// Lets people on and off as the doors open, while it waits, and again before they shut.
void Service::work_doors(Duty& duty, Tick due, Passengers& passengers, Commands& commands) {
  HaltRecord& halt = duty.halt;
  const bool ends = ends_at_next_halt(duty);
  const bool may_leave = ends || seconds_of(due) >= next_due_s(duty);
  const bool opens = due == halt.arrived + 2 * kTicksPerBeat;
  if (!opens && (due < duty.busy_until || (!may_leave && due % kLookForRidersTicks != 0))) return;
  const Exchange exchange = passengers.exchange({duty.run, halt.call, halt.capacity}, due);
  halt.boarded += exchange.boarded;
  halt.alighted += exchange.alighted;
  halt.left_behind += exchange.left_behind;
  halt.load = exchange.load;
  duty.busy_until = maths::max(duty.busy_until, due) + ticks_of(exchange_s(course_of(duty), exchange));
  if (!may_leave || due < duty.busy_until) return;

  halt.departed = due;
  halt.delay_s = static_cast<float>(seconds_of(ends ? halt.arrived : due) - next_due_s(duty));
  if (due >= settings_.measured_from) halts_.push_back(halt);
  passengers.depart(duty.run, halt.call, due);
  duty.next_call = halt.call + 1;
  ++duty.next_halt;
  send_on(duty, duty.goal, false, commands);
}

void Service::pass_calls(Duty& duty, uint32_t call, Tick due, Passengers& passengers) {
  for (; duty.next_call < call; ++duty.next_call) {
    passengers.depart(duty.run, duty.next_call, due);
    if (duty.counted && due >= settings_.measured_from)
      halts_.push_back({.run = duty.run, .call = duty.next_call, .departed = due, .skipped = true});
  }
}

}  // namespace boulevard
