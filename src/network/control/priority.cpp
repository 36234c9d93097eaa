#include <algorithm>
#include <array>

#include "base/units.hpp"
#include "network/agents.hpp"
#include "network/control/control.hpp"

namespace boulevard {
namespace {

/// Critical gaps by rank: with priority; across oncoming traffic; and from a minor road to the kerb side,
/// straight over and to the far side. They are within 1.2 s of the Highway Capacity Manual's, and fitted to
/// its capacities, whose formula lets priority vehicles come with no distance between them.
constexpr std::array<float, 5> kCriticalGapS = {4.1F, 4.1F, 6.1F, 7.7F, 8.2F};
constexpr float kRingGapS = 3.5F;
constexpr float kLeastWaitInsideM = 3;

/// Ramps and dropped lanes: two streams that run together take turns as they come.
bool zips(const JunctionSite& site, const Inflow& a, const Inflow& b) {
  const Road& first = site.network.roads[a.road];
  const Road& second = site.network.roads[b.road];
  if (dot(a.heading, b.heading) < 0.8F || first.roundabout || second.roundabout) return false;
  if (a.sign != Control::kNone || b.sign != Control::kNone) return false;
  return a.standing == b.standing || std::max(first.speed_m_s, second.speed_m_s) > from_kmh(65);
}

/// Between equals: whoever turns farther across the other's way waits.
bool yields_to_oncoming(const JunctionSite& site, const Turn& own, const Turn& other) {
  const float own_deg = site.swing_deg(site.movement_of(own));
  const float other_deg = site.swing_deg(site.movement_of(other));
  return own_deg > other_deg + 20;
}

/// Whether two turns go the same way, one behind the other, all along a conflict that is longer than a lorry.
bool run_together(const Network& network, const Turn& own, const Conflict& conflict) {
  const float own_m = conflict.leave_m - conflict.enter_m;
  const float other_m = conflict.other_leave_m - conflict.other_enter_m;
  if (std::min(own_m, other_m) < kLargestLorry.length_m || std::fabs(own_m - other_m) > 3) return false;
  const Path& other = network.turns[conflict.other].path;
  for (const float share : {0.25F, 0.5F, 0.75F}) {
    const PathSample a = sample(network.line(own.path), conflict.enter_m + own_m * share);
    const PathSample b = sample(network.line(other), conflict.other_enter_m + other_m * share);
    const Vec2f apart = a.at - b.at;
    if (dot(a.direction, b.direction) < 0.85F || dot(apart, apart) > 12 ||
        std::fabs(dot(apart, a.direction + b.direction)) > 3) {
      return false;
    }
  }
  return true;
}

bool yields(const JunctionSite& site, const Turn& own, const Conflict& conflict) {
  const Turn& other = site.network.turns[conflict.other];
  const Inflow& a = site.approach_of(own);
  const Inflow& b = site.approach_of(other);
  if (a.road == b.road) return false;
  const bool own_back = site.movement_of(own).bearing == Bearing::kBack;
  const bool other_back = site.movement_of(other).bearing == Bearing::kBack;
  const bool other_from_right = cross(a.heading, b.heading) > 0;
  switch (site.junction.kind) {
    case JunctionKind::kSignal:
      return yields_to_oncoming(site, own, other);
    case JunctionKind::kMiniRoundabout:
      return conflict.enter_m + 1 < conflict.other_enter_m;  // The other is on the ring by then.
    case JunctionKind::kPriority:
      if (zips(site, a, b)) return false;
      if (own_back != other_back && std::abs(a.standing - b.standing) < 500) return own_back;
      if (a.standing != b.standing) return a.standing > b.standing;
      return face_each_other(a, b) ? yields_to_oncoming(site, own, other) : other_from_right;
    default:
      return false;
  }
}

uint8_t rank_of(const JunctionSite& site, const Turn& turn) {
  bool to_oncoming = false;
  bool to_side = false;
  for (const Conflict& conflict : site.network.conflicts[turn.conflicts]) {
    if (!conflict.gives_way) continue;
    const Inflow& own = site.approach_of(turn);
    const Inflow& other = site.approach_of(site.network.turns[conflict.other]);
    (face_each_other(own, other) && own.standing <= other.standing ? to_oncoming : to_side) = true;
  }
  if (!to_side || site.junction.kind == JunctionKind::kSignal) return to_oncoming ? 1 : 0;
  const Movement& movement = site.movement_of(turn);
  return site.turns_across(movement) ? 4 : movement.bearing == Bearing::kThrough ? 3 : 2;
}

/// A vehicle that turns from a road with priority or on green may wait just short of what it gives way to.
float waiting_place_m(const JunctionSite& site, const Turn& turn) {
  const bool signalled = site.junction.kind == JunctionKind::kSignal;
  if (site.movement_of(turn).bearing == Bearing::kThrough || turn.rank > 1 || (turn.rank == 0 && !signalled))
    return 0;
  float wait_m = turn.path.length_m;
  for (const Conflict& conflict : site.network.conflicts[turn.conflicts]) {
    const Inflow& other = site.approach_of(site.network.turns[conflict.other]);
    if (conflict.gives_way && face_each_other(site.approach_of(turn), other))
      wait_m = std::min(wait_m, conflict.enter_m);
  }
  for (const CrossingConflict& sweep : site.network.crossing_conflicts[turn.crossings]) {
    if (sweep.leave_m > turn.path.length_m * 0.7F) wait_m = std::min(wait_m, sweep.enter_m);
  }
  return wait_m < turn.path.length_m && wait_m > kLeastWaitInsideM ? wait_m - 0.5F : 0;
}

}  // namespace

void assign_priority(const JunctionSite& site) {
  Network& network = site.network;
  const JunctionKind kind = site.junction.kind;
  for (const TurnId id : site.junction.turns) {
    Turn& turn = network.turns[id];
    for (Conflict& conflict : network.conflicts[turn.conflicts]) {
      if (conflict.kind == ConflictKind::kCross && run_together(network, turn, conflict))
        conflict.kind = ConflictKind::kShare;
      conflict.gives_way = yields(site, turn, conflict);
      turn.conflict_bits |= uint64_t{1} << conflict.other.index % 64;
    }
    turn.rank = rank_of(site, turn);
    const bool joins_ring =
        kind == JunctionKind::kMiniRoundabout || network.roads[site.movement_of(turn).to].roundabout;
    turn.critical_gap_s = joins_ring ? kRingGapS : kCriticalGapS[turn.rank];
    turn.wait_m = joins_ring ? 0 : waiting_place_m(site, turn);
    turn.must_stop = kind == JunctionKind::kAllWayStop ||
                     (kind != JunctionKind::kSignal && site.approach_of(turn).sign == Control::kStop);
  }
}

}  // namespace boulevard
