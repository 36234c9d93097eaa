#pragma once

#include <string>
#include <vector>

#include "physics/scenery.hpp"

/// Courses, circuits, computer drivers, laps and replays. docs/race.md describes them.
namespace boulevard::race {

/// A cross-section of the track. A barrier runs along each edge.
struct Station {
  Vec2 at;
  Vec2 direction;     ///< Of racing; a unit vector.
  double left_m = 0;  ///< From `at` to the barrier.
  double right_m = 0;
  physics::Height height;

  Vec2 beside(double to_the_left_m) const { return at + left_of(direction) * to_the_left_m; }
};

/// A closed track, as equally spaced stations. The first is the start and finish line, and follows the last.
struct Circuit {
  std::string name;
  std::vector<Station> stations;
  double spacing_m = 0;
  bool on_streets = false;  ///< It was found in a map, and lies in that map's projection.

  uint32_t count() const { return static_cast<uint32_t>(stations.size()); }
  double length_m() const { return spacing_m * count(); }
  /// Any whole number names a station, since they go round.
  uint32_t wrap(int64_t index) const {
    const int64_t rest = index % int64_t{count()};
    return static_cast<uint32_t>(rest < 0 ? rest + count() : rest);
  }
  const Station& operator[](int64_t index) const { return stations[wrap(index)]; }
};

/// A point of a circuit's rough centre line.
struct Guidepost {
  Vec2 at;
  double half_width_m = 0;
  physics::Height height;
};

/// Smooths a closed line until cars can drive it, and narrows it where it bends tightly or passes itself.
/// The start is at the first post. Lengths are whole millimetres, so that a circuit can be written down.
Circuit lay_circuit(const std::vector<Guidepost>& posts);

/// Works out the directions and the spacing from the stations' places.
Circuit circuit_through(std::vector<Station> stations);

/// One over the radius of the circle through three points; positive for a bend to the left.
double curvature_per_m(Vec2 before, Vec2 at, Vec2 after);

physics::Scenery barriers_of(const Circuit& circuit);

}  // namespace boulevard::race
