#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "network/streets/draft.hpp"

namespace boulevard::streets {

/// A stretch of a link that becomes a junction.
struct Cutout {
  double from_m = 0;
  double to_m = 0;
  std::array<Mark, 2> crossings = {};  ///< On the arm before it and the arm after it.
  JunctionKind kind = JunctionKind::kPriority;
  ClusterId cluster = {};  ///< None until it has one of its own, or shares one.
};

/// Where a footway crosses tracks that lie too close together to wait between, one junction must hold them
/// all. This draws their cut-outs out until they lie abreast, and gives them a shared cluster with no
/// vertices yet. `cutouts` are by link, in order along it.
void join_track_crossings(const Table<Link>& links, std::vector<std::vector<Cutout>>& cutouts,
                          Table<Cluster>& clusters);

}  // namespace boulevard::streets
