#include "network/edits/remap.hpp"

#include <algorithm>

#include "network/geometry/profile.hpp"
#include "plan/edits/lanes.hpp"

namespace boulevard {
namespace {

constexpr double kRemapCellM = 60;
/// Nothing that an edit keeps moves farther: sideways, or in all.
constexpr double kMovedAsideM = 9;
constexpr double kMovedInAllM = 30;
constexpr double kWalkwayMovedM = 6;
constexpr double kOtherWayM = 4;  ///< Counts against a street that was made of another way of the map.
constexpr float kSameHeightM = 2.5F;

bool have_same_line(const Network& before, const Path& a, const Network& after, const Path& b) {
  const Span<const PathPoint> one = before.line(a);
  const Span<const PathPoint> other = after.line(b);
  return std::equal(
      one.begin(), one.end(), other.begin(), other.end(),
      [](const PathPoint& p, const PathPoint& q) { return p.at == q.at && p.level == q.level; });
}

template <class Item, class PathOf>
BoxGrid grid_of_paths(const Network& network, const Table<Item>& items, const PathOf& path_of) {
  std::vector<Box> boxes(items.size());
  for (size_t k = 0; k < items.size(); ++k) {
    for (const PathPoint& point : network.line(path_of(items[k]))) boxes[k].add(to_vec2(point.at));
  }
  return {std::move(boxes), kRemapCellM};
}

/// The one of a grid's that starts at a place and passes a test; `kNoIndex` if there is none.
template <class Test>
uint32_t find_starting_at(const BoxGrid& grid, Point start, const Test& passes) {
  uint32_t found = kNoIndex;
  grid.near(box_of(to_vec2(start), to_vec2(start)), [&](uint32_t index) {
    if (index < found && passes(index)) found = index;
  });
  return found;
}

edits::LaneRow lane_row_of(const Network& network, const Road& road) {
  edits::LaneRow row = {static_cast<int>(road.lanes.count)};
  for (uint32_t k = road.lanes.count; k-- > 0;) {
    if ((network.lanes[road.lanes[k]].modes & kCar) != 0) row.first_for_cars = static_cast<int>(k);
  }
  return row;
}

}  // namespace

Remap::Remap(const Network& before, const Network& after)
    : before_(&before),
      after_(&after),
      street_grid_(grid_of_paths(after, after.streets, [](const Street& street) { return street.centre; })),
      walkway_grid_(
          grid_of_paths(after, after.walkways, [](const Walkway& walkway) { return walkway.path; })),
      streets_(before.streets.size()),
      roads_(before.roads.size()),
      junctions_(before.junctions.size()),
      walkways_(before.walkways.size()),
      unmoved_roads_(before.roads.size()),
      unmoved_walkways_(before.walkways.size()) {
  match_streets();
  match_junctions();
  match_walkways();
}

Remap::StreetPlace Remap::street_near(StreetId id, const PathSample& spot) const {
  const Vec2 at = to_vec2(spot.at);
  StreetPlace best;
  double least_m = kMovedInAllM;
  street_grid_.near(box_of(at, at).grown(kMovedInAllM), [&](uint32_t index) {
    const Street& street = after_->streets[index];
    const Nearest nearest = nearest_on(polyline_of(after_->line(street.centre)), at);
    const PathSample there = sample(after_->line(street.centre), static_cast<float>(nearest.along_m));
    const float agreement = dot(there.direction, spot.direction);
    const bool same_way = street.key_way == before_->streets[id].key_way;
    const double aside_m = std::fabs(cross(there.direction, spot.at - there.at));
    const double away_m = nearest.distance_m + (same_way ? 0 : kOtherWayM);
    if (std::fabs(agreement) < 0.7F || std::fabs(there.z_m - spot.z_m) > kSameHeightM || away_m >= least_m)
      return;
    if (aside_m > (same_way ? kMovedAsideM : kMovedAsideM / 2)) return;
    least_m = away_m;
    best = {StreetId(index), agreement < 0};
  });
  return best;
}

void Remap::match_streets() {
  for (const StreetId id : IdRange<StreetId>{0, before_->streets.count()}) {
    const Street& street = before_->streets[id];
    const Span<const PathPoint> line = before_->line(street.centre);
    StreetPlace now = {StreetId(find_starting_at(street_grid_, line.front().at, [&](uint32_t index) {
      return have_same_line(*before_, street.centre, *after_, after_->streets[index].centre);
    }))};
    if (!now.street) now = street_near(id, sample(line, street.centre.length_m / 2));
    streets_[id] = now.street;
    if (!now.street) continue;
    const Street& match = after_->streets[now.street];
    if (street.forward) roads_[street.forward] = now.flipped ? match.backward : match.forward;
    if (street.backward) roads_[street.backward] = now.flipped ? match.forward : match.backward;
  }
  for (const RoadId id : IdRange<RoadId>{0, before_->roads.count()}) {
    const bool same = roads_[id] && have_same_line(*before_, before_->roads[id].path, *after_,
                                                   after_->roads[roads_[id]].path);
    unmoved_roads_[id] = same ? 1 : 0;
  }
}

/// Each becomes the nearest end of its streets' counterparts, if that is near enough.
void Remap::match_junctions() {
  for (const JunctionId id : IdRange<JunctionId>{0, before_->junctions.count()}) {
    const Junction& junction = before_->junctions[id];
    float least_m = junction.arms.count > 2 ? kMovedInAllM : kWalkwayMovedM;
    for (const ArmId arm : junction.arms) {
      const StreetId street = streets_[before_->arms[arm].street];
      if (!street) continue;
      for (const JunctionId end : {after_->streets[street].from, after_->streets[street].to}) {
        const float away_m = length(after_->junctions[end].centre - junction.centre);
        if (away_m >= least_m) continue;
        least_m = away_m;
        junctions_[id] = end;
      }
    }
  }
}

void Remap::match_walkways() {
  for (const WalkwayId id : IdRange<WalkwayId>{0, before_->walkways.count()}) {
    const Walkway& walkway = before_->walkways[id];
    const WalkwayId same(
        find_starting_at(walkway_grid_, before_->line(walkway.path).front().at, [&](uint32_t index) {
          const Walkway& other = after_->walkways[index];
          return other.kind == walkway.kind && have_same_line(*before_, walkway.path, *after_, other.path);
        }));
    unmoved_walkways_[id] = same ? 1 : 0;
    const WalkPlace now =
        same ? WalkPlace{same} : walkway_near(id, walkway.path.length_m / 2, kWalkwayMovedM);
    if (now.walkway &&
        static_cast<bool>(after_->walkways[now.walkway].crossing) == static_cast<bool>(walkway.crossing))
      walkways_[id] = Traversal::of(now.walkway, now.flipped);
  }
}

WalkPlace Remap::walkway_near(WalkwayId id, float along_m, double reach_m) const {
  const Walkway& was = before_->walkways[id];
  const PathSample spot = sample(before_->line(was.path), maths::clamp(along_m, 0.0F, was.path.length_m));
  const Vec2 at = to_vec2(spot.at);
  WalkPlace best;
  double least_m = 1e30;
  walkway_grid_.near(box_of(at, at).grown(reach_m), [&](uint32_t index) {
    const Walkway& walkway = after_->walkways[index];
    const Nearest nearest = nearest_on(polyline_of(after_->line(walkway.path)), at);
    const PathSample there = sample(after_->line(walkway.path), static_cast<float>(nearest.along_m));
    const float agreement = dot(there.direction, spot.direction);
    if (nearest.distance_m > reach_m || (walkway.crossing && (!was.crossing || std::fabs(agreement) < 0.7F)))
      return;
    const double away_m = nearest.distance_m +
                          (walkway.kind == was.kind ? 0
                           : was.crossing           ? kWalkwayMovedM
                                                    : 1) +
                          (1 - std::fabs(agreement)) + 4 * std::fabs(there.z_m - spot.z_m);
    if (away_m >= least_m) return;
    least_m = away_m;
    best = {WalkwayId(index), std::min(static_cast<float>(nearest.along_m), walkway.path.length_m),
            agreement < 0};
  });
  return best;
}

LaneId Remap::lane_on(LaneId id, RoadId road) const {
  if (!road) return {};
  const Road& was = before_->roads[before_->lanes[id].road];
  const Road& now = after_->roads[road];
  const int index = static_cast<int>(id.index - was.lanes.first) +
                    edits::lane_shift(lane_row_of(*before_, was), lane_row_of(*after_, now));
  return index >= 0 && index < static_cast<int>(now.lanes.count) ? now.lanes[static_cast<uint32_t>(index)]
                                                                 : LaneId();
}

LaneId Remap::operator()(LaneId id) const { return id ? lane_on(id, roads_[before_->lanes[id].road]) : id; }

MovementId Remap::operator()(MovementId id) const {
  if (!id) return id;
  const Movement& movement = before_->movements[id];
  const RoadId from = place(movement.from, before_->roads[movement.from].path.length_m).road;
  const RoadId to = place(movement.to, 0).road;
  if (!from) return {};
  for (const MovementId other : after_->roads[from].movements) {
    if (after_->movements[other].to == to) return other;
  }
  return {};
}

TurnId Remap::operator()(TurnId id) const {
  const MovementId movement = id ? (*this)(before_->turns[id].movement) : MovementId();
  if (!movement) return {};
  const LaneId from = lane_on(before_->turns[id].from, after_->movements[movement].from);
  const LaneId to = lane_on(before_->turns[id].to, after_->movements[movement].to);
  if (!from) return {};
  for (const TurnId other : after_->lanes[from].turns) {
    if (after_->turns[other].to == to) return other;
  }
  return {};
}

SignalId Remap::operator()(SignalId id) const {
  const JunctionId junction = id ? junctions_[before_->signals[id].junction] : JunctionId();
  return junction ? after_->junctions[junction].signal : SignalId();
}

CrossingId Remap::operator()(CrossingId id) const {
  const WalkwayId walkway = id ? (*this)(before_->crossings[id].walkway) : WalkwayId();
  return walkway ? after_->walkways[walkway].crossing : CrossingId();
}

Traversal Remap::walk_step(Traversal step) const {
  const Traversal forward = step ? walkways_[step.walkway()] : step;
  return forward && step.backward() ? forward.reversed() : forward;
}

WalkwayId Remap::operator()(WalkwayId id) const {
  return id && walkways_[id] ? walkways_[id].walkway() : WalkwayId();
}

bool Remap::is_unmoved(LaneId id) const {
  const LaneId now = (*this)(id);
  return now && is_unmoved(before_->lanes[id].road) && after_->lanes[now].left_m == before_->lanes[id].left_m;
}

bool Remap::is_unmoved(TurnId id) const {
  const TurnId now = (*this)(id);
  return now && have_same_line(*before_, before_->turns[id].path, *after_, after_->turns[now].path);
}

RoadPlace Remap::place(RoadId road, float along_m) const {
  if (!road) return {};
  if (is_unmoved(road)) return {roads_[road], along_m};
  const Road& was = before_->roads[road];
  const Street& street = before_->streets[was.street];
  // Just inside its ends, so that a place there stays on this side of the junction.
  const float share = maths::clamp(along_m, 1.0F, was.path.length_m - 1) / was.path.length_m;
  const bool forward = street.forward == road;
  const StreetPlace now = street_near(
      was.street,
      sample(before_->line(street.centre), (forward ? share : 1 - share) * street.centre.length_m));
  if (!now.street) return {};
  const RoadId id =
      forward != now.flipped ? after_->streets[now.street].forward : after_->streets[now.street].backward;
  if (!id) return {};
  const Path& path = after_->roads[id].path;
  if (was.enters_map && after_->roads[id].enters_map && along_m < 1) return {id, 0};
  if (was.leaves_map && after_->roads[id].leaves_map && along_m > was.path.length_m - 1)
    return {id, path.length_m};
  const Nearest nearest =
      nearest_on(polyline_of(after_->line(path)), to_vec2(sample(before_->line(was.path), along_m).at));
  return {id, std::min(static_cast<float>(nearest.along_m), path.length_m)};
}

WalkPlace Remap::place(WalkwayId walkway, float along_m) const {
  if (!walkway) return {};
  if (is_unmoved(walkway)) return {(*this)(walkway), along_m};
  constexpr double kWholeWorldM = 2e6;
  WalkPlace found;
  for (double reach_m = 2 * kWalkwayMovedM; !found.walkway && reach_m < kWholeWorldM; reach_m *= 4)
    found = walkway_near(walkway, along_m, reach_m);
  return found;
}

}  // namespace boulevard
