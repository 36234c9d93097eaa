#pragma once

#include <optional>
#include <vector>

#include "network/geometry/box_grid.hpp"
#include "network/network.hpp"

namespace boulevard {

struct RoadPlace {
  RoadId road;
  float along_m = 0;
};

struct WalkPlace {
  WalkwayId walkway;
  float along_m = 0;
  bool flipped = false;  ///< Its polyline runs against that of the old walkway.
};

/// How well those who are on the street could carry on in a new network, from the best to the worst.
enum class Fit : uint8_t {
  kGood,
  kAwkward,     ///< Somebody is in a place that a few seconds will take them out of.
  kImpossible,  ///< Somebody is on a lane that has gone.
};

/// Takes ids, places and routes from one network to another that was compiled from the same map with other
/// edits. It borrows both. An edit renumbers nearly everything, but changes only what is near it.
///
/// A closed street keeps its roads, lanes and turns, with other `modes`. So having a counterpart does not
/// mean being open.
class Remap {
 public:
  Remap(const Network& before, const Network& after);

  const Network& before() const { return *before_; }
  const Network& after() const { return *after_; }

  /// The counterpart of something: itself, or else whatever now lies at its middle and runs the same way. Two
  /// may share one, where a junction between them has gone. None if it has gone, and none gives none.
  StreetId operator()(StreetId id) const { return id ? streets_[id] : id; }
  RoadId operator()(RoadId id) const { return id ? roads_[id] : id; }
  /// Lanes keep their order from the kerb.
  LaneId operator()(LaneId id) const;
  /// The same on a road of the new network that lies along the old lane's, or none.
  LaneId lane_on(LaneId id, RoadId road) const;
  MovementId operator()(MovementId id) const;
  TurnId operator()(TurnId id) const;
  JunctionId operator()(JunctionId id) const { return id ? junctions_[id] : id; }
  SignalId operator()(SignalId id) const;
  WalkwayId operator()(WalkwayId id) const;
  CrossingId operator()(CrossingId id) const;
  /// For a walkway's traversal: that of its counterpart which goes the same way.
  Traversal walk_step(Traversal step) const;

  /// Whether its counterpart has exactly its shape, so that distances along it still hold.
  bool is_unmoved(RoadId id) const { return unmoved_roads_[id] != 0; }
  bool is_unmoved(LaneId id) const;
  bool is_unmoved(TurnId id) const;
  bool is_unmoved(WalkwayId id) const { return unmoved_walkways_[id] != 0; }

  /// The same place on the ground, or the nearest on a road that runs the same way, which may be closed. It
  /// names no road if the street has gone.
  RoadPlace place(RoadId road, float along_m) const;
  /// Likewise. It names no walkway only if there is none at all, and a crossing only for a crossing.
  WalkPlace place(WalkwayId walkway, float along_m) const;

  /// A vehicle's route in the new numbers; nothing if it cannot be driven any more by that mode.
  std::optional<Route> drive(const Route& route, Modes mode = kCar) const;
  /// A walker's route in the new numbers, with the shortest way over whatever has changed. If nothing leads
  /// on any more, it ends there.
  Route walk(const Route& route) const;

 private:
  struct StreetPlace {
    StreetId street;
    bool flipped = false;
  };

  void match_streets();
  void match_junctions();
  void match_walkways();
  StreetPlace street_near(StreetId id, const PathSample& spot) const;
  WalkPlace walkway_near(WalkwayId id, float along_m, double reach_m) const;

  const Network* before_;
  const Network* after_;
  BoxGrid street_grid_;  ///< Of the new network, as is the next.
  BoxGrid walkway_grid_;
  Table<StreetId> streets_;
  Table<RoadId> roads_;
  Table<JunctionId> junctions_;
  Table<Traversal> walkways_;
  Table<uint8_t> unmoved_roads_;
  Table<uint8_t> unmoved_walkways_;
};

/// Moves a table's entries to the ids of their counterparts: `table = remapped<RoadId>(table, remap, count)`,
/// where `count` is how many there are now. Of two that share one, the first is kept. The rest get `fresh`.
template <class IdType, class T>
Table<T> remapped(const Table<T>& table, const Remap& remap, size_t count, const T& fresh = {}) {
  Table<T> moved(count, fresh);
  for (uint32_t k = table.count(); k-- > 0;) {
    if (const IdType id = remap(IdType(k))) moved[id] = table[k];
  }
  return moved;
}

}  // namespace boulevard
