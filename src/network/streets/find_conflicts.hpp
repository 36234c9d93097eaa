#pragma once

#include <array>
#include <vector>

#include "network/geometry/box_grid.hpp"
#include "network/geometry/polyline.hpp"
#include "network/junctions.hpp"

namespace boulevard::streets {

/// Finds the conflicts between the turns of one junction after another, and keeps its memory between them.
///
/// A body's ends lie on its turn, so on a curve it sweeps a band that bulges inwards. That band is held
/// twice: as discs about a metre apart, and as a few capsules. One turn's discs are tested against another's
/// capsules.
class ConflictFinder {
 public:
  /// `line` goes straight on beyond its ends, in the directions of the lanes that it joins.
  void add_turn(const Polyline& line, Vec2 in, Vec2 out);

  /// Appends the conflicts of the turns added since the last call, which are `turns`, the first of them
  /// numbered `first`, and sets their `Turn::conflicts`.
  void finish(Span<Turn> turns, uint32_t first, Table<Conflict>& conflicts);

 private:
  static constexpr uint32_t kBatch = 8;

  /// Laid out so that the compiler tests a batch at once. Places are relative to `origin_`.
  struct Discs {
    std::array<float, kBatch> x;
    std::array<float, kBatch> y;
    std::array<float, kBatch> radius;
  };
  struct Capsule {
    Vec2f from;
    Vec2f span;
    float per_length2 = 0;
    float radius = 0;
  };
  struct Band {
    Range discs;
    Range capsules;
    Box box;
  };
  struct Sweep {
    Band van;
    Band lorry;
    double step_m = 0;
  };
  /// The first and last of a band's discs that touch another band.
  struct Touch {
    uint32_t first = kNoIndex;
    uint32_t last = 0;
  };
  struct Found {
    uint32_t turn = 0;
    Conflict conflict;
  };

  Band add_band(double step_m, uint32_t count, double length_m, double width_m);
  void add_capsules(const Range& discs, uint32_t count);
  Touch touch(const Band& band, const Band& other) const;
  void compare(Span<const Turn> turns, uint32_t a, uint32_t b, uint32_t first);

  Vec2 origin_;
  std::vector<Vec2f> samples_;  ///< Along the turn in hand, from `lead_` steps before its start.
  uint32_t lead_ = 0;
  Table<Discs> discs_;
  Table<Capsule> capsules_;
  std::vector<Sweep> sweeps_;
  std::vector<Found> found_;
};

}  // namespace boulevard::streets
