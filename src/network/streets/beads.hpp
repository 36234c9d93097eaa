#pragma once

#include "network/streets/draft.hpp"

namespace boulevard::streets {

inline constexpr double kBeadStepM = 4;  ///< The most between two beads.
inline constexpr double kMostShiftM = 5;

/// A place on a link that can slide sideways.
struct Bead {
  Vec2 mapped;
  Vec2 left;  ///< A unit vector.
  double along_m = 0;
  double shift_m = 0;       ///< To the left.
  double push_left_m = 0;   ///< Asked for in this round.
  double push_right_m = 0;  ///< Likewise; not negative.
  double loop_m = 0;        ///< How far a turning loop reaches beyond the kerb.
  ClusterId cluster;
  int8_t level = 0;

  Vec2 at() const { return mapped + left * shift_m; }
};

using Beads = std::vector<Bead>;

/// Beads at a link's corners and stop lines, and every few metres between.
Beads beads_of(const Draft& draft, LinkId id);

/// Carries out the pushes, easing each off along the link, and clears them. Returns whether there were any.
bool slide(Beads& beads);

/// Gives a link its beads' line, and keeps everything that is measured along it in its place.
void follow_beads(const Beads& beads, Link& link);

}  // namespace boulevard::streets
