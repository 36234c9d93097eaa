#pragma once

#include <cstdint>
#include <vector>

#include "network/geometry/polyline.hpp"
#include "network/path.hpp"
#include "plan/street_plan.hpp"

namespace boulevard {

inline constexpr float kLevelHeightM = 5.0F;  ///< Clears a lorry and a bridge's deck.
inline constexpr float kSteepestGrade = 0.15F;

struct ProfileKnot {
  double along_m = 0;
  float z_m = 0;
  int8_t level = 0;  ///< From here on.
};

/// The height and level along a line, in order. Height runs straight from knot to knot and is flat beyond the
/// ends. Without knots, the line lies on the ground.
using Profile = std::vector<ProfileKnot>;

ProfileKnot profile_at(const Profile& profile, double along_m);

/// The profile of a stretch, measured from `from_m` and scaled to `length_m`. `to_m` may be the smaller.
Profile cut(const Profile& profile, double from_m, double to_m, double length_m);

/// The profile of a path that has been added; empty if it lies on the ground.
Profile profile_of(Span<const PathPoint> line);

/// The height of each node: that of its ways' level, or midway between their levels where they differ.
Table<float> node_heights(const StreetPlan& plan);

/// Appends a stretch on one level, easing from and to the heights at its ends.
void add_stretch(Profile& profile, double from_m, double to_m, int8_t level, float from_z_m, float to_z_m);

/// Appends a line to a pool such as `Network::points`, with a point at each knot of the profile. Its ends
/// stay where they are, unless they are under a centimetre apart.
Path add_path(Table<PathPoint>& points, const Polyline& line, double width_m, const Profile& profile = {});

Polyline polyline_of(Span<const PathPoint> line);

}  // namespace boulevard
