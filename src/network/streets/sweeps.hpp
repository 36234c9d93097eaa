#pragma once

#include <vector>

#include "network/agents.hpp"
#include "network/geometry/four.hpp"
#include "network/streets/draft.hpp"

namespace boulevard::streets {

/// The ground that bodies sweep on the turns of one junction.
///
/// A body's ends lie on its turn, so on a curve it sweeps a band that bulges inwards. That band is held
/// twice: as discs about a metre apart, and as a few capsules. One band's discs are tested against another's
/// capsules.
class Sweeps {
 public:
  /// `line` goes straight on beyond its ends, in the directions of the lanes that it joins.
  /// `modes` are those whose bodies it must allow for, besides a lorry's.
  void add_turn(const Polyline& line, Vec2 in, Vec2 out, Modes modes = 0);
  /// Keeps the memory for the next junction.
  void clear();

  /// The stretch of a turn on which a body can touch one on another. Turns are numbered as they were added.
  std::optional<Stretch> lorries_touch(uint32_t turn, uint32_t other) const;
  std::optional<Stretch> vans_touch(uint32_t turn, uint32_t other) const;

 private:
  static constexpr uint32_t kBatch = 4;

  /// Like all places here, relative to `origin_`.
  struct Discs {
    Four x;
    Four y;
    Four radius;
    Bounds bounds;
  };
  struct Capsule {
    Bounds bounds;
    Vec2f from;
    Vec2f span;
    float per_length2 = 0;
    float radius = 0;
  };
  struct Band {
    Range discs;
    Range capsules;
    Bounds bounds;
  };
  struct Sweep {
    Band van;
    Band lorry;
    double step_m = 0;
  };

  void sample_line(const Polyline& line, Vec2 in, Vec2 out, uint32_t count, double step_m, BodySize body);
  Band add_band(uint32_t count, double step_m, BodySize body, float swing_share = 0);
  void add_capsules(uint32_t first_batch, uint32_t count);
  /// Bit k is set if disc k of the batch touches any of the capsules.
  static uint32_t touching(const Discs& discs, Span<const Capsule> capsules);
  std::optional<Stretch> touch(const Band& own, const Band& band, double step_m) const;

  Vec2 origin_;
  std::vector<Vec2f> samples_;  ///< Along the turn in hand, from `lead_` steps before its start.
  uint32_t lead_ = 0;
  Table<Discs> discs_;
  Table<Capsule> capsules_;
  std::vector<Sweep> sweeps_;
};

}  // namespace boulevard::streets
