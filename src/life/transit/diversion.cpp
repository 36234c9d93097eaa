#include "life/transit/diversion.hpp"

#include <algorithm>
#include <map>
#include <queue>

namespace boulevard {
namespace {

constexpr float kMissedStopS = 150;  ///< The detour that one stop is worth.
constexpr float kShunnedRoadS = 400;
constexpr float kCourseMs = 8;  ///< Turns distance along the course into time saved.

/// A plain search outwards, since diversions are few and short. A road is reached at its start.
class DiversionSearch {
 public:
  DiversionSearch(const Network& network, Modes mode, RoadId from, RoadId shunned)
      : network_(network), mode_(mode), from_(from), shunned_(shunned) {
    go_on(from, {}, 0);
  }

  /// The time to a road, if that is less than `most_s`.
  std::optional<float> time_to_s(RoadId road, float most_s) {
    while (!reached_.contains(road) && !queue_.empty() && queue_.top().time_s < most_s) {
      const Label label = queue_.top();
      queue_.pop();
      if (!reached_.emplace(label.road, label).second) continue;
      const Road& taken = network_.roads[label.road];
      go_on(label.road, label.road, label.time_s + taken.path.length_m / taken.speed_m_s);
    }
    const auto found = reached_.find(road);
    if (found == reached_.end() || found->second.time_s >= most_s) return std::nullopt;
    return found->second.time_s;
  }

  std::vector<Traversal> steps_to(RoadId road) const {
    std::vector<Traversal> steps;
    for (; road; road = reached_.at(road).before) steps.push_back(Traversal::of(road));
    steps.push_back(Traversal::of(from_));
    std::reverse(steps.begin(), steps.end());
    return steps;
  }

 private:
  struct Label {
    float time_s;
    RoadId road;
    RoadId before;

    friend bool operator<(const Label& a, const Label& b) {
      if (a.time_s != b.time_s) return a.time_s > b.time_s;
      return a.road == b.road ? b.before < a.before : b.road < a.road;
    }
  };

  void go_on(RoadId road, RoadId before, float time_s) {
    constexpr float kTurningBackS = 120;
    for (const MovementId id : network_.roads[road].movements) {
      const Movement& movement = network_.movements[id];
      // A bus that an edit has shut in gets out as cars do.
      const bool is_shut = (movement.modes & mode_) == 0;
      if (is_shut && !(mode_ == kBus && movement.leads_out)) continue;
      const float added_s = movement.length_m / movement.speed_m_s + movement.wait_s +
                            (movement.to == shunned_ || is_shut ? kShunnedRoadS : 0) +
                            (movement.bearing == Bearing::kBack ? kTurningBackS : 0);
      queue_.push({time_s + added_s, movement.to, before});
    }
  }

  const Network& network_;
  Modes mode_;
  RoadId from_;
  RoadId shunned_;
  std::priority_queue<Label> queue_;
  std::map<RoadId, Label> reached_;
};

}  // namespace

std::optional<Diversion> find_diversion(const Network& network, const LineCourse& course, RoadId from,
                                        uint32_t next_halt, RoadId shunned) {
  DiversionSearch search(network, mode_of(course.kind), from, shunned);
  const auto halts = static_cast<uint32_t>(course.halts.size());
  std::optional<Diversion> best;
  float least_s = 1.0e9F;
  for (uint32_t halt = next_halt; halt < halts + (course.goes_on() ? 1 : 0); ++halt) {
    const CoursePlace place = halt < halts ? course.halts[halt].place : course.end;
    const float handicap_s =
        kMissedStopS * static_cast<float>(halt - next_halt) - course.road_start_m[place.step] / kCourseMs;
    const std::optional<float> time_s = search.time_to_s(course.roads[place.step], least_s - handicap_s);
    if (!time_s) continue;
    least_s = *time_s + handicap_s;
    best = {{search.steps_to(course.roads[place.step]), 0, place.front_m}, halt};
  }
  return best;
}

}  // namespace boulevard
