#include "network/walkways/keep_clear.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace boulevard::walk {
namespace {

constexpr double kSlackM =
    0.12;  ///< Points are pushed this much farther, so the pieces between are clear too.
constexpr double kPushStepM = 2.8;
constexpr double kTaperM = 1.5;
constexpr double kWindowM = 30;  ///< Hazards are gathered for this much of a line at a time.
/// A line that leaves a street's centre is out of the road within this; if not, it runs along in it.
constexpr double kWayOutM = 14;

/// Evenly spaced places, and the line's own corners.
void space_out(const Polyline& line, std::vector<Place>& places) {
  places.clear();
  for (size_t k = 1; k < line.size(); ++k) {
    const Vec2 direction = unit(line[k] - line[k - 1]);
    const int steps = std::max(1, static_cast<int>(std::ceil(distance(line[k - 1], line[k]) / kPushStepM)));
    if (places.empty()) places.push_back({line[0], direction});
    places.back().direction = unit(places.back().direction + direction);
    for (int step = 1; step <= steps; ++step)
      places.push_back({lerp(line[k - 1], line[k], static_cast<double>(step) / steps), direction});
  }
  places.back().at = line.back();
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
    if (portions_.empty() || portions_.back().width_m != width_m) {
      portions_.push_back({{}, width_m});
      portions_.back().line.reserve(16);
      portions_.back().line.push_back(last_);
    }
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
  constexpr int kDirections = 8;
  if (hazards_.room_m(point, point, levels, room_m) >= room_m) return point;
  around_.look_at(box_of(point, point).grown(room_m + 2), levels);
  const std::optional<Vec2> slid = around_.slide_clear(point, room_m + kSlackM);
  if (slid && distance(*slid, point) <= kUsualShiftM) return slid;
  std::optional<Vec2> best;
  double best_m = kUsualShiftM;
  for (int k = 0; k < kDirections; ++k) {
    const Vec2 direction = rotated({1, 0}, 2 * maths::kPi * k / kDirections);
    const std::optional<double> exit_m = around_.exit_m(point, direction, room_m + kSlackM, best_m);
    if (!exit_m) continue;
    best_m = *exit_m;
    best = point + direction * best_m;
  }
  return best;
}

void Clearer::add_too_close(Vec2 from, Vec2 to, double along_m, double room_m) {
  const FourPieces piece = FourPieces::of(from, to);
  const Bounds bounds = Bounds::of(box_of(from, to).grown(room_m));
  const double piece_m = distance(from, to);
  for (const auto& [its_bounds, bundle] : nearby_) {
    if (!its_bounds.meets(bounds)) continue;
    const FourFlags close =
        bundle->axes.squared_distance(piece) < four(maths::square(bundle->radius_m + room_m));
    if (!any(close)) continue;
    if (piece_m < 2 * kPushStepM) return stretches_.push_back({along_m, along_m + piece_m});
    const FourStretches rough = bundle->roughly_touched({from, (to - from) / piece_m, 0}, room_m);
    Stretch stretch;
    for (uint32_t k = 0; k < bundle->count; ++k) {
      if (close[k] == 0) continue;
      stretch.add(along_m + maths::clamp<double>(rough.from_m[k], 0, piece_m));
      stretch.add(along_m + maths::clamp<double>(rough.to_m[k], 0, piece_m));
    }
    stretches_.push_back(stretch);
  }
}

/// Fills `stretches_`.
void Clearer::find_too_close(const Polyline& line, const Yielding& how) {
  constexpr size_t kPiecesAtOnce = 8;
  stretches_.clear();
  double along_m = 0;
  for (size_t first = 0, end = 1; end < line.size(); first = end++) {
    Box box = box_of(line[first], line[end]);
    while (end + 1 < line.size() && end - first < kPiecesAtOnce) box.add(line[++end]);
    nearby_ = hazards_.collect(box.grown(how.width_m / 2), how.levels, store_);
    for (size_t k = first; k < end; ++k) {
      add_too_close(line[k], line[k + 1], along_m, how.width_m / 2);
      along_m += distance(line[k], line[k + 1]);
    }
  }
  if (how.starts_in_road) stretches_.push_back({0, 0});
  if (how.ends_in_road) stretches_.push_back({along_m, along_m});
  join_stretches(stretches_, 2 * kTaperM + 1);
}

std::optional<Vec2> Clearer::push_point(Place place, const Yielding& how) {
  const double room_m = how.width_m / 2 + kSlackM;
  const Vec2 aside = left_of(place.direction) * (how.away == Side::kRight ? -1.0 : 1.0);
  if (const std::optional<Vec2> slid = around_.slide_clear(place.at, room_m)) {
    const bool wrong_side = how.away && dot(*slid - place.at, aside) < -room_m;
    if (!wrong_side && distance(*slid, place.at) <= how.most_shift_m) return slid;
  }
  const std::optional<double> shift_m = around_.exit_m(place.at, aside, room_m, how.most_shift_m);
  if (!how.away) {
    if (const auto other_m = around_.exit_m(place.at, -aside, room_m, shift_m.value_or(how.most_shift_m)))
      return place.at - aside * *other_m;
  }
  if (!shift_m) return std::nullopt;
  return place.at + aside * *shift_m;
}

/// Appends a clear way from one clear point to another, by pushing the middle of any piece that is not.

bool Clearer::bridge(Vec2 from, Vec2 to, const Yielding& how, int depth, Polyline& line) {
  if (around_.is_clear_between(from, to, how.width_m / 2)) {
    line.push_back(to);
    return true;
  }
  if (depth == 0) return false;
  const std::optional<Vec2> middle = push_point({lerp(from, to, 0.5), unit(to - from)}, how);
  if (!middle || std::max(distance(from, *middle), distance(*middle, to)) > 0.95 * distance(from, to))
    return false;
  return bridge(from, *middle, how, depth - 1, line) && bridge(*middle, to, how, depth - 1, line);
}

/// The ends of `line` stay where they are.
void Clearer::push_stretch(const Polyline& line, const Yielding& how, Portions& portions) {
  constexpr int kMostHalvings = 3;
  constexpr size_t kPerWindow = kWindowM / kPushStepM;
  constexpr double kUsualPushM = 2;
  space_out(line, places_);
  const auto stays = [&](Vec2 end, bool in_road) {
    return !in_road && around_.is_clear(end, how.width_m / 2);
  };
  bool was_clear = false;
  for (size_t k = 1; k < places_.size(); ++k) {
    if (k % kPerWindow == 1) {
      Box box = box_of(portions.last(), portions.last());
      for (size_t i = k; i < std::min(places_.size(), k + kPerWindow); ++i) box.add(places_[i].at);
      around_.look_at(box.grown(kUsualPushM + how.width_m / 2), how.levels);
    }
    if (k == 1) was_clear = stays(line.front(), how.starts_in_road);
    const bool last = k + 1 == places_.size();
    std::optional<Vec2> point;
    if (!last) point = push_point(places_[k], how);
    if (last && stays(line.back(), how.ends_in_road)) point = line.back();
    // Points bunch up and double back where they are pushed towards the centre of a bend.
    if (!last && point && was_clear &&
        (dot(*point - portions.last(), places_[k].direction) < 0.3 || distance(*point, line.back()) < 0.7))
      continue;
    way_.assign(1, portions.last());
    if (point && was_clear && bridge(portions.last(), *point, how, kMostHalvings, way_)) {
      portions.add(way_, how.width_m);
    } else {
      portions.add(point.value_or(places_[k].at), 0);
    }
    was_clear = point.has_value();
  }
}

std::vector<Portion> Clearer::push(const Polyline& line, const Yielding& how) {
  find_too_close(line, how);
  if (stretches_.empty()) return {};
  const double length_m = length_of(line);
  Portions portions(line.front());
  double done_m = 0;
  for (const Stretch stretch : stretches_) {
    const double from_m = std::max(stretch.from_m - kTaperM, 0.0);
    const double to_m = std::min(stretch.to_m + kTaperM, length_m);
    if (from_m > done_m) portions.add(cut(line, done_m, from_m), how.width_m);
    Yielding part = how;
    part.starts_in_road = how.starts_in_road && from_m == 0;
    part.ends_in_road = how.ends_in_road && to_m == length_m;
    if ((part.starts_in_road || part.ends_in_road) && stretch.length_m() < kWayOutM) {
      portions.add(cut(line, from_m, to_m), 0);
    } else {
      push_stretch(cut(line, from_m, to_m), part, portions);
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
