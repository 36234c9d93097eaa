#include <algorithm>

#include "life/schedule.hpp"
#include "life/transit/service.hpp"

/// When and where a run's vehicle appears, and what follows when it has gone.
namespace boulevard {
namespace {

constexpr double kBoardingLeadS = 20;  ///< It is at its first stop this long before it is due to leave.
constexpr double kApproachMs = 6;      ///< The usual pace on the way there, twice that for a train.
constexpr int32_t kMostLeadS = 120;    ///< No vehicle appears longer before its run's start.

/// A name has no '/', which marks a section. Escaping keeps names apart that differ only there.
std::string vehicle_name(const std::string& prefix, const std::string& run, uint32_t part) {
  std::string name = prefix;
  for (const char letter : run) {
    name += letter == '/' ? "%2F" : letter == '%' ? "%25" : std::string(1, letter);
  }
  return part == 0 ? name : name + "%part" + std::to_string(part + 1);
}

}  // namespace

void Service::open_duties(Tick due, Passengers& passengers) {
  const Table<TransitRun>& runs = timetable_->runs;
  for (; next_run_ < runs.count() && runs[next_run_].start_s - kMostLeadS <= seconds_of(due); ++next_run_) {
    Duty duty;
    duty.run = RunId(next_run_);
    if (schedule_part(duty, true)) {
      duties_.emplace(duty.run, duty);
      continue;
    }
    const TransitRun& run = runs[duty.run];
    if ((*courses_)[run.pattern].empty() && run.end_s > seconds_of(settings_.start))
      ++tally_of(duty.run).unmatched;
    passengers.end_run(duty.run, due);
  }
}

bool Service::schedule_part(Duty& duty, bool catches_up) const {
  const TransitRun& run = timetable_->runs[duty.run];
  const double start_s = seconds_of(settings_.start);
  for (; duty.part < (*courses_)[run.pattern].size(); ++duty.part) {
    const LineCourse& course = course_of(duty);
    const uint32_t last_call = course.halts.back().call;
    const double ends_s = course.goes_on() ? run.end_s : timetable_->arrive_s(duty.run, last_call);
    if (catches_up && ends_s <= start_s) continue;

    const CourseHalt& first = course.halts.front();
    const double approach_m = course.metres_at(first.place) - course.metres_at(course.start);
    double appears_s = timetable_->depart_s(duty.run, first.call) - kBoardingLeadS -
                       approach_m / (course.kind == AgentKind::kTrain ? 2 * kApproachMs : kApproachMs);
    if (timetable_->pattern_of(duty.run).enters) appears_s = maths::max<double>(appears_s, run.start_s);
    duty.stage = Stage::kNotDue;
    duty.due = ticks_of(maths::max(appears_s, start_s));
    duty.start = course.start;
    duty.next_halt = 0;
    if (catches_up && appears_s < start_s) catch_up(duty, appears_s);
    return true;
  }
  return false;
}

/// Puts a run that is under way at the start where the timetable has it.
void Service::catch_up(Duty& duty, double appears_s) const {
  const LineCourse& course = course_of(duty);
  const double now_s = seconds_of(settings_.start);
  double from_s = appears_s;
  double from_m = course.metres_at(course.start);
  double to_s = timetable_->runs[duty.run].end_s;
  double to_m = course.metres_at(course.end);
  for (const CourseHalt& halt : course.halts) {
    if (timetable_->depart_s(duty.run, halt.call) >= now_s) {
      to_s = timetable_->arrive_s(duty.run, halt.call);
      to_m = course.metres_at(halt.place);
      break;
    }
    from_s = timetable_->depart_s(duty.run, halt.call);
    from_m = course.metres_at(halt.place);
    ++duty.next_halt;
  }
  const double share = to_s > now_s ? (now_s - from_s) / (to_s - from_s) : 1;
  duty.start = course.standing_place(*network_, static_cast<float>(from_m + (to_m - from_m) * share));
}

void Service::set_off(Duty& duty, Tick due, Stays& stays, Commands& commands) {
  const LineCourse& course = course_of(duty);
  const std::string& name = timetable_->runs[duty.run].name;
  duty.agent = stays.lend({vehicle_name(settings_.prefix, name, duty.part),
                           settings_.first_number + duty.run.index, duty.run.index, StayKeeper::kService},
                          due);
  duty.stage = Stage::kDrives;
  duty.step = duty.start.step;
  duty.road = course.roads[duty.step];
  const auto is_reached = [&](const SingleStretch& stretch) { return stretch.first_step <= duty.step; };
  duty.next_stretch =
      static_cast<uint32_t>(std::count_if(course.stretches.begin(), course.stretches.end(), is_reached));
  StartLeg& leg = commands.starts.emplace_back();
  leg.agent = duty.agent;
  leg.traits = lasting_id(name);
  leg.kind = course.kind;
  leg.route = course.leg(duty.start, aim(duty));
  leg.ending = duty.ending;
  leg.sections = course.sections;
}

void Service::finish_part(const Arrived& arrived, Duty& duty, Stays& stays) {
  finished_.agent_ticks += arrived.tick - duty.appeared.value_or(arrived.tick);
  finished_.travelled_mm += static_cast<uint64_t>(arrived.travelled_m * 1000);
  stays.take_back(duty.agent, arrived.tick);
  signaller_.forget(duty.run);
  duty.agent = {};
  duty.appeared.reset();
  ++duty.part;
  if (!duty.cut_short && schedule_part(duty, false)) return;
  if (!duty.cut_short) ++tally_of(duty.run).completed;
  duty.stage = Stage::kEnded;
}

}  // namespace boulevard
