#include <algorithm>

#include "network/geometry/box_grid.hpp"
#include "network/streets/stages.hpp"
#include "network/streets/trims.hpp"

namespace boulevard::streets {
namespace {

// A cluster's size is the diagonal of the box round its vertices.
constexpr double kSmallClusterM =
    20;  ///< Up to this, junctions join rather than have their corners tightened.
constexpr double kLargestDividedM = 60;  ///< Up to this, the crossings of a divided road join.
constexpr double kWidestMedianM = 26;    ///< Between the centre lines of a divided road's carriageways.
constexpr double kWidestSignalledMedianM = 36;
constexpr double kShortestBetweenSignalsM = 14;  ///< Two signals with less road between them work as one.
constexpr double kShortestInsideM = 20;          ///< Of a road that starts and ends at one junction.
constexpr double kSmallRingM = 70;  ///< A roundabout no longer than this, 22 m across, is one junction.

double size_if_joined(const Draft& draft, const Link& link) {
  Box box;
  for (const LinkEnd& end : link.ends) {
    for (const VertexId vertex : draft.clusters[draft.vertices[end.vertex].cluster].vertices) {
      box.add(draft.vertices[vertex].at);
    }
  }
  return distance(box.low, box.high);
}

/// Whether a link runs across the median, between two one-way streets of opposite directions, or from one of
/// them to a tramway that runs down the middle.
bool crosses_median(const Draft& draft, End start) {
  const auto carriageway = [&](End end) {
    const PlanWay& way = draft.way(end);
    return end.link() != start.link() && draft.link(end).one_way() && !way.roundabout &&
           way.way_class <= WayClass::kResidential &&
           std::fabs(dot(draft.heading(end), draft.heading(start))) < 0.85;
  };
  const auto flow = [&](End end) {
    return draft.leaving(end) != 0 ? draft.heading(end) : -draft.heading(end);
  };
  const auto beside_tramway = [&](End street, End track) {
    return draft.way(track).way_class == WayClass::kTramway && track.link() != start.link() &&
           carriageway(street) && dot(draft.heading(street), draft.heading(track)) > 0.8;
  };
  if (draft.vertex(start).ends.size() < 3 || draft.vertex(start.other()).ends.size() < 3) return false;
  for (const End here : draft.vertex(start).ends) {
    for (const End there : draft.vertex(start.other()).ends) {
      const bool same_side = cross(draft.heading(start), draft.heading(here)) *
                                 cross(draft.heading(start), draft.heading(there)) >
                             0;
      if (!same_side) continue;
      if (carriageway(here) && carriageway(there) && dot(flow(here), flow(there)) < -0.8) return true;
      if (beside_tramway(here, there) || beside_tramway(there, here)) return true;
    }
  }
  return false;
}

/// Fits a link as roomily as it can be. Returns whether it should be part of a junction instead.
bool should_join(Draft& draft, LinkId id) {
  const Link& link = draft.links[id];
  const End start = End::start_of(id);
  const double road_m = fit_link(draft, id, 1);
  if (road_m >= kShortestInsideM && link.length_m > kWidestSignalledMedianM) return false;
  const double size_m = size_if_joined(draft, link);
  const bool ring = draft.way(start).roundabout;
  const bool inside = draft.cluster(start) == draft.cluster(start.other());
  // The junction's turns might run over a road that short.
  if (inside && road_m < kShortestInsideM) return true;
  if (size_m <= kLargestDividedM && !ring) {
    const bool signals = draft.is_signalled(start) && draft.is_signalled(start.other());
    const bool any_signal = draft.is_signalled(start) || draft.is_signalled(start.other());
    if (link.length_m <= (any_signal ? kWidestSignalledMedianM : kWidestMedianM) &&
        crosses_median(draft, start))
      return true;
    if (signals && road_m < kShortestBetweenSignalsM) return true;
  }
  if (road_m >= kLeastGapM) return false;
  if (size_m <= kSmallClusterM && !ring) return true;
  const auto fits = [&](double ease) { return fit_link(draft, id, ease) >= kLeastGapM; };
  return !fits(0.7) && !fits(0.4) && !fits(0.15) && !fits(0);
}

class Joiner {
 public:
  Joiner(const Driver& driver, Draft& draft)
      : driver_(driver), draft_(draft), is_changed_(draft.vertices.size()) {
    draft.clusters.resize(draft.vertices.size());
    for (uint32_t index = 0; index < draft.vertices.count(); ++index) {
      draft.vertices[index].cluster = ClusterId(index);
      draft.clusters[index].vertices = {VertexId(index)};
      if (draft.vertices[index].signal) draft.clusters[index].kind = JunctionKind::kSignal;
      note_change(ClusterId(index));
    }
  }

  void join(LinkId id) {
    Link& link = draft_.links[id];
    if (link.inner) return;
    link.inner = true;
    ClusterId kept = draft_.cluster(End::start_of(id));
    ClusterId lost = draft_.cluster(End::start_of(id).other());
    if (draft_.clusters[kept].vertices.size() < draft_.clusters[lost].vertices.size()) std::swap(kept, lost);
    Cluster& cluster = draft_.clusters[kept];
    const bool signal =
        std::any_of(link.marks.begin(), link.marks.end(), [](const Mark& mark) { return mark.signal; });
    if (signal || draft_.clusters[lost].kind == JunctionKind::kSignal) cluster.kind = JunctionKind::kSignal;
    note_change(kept);
    if (kept == lost) return;
    for (const VertexId vertex : draft_.clusters[lost].vertices) {
      draft_.vertices[vertex].cluster = kept;
      cluster.vertices.push_back(vertex);
    }
    draft_.clusters[lost] = {};
  }

  /// Joins, shortest link first, until every link that is left has room for a road.
  void settle() {
    while (!changed_.empty()) {
      driver_.blocks(changed_.count(), 256, [this](uint32_t begin, uint32_t end) {
        for (uint32_t k = begin; k < end; ++k) {
          draft_.prefetch_after(k, end, [this](uint32_t later) { return changed_[later]; });
          measure_arms(draft_, draft_.clusters[changed_[k]]);
        }
      });
      for (const auto& [length_m, index] : take_changed_links()) {
        const End start = End::start_of(LinkId(index));
        // A cluster that has just grown is measured again before it grows further.
        if (is_changed_[draft_.cluster(start)] != 0 || is_changed_[draft_.cluster(start.other())] != 0)
          continue;
        if (should_join(draft_, start.link())) {
          join(start.link());
        } else {
          adopt_signals(start);
        }
      }
    }
  }

 private:
  void note_change(ClusterId id) {
    if (is_changed_[id] == 0) changed_.push_back(id);
    is_changed_[id] = 1;
  }

  std::vector<std::pair<double, uint32_t>> take_changed_links() {
    std::vector<std::pair<double, uint32_t>> links;
    for (const ClusterId id : changed_) {
      for (const End arm : draft_.clusters[id].arms) {
        if (arm.at_start() || is_changed_[draft_.cluster(arm.other())] == 0) {
          // Long links seldom join, so they keep their order in memory.
          links.emplace_back(std::min(draft_.link(arm).length_m, kWidestSignalledMedianM), arm.link().index);
        }
      }
    }
    for (const ClusterId id : changed_) is_changed_[id] = 0;
    changed_.clear();
    std::sort(links.begin(), links.end());
    return links;
  }

  /// A junction that has taken in a signalled crossing is signalled.
  void adopt_signals(End start) {
    const Link& link = draft_.link(start);
    for (const Mark& mark : link.marks) {
      if (!mark.signal || !mark.in_junction) continue;
      const bool nearer_start =
          mark.along_m - link.ends[0].trim_m <= link.length_m - link.ends[1].trim_m - mark.along_m;
      const End end = nearer_start ? start : start.other();
      if (draft_.is_signalled(end)) continue;
      draft_.clusters[draft_.cluster(end)].kind = JunctionKind::kSignal;
      note_change(draft_.cluster(end));
    }
  }

  const Driver& driver_;
  Draft& draft_;
  Table<uint8_t> is_changed_;
  Table<ClusterId> changed_;
};

struct Ring {
  std::vector<LinkId> links;
  double length_m = 0;
};

/// The closed rings of roundabout links.
std::vector<Ring> find_rings(const Draft& draft) {
  std::vector<Ring> rings;
  std::vector<bool> seen(draft.links.size());
  const auto on_ring = [&](End end) {
    return draft.way(end).roundabout && draft.leaving(end) != 0 && !seen[end.link().index];
  };
  for (uint32_t index = 0; index < draft.links.count() * 2; ++index) {
    Ring ring;
    for (End leg = {index}; on_ring(leg);) {
      seen[leg.link().index] = true;
      ring.links.push_back(leg.link());
      ring.length_m += draft.link(leg).length_m;
      if (draft.at(leg.other()).vertex == draft.at({index}).vertex) {
        rings.push_back(ring);
        break;
      }
      const std::vector<End>& ends = draft.vertex(leg.other()).ends;
      const auto next = std::find_if(ends.begin(), ends.end(), on_ring);
      if (next != ends.end()) leg = *next;
    }
  }
  return rings;
}

/// Whether so little of a ring is left between its junctions that it works better as one.
bool is_crowded(const Draft& draft, const Ring& ring) {
  double roads_m = 0;
  int roads = 0;
  for (const LinkId id : ring.links) {
    const Link& link = draft.links[id];
    if (link.inner) continue;
    roads_m += link.length_m - link.ends[0].trim_m - link.ends[1].trim_m;
    ++roads;
  }
  return roads < 3 && roads_m < 0.25 * ring.length_m && ring.length_m < 2 * kSmallRingM;
}

void make_roundabout(Cluster& cluster) {
  if (cluster.kind != JunctionKind::kSignal) cluster.kind = JunctionKind::kMiniRoundabout;
}

}  // namespace

void join_clusters(const Driver& driver, Draft& draft) {
  Joiner joiner(driver, draft);
  for (uint32_t index = 0; index < draft.links.count(); ++index) {
    if (draft.links[index].length_m < kLeastGapM + 1) joiner.join(LinkId(index));
  }
  const std::vector<Ring> rings = find_rings(draft);
  for (const Ring& ring : rings) {
    if (ring.length_m > kSmallRingM) continue;
    for (const LinkId id : ring.links) joiner.join(id);
  }
  joiner.settle();
  for (const Ring& ring : rings) {
    if (!is_crowded(draft, ring)) continue;
    for (const LinkId id : ring.links) joiner.join(id);
  }
  joiner.settle();
  for (const Ring& ring : rings) {
    if (std::all_of(ring.links.begin(), ring.links.end(), [&](LinkId id) { return draft.links[id].inner; })) {
      make_roundabout(draft.clusters[draft.cluster(End::start_of(ring.links[0]))]);
    }
  }
  for (const Vertex& vertex : draft.vertices) {
    if (draft.is_mini_roundabout(vertex)) make_roundabout(draft.clusters[vertex.cluster]);
  }
}

}  // namespace boulevard::streets
