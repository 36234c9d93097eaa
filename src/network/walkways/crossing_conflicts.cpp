#include <algorithm>
#include <vector>

#include "network/agents.hpp"
#include "network/walkways/stages.hpp"

namespace boulevard::walk {
namespace {

/// A crossing's surface between its kerbs.
struct Zebra {
  CrossingId id;
  Band band;
  Bounds bounds;
};

Zebra zebra_of(const Network& network, CrossingId id) {
  const Path& path = network.walkways[network.crossings[id].walkway].path;
  const Vec2 start = to_vec2(network.points[path.points].front().at);
  const Vec2 end = to_vec2(network.points[path.points].back().at);
  const Band band = {start, unit(end - start), path.width_m / 2};
  return {id, band, Bounds::of(box_of(start, end).grown(band.half_width_m))};
}

std::optional<CrossingConflict> conflict_with(const Crossing& crossing, const Zebra& zebra,
                                              Span<const Hazard> hazards, double turn_m) {
  Stretch across;
  Stretch by_path;  // Where the path itself comes near.
  double first_front_m = 1e30;
  double last_rear_m = -1e30;
  for (const Hazard& hazard : hazards) {
    if (!Bounds::of(hazard).meets(zebra.bounds)) continue;
    const Capsule capsule = hazard.capsule();
    const Stretch stretch = touched(zebra.band, capsule);
    if (stretch.to_m < crossing.near_kerb_m || stretch.from_m > crossing.far_kerb_m) continue;
    across.add(stretch.from_m);
    across.add(stretch.to_m);
    if (hazard.cuts_corner != 0) {
      first_front_m = std::min(first_front_m, hazard.to_m());
      last_rear_m = std::max(last_rear_m, hazard.from_m());
      continue;
    }
    const Stretch shares = shares_within(zebra.band.local(capsule.a), zebra.band.local(capsule.b),
                                         zebra.band.half_width_m + capsule.radius_m);
    for (const double share : {shares.from_m, shares.to_m})
      by_path.add(hazard.from_m() + (hazard.to_m() - hazard.from_m()) * share);
  }
  if (across.empty()) return std::nullopt;
  // Where only a lorry's flank reaches the crossing, it may do so up to a step before or after those poses.
  const double doubt_m = by_path.empty() ? kPoseStepM : 0;
  const double enter_m = maths::clamp(std::min(by_path.from_m, first_front_m - doubt_m), 0.0, turn_m);
  const double leave_m = maths::clamp(std::max(by_path.to_m, last_rear_m + doubt_m), enter_m, turn_m);
  return CrossingConflict{zebra.id, static_cast<float>(enter_m), static_cast<float>(leave_m),
                          slices_between(crossing, static_cast<float>(across.from_m) - kPersonRadiusM,
                                         static_cast<float>(across.to_m) + kPersonRadiusM)};
}

/// Leaves each turn's range relative to the list that is returned.
std::vector<CrossingConflict> junction_conflicts(const Hazards& hazards, JunctionId id, Network& network) {
  std::vector<CrossingConflict> conflicts;
  std::vector<Zebra> zebras;
  for (const CrossingId crossing : network.junctions[id].crossings)
    zebras.push_back(zebra_of(network, crossing));
  hazards.of_turns(id, [&](const Sweep& sweep, Span<const Hazard> swept) {
    Turn& turn = network.turns[sweep.turn];
    const auto first = static_cast<uint32_t>(conflicts.size());
    for (const Zebra& zebra : zebras) {
      if (!sweep.bounds.meets(zebra.bounds)) continue;
      if (const auto conflict = conflict_with(network.crossings[zebra.id], zebra, swept, turn.path.length_m))
        conflicts.push_back(*conflict);
    }
    std::sort(conflicts.begin() + first, conflicts.end(),
              [](const CrossingConflict& a, const CrossingConflict& b) {
                return a.enter_m != b.enter_m ? a.enter_m < b.enter_m : a.crossing < b.crossing;
              });
    turn.crossings = {first, static_cast<uint32_t>(conflicts.size()) - first};
  });
  return conflicts;
}

}  // namespace

void find_crossing_conflicts(const Hazards& hazards, const Driver& driver, Network& network) {
  Table<std::vector<CrossingConflict>> found(network.junctions.size());
  driver.blocks(found.count(), 256, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) found[k] = junction_conflicts(hazards, JunctionId(k), network);
  });
  for (uint32_t k = 0; k < found.count(); ++k) {
    for (const TurnId turn : network.junctions[k].turns)
      network.turns[turn].crossings.first += network.crossing_conflicts.count();
    network.crossing_conflicts.insert(network.crossing_conflicts.end(), found[k].begin(), found[k].end());
  }
}

}  // namespace boulevard::walk
