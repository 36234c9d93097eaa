#include <algorithm>
#include <bit>
#include <vector>

#include "network/agents.hpp"
#include "network/walkways/course.hpp"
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

/// Where a turn's vehicles touch a crossing.
struct Contact {
  Stretch across;
  Stretch by_path;  ///< Along the turn, where the path itself comes near.
  double first_front_m = 1e30;
  double last_rear_m = -1e30;
};

void add_contact(const Band& band, const Bundle& bundle, uint32_t k, Contact& contact) {
  if (bundle.bodies) {
    contact.first_front_m = std::min(contact.first_front_m, bundle.to_m(k));
    contact.last_rear_m = std::max(contact.last_rear_m, bundle.from_m(k));
    return;
  }
  const Capsule capsule = bundle.capsule(k);
  const Stretch shares =
      shares_within(band.local(capsule.a), band.local(capsule.b), band.half_width_m + capsule.radius_m);
  if (shares.empty()) return;
  for (const double share : {shares.from_m, shares.to_m})
    contact.by_path.add(bundle.from_m(k) + (bundle.to_m(k) - bundle.from_m(k)) * share);
}

std::optional<CrossingConflict> conflict_with(const Crossing& crossing, const Zebra& zebra,
                                              Span<const Bundle> bundles, double turn_m) {
  Contact contact;
  for (const Bundle& bundle : bundles) {
    const FourStretches rough = bundle.roughly_touched(zebra.band, bundle.bodies ? kNotchM : 0);
    const FourFlags hit =
        rough.hit & (rough.to_m > crossing.near_kerb_m) & (rough.from_m < crossing.far_kerb_m);
    for (uint32_t left = set_lanes(hit) & ((1U << bundle.count) - 1); left != 0; left &= left - 1) {
      const auto k = static_cast<uint32_t>(std::countr_zero(left));
      contact.across.add(rough.from_m[k]);
      contact.across.add(rough.to_m[k]);
      add_contact(zebra.band, bundle, k, contact);
    }
  }
  const auto [across, by_path, first_front_m, last_rear_m] = contact;
  if (across.empty()) return std::nullopt;
  // A lorry's flank may reach the crossing up to a step before or after the poses that do. That matters only
  // where the flank comes before the front, or stays after the rear.
  constexpr double kAskewM = 0.4;  // The corner of a body that swings round leads its front.
  const double flank_m = by_path.empty() || first_front_m < by_path.from_m - kAskewM ? kPoseStepM : 0;
  const double tail_m = by_path.empty() || last_rear_m > by_path.to_m + kAskewM ? kPoseStepM : 0;
  const double swing_m = last_rear_m > by_path.to_m - kPoseStepM ? kAskewM : 0;  // Between two poses.
  const double enter_m =
      maths::clamp(std::min(by_path.from_m, first_front_m - flank_m) - kAskewM, 0.0, turn_m);
  const double leave_m =
      maths::clamp(std::max(by_path.to_m + swing_m, last_rear_m + tail_m) + kAskewM, enter_m, turn_m);
  return CrossingConflict{zebra.id, static_cast<float>(enter_m), static_cast<float>(leave_m),
                          slices_between(crossing, static_cast<float>(across.from_m) - kPersonRadiusM,
                                         static_cast<float>(across.to_m) + kPersonRadiusM)};
}

/// Leaves each turn's range relative to the list that is returned.
std::vector<CrossingConflict> junction_conflicts(const Hazards& hazards, JunctionId id, Network& network) {
  std::vector<CrossingConflict> conflicts;
  if (network.junctions[id].crossings.count > 0)
    conflicts.reserve(size_t{2} * network.junctions[id].turns.count);
  thread_local std::vector<Zebra> zebras;
  zebras.clear();
  for (const CrossingId crossing : network.junctions[id].crossings)
    zebras.push_back(zebra_of(network, crossing));
  hazards.of_turns(id, [&](const Sweep& sweep, Span<const Bundle> swept) {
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
