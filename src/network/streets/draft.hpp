#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "network/geometry/profile.hpp"
#include "network/network.hpp"
#include "plan/street_plan.hpp"

/// The stages of `build_streets`, and the graph that they work on before it is laid out as flat arrays.
namespace boulevard::streets {

using LinkId = Id<struct LinkTag>;
using VertexId = Id<struct VertexTag>;
using ClusterId = Id<struct ClusterTag>;

/// The least length of centre line between two junctions. The rest is for lanes on the inside of a curve.
inline constexpr double kLeastGapM = kShortestRoadM + 0.2;

/// One end of a link, and so also the direction of travel that leaves from there.
struct End {
  uint32_t index = kNoIndex;

  static End start_of(LinkId link) { return {link.index * 2}; }
  LinkId link() const { return LinkId(index / 2); }
  bool at_start() const { return index % 2 == 0; }
  End other() const { return {index ^ 1U}; }
  friend bool operator==(End a, End b) { return a.index == b.index; }
};

/// Distances are measured from the end's vertex.
struct LinkEnd {
  VertexId vertex;
  Vec2 heading;        ///< In which the link leaves the vertex, over its first few metres.
  double clear_m = 0;  ///< Where the link is clear of the junction's other links, with room to turn.
  double least_m = 0;  ///< The same where room is short: tight corners, and forks that are pushed apart.
  double bend_m = 0;   ///< Where a tight bend close to the junction ends, if there is one.
  double mouth_m = 0;  ///< Where turns start to curve.
  double trim_m = 0;   ///< The stop line: `mouth_m` and the crossing.
  Place stop;          ///< Its middle, facing away. `order_arms` sets it, once nothing moves any more.
  RoadId leaving;
  Control sign = Control::kNone;
  CrossingKind crossing = CrossingKind::kNone;
  float crossing_width_m = 0;
  bool kerb_on_right = false;  ///< Leaving from here, the junction's outline runs along the right side.
};

/// A stretch of a line, as distances along it.
struct Stretch {
  double from_m = 0;
  double to_m = 0;

  double length_m() const { return to_m - from_m; }
};

struct LinkNode {
  NodeId id;
  double along_m = 0;
};

/// A place on a link where people cross, or may not, or where a signal stands by itself.
struct Mark {
  double along_m = 0;
  float width_m = 0;
  CrossingKind crossing = CrossingKind::kNone;
  bool signal = false;
  bool in_junction = false;  ///< The junction at one of the link's ends has taken it in.
};

/// A stretch of street with one cross-section, from vertex to vertex.
struct Link {
  Polyline line;
  Profile profile;
  CrossSection section;
  std::vector<LinkNode> nodes;  ///< In order. Those of a piece of a link reach to or beyond both its ends.
  std::vector<Stretch> bends;   ///< See `find_bends`.
  std::vector<Mark> marks;      ///< In order.
  std::array<LinkEnd, 2> ends;
  std::array<Modes, 2> modes = {};  ///< Who may leave from each end.
  double length_m = 0;
  double half_width_m = 0;  ///< From the centre line to a kerb.
  int64_t key_node = 0;
  WayId way;  ///< The longest that it was made of, which gives its class, speeds and direction.
  StreetId street;
  bool shared_lane = false;  ///< Mapped as one lane for both directions; `section` is its passing places'.
  bool inner = false;        ///< Wholly inside a junction.

  bool one_way() const { return modes[0] == 0 || modes[1] == 0; }
  /// Whether trams or trains have it to themselves.
  bool is_track() const { return ((modes[0] | modes[1]) & ~kRail) == 0; }
};

struct Vertex {
  Vec2 at;
  std::vector<End> ends;  ///< Anticlockwise.
  NodeId node;            ///< None where a link was cut.
  ClusterId cluster;
  Modes barred = 0;
  bool signal = false;
};

/// The vertices that make one junction.
struct Cluster {
  std::vector<VertexId> vertices;  ///< Empty once it has been joined to another.
  std::vector<End> arms;           ///< Anticlockwise, after `order_arms`.
  JunctionKind kind = JunctionKind::kPriority;
  bool cut_out = false;  ///< Cut out of a link, or of tracks side by side: a crossing, a bend or narrows.
};

/// Links that may not be driven one after another.
struct LinkBan {
  std::vector<End> legs;
  Modes modes = 0;
};

struct Draft {
  const StreetPlan& plan;
  Warnings& warnings;
  Table<Link> links;
  Table<Vertex> vertices;
  Table<Cluster> clusters;
  std::vector<LinkBan> bans;  ///< Sorted by last leg.

  Link& link(End end) { return links[end.link()]; }
  const Link& link(End end) const { return links[end.link()]; }
  LinkEnd& at(End end) { return link(end).ends[end.index % 2]; }
  const LinkEnd& at(End end) const { return link(end).ends[end.index % 2]; }
  const Vertex& vertex(End end) const { return vertices[at(end).vertex]; }
  ClusterId cluster(End end) const { return vertex(end).cluster; }
  const PlanWay& way(End end) const { return plan.ways[link(end).way]; }
  Modes leaving(End end) const { return link(end).modes[end.index % 2]; }
  Modes arriving(End end) const { return leaving(end.other()); }
  float speed_m_s(End end) const;
  bool is_signalled(End end) const { return clusters[cluster(end)].kind == JunctionKind::kSignal; }
  bool is_mini_roundabout(const Vertex& vertex) const {
    return vertex.node && plan.nodes[vertex.node].control == Control::kMiniRoundabout;
  }

  /// The distance along the link's line of a place `from_end_m` from one of its ends.
  double along_m(End end, double from_end_m) const {
    return end.at_start() ? from_end_m : link(end).length_m - from_end_m;
  }
  /// A place `from_end_m` from an end and `left_m` to the left, looking away from that end.
  Place place(End end, double from_end_m, double left_m = 0) const;
  /// The same at the stop line, square to the start of the street beyond it.
  Place stop_line(End end, double left_m = 0) const {
    const Place& stop = at(end).stop;
    return {stop.at + left_of(stop.direction) * left_m, stop.direction};
  }
  void fix_stop_line(End end);
  Vec2 heading(End end) const { return at(end).heading; }
  /// The next end anticlockwise round the same vertex.
  End next_round(End end) const;

  /// Starts to load the links of clusters that come soon after the `k`-th of `count`, which `id` names.
  template <class IdOf>
  void prefetch_after(uint32_t k, uint32_t count, const IdOf& id) const {
    if (k + 4 < count) prefetch_links(clusters[id(k + 4)], false);
    if (k + 2 < count) prefetch_links(clusters[id(k + 2)], true);
  }
  void prefetch_links(const Cluster& cluster, bool their_arrays) const;

  void warn(std::string_view kind, std::string_view meaning, const Link& example) const;
};

}  // namespace boulevard::streets
