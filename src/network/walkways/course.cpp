#include "network/walkways/course.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "network/agents.hpp"

namespace boulevard::walk {
namespace {

constexpr double kLorryM = kLargestLorry.length_m;
constexpr double kStrayM = 0.11;  ///< How far a piece may stray from the path that it stands for.

/// Reads a course at distances that lie close to one another.
class Odometer {
 public:
  explicit Odometer(const Course& course) : course_(course) {}

  Station at(double along_m) {
    if (along_m < start_.along_m || along_m > end_m_) seek(along_m);
    return {start_.at + velocity_ * (along_m - start_.along_m), along_m, start_.levels};
  }
  /// At the place last read, in metres per metre along the course.
  Vec2 velocity() const { return velocity_; }
  double piece_end_m() const { return end_m_; }
  size_t piece() const { return piece_; }

 private:
  void seek(double along_m) {
    while (piece_ + 2 < course_.size() && course_[piece_ + 1].along_m < along_m) ++piece_;
    while (piece_ > 0 && course_[piece_].along_m > along_m) --piece_;
    start_ = course_[piece_];
    end_m_ = course_[piece_ + 1].along_m;
    velocity_ = (course_[piece_ + 1].at - start_.at) * (1 / (end_m_ - start_.along_m));
  }

  const Course& course_;
  size_t piece_ = 0;
  Station start_;
  double end_m_ = -1e30;
  Vec2 velocity_;
};

bool within(const Station& a, const Station& b, Vec2 point, double limit_m) {
  const Vec2 chord = b.at - a.at;
  return maths::square(cross(chord, point - a.at)) <= maths::square(limit_m) * dot(chord, chord);
}

/// A body is longer than the chord of a tight bend, and its ends swing out.
Axis body_between(Station rear, Station front, double extra_m) {
  const Vec2 chord = front.at - rear.at;
  const double overhang_m = extra_m + (kLorryM - length(chord)) / 2 - 0.4;  // The round ends cover the rest.
  if (overhang_m > 0) {
    rear.at = rear.at - unit(chord) * overhang_m;
    front.at = front.at + unit(chord) * overhang_m;
  }

  return {rear, front};
}

/// Quicker than `sample`, for it finds only the place and level.
PathSample sample_on(Span<const PathPoint> line, float along_m) {
  const uint32_t k = piece_at(line, along_m);
  const PathPoint& a = line[k];
  const PathPoint& b = line[k + 1];
  return {a.at + (b.at - a.at) * ((along_m - a.along_m) / (b.along_m - a.along_m)), {}, 0, a.level};
}

}  // namespace

void append_beside(Span<const PathPoint> line, float left_m, float from_m, float to_m, double shift_m,
                   Course& course) {
  constexpr float kApartM = 0.05F;
  const auto add = [&](float along_m) {
    const PathSample place = left_m == 0 ? sample_on(line, along_m) : sample(line, along_m, left_m);
    if (course.empty() || along_m + shift_m >= course.back().along_m + kApartM)
      course.push_back({to_vec2(place.at), along_m + shift_m, 0});
    course.back().levels = level_bit(place.level);
  };
  add(from_m);
  for (uint32_t k = piece_at(line, from_m) + 1; k + 1 < line.size() && line[k].along_m < to_m - kApartM;
       ++k) {
    if (left_m != 0) {
      const Vec2f direction = unit(unit(line[k].at - line[k - 1].at) + unit(line[k + 1].at - line[k].at));
      if (line[k].along_m + shift_m >= course.back().along_m + kApartM)
        course.push_back({to_vec2(line[k].at + left_of(direction) * left_m), line[k].along_m + shift_m, 0});
      course.back().levels = level_bit(line[k].level);
    } else if (line[k].along_m + shift_m > course.back().along_m) {
      course.push_back({to_vec2(line[k].at), line[k].along_m + shift_m, level_bit(line[k].level)});
    }
  }
  add(to_m);
  if (course.size() < 2) add(from_m + 2 * kApartM);
}

void find_pieces(const Course& course, std::vector<Axis>& axes) {
  axes.clear();
  constexpr size_t kMostJoined = 10;
  const auto straight = [&](size_t from, size_t to) {
    for (size_t k = from + 1; k < to; ++k) {
      if (course[k].levels != course[from].levels || !within(course[from], course[to], course[k].at, kStrayM))
        return false;
    }
    return true;
  };
  for (size_t from = 0, to = 1; to < course.size(); from = to++) {
    while (to + 1 < course.size() && to - from < kMostJoined && straight(from, to + 1)) ++to;
    axes.push_back({course[from], course[to]});
  }
}

void find_poses(const Course& course, double spare_m, double overhang_m, std::vector<Axis>& axes) {
  axes.clear();
  constexpr double kMostSwingRad = 0.36;  // Between two poses; more would leave notches in what they cover.
  constexpr double kLeastStepM = 0.25;
  Odometer rears(course);
  Odometer middles(course);
  Odometer fronts(course);
  const double last_m = course.back().along_m - kLorryM;
  if (last_m < course.front().along_m) return;
  Station rear = rears.at(course.front().along_m);
  Station front = fronts.at(rear.along_m + kLorryM);
  for (Levels before = front.levels;;) {
    const Vec2 chord = front.at - rear.at;
    const double swing_per_m =
        std::fabs(cross(chord, fronts.velocity() - rears.velocity())) / (dot(chord, chord) + 1e-6);
    double step_m = maths::clamp(kMostSwingRad / (swing_per_m + 1e-6), kLeastStepM, kPoseStepM);
    // Nothing happens while the whole body is on one straight piece.
    if (fronts.piece_end_m() == rears.piece_end_m())
      step_m = std::max(step_m, fronts.piece_end_m() - front.along_m);
    const size_t first_piece = fronts.piece();
    Station next_rear;
    Station next_front;
    // A sharp corner comes without warning, and the step to it is taken again.
    for (bool again = true; again; step_m /= 2) {
      next_rear = rears.at(std::min(rear.along_m + step_m, last_m));
      next_front = fronts.at(next_rear.along_m + kLorryM);
      const Vec2 next = next_front.at - next_rear.at;
      again = step_m > kLeastStepM && std::fabs(cross(chord, next)) > 1.2 * kMostSwingRad * dot(chord, next);
    }
    // A vehicle is on the level of its front, and this pose stands for those on either side of it.
    Levels ahead = 0;
    for (size_t k = first_piece; k <= fronts.piece(); ++k) ahead |= course[k].levels;
    const Levels levels = std::exchange(before, ahead) | ahead;
    const bool winds = std::fabs(dot(chord, chord) - kLorryM * kLorryM) > 1;
    const Station middle = middles.at(rear.along_m + kLorryM / 2);
    if (winds || levels != rear.levels || levels != middle.levels ||
        !within(rear, front, middle.at, spare_m + kStrayM))
      axes.push_back(body_between({rear.at, rear.along_m, levels}, front, overhang_m));
    if (rear.along_m >= last_m) return;
    rear = next_rear;
    front = next_front;
  }
}

bool is_straight(const Course& course) {
  return std::all_of(course.begin(), course.end(), [&](const Station& station) {
    return station.levels == course.front().levels &&
           within(course.front(), course.back(), station.at, kStrayM) &&
           dot(station.at - course.front().at, course.back().at - station.at) >= 0;
  });
}

}  // namespace boulevard::walk
