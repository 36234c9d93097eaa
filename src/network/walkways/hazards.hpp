#pragma once

#include <cstdint>
#include <vector>

#include "base/driver.hpp"
#include "network/geometry/box_grid.hpp"
#include "network/network.hpp"
#include "network/walkways/capsule.hpp"

namespace boulevard::walk {

/// A set of levels, as bits. Those beyond the seventh share one.
using Levels = uint16_t;
constexpr Levels level_bit(int level) {
  return static_cast<Levels>(1U << static_cast<uint32_t>(maths::clamp(level, -8, 7) + 8));
}

/// Covers the error of describing a swept area by a few capsules.
inline constexpr double kSweepMarginM = 0.15;
/// A lorry is posed at steps of this length along a bend.
inline constexpr double kPoseStepM = 2.5;

/// A capsule of ground that vehicles sweep, packed because a large city has millions.
struct Hazard {
  static constexpr float kStepsPerM = 8;

  Point a;
  Point b;
  int16_t from_steps = 0;  ///< How far along its turn `a` lies.
  int16_t to_steps = 0;
  Levels levels = 0;
  uint16_t radius_cm : 15 = 0;
  uint16_t cuts_corner : 1 = 0;  ///< A lorry's body on a bend, not a piece of the path itself.

  Capsule capsule() const { return {to_vec2(a), to_vec2(b), radius_cm * 0.01}; }
  double from_m() const { return static_cast<float>(from_steps) / kStepsPerM; }
  double to_m() const { return static_cast<float>(to_steps) / kStepsPerM; }
};

/// A box in fixed point.
struct Bounds {
  Point low = {INT32_MAX, INT32_MAX};
  Point high = {INT32_MIN, INT32_MIN};

  static Bounds of(const Box& box) { return {to_point(box.low), to_point(box.high)}; }
  static Bounds of(const Hazard& hazard) {
    const int32_t reach = hazard.radius_cm * (Point::kPerMetre / 100 + 1);
    return {{maths::min(hazard.a.x, hazard.b.x) - reach, maths::min(hazard.a.y, hazard.b.y) - reach},
            {maths::max(hazard.a.x, hazard.b.x) + reach, maths::max(hazard.a.y, hazard.b.y) + reach}};
  }
  void add(const Bounds& other) {
    low = {maths::min(low.x, other.low.x), maths::min(low.y, other.low.y)};
    high = {maths::max(high.x, other.high.x), maths::max(high.y, other.high.y)};
  }
  bool meets(const Bounds& other) const {
    // Each of the four tests is a toss-up, so one branch is faster than four.
    return (static_cast<int>(low.x <= other.high.x) & static_cast<int>(other.low.x <= high.x) &
            static_cast<int>(low.y <= other.high.y) & static_cast<int>(other.low.y <= high.y)) != 0;
  }
};

/// The hazards of one turn, or of a stretch of one lane.
struct Sweep {
  Bounds bounds;
  Range hazards;
  TurnId turn;
  RoadId road;
};

/// What the turns of some junctions sweep, and the roads that lead to them.
struct District {
  Table<Hazard> hazards;
  Table<Sweep> sweeps;
  Table<Range> zones;  ///< Sweeps that lie together: first each junction's, in order of its turns.
};

District sweep_district(const Network& network, IdRange<JunctionId> junctions);

/// All the ground that vehicles sweep. It never changes, so threads may share it.
class Hazards {
 public:
  Hazards(const Network& network, const Driver& driver);

  /// Calls `visit(hazard, sweep)` for those on any of `levels` whose bounds meet the box.
  template <class Visit>
  void near(const Box& box, Levels levels, const Visit& visit) const {
    const Bounds bounds = Bounds::of(box);
    grid_.near(box, [&](uint32_t index) {
      const District& district = districts_[zones_[index].district];
      for (const Sweep& sweep : district.sweeps[zones_[index].sweeps]) {
        if (!sweep.bounds.meets(bounds)) continue;
        for (const Hazard& hazard : district.hazards[sweep.hazards])
          if (Bounds::of(hazard).meets(bounds) && (hazard.levels & levels) != 0) visit(hazard, sweep);
      }
    });
  }

  /// Calls `visit(sweep, hazards)` for each turn of a junction, in order.
  template <class Visit>
  void of_turns(JunctionId junction, const Visit& visit) const {
    const District& district = districts_[junction.index / kJunctionsPerDistrict];
    for (const Sweep& sweep : district.sweeps[district.zones[junction.index % kJunctionsPerDistrict]])
      visit(sweep, district.hazards[sweep.hazards]);
  }

  /// The room between a straight piece and the nearest hazard, up to `enough_m`; negative inside one.
  double room_m(Vec2 from, Vec2 to, Levels levels, double enough_m) const;

 private:
  static constexpr uint32_t kJunctionsPerDistrict = 256;

  struct Zone {
    uint32_t district = 0;
    Range sweeps;
  };

  std::vector<District> districts_;
  std::vector<Zone> zones_;
  BoxGrid grid_;
};

}  // namespace boulevard::walk
