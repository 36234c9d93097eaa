#include "network/tracks/follow_anchors.hpp"

#include <algorithm>

namespace boulevard::tracks {
namespace {

/// More anchors than this in a row, of those that have berths, are not skipped: a gap is left.
constexpr int kMostSkipped = 12;
constexpr double kShapeMarginM = 60;   ///< A berth may lie this far beyond its anchor's place on the shape.
constexpr double kHeadingSpanM = 20;   ///< Of the shape, over which its direction at an anchor is taken.
constexpr double kDearestBerth = 600;  ///< About the most by which the berths of one anchor differ in cost.

/// The best way to a berth.
struct Standing {
  double cost = kNever;
  uint32_t anchor = kNoIndex;  ///< That it came from, if any.
  uint32_t berth = 0;
  bool driven = false;     ///< Or else across a gap.
  bool restarted = false;  ///< It left that berth as a new trail, having come to the anchor's best one.
  std::vector<uint32_t> arcs;
};

/// Viterbi's algorithm, with a search for each leg.
class Follower {
 public:
  Follower(const std::vector<Anchor>& anchors, const Guide& guide, LegSearch& search)
      : anchors_(anchors), guide_(guide), search_(search), standings_(anchors.size()), best_(anchors.size()) {
    skipped_.push_back(0);
    for (const Anchor& anchor : anchors) skipped_.push_back(skipped_.back() + anchor.skip_cost);
    for (uint32_t k = 0; k < anchors.size(); ++k) {
      if (!anchors[k].berths.empty()) reach(k);
    }
  }

  std::vector<Trail> trails() const {
    uint32_t last = kNoIndex;
    double least = kNever;
    for (uint32_t k = 0; k < anchors_.size(); ++k) {
      if (standings_[k].empty()) continue;
      const double cost = best_cost(k) + skipped_.back() - skipped_[k + 1] +
                          guide_.gap_cost_per_m * (anchors_.back().shape_m - anchors_[k].shape_m);
      if (cost >= least) continue;
      least = cost;
      last = k;
    }
    std::vector<Trail> found;
    for (uint32_t anchor = last; anchor != kNoIndex;) found.push_back(trace_back(anchor));
    std::reverse(found.begin(), found.end());
    return found;
  }

 private:
  double best_cost(uint32_t anchor) const { return standings_[anchor][best_[anchor]].cost; }
  double skips_between(uint32_t from, uint32_t to) const { return skipped_[to] - skipped_[from + 1]; }

  /// The most that leaving the shape between two anchors could save.
  double short_cut_toll(uint32_t from, uint32_t to) const {
    const double shape_m = anchors_[to].shape_m - anchors_[from].shape_m;
    return (1 + Straying::kUndrawn) * std::max(0.0, shape_m - distance(anchors_[from].at, anchors_[to].at));
  }

  /// Whether a berth faces against the few metres of the shape from `shape_m` on.
  bool faces_back(const Berth& berth, double shape_m) const {
    const Vec2 ahead =
        place_along(guide_.shape, shape_m + kHeadingSpanM).at - place_along(guide_.shape, shape_m).at;
    const Vec2 facing = place_along(search_.graph().arcs[berth.arc].line, berth.along_m).direction;
    return guide_.drawn && dot(facing, ahead) < -0.5 * length(ahead);
  }

  /// Starts every berth as the first of a trail.
  void open(uint32_t to) {
    const Anchor& anchor = anchors_[to];
    Standing start = {skipped_[to] + guide_.gap_cost_per_m * (anchor.shape_m - anchors_[0].shape_m),
                      kNoIndex,
                      0,
                      false,
                      false,
                      {}};
    for (uint32_t from = 0; from < to; ++from) {
      if (standings_[from].empty()) continue;
      const double cost = best_cost(from) + skips_between(from, to) + guide_.gap_cost +
                          guide_.gap_cost_per_m * (anchor.shape_m - anchors_[from].shape_m);
      if (cost < start.cost) start = {cost, from, best_[from], false, false, {}};
    }
    for (const Berth& berth : anchor.berths) standings_[to].emplace_back(start).cost += berth.cost;
  }

  void pick_best(uint32_t anchor) {
    const std::vector<Standing>& all = standings_[anchor];
    const auto cheaper = [](const Standing& a, const Standing& b) { return a.cost < b.cost; };
    best_[anchor] = static_cast<uint32_t>(std::min_element(all.begin(), all.end(), cheaper) - all.begin());
  }

  void reach(uint32_t to) {
    open(to);
    pick_best(to);
    int tried = 0;
    for (uint32_t from = to; from-- > 0 && tried <= kMostSkipped;) {
      if (standings_[from].empty()) continue;
      const double crow_m = distance(anchors_[from].at, anchors_[to].at);
      // Cutting off a spur of the line must not pay for skipping its stops.
      const double toll = skips_between(from, to) + (from + 1 == to ? 0 : short_cut_toll(from, to));
      if (tried++ > 0 && best_cost(from) + toll + crow_m >= best_cost(to)) continue;
      drive(from, to, toll);
      pick_best(to);
    }
  }

  void drive(uint32_t from, uint32_t to, double toll) {
    const double restart = best_cost(from) + anchors_[from].restart_cost;
    std::vector<Berth> sources = anchors_[from].berths;
    std::vector<Berth> goals = anchors_[to].berths;
    // Nor must it pay to cut off a loop by serving a stop from the other side of the street.
    const double back_toll = short_cut_toll(from, to);
    for (size_t k = 0; k < sources.size(); ++k) {
      sources[k].cost = std::min(standings_[from][k].cost, restart + sources[k].cost) + toll +
                        (faces_back(sources[k], anchors_[from].shape_m) ? back_toll : 0);
    }
    for (Berth& goal : goals)
      goal.cost += faces_back(goal, anchors_[to].shape_m - kHeadingSpanM) ? back_toll : 0;
    Straying straying = {{}, guide_.scale_m};
    if (guide_.drawn)
      straying.shape =
          cut(guide_.shape, anchors_[from].shape_m - kShapeMarginM, anchors_[to].shape_m + kShapeMarginM);
    for (Reached& found : search_.run(sources, goals, straying, best_cost(to) + kDearestBerth)) {
      Standing& standing = standings_[to][found.goal];
      if (found.cost >= standing.cost) continue;
      const bool restarted =
          restart + anchors_[from].berths[found.source].cost < standings_[from][found.source].cost;
      standing = {found.cost, from, found.source, true, restarted, std::move(found.arcs)};
    }
  }

  /// The trail that ends at an anchor's best berth. Leaves `anchor` at the end of the trail before.
  Trail trace_back(uint32_t& anchor) const {
    Trail trail;
    uint32_t berth = best_[anchor];
    for (bool restarted = false;;) {
      const Berth& place = anchors_[anchor].berths[berth];
      const Standing& standing = standings_[anchor][berth];
      trail.visits.push_back({anchor, static_cast<uint32_t>(trail.arcs.size()), place.along_m});
      if (restarted || !standing.driven) {
        trail.arcs.push_back(place.arc);
        if (!restarted) anchor = standing.anchor;
        break;
      }
      trail.arcs.insert(trail.arcs.end(), standing.arcs.rbegin(), standing.arcs.rend());
      anchor = standing.anchor;
      berth = standing.berth;
      restarted = standing.restarted;
    }
    std::reverse(trail.arcs.begin(), trail.arcs.end());
    std::reverse(trail.visits.begin(), trail.visits.end());
    const Visit* before = nullptr;
    for (Visit& visit : trail.visits) {
      visit.step = static_cast<uint32_t>(trail.arcs.size()) - 1 - visit.step;
      if (before != nullptr && before->step == visit.step)
        visit.along_m = std::max(visit.along_m, before->along_m);
      before = &visit;
    }
    return trail;
  }

  const std::vector<Anchor>& anchors_;
  const Guide& guide_;
  LegSearch& search_;
  std::vector<std::vector<Standing>> standings_;  ///< By anchor and berth.
  std::vector<uint32_t> best_;
  std::vector<double> skipped_;  ///< The cost of skipping all the anchors before each.
};

}  // namespace

std::vector<Trail> follow_anchors(const std::vector<Anchor>& anchors, const Guide& guide, LegSearch& search) {
  return Follower(anchors, guide, search).trails();
}

void anchor_to_edge(const ArcGraph& graph, const Polyline& shape, bool before, double within_m,
                    double least_arc_m, std::vector<Anchor>& anchors) {
  constexpr double kSpacingM = 80;
  constexpr double kSkipCost = 40;
  const double from_m = before ? 0 : anchors.back().shape_m;
  const double to_m = before ? anchors.front().shape_m : length_of(shape);
  const auto count = static_cast<int>((to_m - from_m) / kSpacingM);
  std::vector<Anchor> added;
  for (int k = 0; k < count; ++k) {
    const double shape_m = from_m + (to_m - from_m) * (before ? k : k + 1) / count;
    const Place place = place_along(shape, shape_m);
    Anchor& anchor = added.emplace_back(Anchor{place.at, shape_m, kNoIndex, {}, kSkipCost});
    graph.near(place.at, within_m, [&](uint32_t arc, const Nearest& nearest) {
      const Arc& own = graph.arcs[arc];
      if (own.length_m < least_arc_m ||
          dot(place_along(own.line, nearest.along_m).direction, place.direction) < 0.7)
        return;
      anchor.berths.push_back({arc, std::max(nearest.along_m, least_arc_m - 1), nearest.distance_m});
    });
  }
  anchors.insert(before ? anchors.begin() : anchors.end(), added.begin(), added.end());
}

}  // namespace boulevard::tracks
