#pragma once

#include <vector>

#include "network/tracks/track_map.hpp"

namespace boulevard::tracks {

struct AlignedPattern {
  RailCourse course;
  std::vector<Alignment> alignments;  ///< More than one only if the pattern reverses at a stop.
};

/// Finds a pattern's way over the mapped tracks, and marks them as used. Where there is none, the way follows
/// the pattern's shape on `own_level`.
AlignedPattern align_pattern(const StreetPlan& plan, PatternId id, int8_t own_level, TrackMap& map,
                             LegSearch& search);

}  // namespace boulevard::tracks
