#include <algorithm>
#include <tuple>

#include "network/streets/contacts.hpp"

namespace boulevard::streets {
namespace {

constexpr double kBridgeApproachM = 10;  ///< So that a whole lorry is on the new level before it crosses.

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
double crossing_reach_m(const Draft& draft, const Crossover& crossover) {
  const double widths_m =
      draft.links[crossover.links[0]].half_width_m + draft.links[crossover.links[1]].half_width_m;
  return widths_m / std::max(crossover.sine, 0.2);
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
  constexpr double kVehicleM = 5;
  for (size_t side = 0; side < 2; ++side) {
    const int8_t level = level_at(draft, crossover, side);
    if (std::abs(level) <= std::abs(level_at(draft, crossover, 1 - side))) continue;
    const double reach_m = crossing_reach_m(draft, crossover) + kVehicleM;
    const End start = End::start_of(crossover.links[side]);
    for (const End leg : {start, start.other()})
      hold_level_onward(draft, leg, crossover.along_m[side], reach_m, level);
  }
}

/// Returns whether it moved one of the two.
bool separate(const Crossover& crossover, Draft& draft) {
  const int8_t level = level_at(draft, crossover, 0);
  if (level != level_at(draft, crossover, 1)) return false;
  // A link is easier to lift outside its junctions, and the lesser street is the likelier to be a ramp.
  const auto rank = [&](size_t side) {
    const Link& link = draft.links[crossover.links[side]];
    return std::make_tuple(!cluster_at(draft, link, crossover.along_m[side]),
                           draft.plan.ways[link.way].way_class);
  };
  const size_t side = rank(0) > rank(1) ? 0 : 1;
  Link& link = draft.links[crossover.links[side]];
  const double reach_m = crossing_reach_m(draft, crossover) + kBridgeApproachM;
  const double along_m = crossover.along_m[side];
  const int moved = std::clamp(level < 0 ? level - 1 : level + 1, -100, 100);
  lift(link, std::max(along_m - reach_m, along_m / 8),
       std::min(along_m + reach_m, (along_m + 7 * link.length_m) / 8), static_cast<int8_t>(moved));
  draft.warn("streets_cross_without_node",
             "Two streets cross on one level with no shared node, so one was put on another level there.",
             link);
  return true;
}

}  // namespace

void separate_levels(const std::vector<Crossover>& crossovers, Draft& draft) {
  constexpr int kMostRounds = 4;  // A lifted link may meet a third on its new level.
  for (const Crossover& crossover : crossovers) span_whole_width(crossover, draft);
  bool moved = true;
  for (int round = 0; round < kMostRounds && moved; ++round) {
    moved = false;
    for (const Crossover& crossover : crossovers) moved = separate(crossover, draft) || moved;
  }
}

}  // namespace boulevard::streets
