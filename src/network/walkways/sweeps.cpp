#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "network/agents.hpp"
#include "network/walkways/course.hpp"
#include "network/walkways/hazards.hpp"

namespace boulevard::walk {
namespace {

constexpr double kLorryReachM = kLargestLorry.width_m / 2 + kSweepMarginM;
constexpr uint32_t kBundlesPerLaneSweep = 4;
constexpr uint32_t kUsualBundlesPerJunction = 32;

/// Packs capsules into a district's bundles, and bundles into its sweeps.
class Packer {
 public:
  explicit Packer(District& district) : district_(district), first_(district.bundles.count()) {}

  void add(const Station& a, const Station& b, double radius_m, bool body) {
    Table<Bundle>& bundles = district_.bundles;
    const auto radius = static_cast<float>(radius_m);
    if (bundles.count() == first_ || bundles.back().count == 4 || bundles.back().levels != a.levels ||
        bundles.back().bodies != body || bundles.back().radius_m != radius) {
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

  void add(const std::vector<Axis>& axes, double radius_m, bool bodies) {
    for (const Axis& axis : axes) add(axis.rear, axis.front, radius_m, bodies);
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

/// Kept between turns and lanes for its memory.
struct SweepScratch {
  Course course;
  std::vector<Axis> axes;
};

/// How far a bus or a section of a train reaches beyond the ends of a lorry in its place.
double beyond_lorry_m(const Network& network, Modes modes) {
  if ((modes & kTrain) != 0) return kTrainSection.length_m - kLargestLorry.length_m;
  return network.has_buses && (modes & kBus) != 0 ? (kBusBody.length_m - kLargestLorry.length_m) / 2 : 0;
}

/// A lorry that turns round in a dead end sweeps next to a disc, which stands for most of its many poses.
void fold_into_disc(std::vector<Axis>& poses, double turn_m, double overhang_m, Packer& packer) {
  const auto turning = [&](const Axis& pose) {
    return pose.rear.along_m >= 0 && pose.front.along_m <= turn_m;
  };
  Box box;
  Levels levels = 0;
  for (const Axis& pose : poses) {
    if (!turning(pose)) continue;
    box.add(pose.rear.at);
    box.add(pose.front.at);
    levels |= pose.rear.levels;
  }
  const Vec2 centre = lerp(box.low, box.high, 0.5);
  const auto reach_m = [&](const Axis& pose) {
    return std::max(distance(pose.rear.at, centre), distance(pose.front.at, centre));
  };
  double radius_m = 0;
  for (const Axis& pose : poses)
    if (turning(pose)) radius_m = std::max(radius_m, reach_m(pose));
  if (levels == 0 || radius_m > kLargestLorry.length_m * 0.6 + overhang_m) return;
  std::erase_if(poses, [&](const Axis& pose) {
    return reach_m(pose) <= radius_m && (pose.rear.levels & ~levels) == 0;
  });
  // As a pose, it has its front at the start of the turn and its rear at the end.
  packer.add({centre, turn_m, levels}, {centre, 0, levels}, radius_m + kLorryReachM, true);
}

void sweep_turn(const Network& network, TurnId id, SweepScratch& scratch, Packer& packer) {
  auto& [course, axes] = scratch;
  const Turn& turn = network.turns[id];
  const Lane& from = network.lanes[turn.from];
  const Lane& to = network.lanes[turn.to];
  const Path& in = network.roads[from.road].path;
  const Path& out = network.roads[to.road].path;
  course.clear();
  append_beside(network.points[turn.path.points], 0, 0, turn.path.length_m, 0, course);
  find_pieces(course, axes);
  packer.add(axes, kLorryReachM, false);

  constexpr auto kLeadM = kLargestLorry.length_m;
  course.clear();
  append_beside(network.points[in.points], from.left_m, std::max(0.0F, in.length_m - kLeadM), in.length_m,
                -in.length_m, course);
  append_beside(network.points[turn.path.points], 0, 0, turn.path.length_m, 0, course);
  append_beside(network.points[out.points], to.left_m, 0, std::min(kLeadM, out.length_m), turn.path.length_m,
                course);
  if (!is_straight(course)) {
    find_poses(course, 0, beyond_lorry_m(network, turn.modes), axes);
    const Junction& junction = network.junctions[turn.junction];
    if (junction.kind == JunctionKind::kDeadEnd && network.arms[junction.arms[0]].crossing_width_m == 0)
      fold_into_disc(axes, turn.path.length_m, beyond_lorry_m(network, turn.modes), packer);
    packer.add(axes, kLorryReachM, true);
  }
  packer.close_turn(id);
}

void sweep_road(const Network& network, RoadId id, SweepScratch& scratch, Packer& packer) {
  auto& [course, axes] = scratch;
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
    find_pieces(course, axes);
    packer.add(axes, across.length_m() / 2, false);
    if (!is_straight(course)) {
      if (std::fabs(middle_m - lane.left_m) > 0.01F) {
        course.clear();
        append_beside(network.points[road.path.points], lane.left_m, 0, road.path.length_m, 0, course);
      }
      find_poses(course, reach_m - kLorryReachM, beyond_lorry_m(network, lane.modes), axes);
      packer.add(axes, kLorryReachM, true);
    }
    packer.close_lane(id);
  }
}

}  // namespace

District sweep_district(const Network& network, IdRange<JunctionId> junctions) {
  District district;
  district.bundles.reserve(size_t{junctions.count} * kUsualBundlesPerJunction);
  district.bounds.reserve(district.bundles.capacity());
  Packer packer(district);
  SweepScratch scratch;
  for (const JunctionId junction : junctions) {
    district.zones.push_back({district.sweeps.count(), network.junctions[junction].turns.count});
    for (const TurnId turn : network.junctions[junction].turns) sweep_turn(network, turn, scratch, packer);
  }
  for (const JunctionId junction : junctions) {
    for (const ArmId arm : network.junctions[junction].arms)
      if (network.arms[arm].in) sweep_road(network, network.arms[arm].in, scratch, packer);
  }

  return district;
}

}  // namespace boulevard::walk
