#include "race/course.hpp"

#include <algorithm>
#include <array>

namespace boulevard::race {
namespace {

constexpr int32_t kBrickSides = 6;
constexpr double kRowPitchM = kBrickM * 0.8660254037844386;
constexpr double kFlyoverHeightM = 4.5;
constexpr double kFlyoverFlatM = 10;  ///< On each side of its middle.
constexpr double kFlyoverRampM = 22;

/// The track's way through one brick. Directions count sixths of a turn anticlockwise from east.
struct Pass {
  Brick brick;
  int32_t out = 0;
  bool over = false;
};

Piece piece_in(const Course& course, Brick brick) {
  const auto row = static_cast<size_t>(brick.row);
  const auto column = static_cast<size_t>(brick.column);
  return row < course.rows.size() && column < course.rows[row].size() ? course.rows[row][column]
                                                                      : Piece::kNone;
}

Brick brick_beyond(Brick brick, int32_t side) {
  constexpr std::array<Brick, kBrickSides> kSteps = {{{0, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}}};
  const Brick step = kSteps[static_cast<size_t>(side)];
  return {brick.row + step.row, brick.column + step.column + (step.row != 0 ? brick.row % 2 : 0)};
}

Vec2 centre_of(Brick brick) {
  return {(brick.column + brick.row % 2 * 0.5) * kBrickM, -brick.row * kRowPitchM};
}

class CourseTracer {
 public:
  explicit CourseTracer(const Course& course) : course_(course) {
    for (const std::vector<Piece>& row : course.rows) visits_.emplace_back(row.size());
    fault = follow_track();
    if (!fault) fault = find_left_over();
  }

  std::vector<Pass> passes;
  std::optional<CourseFault> fault;

 private:
  uint8_t& visits(Brick brick) {
    return visits_[static_cast<size_t>(brick.row)][static_cast<size_t>(brick.column)];
  }

  std::optional<CourseFault> follow_track() {
    Pass pass = {course_.start, static_cast<int32_t>(piece_in(course_, course_.start))};
    visits(pass.brick) = 1;
    while (true) {
      passes.push_back(pass);
      const Brick next = brick_beyond(pass.brick, pass.out);
      const Piece piece = piece_in(course_, next);
      if (piece == Piece::kNone) return CourseFault{pass.brick, "leads to a brick with no track on it"};
      const int32_t out = piece == Piece::kFlyover ? pass.out : static_cast<int32_t>(piece);
      if ((out + kBrickSides / 2) % kBrickSides == pass.out)
        return CourseFault{next, "points back the way it is entered"};
      if (next == course_.start) return std::nullopt;
      if (++visits(next) > (piece == Piece::kFlyover ? 2 : 1))
        return CourseFault{pass.brick, "leads into track that has been passed, and not back to the start"};
      pass = {next, out, visits(next) == 2};
    }
  }

  std::optional<CourseFault> find_left_over() {
    for (Brick brick; brick.row < static_cast<int32_t>(visits_.size()); ++brick.row) {
      const auto columns = static_cast<int32_t>(visits_[static_cast<size_t>(brick.row)].size());
      for (brick.column = 0; brick.column < columns; ++brick.column) {
        const Piece piece = piece_in(course_, brick);
        if (piece != Piece::kNone && visits(brick) == 0)
          return CourseFault{brick, "is not on the loop through the start"};
        if (piece == Piece::kFlyover && visits(brick) == 1)
          return CourseFault{brick, "is a flyover that nothing crosses"};
      }
    }
    return std::nullopt;
  }

  const Course& course_;
  std::vector<std::vector<uint8_t>> visits_;
};

/// The place `share` of the way along the arc from one side of a brick to another.
Vec2 point_in_brick(Brick brick, int32_t in, int32_t out, double share) {
  constexpr double kSixthRad = maths::kPi / 3;
  const Vec2 ahead = physics::direction_of(in * kSixthRad);
  const Vec2 entry = centre_of(brick) - ahead * (kBrickM / 2);
  if (in == out) return entry + ahead * (kBrickM * share);
  const double turn_rad = ((out - in + 9) % kBrickSides - 3) * kSixthRad;
  const double radius_m = kBrickM / 2 * maths::cos(turn_rad / 2) / maths::sin(turn_rad / 2);
  const Vec2 swept = physics::direction_of(turn_rad * share);
  return entry + (ahead * swept.y + left_of(ahead) * (1 - swept.x)) * radius_m;
}

void raise_flyover(std::vector<Guidepost>& posts, size_t middle) {
  const size_t count = posts.size();
  for (const size_t step : {size_t{1}, count - 1}) {
    double from_middle_m = 0;
    for (size_t k = middle; from_middle_m < kFlyoverFlatM + kFlyoverRampM; k = (k + step) % count) {
      const double up = maths::min(1 - (from_middle_m - kFlyoverFlatM) / kFlyoverRampM, 1.0);
      const auto z_m = static_cast<float>(kFlyoverHeightM * up * up * (3 - 2 * up));
      posts[k].height = {maths::max(posts[k].height.z_m, z_m), 1};
      from_middle_m += distance(posts[k].at, posts[(k + step) % count].at);
    }
  }
}

}  // namespace

std::optional<CourseFault> find_fault(const Course& course) { return CourseTracer(course).fault; }

Circuit circuit_of(const Course& course) {
  constexpr size_t kPostsPerBrick = 20;
  const std::vector<Pass> passes = CourseTracer(course).passes;
  std::vector<Guidepost> posts;
  int32_t in = passes.back().out;
  for (const Pass& pass : passes) {
    for (size_t k = 0; k < kPostsPerBrick; ++k) {
      const double share = static_cast<double>(k) / kPostsPerBrick;
      posts.push_back({point_in_brick(pass.brick, in, pass.out, share), course.width_m / 2, {}});
    }
    in = pass.out;
  }
  std::rotate(posts.begin(), posts.begin() + kPostsPerBrick / 2, posts.end());
  for (size_t k = 0; k < passes.size(); ++k) {
    if (passes[k].over) raise_flyover(posts, k * kPostsPerBrick);
  }
  Circuit circuit = lay_circuit(posts);
  circuit.name = course.name;
  return circuit;
}

}  // namespace boulevard::race
