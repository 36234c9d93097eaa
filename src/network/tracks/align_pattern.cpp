#include "network/tracks/align_pattern.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "network/tracks/follow_anchors.hpp"

namespace boulevard::tracks {
namespace {

struct AlignRules {
  double stop_within_m;  ///< Of a track that serves it.
  double shape_scale_m;  ///< As in `Straying`.
  double gap_cost;       ///< As in `Guide`, like the next.
  double gap_cost_per_m;
  double laid_radius_m;
  float laid_m_s;
};
constexpr AlignRules kTramAlignment = {70, 10, 1500, 8, 60, from_kmh(60)};
constexpr AlignRules kTrainAlignment = {300, 60, 4000, 11, 120, from_kmh(90)};

/// A gap in a tramway up to this long is a curve or a diversion that is missing from the map. Where the
/// feed's shape shows its way, it stays on the ground, in the streets.
constexpr double kLongestStreetGapM = 800;
constexpr double kStreetGapRadiusM = 18;

class Aligner {
 public:
  Aligner(const StreetPlan& plan, PatternId id, int8_t own_level, TrackMap& map)
      : pattern_(plan.timetable.patterns[id]),
        kind_(plan.timetable.lines[pattern_.line].kind),
        rules_(kind_ == LineKind::kTram ? kTramAlignment : kTrainAlignment),
        own_level_(own_level),
        map_(map),
        overrun_m_(platform_length_m(kind_) / 2 + 55) {
    result_.course.pattern = id;
    map.weigh_for(kind_);
    for (uint32_t call = 0; call < pattern_.calls.size(); ++call) add_anchor(plan.timetable, call);
    const double within_m = 2 * rules_.shape_scale_m;
    if (pattern_.drawn && pattern_.enters)
      anchor_to_edge(map.graph(), pattern_.shape, true, within_m, 0, anchors_);
    if (pattern_.drawn && pattern_.leaves)
      anchor_to_edge(map.graph(), pattern_.shape, false, within_m, 0, anchors_);
  }

  AlignedPattern align(LegSearch& search) {
    const Guide guide = {pattern_.shape, pattern_.drawn, rules_.shape_scale_m, rules_.gap_cost,
                         rules_.gap_cost_per_m};
    std::vector<Trail> trails;
    for (const Trail& trail : follow_anchors(anchors_, guide, search)) add_useful_parts(trail, trails);
    const double first_m = pattern_.calls.front().shape_m;
    const double last_m = pattern_.calls.back().shape_m;
    const double start_m = std::min(0.0, first_m - overrun_m_);
    const double end_m = std::max(length_of(pattern_.shape), last_m + overrun_m_);
    result_.alignments.emplace_back();
    if (trails.empty()) lay(start_m, end_m, nullptr);
    for (size_t k = 0; k < trails.size(); ++k) {
      const double from_m = shape_m(trails[k].visits.front());
      const double to_m = shape_m(trails[k].visits.back());
      const double before_m = k > 0 ? from_m - shape_m(trails[k - 1].visits.back()) : 0;
      const double after_m = k + 1 < trails.size() ? shape_m(trails[k + 1].visits.front()) - to_m : 0;
      const auto run_on_m = [&](double gap_m) {
        return gap_m > 0 ? std::min(overrun_m_, gap_m / 4) : overrun_m_;
      };
      const Stretch stretch = stretch_of(trails[k], run_on_m(before_m), run_on_m(after_m));
      if (k == 0 && from_m > first_m) lay(start_m, from_m - overrun_m_, &stretch);
      if (k > 0 && before_m == 0) result_.alignments.emplace_back();
      if (before_m > 0) lay(from_m - before_m + run_on_m(before_m), from_m - run_on_m(before_m), &stretch);
      add(stretch);
      if (k + 1 == trails.size() && to_m < last_m) lay(to_m + overrun_m_, end_m, nullptr);
    }
    place_calls();
    return std::move(result_);
  }

 private:
  /// Of mapped track. `knots` pair distances along the shape with distances along it.
  struct Stretch {
    std::vector<TrackPoint> points;
    std::vector<std::pair<double, double>> knots;
  };

  double shape_m(const Visit& visit) const { return anchors_[visit.anchor].shape_m; }
  const Arc& arc(uint32_t index) const { return map_.graph().arcs[index]; }

  void add_anchor(const Timetable& timetable, uint32_t call) {
    constexpr double kSkipCost = 2500;
    constexpr double kReversalCost = 800;
    constexpr double kSpanM = 60;
    const double along_m = pattern_.calls[call].shape_m;
    const Vec2 stop = timetable.stops[pattern_.calls[call].stop].at;
    const Vec2 here = place_along(pattern_.shape, along_m).at;
    const bool reverses = dot(unit(here - place_along(pattern_.shape, along_m - kSpanM).at),
                              unit(place_along(pattern_.shape, along_m + kSpanM).at - here)) < -0.5;
    anchors_.push_back({stop, along_m, call, map_.berths_at(stop, rules_.stop_within_m), kSkipCost,
                        reverses ? kReversalCost : kNever});
  }

  /// Whether a trail passes far from a stop between two of its visits, on a branch that the map lacks.
  bool misses_a_stop(const Trail& trail, const Visit& from, const Visit& to) const {
    for (uint32_t k = from.anchor + 1; k < to.anchor; ++k) {
      const Vec2 place = place_along(pattern_.shape, anchors_[k].shape_m).at;
      const auto passes = [&](uint32_t step) {
        return nearest_on(arc(step).line, place).distance_m < rules_.stop_within_m;
      };
      if (anchors_[k].call != kNoIndex &&
          std::none_of(trail.arcs.begin() + from.step, trail.arcs.begin() + to.step + 1, passes))
        return true;
    }
    return false;
  }

  /// A track that passes one stop alone is some other line's.
  void add_useful_parts(const Trail& trail, std::vector<Trail>& parts) const {
    const std::vector<Visit>& visits = trail.visits;
    for (size_t first = 0, end = 1; end <= visits.size(); ++end) {
      if (end < visits.size() && !misses_a_stop(trail, visits[end - 1], visits[end])) continue;
      Trail part = {{trail.arcs.begin() + visits[first].step, trail.arcs.begin() + visits[end - 1].step + 1},
                    {}};
      bool calls = false;
      for (size_t k = first; k < end; ++k) {
        part.visits.push_back({visits[k].anchor, visits[k].step - visits[first].step, visits[k].along_m});
        calls = calls || anchors_[visits[k].anchor].call != kNoIndex;
      }
      if (calls && part.visits.size() > 1) parts.push_back(std::move(part));
      first = end;
    }
  }

  /// The arcs that go on from a trail's end, the nearest first. `room_m` is what its own last arc has left.
  std::vector<uint32_t> arcs_beyond(uint32_t last, bool after, double room_m, double wanted_m) const {
    std::vector<uint32_t> arcs;
    while (room_m < wanted_m && (last = map_.next_to(last, after)) != kNoIndex) {
      arcs.push_back(last);
      room_m += arc(last).length_m;
    }
    return arcs;
  }

  /// A trail, and as much track before and after it as a vehicle needs to stand at its ends.
  Stretch stretch_of(const Trail& trail, double before_m, double after_m) {
    std::vector<uint32_t> arcs =
        arcs_beyond(trail.arcs.front(), false, trail.visits.front().along_m, before_m);
    std::reverse(arcs.begin(), arcs.end());
    const size_t lead = arcs.size();
    arcs.insert(arcs.end(), trail.arcs.begin(), trail.arcs.end());
    for (const uint32_t more :
         arcs_beyond(arcs.back(), true, arc(arcs.back()).length_m - trail.visits.back().along_m, after_m))
      arcs.push_back(more);
    std::vector<double> starts_m = {0};
    for (size_t k = 1; k < arcs.size(); ++k)
      starts_m.push_back(starts_m.back() + arc(arcs[k - 1]).length_m +
                         distance(arc(arcs[k - 1]).line[1], arc(arcs[k]).line[0]));
    const auto along_m = [&](const Visit& visit) { return starts_m[lead + visit.step] + visit.along_m; };
    const double from_m = std::max(0.0, along_m(trail.visits.front()) - before_m);
    const double to_m = along_m(trail.visits.back()) + after_m;
    Stretch stretch;
    for (size_t k = 0; k < arcs.size(); ++k) {
      const Arc& own = arc(arcs[k]);
      for (const double end_m : {from_m, to_m}) {
        const Vec2 at = place_along(own.line, maths::clamp(end_m - starts_m[k], 0.0, own.length_m)).at;
        if (!stretch.points.empty() && distance(stretch.points.back().at, at) < 0.5)
          stretch.points.pop_back();
        stretch.points.push_back({at, map_.traits(arcs[k])});
      }
      if (const double middle_m = starts_m[k] + own.length_m / 2; middle_m >= from_m && middle_m <= to_m)
        map_.use(arcs[k]);
    }
    for (const Visit& visit : trail.visits)
      stretch.knots.emplace_back(shape_m(visit), along_m(visit) - from_m);
    return stretch;
  }

  void add_point(const TrackPoint& point) {
    Polyline& line = result_.course.line;
    if (!line.empty()) length_m_ += distance(line.back(), point.at);
    extend(line, point.at);
    std::vector<TrackPoint>& points = result_.alignments.back().points;
    if (!points.empty() && distance(points.back().at, point.at) < kSamePlaceM) points.pop_back();
    points.push_back(point);
  }

  void add(const Stretch& stretch) {
    add_point(stretch.points.front());
    for (const auto& [on_shape_m, along_m] : stretch.knots)
      knots_.emplace_back(on_shape_m, length_m_ + along_m);
    for (const TrackPoint& point : stretch.points) add_point(point);
  }

  /// Lays a stretch of the shape, with easy curves from the track before it and into `next`.
  void lay(double from_m, double to_m, const Stretch* next) {
    const std::vector<TrackPoint>& before = result_.alignments.back().points;
    const bool in_street = kind_ == LineKind::kTram && pattern_.drawn && to_m - from_m < kLongestStreetGapM &&
                           (next != nullptr || !before.empty());
    const double radius_m = in_street ? kStreetGapRadiusM : rules_.laid_radius_m;
    const double ease_m = maths::clamp((to_m - from_m) / 4, 1.0, radius_m);
    const double first_m = before.empty() ? from_m : from_m + 1.5 * ease_m;
    const double last_m = next == nullptr ? to_m : to_m - 1.5 * ease_m;
    Polyline line;
    if (before.size() > 1)
      line = {before.back().at,
              before.back().at + unit(before.back().at - before[before.size() - 2].at) * (ease_m / 2)};
    if (first_m < last_m) {
      for (const Vec2 point : simplify(cut(pattern_.shape, first_m, last_m), in_street ? 0.5 : 4))
        extend(line, point);
    }
    if (next != nullptr && next->points.size() > 1) {
      extend(line, next->points[0].at - unit(next->points[1].at - next->points[0].at) * (ease_m / 2));
      extend(line, next->points[0].at);
    }
    if (line.size() < 2) return;
    line = round_corners(line, radius_m, radius_m / 2);
    const TrackTraits traits = in_street ? TrackTraits{{}, from_kmh(30), 0, true, false}
                                         : TrackTraits{{}, rules_.laid_m_s, own_level_, true, true};
    add_point({line.front(), traits});
    knots_.emplace_back(from_m, length_m_);
    for (const Vec2 point : line) add_point({point, traits});
    knots_.emplace_back(to_m, length_m_);
    result_.course.unmapped_m += static_cast<float>(length_of(line));
  }

  void place_calls() {
    size_t k = 1;
    float last_m = 0;
    for (const Call& call : pattern_.calls) {
      while (k + 1 < knots_.size() && knots_[k].first < call.shape_m) ++k;
      const auto [from_m, from_along_m] = knots_[k - 1];
      const auto [to_m, to_along_m] = knots_[k];
      const double share = maths::clamp((call.shape_m - from_m) / std::max(to_m - from_m, 0.01), 0.0, 1.0);
      last_m = std::max(last_m, static_cast<float>(from_along_m + (to_along_m - from_along_m) * share));
      result_.course.calls_m.push_back(last_m);
    }
  }

  const Pattern& pattern_;
  LineKind kind_;
  AlignRules rules_;
  int8_t own_level_;
  TrackMap& map_;
  double overrun_m_;  ///< Of track beyond the middle of a pattern's first and last platforms.
  std::vector<Anchor> anchors_;
  AlignedPattern result_;
  std::vector<std::pair<double, double>> knots_;  ///< Distances along the shape, and along the course.
  double length_m_ = 0;
};

}  // namespace

AlignedPattern align_pattern(const StreetPlan& plan, PatternId id, int8_t own_level, TrackMap& map,
                             LegSearch& search) {
  return Aligner(plan, id, own_level, map).align(search);
}

}  // namespace boulevard::tracks
