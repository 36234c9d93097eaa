#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "network/agents.hpp"
#include "network/geometry/polyline.hpp"
#include "network/walkways/hazards.hpp"

namespace boulevard::walk {
namespace {

constexpr double kLorryM = kLargestLorry.length_m;
constexpr double kLorryReachM = kLargestLorry.width_m / 2 + kSweepMarginM;
constexpr double kStrayM = 0.11;  ///< How far a piece may stray from the path that it stands for.
constexpr uint32_t kBundlesPerLaneSweep = 4;
constexpr uint32_t kUsualBundlesPerJunction = 40;

/// A point of the line that a vehicle's front and rear follow.
struct Station {
  Vec2 at;
  double along_m = 0;
  Levels levels = 0;  ///< Of the piece that starts here.
};
using Course = std::vector<Station>;

/// Reads a course at distances that lie close to one another.
class Odometer {
 public:
  explicit Odometer(const Course& course) : course_(course) { move_to(0); }

  Station at(double along_m) {
    while (piece_ + 2 < course_.size() && course_[piece_ + 1].along_m < along_m) move_to(piece_ + 1);
    while (piece_ > 0 && course_[piece_].along_m > along_m) move_to(piece_ - 1);
    const Station& start = course_[piece_];
    return {start.at + velocity_ * (along_m - start.along_m), along_m, start.levels};
  }
  /// At the place last read, in metres per metre along the course.
  Vec2 velocity() const { return velocity_; }

 private:
  void move_to(size_t piece) {
    piece_ = piece;
    velocity_ = (course_[piece + 1].at - course_[piece].at) *
                (1 / (course_[piece + 1].along_m - course_[piece].along_m));
  }

  const Course& course_;
  size_t piece_ = 0;
  Vec2 velocity_;
};

/// Packs capsules into a district's bundles, and bundles into its sweeps.
class Packer {
 public:
  explicit Packer(District& district) : district_(district), first_(district.bundles.count()) {}

  void add(const Station& a, const Station& b, double radius_m, bool body) {
    Table<Bundle>& bundles = district_.bundles;
    const auto radius = static_cast<float>(radius_m);
    if (bundles.count() == first_ || bundles.back().count == 4 || bundles.back().levels != a.levels ||
        bundles.back().bodies != body) {
      bundles.push_back({{}, {}, {}, radius, a.levels, 0, body});
      district_.bounds.emplace_back();
      district_.levels.push_back(a.levels);
    }
    Bundle& bundle = bundles.back();
    const FourPieces piece = FourPieces::of(a.at, b.at);
    const FourFlags fresh = FourFlags{0, 1, 2, 3} >= bundle.count;
    const auto blend = [&](FourVec added, FourVec old) {
      return FourVec{fresh ? added.x : old.x, fresh ? added.y : old.y};
    };
    bundle.axes = {blend(piece.start, bundle.axes.start), blend(piece.span, bundle.axes.span)};
    district_.bounds.back().add(Bounds::of(box_of(a.at, b.at).grown(radius_m)));
    bundle.from_steps[bundle.count] = steps(a.along_m);
    bundle.to_steps[bundle.count++] = steps(b.along_m);
  }

  void close_turn(TurnId turn) { close(district_.bundles.count(), turn, {}); }

  /// A lane is cut into short sweeps, each a zone of its own.
  void close_lane(RoadId road) {
    while (first_ < district_.bundles.count()) {
      district_.zones.push_back({district_.sweeps.count(), 1});
      close(std::min(first_ + kBundlesPerLaneSweep, district_.bundles.count()), {}, road);
    }
  }

 private:
  static int16_t steps(double along_m) {
    return static_cast<int16_t>(maths::clamp(along_m * Bundle::kStepsPerM, -32000.0, 32000.0));
  }

  void close(uint32_t end, TurnId turn, RoadId road) {
    Sweep sweep = {{}, {first_, end - first_}, turn, road};
    for (const Bounds& bounds : district_.bounds[sweep.bundles]) sweep.bounds.add(bounds);
    district_.sweeps.push_back(sweep);
    first_ = end;
  }

  District& district_;
  uint32_t first_;
};

bool within(const Station& a, const Station& b, Vec2 point, double limit_m) {
  const Vec2 chord = b.at - a.at;
  return maths::square(cross(chord, point - a.at)) <= maths::square(limit_m) * dot(chord, chord);
}

/// Covers a course with as few capsules as keep close to it.
void add_pieces(const Course& course, double radius_m, Packer& packer) {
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
    packer.add(course[from], course[to], radius_m, false);
  }
}

/// A body is longer than the chord of a tight bend, and its ends swing out.
void add_body(Station rear, Station front, Packer& packer) {
  const Vec2 chord = front.at - rear.at;
  const double overhang_m = (kLorryM - length(chord)) / 2 - 0.4;  // The round ends cover the rest.
  if (overhang_m > 0) {
    rear.at = rear.at - unit(chord) * overhang_m;
    front.at = front.at + unit(chord) * overhang_m;
  }

  packer.add(rear, front, kLorryReachM, true);
}

/// Adds the poses of a lorry that leave the course by more than `spare_m`.
void add_bodies(const Course& course, double spare_m, Packer& packer) {
  constexpr double kMostSwingRad = 0.26;  // Between two poses; more would leave notches in what they cover.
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
    Station next_rear;
    Station next_front;
    // A sharp corner comes without warning, and the step to it is taken again.
    for (bool again = true; again; step_m /= 2) {
      next_rear = rears.at(std::min(rear.along_m + step_m, last_m));
      next_front = fronts.at(next_rear.along_m + kLorryM);
      const Vec2 next = next_front.at - next_rear.at;
      again = step_m > kLeastStepM && std::fabs(cross(chord, next)) > 1.3 * kMostSwingRad * dot(chord, next);
    }
    // A vehicle is on the level of its front, and this pose stands for those on either side of it.
    const Levels levels = std::exchange(before, front.levels) | front.levels | next_front.levels;
    const bool winds = std::fabs(dot(chord, chord) - kLorryM * kLorryM) > 1;
    if (winds || levels != rear.levels ||
        !within(rear, front, middles.at(rear.along_m + kLorryM / 2).at, spare_m + kStrayM))
      add_body({rear.at, rear.along_m, levels}, front, packer);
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

/// Appends the line `left_m` beside a path, from `from_m` to `to_m` along it, measured `shift_m` farther on.
void append_beside(Span<const PathPoint> line, float left_m, float from_m, float to_m, double shift_m,
                   Course& course) {
  constexpr float kApartM = 0.05F;
  const auto add = [&](float along_m) {
    const PathSample place = sample(line, along_m, left_m);
    if (course.empty() || along_m + shift_m >= course.back().along_m + kApartM)
      course.push_back({to_vec2(place.at), along_m + shift_m, 0});
    course.back().levels = level_bit(place.level);
  };
  add(from_m);
  for (uint32_t k = piece_at(line, from_m) + 1; k + 1 < line.size() && line[k].along_m < to_m - kApartM;
       ++k) {
    if (left_m != 0) {
      add(line[k].along_m);
    } else if (line[k].along_m + shift_m > course.back().along_m) {
      course.push_back({to_vec2(line[k].at), line[k].along_m + shift_m, level_bit(line[k].level)});
    }
  }
  add(to_m);
  if (course.size() < 2) add(from_m + 2 * kApartM);
}

void sweep_turn(const Network& network, TurnId id, Course& course, Packer& packer) {
  const Turn& turn = network.turns[id];
  const Lane& from = network.lanes[turn.from];
  const Lane& to = network.lanes[turn.to];
  const Path& in = network.roads[from.road].path;
  const Path& out = network.roads[to.road].path;
  course.clear();
  append_beside(network.points[turn.path.points], 0, 0, turn.path.length_m, 0, course);
  add_pieces(course, kLorryReachM, packer);

  constexpr auto kLeadM = static_cast<float>(kLorryM);
  course.clear();
  append_beside(network.points[in.points], from.left_m, std::max(0.0F, in.length_m - kLeadM), in.length_m,
                -in.length_m, course);
  append_beside(network.points[turn.path.points], 0, 0, turn.path.length_m, 0, course);
  append_beside(network.points[out.points], to.left_m, 0, std::min(kLeadM, out.length_m), turn.path.length_m,
                course);
  if (!is_straight(course)) add_bodies(course, 0, packer);
  packer.close_turn(id);
}

void sweep_road(const Network& network, RoadId id, Course& course, Packer& packer) {
  constexpr double kGutterM = 0.2;  // No vehicle needs the very edge of a wide lane.
  const Road& road = network.roads[id];
  for (const LaneId lane_id : road.lanes) {
    const Lane& lane = network.lanes[lane_id];
    const double reach_m = std::max(kLorryReachM, lane.width_m / 2 - kGutterM);
    Stretch across = {lane.left_m - reach_m, lane.left_m + reach_m};
    if (lane_id == road.lanes[0]) {
      across.add(road.kerb_left_m - kLargestVan.width_m / 2);
      across.add(road.kerb_left_m + kLargestVan.width_m / 2);
    }
    const auto middle_m = static_cast<float>((across.from_m + across.to_m) / 2);
    course.clear();
    append_beside(network.points[road.path.points], middle_m, 0, road.path.length_m, 0, course);
    add_pieces(course, across.length_m() / 2, packer);
    if (!is_straight(course)) {
      course.clear();
      append_beside(network.points[road.path.points], lane.left_m, 0, road.path.length_m, 0, course);
      add_bodies(course, reach_m - kLorryReachM, packer);
    }
    packer.close_lane(id);
  }
}

}  // namespace

District sweep_district(const Network& network, IdRange<JunctionId> junctions) {
  District district;
  district.bundles.reserve(size_t{junctions.count} * kUsualBundlesPerJunction);
  Packer packer(district);
  Course course;
  for (const JunctionId junction : junctions) {
    district.zones.push_back({district.sweeps.count(), network.junctions[junction].turns.count});
    for (const TurnId turn : network.junctions[junction].turns) sweep_turn(network, turn, course, packer);
  }
  for (const JunctionId junction : junctions) {
    for (const ArmId arm : network.junctions[junction].arms)
      if (network.arms[arm].in) sweep_road(network, network.arms[arm].in, course, packer);
  }
  district.bundles.shrink_to_fit();
  district.bounds.shrink_to_fit();
  return district;
}

}  // namespace boulevard::walk
