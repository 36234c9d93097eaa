#pragma once

#include <optional>

#include "network/places/spots.hpp"

namespace boulevard::siting {

/// A place just outside a wall.
struct Doorstep {
  Vec2 at;
  Vec2 outward;
  double handicap_m = 0;  ///< For being a poor place for a door.
};

struct DoorPath {
  Polyline line;  ///< From the door to the walkway.
  WalkSpot walk;
  double length_m = 0;
  Vec2 outward = {};
};

/// The shortest straight path from any of the doorsteps that the nearest walkways allow.
std::optional<DoorPath> straight_path(const std::vector<Doorstep>& steps, const WalkFinder& walkways,
                                      const Ground& ground);

/// Finds paths that bend round the corners of buildings, by A* over sight lines that are tested only when
/// they are needed. It remembers what it learns of each corner, so the order of the searches matters.
class CornerSearch {
 public:
  CornerSearch(const std::vector<Building>& buildings, const WalkFinder& walkways, const Ground& ground);

  std::optional<DoorPath> find(const std::vector<Doorstep>& steps);

 private:
  struct Corner {
    Vec2 at;
    float least_m = -1;       ///< To the nearest walkway, once known.
    uint32_t reached_in = 0;  ///< The latest search that got here.
    bool indoors = false;
    bool shut_in = false;  ///< No path leads from it to a walkway.
  };
  struct Reached {
    Vec2 at;
    double gone_m;
    uint32_t before;  ///< In `reached_`.
    uint32_t corner;
    uint32_t points;
  };
  struct Hop {
    double estimate_m;
    uint32_t from;    ///< In `reached_`.
    uint32_t corner;  ///< `kNoIndex` for the last stretch, to a walkway.
    friend bool operator<(const Hop& a, const Hop& b) {
      if (a.estimate_m != b.estimate_m) return a.estimate_m > b.estimate_m;
      return a.from != b.from ? a.from > b.from : a.corner > b.corner;
    }
  };

  bool is_shut_in(Vec2 at) const;
  void reach(const Reached& place);
  void offer(const Hop& hop);
  DoorPath trace(uint32_t last, const std::vector<Doorstep>& steps) const;

  const WalkFinder* walkways_;
  const Ground* ground_;
  std::vector<Corner> corners_;
  BoxGrid grid_;
  std::vector<Reached> reached_;
  std::vector<Landing> landings_;  ///< For each of `reached_`.
  std::vector<Hop> open_;
  uint32_t search_ = 0;
};

}  // namespace boulevard::siting
