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
  const double widths_m = link.half_width_m + draft.links[crossover.links[1 - side]].half_width_m;
  const double reach_m = widths_m / std::max(crossover.sine, 0.15) + kBridgeApproachM;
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
  bool moved = true;
  for (int round = 0; round < kMostRounds && moved; ++round) {
    moved = false;
    for (const Crossover& crossover : crossovers) moved = separate(crossover, draft) || moved;
  }
}

}  // namespace boulevard::streets
