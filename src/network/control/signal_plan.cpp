#include <algorithm>

#include "base/units.hpp"
#include "network/control/control.hpp"

namespace boulevard {
namespace {

constexpr size_t kMostGroups = 64;
constexpr size_t kMostPhases =
    30;  ///< A set of phases is 32 bits; two are kept for people and for protection.

constexpr SignalPhase kMainTiming = {0, 7, 40, 30};
constexpr SignalPhase kSideTiming = {0, 6, 25, 20};
constexpr SignalPhase kProtectedTiming = {0, 4, 12, 8};
constexpr SignalPhase kWalkTiming = {0, 6, 6, 8};

using TurnSet = std::vector<bool>;  ///< By turn, within the junction.

struct DraftPhase {
  TurnSet turns;
  SignalPhase timing;
  bool protects = false;
};

const Turn& turn_at(const JunctionSite& site, size_t k) { return site.network.turns[site.junction.turns[k]]; }

TurnSet turns_from(const JunctionSite& site, const Inflow& approach) {
  TurnSet set(site.junction.turns.count);
  for (size_t k = 0; k < set.size(); ++k) set[k] = site.movement_of(turn_at(site, k)).from == approach.road;
  return set;
}

enum class Sharing : uint8_t { kNever, kGivingWay };

/// Whether `added` may be green with `green`: they do not meet, or only where one turns across the other.
bool fits(const JunctionSite& site, const TurnSet& green, const TurnSet& added, Sharing sharing) {
  for (size_t k = 0; k < added.size(); ++k) {
    if (!added[k] || green[k]) continue;
    const Turn& own = turn_at(site, k);
    for (const Conflict& conflict : site.network.conflicts[own.conflicts]) {
      const Turn& other = site.network.turns[conflict.other];
      if (!green[conflict.other.index - site.junction.turns.first] || conflict.long_only) continue;
      if (site.movement_of(own).from == site.movement_of(other).from) continue;
      if (sharing == Sharing::kNever || !face_each_other(site.approach_of(own), site.approach_of(other)))
        return false;
    }
  }
  return true;
}

void unite(TurnSet& set, const TurnSet& added) {
  for (size_t k = 0; k < set.size(); ++k) set[k] = set[k] || added[k];
}

/// The far-side turns of a phase that have a lane of their own and must cross two or more oncoming lanes.
TurnSet turns_to_protect(const JunctionSite& site, const TurnSet& green) {
  const Network& network = site.network;
  TurnSet set(green.size());
  for (size_t k = 0; k < set.size(); ++k) {
    const Turn& turn = turn_at(site, k);
    if (!green[k] || !site.turns_across(site.movement_of(turn))) continue;
    bool own_lane = true;
    for (const TurnId other : network.lanes[turn.from].turns)
      own_lane &= site.turns_across(site.movement_of(network.turns[other]));
    bool busy = false;
    for (const Conflict& conflict : network.conflicts[turn.conflicts]) {
      const Road& oncoming = network.roads[site.movement_of(network.turns[conflict.other]).from];
      busy |= conflict.gives_way && green[conflict.other.index - site.junction.turns.first] &&
              (oncoming.lanes.count >= 2 || oncoming.speed_m_s > from_kmh(65));
    }
    set[k] = own_lane && busy;
  }
  // A movement has one light, whatever the lane.
  for (size_t k = 0; k < set.size(); ++k) {
    for (size_t other = 0; other < set.size() && set[k]; ++other) {
      if (turn_at(site, other).movement == turn_at(site, k).movement) set[other] = true;
    }
  }
  return set;
}

/// A phase for each approach that has none yet, from the most important, shared with all that fit beside it.
std::vector<DraftPhase> vehicle_phases(const JunctionSite& site) {
  std::vector<Inflow> approaches = site.approaches;
  const auto weight = [&](const Inflow& approach) {
    const Road& road = site.network.roads[approach.road];
    return static_cast<int>(road.way_class) * 16 - static_cast<int>(road.lanes.count);
  };
  std::stable_sort(approaches.begin(), approaches.end(),
                   [&](auto& a, auto& b) { return weight(a) < weight(b); });

  std::vector<DraftPhase> phases;
  std::vector<bool> served(approaches.size());
  for (size_t first = 0; first < approaches.size(); ++first) {
    if (served[first]) continue;
    TurnSet green = turns_from(site, approaches[first]);
    served[first] = true;
    const auto add_those_that_fit = [&](bool already_served, Sharing sharing) {
      for (size_t k = 0; k < approaches.size(); ++k) {
        const TurnSet added = turns_from(site, approaches[k]);
        const bool last_chance = phases.size() + 1 >= kMostPhases;
        if (served[k] != already_served || !(last_chance || fits(site, green, added, sharing))) continue;
        unite(green, added);
        served[k] = true;
      }
    };
    add_those_that_fit(false, Sharing::kGivingWay);
    add_those_that_fit(true, Sharing::kNever);
    phases.push_back({green, weight(approaches[first]) == weight(approaches[0]) ? kMainTiming : kSideTiming});
    const TurnSet protect = turns_to_protect(site, green);
    if (std::count(protect.begin(), protect.end(), true) > 0 && phases.size() + 1 < kMostPhases) {
      phases.push_back({protect, kProtectedTiming, true});
    }
  }
  return phases;
}

/// People walk with a phase in which only turning vehicles, on their way out, pass over their crossing.
bool people_walk_in(const JunctionSite& site, const DraftPhase& phase, CrossingId crossing) {
  if (phase.protects) return false;
  const TurnSet& green = phase.turns;
  for (size_t k = 0; k < green.size(); ++k) {
    const Turn& turn = turn_at(site, k);
    for (const CrossingConflict& sweep : site.network.crossing_conflicts[turn.crossings]) {
      if (!green[k] || sweep.crossing != crossing) continue;
      const bool on_the_way_out = sweep.enter_m + sweep.leave_m > turn.path.length_m * 0.8F;
      if (site.movement_of(turn).bearing == Bearing::kThrough || !on_the_way_out) return false;
    }
  }
  return true;
}

/// Whether a movement may be green while the rest of its approach is red: it is the main one, or has its own
/// lanes.
bool goes_by_itself(const JunctionSite& site, MovementId id) {
  const Network& network = site.network;
  const Movement& movement = network.movements[id];
  bool straightest = true;
  bool own_lanes = true;
  for (const MovementId other : network.roads[movement.from].movements) {
    if (other == id) continue;
    straightest &= std::fabs(movement.angle_deg) < std::fabs(network.movements[other].angle_deg);
    own_lanes &= (movement.car_lanes & network.movements[other].car_lanes) == 0;
  }
  return straightest || own_lanes;
}

/// Adds to each full phase the single movements that meet nothing in it, unless that costs a crossing its
/// last phase.
void add_overlaps(const JunctionSite& site, std::vector<DraftPhase>& phases) {
  const auto walkable = [&] {
    uint32_t count = 0;
    for (const CrossingId id : site.junction.crossings) {
      const auto serves = [&](const DraftPhase& phase) { return people_walk_in(site, phase, id); };
      count += std::any_of(phases.begin(), phases.end(), serves) ? 1 : 0;
    }
    return count;
  };
  const uint32_t walkable_before = walkable();
  for (const Inflow& approach : site.approaches) {
    for (const MovementId movement : site.network.roads[approach.road].movements) {
      if (!goes_by_itself(site, movement)) continue;
      TurnSet added(site.junction.turns.count);
      for (size_t k = 0; k < added.size(); ++k) added[k] = turn_at(site, k).movement == movement;
      for (DraftPhase& phase : phases) {
        if (phase.protects || !fits(site, phase.turns, added, Sharing::kNever)) continue;
        const TurnSet before = phase.turns;
        unite(phase.turns, added);
        if (phase.turns != before && walkable() < walkable_before) phase.turns = before;
      }
    }
  }
}

/// Whatever is green in the same phases is one group. Past the limit a signal joins a group that is green in
/// some of its phases, or the first; the junction's grants keep that safe.
uint8_t group_for(std::vector<uint32_t>& groups, uint32_t phases) {
  auto found = std::find(groups.begin(), groups.end(), phases);
  if (found == groups.end() && groups.size() < kMostGroups) found = groups.insert(found, phases);
  if (found == groups.end())
    found = std::find_if(groups.begin(), groups.end(), [&](uint32_t g) { return (g & ~phases) == 0; });
  return found == groups.end() ? 0 : static_cast<uint8_t>(found - groups.begin());
}

}  // namespace

SignalPlan plan_signal(const JunctionSite& site) {
  Network& network = site.network;
  std::vector<DraftPhase> drafts = vehicle_phases(site);
  add_overlaps(site, drafts);
  const auto phases_where = [&, count = drafts.size()](const auto& holds) {
    uint32_t set = 0;
    for (size_t p = 0; p < count; ++p) set |= holds(drafts[p]) ? 1U << p : 0;
    return set;
  };

  std::vector<uint32_t> groups;
  float fastest_m_s = 0;
  float longest_m = 0;
  for (uint32_t k = 0; k < site.junction.turns.count; ++k) {
    Turn& turn = network.turns[site.junction.turns[k]];
    turn.signal_group =
        group_for(groups, phases_where([&](const DraftPhase& phase) { return bool{phase.turns[k]}; }));
    fastest_m_s = std::max(fastest_m_s, network.roads[site.movement_of(turn).from].speed_m_s);
    longest_m = std::max(longest_m, turn.path.length_m);
  }

  const uint32_t walk_phase = 1U << drafts.size();
  const auto walks_in = [&](CrossingId id) {
    return phases_where([&](const DraftPhase& phase) { return people_walk_in(site, phase, id); });
  };
  bool needs_walk_phase = false;
  for (const CrossingId id : site.junction.crossings) needs_walk_phase |= walks_in(id) == 0;
  for (const CrossingId id : site.junction.crossings) {
    network.crossings[id].signal_group =
        group_for(groups, walks_in(id) | (needs_walk_phase ? walk_phase : 0));
  }
  if (needs_walk_phase) {
    // Where the lights serve people alone, drivers get a fair green between their turns.
    if (drafts.size() == 1) drafts[0].timing.shortest_s = 20;
    drafts.push_back({{}, kWalkTiming});
  }

  SignalPlan plan;
  for (size_t p = 0; p < drafts.size(); ++p) {
    plan.phases.push_back(drafts[p].timing);
    for (size_t g = 0; g < groups.size(); ++g) plan.phases[p].green |= uint64_t{groups[g] >> p & 1U} << g;
  }
  // The amber lets whoever cannot stop reach the line, and the clearance gets them most of the way across.
  plan.amber_s = fastest_m_s > from_kmh(65) ? 5 : fastest_m_s > from_kmh(55) ? 4 : 3;
  plan.clearance_s = maths::clamp(std::floor(longest_m / 14), 1.0F, 4.0F);
  return plan;
}

}  // namespace boulevard
