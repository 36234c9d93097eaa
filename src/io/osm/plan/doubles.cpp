#include <algorithm>
#include <tuple>

#include "io/osm/plan/stages.hpp"

namespace boulevard::osm {
namespace {

/// The way that has a pair of nodes to itself.
struct Claim {
  int64_t id = 0;
  uint32_t way = kNoIndex;
  NodeId from;
};

/// Tracks are kept apart from the streets that they run in.
int64_t claim_key(const DraftWay& way, NodeId a, NodeId b) {
  const auto key =
      static_cast<int64_t>(uint64_t{std::min(a.index, b.index)} << 32U | std::max(a.index, b.index));
  return way.way_class >= WayClass::kTramway ? -key : key;
}

Direction opposite_of(Direction direction) {
  return direction == Direction::kForward ? Direction::kBackward : Direction::kForward;
}

/// Whether a way offers all that another over the same nodes does.
bool serves_for(const DraftWay& kept, const DraftWay& other, bool reversed) {
  if (other.section.front().kind == StripKind::kFootway)
    return kept.carries(kWalk) && kept.level == other.level;
  if (!kept.carries(kMotor)) return true;
  const Modes modes = other.carries(kCar) ? kCar : kBus;
  const auto covers = [&](Direction direction) {
    return !other.carries(modes, direction) ||
           kept.carries(modes, reversed ? opposite_of(direction) : direction);
  };
  return covers(Direction::kForward) && covers(Direction::kBackward);
}

/// The ways that offer most come first, and of equals the one with most tags.
std::vector<uint32_t> by_merit(const Draft& draft) {
  std::vector<std::tuple<bool, bool, bool, WayClass, int64_t, uint32_t>> ranks;
  for (uint32_t index = 0; index < draft.ways.size(); ++index) {
    const DraftWay& way = draft.ways[index];
    const bool two_way = way.carries(kCar, Direction::kForward) && way.carries(kCar, Direction::kBackward);
    ranks.emplace_back(!way.carries(kMotor), !way.carries(kCar) || way.local_access, !two_way, way.way_class,
                       -int64_t{draft.data.ways().find(way.source_id)->tags.count}, index);
  }
  std::sort(ranks.begin(), ranks.end());
  std::vector<uint32_t> order;
  order.reserve(ranks.size());
  for (const auto& rank : ranks) order.push_back(std::get<uint32_t>(rank));
  return order;
}

/// Two one-way streets over the same nodes, one each way, are one two-way street.
bool absorb_opposite(DraftWay& kept, const DraftWay& other, Side driving_side) {
  const auto forward_only = [](const DraftWay& way) {
    return way.carries(kMotor) && !way.carries(kMotor, Direction::kBackward);
  };
  if (!forward_only(kept) || !forward_only(other) ||
      !std::equal(kept.nodes.begin(), kept.nodes.end(), other.nodes.rbegin(), other.nodes.rend()))
    return false;
  CrossSection oncoming;
  for (auto strip = other.section.rbegin(); strip != other.section.rend(); ++strip)
    if (strip->kind == StripKind::kLane)
      oncoming.push_back({strip->kind, Direction::kBackward, strip->modes, strip->arrows, strip->width_m});
  const auto is_lane = [](const Strip& strip) { return strip.kind == StripKind::kLane; };
  CrossSection& section = kept.section;
  section.insert(driving_side == Side::kRight
                     ? std::find_if(section.begin(), section.end(), is_lane)
                     : std::find_if(section.rbegin(), section.rend(), is_lane).base(),
                 oncoming.begin(), oncoming.end());
  kept.speed_backward_m_s = other.speed_forward_m_s;
  kept.roundabout = false;
  return true;
}

/// For each node, how many segments of any way end there.
Table<uint32_t> count_segments(const Draft& draft) {
  Table<uint32_t> counts(draft.plan.nodes.size());
  for (const DraftWay& way : draft.ways) {
    for (size_t k = 1; k < way.nodes.size(); ++k) {
      ++counts[way.nodes[k - 1]];
      ++counts[way.nodes[k]];
    }
  }
  return counts;
}

/// Marks the segments of a way that others have claimed, and claims the rest. Empty if none is marked.
std::vector<bool> find_doubled(Draft& draft, uint32_t index, const Table<uint32_t>& degrees,
                               const Table<uint32_t>& segments, ObjectTable<Claim>& claims) {
  const DraftWay& way = draft.ways[index];
  // Where a way only passes through a node that nothing else meets, neither segment can be doubled.
  const auto alone = [&](size_t k) {
    return k > 0 && k + 1 < way.nodes.size() && segments[way.nodes[k]] == 2 &&
           way.nodes[k - 1] != way.nodes[k + 1];
  };
  std::vector<bool> doubled;
  for (size_t k = 0; k + 1 < way.nodes.size(); ++k) {
    if (degrees[way.nodes[k]] < 2 || degrees[way.nodes[k + 1]] < 2 || alone(k) || alone(k + 1)) continue;
    Claim& claim = claims.find_or_add(claim_key(way, way.nodes[k], way.nodes[k + 1]));
    if (claim.way == kNoIndex) {
      claim = {claim.id, index, way.nodes[k]};
      continue;
    }
    DraftWay& kept = draft.ways[claim.way];
    const bool reversed = claim.from != way.nodes[k];
    if (!serves_for(kept, way, reversed) &&
        (claim.way == index || !absorb_opposite(kept, way, draft.plan.driving_side)))
      continue;
    doubled.resize(way.nodes.size() - 1);
    doubled[k] = true;
    if (kept.source_id != way.source_id) draft.replaced_by.emplace(way.source_id, kept.source_id);
  }
  return doubled;
}

}  // namespace

void remove_doubles(Draft& draft) {
  const Table<uint32_t> degrees = draft.degrees(kMotor | kWalk | kTram | kTrain);
  const Table<uint32_t> segments = count_segments(draft);
  ObjectTable<Claim> claims;
  std::vector<std::vector<bool>> doubled(draft.ways.size());
  for (const uint32_t index : by_merit(draft))
    doubled[index] = find_doubled(draft, index, degrees, segments, claims);
  std::vector<DraftWay> kept;
  kept.reserve(draft.ways.size());
  for (size_t index = 0; index < draft.ways.size(); ++index) {
    DraftWay& way = draft.ways[index];
    if (doubled[index].empty()) {
      kept.push_back(std::move(way));
      continue;
    }
    draft.reporter(way)(kWayDoubled);
    size_t first = 0;
    for (size_t k = 0; k < way.nodes.size(); ++k) {
      if (k + 1 < way.nodes.size() && !doubled[index][k]) continue;
      if (k > first) kept.push_back(piece_of(way, first, k));
      first = k + 1;
    }
  }
  draft.ways = std::move(kept);
}

}  // namespace boulevard::osm
