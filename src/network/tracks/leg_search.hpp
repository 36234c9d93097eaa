#pragma once

#include <cstdint>
#include <vector>

#include "network/tracks/arc_graph.hpp"

namespace boulevard::tracks {

/// A place on an arc, and what it costs to be there.
struct Berth {
  uint32_t arc = kNoIndex;
  double along_m = 0;
  double cost = 0;
};

/// What a metre costs beyond its arc's weight, for straying from a shape.
struct Straying {
  static constexpr double kMost = 4;
  static constexpr double kUndrawn = 2;  ///< Everywhere, where there is no shape.

  Polyline shape;       ///< Empty if there is none.
  double scale_m = 15;  ///< This far off, it is 1.

  /// To the nearest piece of the shape that does not run the other way.
  double distance_m(const Place& place) const;
  double at(const Place& place) const {
    return shape.empty() ? kUndrawn : maths::min(distance_m(place) / scale_m, kMost);
  }
};

/// The cheapest way to one of a leg's goals.
struct Reached {
  uint32_t goal = 0;
  uint32_t source = 0;
  double cost = 0;             ///< Those of its two berths included.
  std::vector<uint32_t> arcs;  ///< Those after the source's.
};

/// A* from the berths of one stop to those of another. It keeps its memory between searches.
class LegSearch {
 public:
  explicit LegSearch(const ArcGraph& graph) : graph_(graph), labels_(graph.arcs.size()) {}

  const ArcGraph& graph() const { return graph_; }

  /// Leaves out the goals that cost over `limit`, or much more than the cheapest.
  std::vector<Reached> run(const std::vector<Berth>& sources, const std::vector<Berth>& goals,
                           const Straying& straying, double limit);

 private:
  /// The best way to the start of an arc.
  struct Label {
    double cost = 0;
    uint32_t search = 0;
    uint32_t before = kNoIndex;  ///< None straight after the source's arc.
    uint32_t source = 0;
    bool settled = false;
  };
  struct Leg {
    const std::vector<Berth>& sources;
    const std::vector<Berth>& goals;
    const Straying& straying;
    double limit;
    Box goal_box = {};
    std::vector<Reached> reached = {};
  };

  double cost_along(const Leg& leg, uint32_t arc, double from_m, double to_m) const;
  bool is_banned(const Leg& leg, uint32_t next, uint32_t before, uint32_t source) const;
  void spread(const Leg& leg, uint32_t arc, const Label& onward);
  void try_goals(Leg& leg, uint32_t arc, double from_m, const Label& label, bool at_source) const;

  const ArcGraph& graph_;
  std::vector<Label> labels_;
  std::vector<std::pair<double, uint32_t>> heap_;
  uint32_t search_ = 0;
};

}  // namespace boulevard::tracks
