#pragma once

#include <vector>

#include "validation/crowd_scene.hpp"

/// The laboratory experiments on walking, for the validation and, with shorter times, for the tests.
namespace boulevard::scenes {

/// A corridor without ends: a ring about the origin, filled evenly.
struct Corridor {
  float width_m = 1.8F;
  float density_m2 = 1;
  bool two_way = false;
  float length_m = 80;
  uint64_t seed = 1;
  bool keep_to_one_side = true;

  double radius_m() const { return length_m / (2 * maths::kPi); }
  /// Directions are mixed at random, and even and odd ids go opposite ways.
  bool goes_back(AgentId agent) const { return two_way && agent.index % 2 == 1; }
};

Scene fill_corridor(const Corridor& corridor);

/// Runs a corridor on, and gives the mean speed along its centre line, each in their own direction.
double measure_speed(Scene& scene, const Corridor& corridor, int seconds);

double corridor_speed(const Corridor& corridor, int settle_s, int measure_s);

/// The share of people whose nearest neighbour goes the same way: a half in a random mix.
double share_in_lanes(const std::vector<Pose>& poses, const Corridor& corridor);

/// The mean number of lanes side by side: in each 4 m of the ring, the runs of one direction from the inner
/// wall to the outer. The direction is that of the majority in a band as wide as a person.
double count_lanes(const std::vector<Pose>& poses, const Corridor& corridor);

/// People stand at 2.8 per m² in a room 7 m wide, and leave it eastwards by a passage that runs from x = 0 to
/// x = 3.
Scene fill_room(float opening_m, uint32_t people, uint64_t seed);

/// People per second through the opening, leaving out the first and last tenth of them.
double opening_flow(float opening_m, uint32_t people, uint64_t seed = 1);

}  // namespace boulevard::scenes
