#include <algorithm>

#include "life/transit/service.hpp"
#include "network/edits/remap.hpp"

/// Ties the runs that are under way to an edited network.
namespace boulevard {

void Service::remap(const Remap& remap, const MatchedLines& lines) {
  const std::shared_ptr<const LineCourses> before = courses_;
  network_ = &remap.after();
  courses_ = std::make_shared<const LineCourses>(lay_courses(*timetable_, lines, *network_));
  signaller_ = {};
  for (NeedsRoute& need : asked_) {
    need.from = remap.place(need.from, need.end_m).road;
    need.to = remap.place(need.to, need.end_m).road;
  }
  for (auto& [run, duty] : duties_) {
    if (!duty.agent) {
      duty.cut_short = duty.cut_short || !schedule_part(duty, !duty.counted);
      continue;
    }
    duty.road = remap(duty.road);
    duty.goal = remap.place(duty.goal, duty.goal_m).road;
    if (!duty.cut_short) remap_duty(duty, (*before)[timetable_->runs[run].pattern][duty.part]);
  }
}

void Service::remap_duty(Duty& duty, const LineCourse& before) {
  const bool has_halted = duty.next_halt == before.halts.size();
  const uint32_t call = has_halted ? before.halts.back().call + 1 : before.halts[duty.next_halt].call;
  const std::vector<LineCourse>& parts = (*courses_)[timetable_->runs[duty.run].pattern];
  const bool was_at_stop = duty.stage == Stage::kAtStop;
  const bool was_at_signal = duty.stage == Stage::kAtSignal;
  // With no signal against it, a vehicle in this stage is sent on at once.
  if (was_at_stop) duty.stage = Stage::kAtSignal;
  if (parts.empty()) {
    duty.cut_short = true;
    duty.ending = LegEnd::kLeave;
    return;
  }

  duty.part = 0;
  while (duty.part + 1 < parts.size() && parts[duty.part].halts.back().call + (has_halted ? 1 : 0) < call)
    ++duty.part;
  const LineCourse& course = parts[duty.part];
  const auto is_past = [&](const CourseHalt& halt) { return halt.call < call; };
  duty.next_halt = static_cast<uint32_t>(std::count_if(course.halts.begin(), course.halts.end(), is_past));
  const bool halts = duty.next_halt < course.halts.size();
  if (was_at_stop && halts && course.halts[duty.next_halt].call == call) duty.stage = Stage::kAtStop;
  const uint32_t earliest = duty.next_halt == 0 ? 0 : course.halts[duty.next_halt - 1].place.step;
  duty.step = halts ? course.halts[duty.next_halt].place.step : course.end.step;
  while (duty.step > earliest && course.roads[duty.step] != duty.road) --duty.step;

  duty.next_stretch = maths::min(duty.next_stretch, static_cast<uint32_t>(course.stretches.size()));
  if (duty.next_stretch > 0) {
    signaller_.restore(*network_, duty.run, course, duty.step);
    const uint32_t ahead = course.stretches[duty.next_stretch - 1].first_step;
    if (was_at_signal) {
      signaller_.ask(*network_, duty.run, course, ahead);
    } else if (ahead > duty.step) {
      signaller_.restore(*network_, duty.run, course, ahead);
    }
  }
  if (duty.stage == Stage::kDrives) aim(duty);
}

}  // namespace boulevard
