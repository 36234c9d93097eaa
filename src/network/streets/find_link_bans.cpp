#include <algorithm>

#include "network/streets/stages.hpp"

namespace boulevard::streets {
namespace {

using Steps = std::vector<Step>;

bool touches(const SegmentGraph& graph, NodeId node, WayId way) {
  const Span<const Step> steps = graph.leaving(node);
  return std::any_of(steps.begin(), steps.end(), [&](Step step) { return graph.way(step) == way; });
}

/// The shortest walk along `way` from `node` to where it meets `next`; empty if there is none.
Steps walk_along(const SegmentGraph& graph, NodeId node, WayId way, WayId next) {
  Steps best;
  for (const Step first : graph.leaving(node)) {
    if (graph.way(first) != way) continue;
    Steps steps = {first};
    while (!touches(graph, graph.to(steps.back()), next)) {
      // A way's segments are numbered in a row.
      const Step on = {steps.back().forward() ? steps.back().index + 2 : steps.back().index - 2};
      if (on.index >= graph.step_count() || graph.way(on) != way || graph.from(on) != graph.to(steps.back()))
        break;
      steps.push_back(on);
    }
    if (touches(graph, graph.to(steps.back()), next) && (best.empty() || steps.size() < best.size()))
      best = steps;
  }
  return best;
}

class BanFinder {
 public:
  BanFinder(const SegmentGraph& graph, const Table<End>& leg_of_step, Draft& draft)
      : graph_(graph), leg_of_step_(leg_of_step), draft_(draft) {}

  /// Returns whether the restriction's members make a path through the streets.
  bool add(const TurnRestriction& restriction) {
    Steps path = {Step()};
    NodeId node = restriction.via_node;
    for (size_t k = 0; k < restriction.via_ways.size(); ++k) {
      const WayId next = k + 1 < restriction.via_ways.size() ? restriction.via_ways[k + 1] : restriction.to;
      const Steps steps = walk_along(graph_, node, restriction.via_ways[k], next);
      if (steps.empty()) return false;
      path.insert(path.end(), steps.begin(), steps.end());
      node = graph_.to(path.back());
    }
    bool found = false;
    for (const Step away : graph_.leaving(restriction.via_node)) {
      if (graph_.way(away) != restriction.from) continue;
      path.front() = away.back();
      const Steps exits = exits_of(restriction, path.back());
      found = found || !exits.empty();
      if (!restriction.only) {
        for (const Step exit : exits) ban(path, path.size(), exit, restriction.modes);
      } else if (std::any_of(exits.begin(), exits.end(), [this](Step exit) { return open(exit); })) {
        ban_others(path, exits, restriction.modes);
      }
    }
    return found;
  }

 private:
  bool open(Step step) const { return draft_.leaving(leg_of_step_[step.index]) != 0; }

  /// From a way onto itself means turning back, unless it is the only way on that is allowed.
  Steps exits_of(const TurnRestriction& restriction, Step last) const {
    Steps exits;
    for (const Step step : graph_.leaving(graph_.to(last))) {
      if (graph_.way(step) != restriction.to) continue;
      if (graph_.way(last) != restriction.to || restriction.only || step == last.back())
        exits.push_back(step);
    }
    return exits;
  }

  void ban_others(const Steps& path, const Steps& exits, Modes modes) {
    for (size_t k = 1; k <= path.size(); ++k) {
      for (const Step step : graph_.leaving(graph_.to(path[k - 1]))) {
        const bool allowed =
            k < path.size() ? step == path[k] : std::count(exits.begin(), exits.end(), step) > 0;
        if (!allowed) ban(path, k, step, modes);
      }
    }
  }

  /// Bans `exit` after the first `count` steps of a path.
  void ban(const Steps& path, size_t count, Step exit, Modes modes) {
    if (exit == path[count - 1].back() || !open(exit)) return;  // Nobody turns back who can go on.
    LinkBan made = {{}, modes};
    for (size_t k = 0; k <= count; ++k) {
      const End leg = leg_of_step_[(k < count ? path[k] : exit).index];
      if (made.legs.empty() || made.legs.back() != leg) made.legs.push_back(leg);
    }
    if (made.legs.size() > 1) draft_.bans.push_back(made);
  }

  const SegmentGraph& graph_;
  const Table<End>& leg_of_step_;
  Draft& draft_;
};

}  // namespace

void find_link_bans(const SegmentGraph& graph, const Table<End>& leg_of_step, Draft& draft) {
  BanFinder finder(graph, leg_of_step, draft);
  for (const TurnRestriction& restriction : draft.plan.restrictions) {
    if (finder.add(restriction)) continue;
    draft.warnings.add(
        "restriction_off_streets",
        "A turn restriction does not lead along streets open to motor traffic, and was left out.",
        {MapObject::Type::kRelation, restriction.source_id});
  }
  std::stable_sort(draft.bans.begin(), draft.bans.end(), [](const LinkBan& a, const LinkBan& b) {
    return a.legs.back().index < b.legs.back().index;
  });
}

}  // namespace boulevard::streets
