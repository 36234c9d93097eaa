#include "network/walkways/keep_clear.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace boulevard::walk {
namespace {

constexpr double kSlackM =
    0.12;  ///< Points are pushed this much farther, so the pieces between are clear too.
constexpr double kPushStepM = 2.0;
constexpr double kTaperM = 2.5;
constexpr double kWindowM = 30;  ///< Hazards are gathered for this much of a line at a time.
/// A line that leaves a street's centre is out of the road within this; if not, it runs along in it.
constexpr double kWayOutM = 14;

/// Evenly spaced places, and the line's own corners.
std::vector<Place> push_places(const Polyline& line) {
  std::vector<Place> places;
  for (size_t k = 1; k < line.size(); ++k) {
    const Vec2 direction = unit(line[k] - line[k - 1]);
    const int steps = std::max(1, static_cast<int>(std::ceil(distance(line[k - 1], line[k]) / kPushStepM)));
    if (places.empty()) places.push_back({line[0], direction});
    places.back().direction = unit(places.back().direction + direction);
    for (int step = 1; step <= steps; ++step)
      places.push_back({lerp(line[k - 1], line[k], static_cast<double>(step) / steps), direction});
  }
  places.back().at = line.back();
  return places;
}

bool any_blocked(const std::vector<Portion>& portions) {
  return std::any_of(portions.begin(), portions.end(),
                     [](const Portion& portion) { return portion.blocked(); });
}

}  // namespace

/// Collects a line point by point, starting a new portion wherever the width changes.
class Clearer::Portions {
 public:
  explicit Portions(Vec2 start) : last_(start) {}

  Vec2 last() const { return last_; }
  void add(Vec2 point, double width_m) {
    if (point == last_) return;
    if (portions_.empty() || portions_.back().width_m != width_m) portions_.push_back({{last_}, width_m});
    portions_.back().line.push_back(point);
    last_ = point;
  }
  void add(const Polyline& line, double width_m) {
    for (size_t k = 1; k < line.size(); ++k) add(line[k], width_m);
  }
  /// Ends exactly at `end`, which rounding may have missed.
  std::vector<Portion> finish(Vec2 end) {
    if (portions_.empty()) portions_.push_back({{last_, end}, 0});
    portions_.back().line.back() = end;
    return std::move(portions_);
  }

 private:
  Vec2 last_;
  std::vector<Portion> portions_;
};

std::optional<Vec2> Clearer::clear_place(Vec2 point, Levels levels, double room_m) {
  constexpr int kDirections = 12;
  if (hazards_.room_m(point, point, levels, room_m) >= room_m) return point;
  around_.look_at(box_of(point, point).grown(kUsualShiftM + room_m + kSlackM), levels);
  const std::optional<Vec2> slid = around_.slide_clear(point, room_m + kSlackM);
  if (slid && distance(*slid, point) <= kUsualShiftM) return slid;
  std::optional<Vec2> best;
  double best_m = kUsualShiftM;
  for (int k = 0; k < kDirections; ++k) {
    const Vec2 direction = rotated({1, 0}, 2 * maths::kPi * k / kDirections);
    const double exit_m = around_.exit_m(point, direction, room_m + kSlackM);
    if (exit_m >= best_m) continue;
    best_m = exit_m;
    best = point + direction * exit_m;
  }
  return best;
}

std::vector<Stretch> Clearer::too_close(const Polyline& line, const Yielding& how) {
  const double half_m = how.width_m / 2;
  std::vector<Stretch> stretches;
  double along_m = 0;
  for (size_t first = 0, end = 1; end < line.size(); first = end++) {
    Box box = box_of(line[first], line[end]);
    while (end + 1 < line.size() && end - first < 4) box.add(line[++end]);
    nearby_.clear();
    hazards_.near(box.grown(half_m), how.levels, [&](const Hazard& hazard, const Sweep&) {
      nearby_.push_back(hazard.capsule());
      nearby_.back().radius_m += half_m;
    });
    for (size_t k = first; k < end; ++k) {
      const double piece_m = distance(line[k], line[k + 1]);
      const Band band = {line[k], unit(line[k + 1] - line[k]), 0};
      for (const Capsule& capsule : nearby_) {
        const Stretch hit = touched(band, capsule);
        if (hit.to_m > 0 && hit.from_m < piece_m)
          stretches.push_back({along_m + std::max(hit.from_m, 0.0), along_m + std::min(hit.to_m, piece_m)});
      }
      along_m += piece_m;
    }
  }
  if (how.starts_in_road) stretches.push_back({0, 0});
  if (how.ends_in_road) stretches.push_back({along_m, along_m});
  join_stretches(stretches, 2 * kTaperM);
  return stretches;
}

std::optional<Vec2> Clearer::push_point(Place place, const Yielding& how) {
  const double room_m = how.width_m / 2 + kSlackM;
  const Vec2 aside = left_of(place.direction) * (how.away == Side::kRight ? -1.0 : 1.0);
  if (const std::optional<Vec2> slid = around_.slide_clear(place.at, room_m)) {
    const bool wrong_side = how.away && dot(*slid - place.at, aside) < -room_m;
    if (!wrong_side && distance(*slid, place.at) <= how.most_shift_m) return slid;
  }
  double shift_m = around_.exit_m(place.at, aside, room_m);
  if (!how.away) {
    const double other_m = around_.exit_m(place.at, -aside, room_m);
    if (other_m < shift_m) shift_m = -other_m;
  }
  if (std::fabs(shift_m) > how.most_shift_m) return std::nullopt;
  return place.at + aside * shift_m;
}

/// Appends a clear way from one clear point to another, by pushing the middle of any piece that is not.
// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it.
bool Clearer::bridge(Vec2 from, Vec2 to, const Yielding& how, int depth, Polyline& line) {
  if (around_.is_clear(from, to, how.width_m / 2)) {
    line.push_back(to);
    return true;
  }
  if (depth == 0) return false;
  const std::optional<Vec2> middle = push_point({lerp(from, to, 0.5), unit(to - from)}, how);
  if (!middle || std::max(distance(from, *middle), distance(*middle, to)) > 0.95 * distance(from, to))
    return false;
  return bridge(from, *middle, how, depth - 1, line) && bridge(*middle, to, how, depth - 1, line);
}

/// `start_clear` and `end_clear` say whether the ends, which cannot move, are good as they are.
void Clearer::push_stretch(const Polyline& line, bool start_clear, bool end_clear, const Yielding& how,
                           Portions& portions) {
  constexpr int kMostHalvings = 3;
  constexpr size_t kPerWindow = kWindowM / kPushStepM;
  const std::vector<Place> places = push_places(line);
  bool was_clear = start_clear;
  Polyline way;
  for (size_t k = 1; k < places.size(); ++k) {
    if (k % kPerWindow == 1) {
      Box box = box_of(portions.last(), portions.last());
      for (size_t i = k - 1; i < std::min(places.size(), k + kPerWindow); ++i) box.add(places[i].at);
      around_.look_at(box.grown(how.most_shift_m + how.width_m), how.levels);
    }
    const bool last = k + 1 == places.size();
    std::optional<Vec2> point;
    if (!last) point = push_point(places[k], how);
    if (last && end_clear) point = line.back();
    // Points bunch up and double back where they are pushed towards the centre of a bend.
    if (!last && point && was_clear &&
        (dot(*point - portions.last(), places[k].direction) < 0.3 || distance(*point, line.back()) < 0.7))
      continue;
    way = {portions.last()};
    if (point && was_clear && bridge(portions.last(), *point, how, kMostHalvings, way)) {
      portions.add(way, how.width_m);
    } else {
      portions.add(point.value_or(places[k].at), 0);
    }
    was_clear = point.has_value();
  }
}

std::vector<Portion> Clearer::push(const Polyline& line, const Yielding& how) {
  const std::vector<Stretch> stretches = too_close(line, how);
  if (stretches.empty()) return {};
  const double length_m = length_of(line);
  Portions portions(line.front());
  double done_m = 0;
  for (const Stretch stretch : stretches) {
    const double from_m = std::max(stretch.from_m - kTaperM, 0.0);
    const double to_m = std::min(stretch.to_m + kTaperM, length_m);
    if (from_m > done_m) portions.add(cut(line, done_m, from_m), how.width_m);
    const bool start_clear = stretch.from_m > 0;
    const bool end_clear = stretch.to_m < length_m - 1e-6;
    const bool leaves_road = (how.starts_in_road && !start_clear) || (how.ends_in_road && !end_clear);
    if (leaves_road && stretch.length_m() < kWayOutM) {
      portions.add(cut(line, from_m, to_m), 0);
    } else {
      push_stretch(cut(line, from_m, to_m), start_clear, end_clear, how, portions);
    }
    done_m = to_m;
  }
  if (done_m < length_m) portions.add(cut(line, done_m, length_m), how.width_m);
  return portions.finish(line.back());
}

std::optional<Polyline> Clearer::push_whole(const Polyline& line, const Yielding& how) {
  const std::vector<Portion> portions = push(line, how);
  if (any_blocked(portions)) return std::nullopt;
  return portions.empty() ? line : portions.front().line;
}

/// Gets a blocked line through at the largest width that will do, or as much of it as can be at the least.
std::vector<Portion> Clearer::narrow(const Polyline& line, Yielding how) {
  const double full_m = how.width_m;
  how.width_m = std::min(full_m, kNarrowestM);
  std::vector<Portion> portions = push(line, how);
  if (any_blocked(portions)) return portions;
  if (portions.empty()) portions = {{line, how.width_m}};
  for (const double width_m : {3.0, 2.0, 1.4}) {
    if (width_m >= full_m) continue;
    how.width_m = width_m;
    if (std::optional<Polyline> wider = push_whole(line, how)) return {{std::move(*wider), width_m}};
  }
  return portions;
}

std::vector<Portion> Clearer::clear_line(const Polyline& line, const Yielding& how) {
  constexpr double kSmoothingM = 0.04;
  const std::vector<Portion> pushed = push(line, how);
  if (pushed.empty()) return {};
  Portions portions(line.front());
  for (const Portion& portion : pushed) {
    if (!portion.blocked()) {
      portions.add(simplify(portion.line, kSmoothingM), portion.width_m);
      continue;
    }
    Yielding part = how;
    part.starts_in_road = how.starts_in_road && &portion == &pushed.front();
    part.ends_in_road = how.ends_in_road && &portion == &pushed.back();
    if ((part.starts_in_road || part.ends_in_road) && length_of(portion.line) < kWayOutM + kTaperM) {
      portions.add(portion.line, 0);
      continue;
    }
    for (const Portion& narrowed : narrow(portion.line, part))
      portions.add(simplify(narrowed.line, kSmoothingM), narrowed.width_m);
  }
  return portions.finish(line.back());
}

}  // namespace boulevard::walk
