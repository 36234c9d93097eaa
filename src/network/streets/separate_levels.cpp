#include <algorithm>
#include <bitset>
#include <tuple>
#include <utility>

#include "network/agents.hpp"
#include "network/streets/contacts.hpp"

namespace boulevard::streets {
namespace {

constexpr double kBridgeApproachM = 10;  ///< So that a whole lorry is on the new level before it crosses.
constexpr double kVehicleM = 5;
constexpr int kFarthestLevel = 50;

/// Indexed by a level's byte.
using LevelSet = std::bitset<256>;

/// A body is on the level of its front, so the longer sections of a train need a longer stretch on theirs.
double train_margin_m(const Link& link) {
  return ((link.modes[0] | link.modes[1]) & kTrain) != 0 ? kTrainSection.length_m - kVehicleM + 2 : 0;
}

int8_t level_at(const Draft& draft, const Crossover& crossover, size_t side) {
  return profile_at(draft.links[crossover.links[side]].profile, crossover.along_m[side]).level;
}

/// Puts a stretch of a link on a level, with its height rising to the middle.
void lift(Link& link, double from_m, double to_m, int8_t level) {
  Profile lifted = {profile_at(link.profile, 0)};
  for (const ProfileKnot& knot : link.profile) {
    if (knot.along_m > 0 && knot.along_m < from_m) lifted.push_back(knot);
  }
  lifted.push_back({from_m, profile_at(link.profile, from_m).z_m, level});
  lifted.push_back({(from_m + to_m) / 2, static_cast<float>(level) * kLevelHeightM, level});
  lifted.push_back(profile_at(link.profile, to_m));
  for (const ProfileKnot& knot : link.profile) {
    if (knot.along_m > to_m) lifted.push_back(knot);
  }
  link.profile = lifted;
}

/// How far from a crossover each link overlaps the other.
double crossing_reach_m(const Draft& draft, const Crossover& crossover, double least_sine) {
  const double widths_m =
      draft.links[crossover.links[0]].half_width_m + draft.links[crossover.links[1]].half_width_m;
  return widths_m / std::max(crossover.sine, least_sine);
}

/// Keeps a stretch of a link on one level, and leaves its heights as they are.
void hold_level(Link& link, double from_m, double to_m, int8_t level) {
  Profile held;
  const auto add = [&](ProfileKnot knot) {
    if (knot.along_m >= from_m && knot.along_m < to_m) knot.level = level;
    held.push_back(knot);
  };
  for (const ProfileKnot& knot : link.profile) add(knot);
  for (const double edge_m : {0.0, from_m, to_m}) add(profile_at(link.profile, edge_m));
  std::stable_sort(held.begin(), held.end(),
                   [](const ProfileKnot& a, const ProfileKnot& b) { return a.along_m < b.along_m; });
  link.profile = held;
}

/// Holds a level for `reach_m` on from a place, into the links beyond where it comes to a vertex.
void hold_level_onward(Draft& draft, End leg, double along_m, double reach_m, int8_t level) {
  const auto hold = [&](End end, double from_m, double to_m) {
    Link& link = draft.link(end);
    const double a_m = draft.along_m(end, from_m);
    const double b_m = draft.along_m(end, std::min(to_m, link.length_m));
    if (profile_at(link.profile, b_m).level != level)
      hold_level(link, std::min(a_m, b_m), std::max(a_m, b_m), level);
  };
  const double from_m = draft.along_m(leg, along_m);
  hold(leg, from_m, from_m + reach_m);
  const double beyond_m = from_m + reach_m - draft.link(leg).length_m;
  if (beyond_m > 0 && draft.vertex(leg.other()).ends.size() == 2)
    hold(draft.next_round(leg.other()), 0, beyond_m);
}

/// A bridge or tunnel is often drawn to end within the width of the street that it crosses.
void span_whole_width(const Crossover& crossover, Draft& draft) {
  for (size_t side = 0; side < 2; ++side) {
    const int8_t level = level_at(draft, crossover, side);
    if (std::abs(level) <= std::abs(level_at(draft, crossover, 1 - side))) continue;
    const double reach_m = crossing_reach_m(draft, crossover, 0.2) + kVehicleM +
                           train_margin_m(draft.links[crossover.links[side]]);
    const End start = End::start_of(crossover.links[side]);
    for (const End leg : {start, start.other()})
      hold_level_onward(draft, leg, crossover.along_m[side], reach_m, level);
  }
}

/// A crossover as one of its links sees it: that link is the first of the two.
struct Passing {
  Crossover crossover;
  bool unjoined = false;  ///< They are mapped on one level there.
};

/// The stretch of one of the links on which a vehicle can touch one on the other.
Stretch overlap_of(const Draft& draft, const Crossover& crossover, size_t side, double margin_m) {
  const double reach_m = crossing_reach_m(draft, crossover, 0.04) + margin_m +
                         train_margin_m(draft.links[crossover.links[side]]);
  const double along_m = crossover.along_m[side];
  const double length_m = draft.links[crossover.links[side]].length_m;
  return {std::max(along_m - reach_m, along_m / 16),
          std::min(along_m + reach_m, (along_m + 15 * length_m) / 16)};
}

/// The levels that a link is on anywhere in its overlap with the other.
LevelSet levels_in_overlap(const Draft& draft, const Crossover& crossover, size_t side) {
  const Stretch stretch = overlap_of(draft, crossover, side, kVehicleM);
  const Profile& profile = draft.links[crossover.links[side]].profile;
  LevelSet levels;
  levels.set(static_cast<uint8_t>(profile_at(profile, stretch.from_m).level));
  for (const ProfileKnot& knot : profile) {
    if (knot.along_m > stretch.from_m && knot.along_m < stretch.to_m)
      levels.set(static_cast<uint8_t>(knot.level));
  }
  return levels;
}

/// The nearest level above `level`, or below it if that is underground, that nothing passing over or under a
/// stretch is on.
int8_t free_level(const Draft& draft, Span<const Passing> on_link, const Stretch& stretch, int level) {
  LevelSet taken;
  for (const Passing& passing : on_link) {
    const Stretch overlap = overlap_of(draft, passing.crossover, 0, kVehicleM);
    if (overlap.from_m <= stretch.to_m && overlap.to_m >= stretch.from_m)
      taken |= levels_in_overlap(draft, passing.crossover, 1);
  }
  const int step = level < 0 ? -1 : 1;
  while (std::abs(level) < kFarthestLevel && taken[static_cast<uint8_t>(level)]) level += step;
  return static_cast<int8_t>(level);
}

/// A link is easier to lift outside its junctions, and the lesser street is the likelier to be a ramp.
bool first_gives_way(const Draft& draft, const Crossover& crossover) {
  const auto rank = [&](size_t side) {
    const Link& link = draft.links[crossover.links[side]];
    return std::make_tuple(!cluster_at(draft, link, crossover.along_m[side]),
                           draft.plan.ways[link.way].way_class, crossover.links[side].index,
                           crossover.along_m[side]);
  };
  return rank(0) > rank(1);
}

/// Lifts a link over those that it gives way to. An earlier lift may have covered only part of an overlap.
void lift_over_others(Span<const Passing> on_link, Draft& draft) {
  for (const auto& [crossover, unjoined] : on_link) {
    if (!unjoined || !first_gives_way(draft, crossover) ||
        (levels_in_overlap(draft, crossover, 0) & levels_in_overlap(draft, crossover, 1)).none())
      continue;
    Link& link = draft.links[crossover.links[0]];
    const Stretch stretch = overlap_of(draft, crossover, 0, kBridgeApproachM);
    lift(link, stretch.from_m, stretch.to_m,
         free_level(draft, on_link, stretch, level_at(draft, crossover, 0)));
    draft.warn("streets_cross_without_node",
               "Two streets cross on one level with no shared node, so one was put on another level there.",
               link);
  }
}

}  // namespace

void separate_levels(const std::vector<Crossover>& crossovers, Draft& draft) {
  for (const Crossover& one : crossovers) span_whole_width(one, draft);
  Table<Passing> by_link;
  for (const Crossover& one : crossovers) {
    const bool unjoined = level_at(draft, one, 0) == level_at(draft, one, 1);
    by_link.push_back({one, unjoined});
    by_link.push_back({{{one.links[1], one.links[0]}, {one.along_m[1], one.along_m[0]}, one.sine}, unjoined});
  }
  const auto link_of = [](const Passing& passing) { return passing.crossover.links[0]; };
  std::stable_sort(by_link.begin(), by_link.end(),
                   [&](const Passing& a, const Passing& b) { return link_of(a) < link_of(b); });
  for (Range run; run.first < by_link.count(); run.first += std::exchange(run.count, 0)) {
    while (run.first + run.count < by_link.count() &&
           link_of(by_link[run.first + run.count]) == link_of(by_link[run.first]))
      ++run.count;
    lift_over_others(by_link[run], draft);
  }
}

}  // namespace boulevard::streets
