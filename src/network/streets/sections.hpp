#pragma once

#include <array>

#include "network/roads.hpp"
#include "plan/cross_section.hpp"

namespace boulevard::streets {

/// A lane as its drivers see it.
struct LaneSlot {
  double left_m = 0;  ///< Its centre's offset from the street's centre line.
  float width_m = 0;
  Modes modes = 0;
  Arrows arrows = 0;
};

/// The lanes of one direction, from the kerb outwards.
struct LaneLayout {
  std::array<LaneSlot, kMostLanes> lanes;
  uint32_t count = 0;
  double standing_left_m = 0;  ///< Where a car stands at the kerb.

  /// The offset of a lane, or of the outermost if there are fewer.
  double left_at(uint32_t lane) const { return lanes[maths::min(lane, (count - 1) % kMostLanes)].left_m; }
};

LaneLayout lane_layout(const CrossSection& section, bool forward, Side driving_side);

Modes lane_modes(const CrossSection& section, bool forward);
uint32_t lane_count(const CrossSection& section);
double half_width_of(const CrossSection& section);
bool has_walkway(const CrossSection& section, Side side);

/// Whether its only lane runs both ways, and is no track.
bool is_shared_lane(const CrossSection& section);
bool is_single_track(const CrossSection& section);

/// Whether the two are alike but for their arrows. `opposed` reads `b` from its other end.
bool same_strips(const CrossSection& a, const CrossSection& b, bool opposed);

/// Copies the arrows of one direction from a section that has as many lanes, and otherwise clears them.
void copy_arrows(const CrossSection& from, bool from_forward, CrossSection& to, bool to_forward);

/// The section that is built: no lane too narrow for a lorry, none but a track that runs both ways, and at
/// most `kMostLanes` each way.
CrossSection as_built(const CrossSection& mapped, Side driving_side);

/// Takes up to `by_m` off the width between the kerbs, as far as the strips can give.
void narrow(CrossSection& section, double by_m);

}  // namespace boulevard::streets
