#pragma once

#include "validation/crowd_scene.hpp"

/// Street scenes, to be looked at frame by frame and tested.
namespace boulevard::scenes {

/// A street runs east-west between kerbs at y = -5 and y = 5. Each side has a sidewalk 3 m wide and 60 m
/// long, and a crossing 4 m wide joins their middles at x = 0.
struct CrossedStreet {
  static constexpr float kKerbM = 5;
  static constexpr float kInsetM = 1.5F;  ///< From each end of the crossing to its kerb.

  WalkwayId south_west, south_east, north_west, north_east;  ///< All drawn eastwards.
  WalkwayId crossing;                                        ///< Drawn northwards.
  Network network;

  CrossedStreet();

  /// From the west end of the south side to the east end of the north.
  std::vector<Traversal> northwards() const {
    return {forward(south_west), forward(crossing), forward(north_east)};
  }
  std::vector<Traversal> along_the_south() const { return {forward(south_west), forward(south_east)}; }
};

/// People cross `CrossedStreet` every way, and pass along it, under a light that is green for the last 20 s
/// of each minute.
Scene busy_crossing(uint64_t seed = 1);

/// Two paths cross at the origin. From each of the four ends, people make for each of the other three, all at
/// once: far more than the middle can pass.
Scene crossing_streams(float width_m, uint32_t people, uint64_t seed = 1);

/// People go north from a wide sidewalk over a crossing 4 m wide, whose kerbs are at y = 1.2 and y = 14.8,
/// and straight into a corner 1 m wide. `against` come the other way. The gate is always open.
Scene crossing_into_a_corner(uint32_t people, uint32_t against, uint64_t seed = 1);

/// As many people each way, from rooms 6 m wide, through a passage 8 m long.
Scene passage_both_ways(float width_m, uint32_t people, uint64_t seed = 1);

/// Two streams of people go round the right-angled corner of a sidewalk 3.5 m wide, at the origin.
Scene busy_corner(uint64_t seed = 1);

}  // namespace boulevard::scenes
