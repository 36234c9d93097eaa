#pragma once

#include <cstdint>
#include <vector>

#include "base/driver.hpp"
#include "network/geometry/box_grid.hpp"
#include "network/network.hpp"
#include "network/walkways/bundle.hpp"

namespace boulevard::walk {

/// Covers the error of describing a swept area by a few capsules.
inline constexpr double kSweepMarginM = 0.15;

/// How far a lorry may reach between two of its poses beyond both. People keep that far from a walkway's edge
/// anyway, but they stand right at a crossing's kerb.
inline constexpr double kNotchM = 0.12;

/// What one turn sweeps, or a stretch of one lane.
struct Sweep {
  Bounds bounds;
  Range bundles;
  TurnId turn;
  RoadId road;
};

/// What the turns of some junctions sweep, and the roads that lead to them.
struct District {
  Table<Bundle> bundles;
  Table<Bounds> bounds;  ///< Of each bundle. Kept apart, like the next, since most are only ever tested.
  Table<Levels> levels;
  Table<Sweep> sweeps;
  Table<Range> zones;  ///< Sweeps that lie together: first each junction's, in order of its turns.
};

District sweep_district(const Network& network, IdRange<JunctionId> junctions);

struct NearBundle {
  Bounds bounds;
  const Bundle* bundle = nullptr;
};

/// All the ground that vehicles sweep. It never changes, so threads may share it.
class Hazards {
 public:
  Hazards(const Network& network, const Driver& driver);

  /// Calls `visit(bundle, sweep)` for those on any of `levels` whose bounds meet the box.
  template <class Visit>
  void near(const Box& box, Levels levels, const Visit& visit) const {
    const Bounds bounds = Bounds::of(box);
    sweeps_near(box, [&](const District& district, const Sweep& sweep) {
      sift(
          sweep.bundles.first, sweep.bundles.first + sweep.bundles.count,
          [&](uint32_t k) {
            return both(district.bounds[k].meets(bounds), (district.levels[k] & levels) != 0);
          },
          [&](uint32_t k) { visit(district.bundles[k], sweep); });
    });
  }

  /// The same bundles, at the start of `store`. It is quicker than a visit, since it takes no branch for
  /// each.
  Span<const NearBundle> collect(const Box& box, Levels levels, std::vector<NearBundle>& store) const;

  /// Calls `visit(sweep, bundles)` for each turn of a junction, in order.
  template <class Visit>
  void of_turns(JunctionId junction, const Visit& visit) const {
    const District& district = districts_[junction.index / kJunctionsPerDistrict];
    for (const Sweep& sweep : district.sweeps[district.zones[junction.index % kJunctionsPerDistrict]])
      visit(sweep, district.bundles[sweep.bundles]);
  }

  /// The room between a straight piece and the nearest hazard, up to `enough_m`; negative inside one.
  double room_m(Vec2 from, Vec2 to, Levels levels, double enough_m) const;

 private:
  static constexpr uint32_t kJunctionsPerDistrict = 256;

  struct Zone {
    uint32_t district = 0;
    Range sweeps;
  };

  template <class Visit>
  void sweeps_near(const Box& box, const Visit& visit) const {
    const Bounds bounds = Bounds::of(box);
    grid_.near(box, [&](uint32_t index) {
      const District& district = districts_[zones_[index].district];
      const Range sweeps = zones_[index].sweeps;
      sift(
          sweeps.first, sweeps.first + sweeps.count,
          [&](uint32_t k) { return district.sweeps[k].bounds.meets(bounds); },
          [&](uint32_t k) { visit(district, district.sweeps[k]); });
    });
  }

  std::vector<District> districts_;
  std::vector<Zone> zones_;
  BoxGrid grid_;
};

}  // namespace boulevard::walk
