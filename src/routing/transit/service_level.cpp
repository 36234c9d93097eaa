#include "routing/transit/service_level.hpp"

#include <algorithm>

namespace boulevard {
namespace {

constexpr double kServiceReachM = 750;  ///< As the crow flies; about twelve minutes on foot.
constexpr float kCrowWalkMS = 1.05F;    ///< A usual pace, over streets a quarter longer than a straight line.
constexpr int32_t kDaytimeFromS = 6 * 3600;
constexpr int32_t kDaytimeS = 14 * 3600;
constexpr float kLongestUsualWaitS = 900;  ///< People time their walk to meet a rare service.
constexpr float kSlowestGuessMS = 2;
constexpr float kGuessedChangeWalkS = 180;

/// The runs of each pattern that start by day, on the first day that has any, and one of them.
struct DaytimeRuns {
  Table<uint32_t> count;
  Table<RunId> sample;
};

DaytimeRuns count_daytime_runs(const Timetable& timetable) {
  const auto is_by_day = [](const TransitRun& run) {
    const int32_t since_s = run.start_s % kSecondsPerDay - kDaytimeFromS;
    return since_s >= 0 && since_s < kDaytimeS;
  };
  const auto first = std::find_if(timetable.runs.begin(), timetable.runs.end(), is_by_day);
  DaytimeRuns runs = {Table<uint32_t>(timetable.patterns.size()), Table<RunId>(timetable.patterns.size())};
  for (const RunId id : IdRange<RunId>{0, timetable.runs.count()}) {
    const TransitRun& run = timetable.runs[id];
    if (!is_by_day(run) || run.start_s / kSecondsPerDay != first->start_s / kSecondsPerDay) continue;
    ++runs.count[run.pattern];
    runs.sample[run.pattern] = id;
  }
  return runs;
}

float crow_speed_m_s(const Timetable& timetable, RunId run) {
  const std::vector<Call>& calls = timetable.pattern_of(run).calls;
  const auto last = static_cast<uint32_t>(calls.size() - 1);
  constexpr float kCrowShare = 0.8F;  // Of the distance ridden.
  const int32_t ride_s = timetable.arrive_s(run, last) - timetable.depart_s(run, 0);
  const float ride_m = calls.back().shape_m - calls.front().shape_m;
  return maths::max(kSlowestGuessMS, kCrowShare * ride_m / static_cast<float>(maths::max(ride_s, 60)));
}

}  // namespace

ServiceLevel::ServiceLevel(const Timetable& timetable) : stops_(timetable.stops.size()) {
  if (timetable.empty()) return;
  const DaytimeRuns runs = count_daytime_runs(timetable);
  Table<float> calls(stops_.size());
  for (const PatternId id : IdRange<PatternId>{0, timetable.patterns.count()}) {
    const Pattern& pattern = timetable.patterns[id];
    if (runs.count[id] == 0 || pattern.calls.size() < 2) continue;
    const auto count = static_cast<float>(runs.count[id]);
    const float speed_m_s = crow_speed_m_s(timetable, runs.sample[id]);
    for (const Call& call : pattern.calls) {
      NearbyService& service = stops_[call.stop].service;
      service.lines |= uint64_t{1} << (pattern.line.index % 64);
      service.speed_m_s += speed_m_s * count;
      calls[call.stop] += count;
    }
  }
  std::vector<Box> boxes(stops_.size());
  for (uint32_t k = 0; k < stops_.count(); ++k) {
    if (calls[k] == 0) continue;
    stops_[k].at = timetable.stops[k].at;
    stops_[k].service.speed_m_s /= calls[k];
    stops_[k].service.wait_s = maths::min(kLongestUsualWaitS, kDaytimeS / calls[k] / 2);
    boxes[k].add(stops_[k].at);
  }
  grid_ = BoxGrid(std::move(boxes), kServiceReachM);
}

NearbyService ServiceLevel::near(Vec2 place) const {
  NearbyService best;
  uint64_t lines = 0;
  grid_.near(box_of(place, place).grown(kServiceReachM), [&](uint32_t index) {
    const double crow_m = distance(place, stops_[index].at);
    if (crow_m > kServiceReachM) return;
    NearbyService here = stops_[index].service;
    here.walk_s = static_cast<float>(crow_m) / kCrowWalkMS;
    lines |= here.lines;
    if (!best || here.walk_s + here.wait_s < best.walk_s + best.wait_s) best = here;
  });
  best.lines = lines;
  return best;
}

std::optional<float> guess_transit_s(const NearbyService& from, const NearbyService& to, float crow_m) {
  if (!from || !to) return std::nullopt;
  const float change_s = (from.lines & to.lines) != 0 ? 0 : kGuessedChangeWalkS + to.wait_s;
  return from.walk_s + from.wait_s + 2 * crow_m / (from.speed_m_s + to.speed_m_s) + change_s + to.walk_s;
}

}  // namespace boulevard
