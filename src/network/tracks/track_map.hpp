#pragma once

#include <vector>

#include "network/tracks/alignment.hpp"
#include "network/tracks/leg_search.hpp"

namespace boulevard::tracks {

inline bool is_mapped_track(const PlanWay& way) {
  return way.section.size() == 1 && way.section[0].kind == StripKind::kTrack;
}

/// The tracks of a plan as they are mapped. Arcs 2k and 2k + 1 are the two directions of one segment.
class TrackMap {
 public:
  explicit TrackMap(const StreetPlan& plan);

  const ArcGraph& graph() const { return graph_; }

  /// Sets the weights for a line's next pattern. It prefers tracks of its own kind, on the driving side, that
  /// no earlier pattern runs the other way.
  void weigh_for(LineKind kind);
  /// As last weighed.
  std::vector<Berth> berths_at(Vec2 stop, double within_m) const;
  /// The most natural arc after one, or before it; `kNoIndex` at the end of the track.
  uint32_t next_to(uint32_t arc, bool after) const;
  TrackTraits traits(uint32_t arc) const;

  void use(uint32_t arc) { used_[arc] = true; }
  /// Takes the segments that are used out of the plan, which by then has lanes in their place.
  void remove_used(StreetPlan& plan) const;

 private:
  struct Segment {
    WayId way;
    uint32_t position = 0;
    bool track_on_left = false;  ///< Another runs close beside it.
    bool track_on_right = false;
  };

  NodeId start_of(uint32_t arc) const;
  const PlanWay& way_of(uint32_t arc) const { return plan_.ways[segments_[arc / 2].way]; }
  Vec2 direction_of(uint32_t arc) const { return unit(graph_.arcs[arc].line[1] - graph_.arcs[arc].line[0]); }
  void add_exits(uint32_t arc, const std::vector<uint32_t>& leaving);
  void bridge_loose_end(uint32_t arc);
  void find_neighbours(uint32_t segment);

  const StreetPlan& plan_;
  ArcGraph graph_;
  std::vector<Segment> segments_;
  std::vector<std::vector<uint32_t>> entries_;  ///< For each arc, those with an exit to it.
  std::vector<bool> used_;
  LineKind kind_ = LineKind::kTrain;
};

}  // namespace boulevard::tracks
