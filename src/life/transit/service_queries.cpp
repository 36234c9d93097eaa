#include <algorithm>

#include "life/transit/service.hpp"

/// What can be asked of the service between two ticks. Nothing here changes it.
namespace boulevard {

std::optional<RunProgress> Service::progress(RunId run, Tick now) const {
  const auto found = duties_.find(run);
  if (found == duties_.end() || !found->second.appeared) return std::nullopt;
  const Duty& duty = found->second;
  RunProgress progress = {duty.agent,
                          static_cast<uint32_t>(timetable_->pattern_of(run).calls.size()),
                          duty.stage == Stage::kAtStop,
                          duty.stage == Stage::kAtSignal,
                          duty.halt.delay_s,
                          duty.halt.load,
                          duty.halt.capacity};
  if (duty.cut_short) return progress;
  const LineCourse& course = course_of(duty);
  progress.capacity = course.capacity;
  if (duty.next_halt == course.halts.size()) return progress;
  progress.call = course.halts[duty.next_halt].call;
  progress.delay_s = maths::max(progress.delay_s, static_cast<float>(seconds_of(now) - next_due_s(duty)));
  return progress;
}

std::vector<Overdue> Service::overdue(Tick now) const {
  std::vector<Overdue> calls;
  if (now < settings_.measured_from) return calls;
  for (const auto& [run, duty] : duties_) {
    if (duty.cut_short) continue;
    const std::vector<CourseHalt>& halts = course_of(duty).halts;
    for (uint32_t k = duty.next_halt; k < halts.size(); ++k) {
      const double delay_s = seconds_of(now) - timetable_->depart_s(run, halts[k].call);
      if (delay_s > 0) calls.push_back({run, halts[k].call, static_cast<float>(delay_s)});
    }
  }
  return calls;
}

uint32_t Service::held_back(Tick now) const {
  return static_cast<uint32_t>(std::count_if(duties_.begin(), duties_.end(), [&](const auto& entry) {
    return !entry.second.counted && entry.second.due + 60 * kTicksPerSecond < now;
  }));
}

ModeTotals Service::totals(const std::vector<Pose>& poses, Tick now) const {
  ModeTotals totals = finished_;
  for (const auto& [run, duty] : duties_) totals.agent_ticks += now - duty.appeared.value_or(now);
  for (const Arrived& arrived : arrived_) {
    totals.agent_ticks -= now - arrived.tick;
    totals.travelled_mm += static_cast<uint64_t>(arrived.travelled_m * 1000);
  }
  for (const Pose& pose : poses) {
    if (is_transit(pose.kind) && pose.section <= 1)
      totals.travelled_mm += static_cast<uint64_t>(pose.travelled_m * 1000);
  }
  return totals;
}

}  // namespace boulevard
