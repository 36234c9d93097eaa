#include "network/walkways/keep_clear.hpp"

namespace boulevard::walk {
namespace {

constexpr double kNudgedM = 7;  ///< The longest piece that is bent round a hazard as a whole.

}  // namespace

/// Extends `way_` to the next place, or to where that is pushed.
bool Clearer::nudge_to(Place next, bool last, const Yielding& how) {
  constexpr int kMostHalvings = 3;
  const Vec2 from = way_.back();
  if (last)
    return around_.is_clear(next.at, how.width_m / 2) && bridge(from, next.at, how, kMostHalvings, way_);
  const std::optional<Vec2> pushed = push_point(next, how);
  if (!pushed) return false;
  // Points bunch up and double back where they are pushed towards the centre of a bend.
  return dot(*pushed - from, next.direction) < 0.5 || bridge(from, *pushed, how, kMostHalvings, way_);
}

bool Clearer::nudge_piece(const Polyline& line, size_t end, const Yielding& how) {
  const double room_m = how.width_m / 2;
  const bool last = end + 1 == line.size();
  const double piece_m = distance(line[end - 1], line[end]);
  const bool long_piece = piece_m > 2 * kNudgedM + 1;
  // Once a point has been pushed, the next one seldom is not.
  if (way_.back() == line[end - 1] && around_.is_clear(way_.back(), line[end], room_m)) {
    way_.push_back(line[end]);
    return true;
  }
  if (end == 1 && !around_.is_clear(line[0], room_m)) return false;
  const Vec2 direction = unit(line[end] - line[end - 1]);
  if (long_piece) {
    // The middle of a long piece stays where it is.
    if (!nudge_to({line[end - 1] + direction * kNudgedM, direction}, false, how)) return false;
    if (!around_.is_clear(way_.back(), line[end], room_m) &&
        !nudge_to({line[end] - direction * kNudgedM, direction}, false, how))
      return false;
  }
  const Vec2 onward = last ? direction : unit(direction + unit(line[end + 1] - line[end]));
  return nudge_to({line[end], onward}, last, how);
}

bool Clearer::nudge(Polyline& line, const Yielding& how) {
  constexpr size_t kPiecesAtOnce = 12;
  constexpr double kUsualPushM = 1.5;
  if (how.starts_in_road || how.ends_in_road) return false;
  way_.assign(1, line.front());
  for (size_t end = 1; end < line.size(); ++end) {
    if (end % kPiecesAtOnce == 1) {
      Box box = box_of(way_.back(), way_.back());
      for (size_t k = end; k < line.size() && k < end + kPiecesAtOnce; ++k) box.add(line[k]);
      around_.look_at(box.grown(how.width_m / 2 + kUsualPushM), how.levels);
    }
    if (!nudge_piece(line, end, how)) return false;
  }
  if (way_.size() > 2 && distance(way_[way_.size() - 2], way_.back()) < 0.1) way_.erase(way_.end() - 2);
  line = way_;
  return true;
}

}  // namespace boulevard::walk
