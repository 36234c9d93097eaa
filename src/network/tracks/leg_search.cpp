#include "network/tracks/leg_search.hpp"

#include <algorithm>
#include <functional>

namespace boulevard::tracks {
namespace {

/// A goal that is dearer than the cheapest by more than this is not worth keeping for the legs to come.
constexpr double kGoalSlack = 2500;
/// Two poles in a row may be drawn in the wrong order by this much.
constexpr double kOrderSlipM = 20;
constexpr double kStraySampleM = 25;

double distance_to_box_m(const Box& box, Vec2 point) {
  return distance(
      point, {maths::clamp(point.x, box.low.x, box.high.x), maths::clamp(point.y, box.low.y, box.high.y)});
}

}  // namespace

double Straying::distance_m(const Place& place) const {
  double least = 1e18;
  for (size_t k = 1; k < shape.size(); ++k) {
    const Vec2 span = shape[k] - shape[k - 1];
    const double ahead = dot(span, place.direction);
    if (ahead < 0 && ahead * ahead > 0.25 * dot(span, span)) continue;
    const Vec2 off = nearest_on_piece(shape[k - 1], shape[k], place.at) - place.at;
    least = std::min(least, dot(off, off));
  }
  return std::sqrt(least);
}

double LegSearch::cost_along(const Leg& leg, uint32_t arc, double from_m, double to_m) const {
  if (to_m <= from_m) return 0;
  const Arc& own = graph_.arcs[arc];
  if (leg.straying.shape.empty()) return (to_m - from_m) * (own.weight + Straying::kUndrawn);
  const int samples = std::min(40, static_cast<int>((to_m - from_m) / kStraySampleM) + 1);
  const double step_m = (to_m - from_m) / samples;
  double cost = 0;
  for (int k = 0; k < samples; ++k)
    cost += step_m * (own.weight + leg.straying.at(place_along(own.line, from_m + (k + 0.5) * step_m)));
  return cost;
}

bool LegSearch::is_banned(const Leg& leg, uint32_t next, uint32_t before, uint32_t source) const {
  const auto earlier = [](const std::vector<uint32_t>& ban, uint32_t last) { return ban.front() < last; };
  for (auto ban = std::lower_bound(graph_.bans.begin(), graph_.bans.end(), next, earlier);
       ban != graph_.bans.end() && ban->front() == next; ++ban) {
    size_t same = 1;
    uint32_t arc = before;
    for (; same < ban->size() && arc != kNoIndex && arc == (*ban)[same]; arc = labels_[arc].before) ++same;
    if (same < ban->size() && arc == kNoIndex && leg.sources[source].arc == (*ban)[same]) ++same;
    if (same == ban->size()) return true;
  }
  return false;
}

/// `onward` is the label of whatever follows the arc, less the cost of the exit.
void LegSearch::spread(const Leg& leg, uint32_t arc, const Label& onward) {
  const Vec2 end = graph_.arcs[arc].line.back();
  for (const ArcExit& exit : graph_.exits[graph_.arcs[arc].exits]) {
    Label& label = labels_[exit.arc];
    if (label.search == search_ && label.settled) continue;
    const Vec2 start = graph_.arcs[exit.arc].line.front();
    double cost = onward.cost + exit.penalty;
    if (exit.length_m > 0)
      cost += exit.length_m * (1 + leg.straying.at({lerp(end, start, 0.5), unit(start - end)}));
    if ((label.search == search_ && label.cost <= cost) ||
        is_banned(leg, exit.arc, onward.before, onward.source))
      continue;
    label = {cost, search_, onward.before, onward.source, false};
    const double least_per_m = leg.straying.shape.empty() ? 1 + Straying::kUndrawn : 1;
    heap_.emplace_back(cost + least_per_m * distance_to_box_m(leg.goal_box, start), exit.arc);
    std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
  }
}

void LegSearch::try_goals(Leg& leg, uint32_t arc, double from_m, const Label& label, bool at_source) const {
  for (uint32_t k = 0; k < leg.goals.size(); ++k) {
    const Berth& goal = leg.goals[k];
    if (goal.arc != arc || goal.along_m < from_m - kOrderSlipM) continue;
    Reached found = {
        k, label.source, label.cost + cost_along(leg, arc, from_m, goal.along_m) + goal.cost, {}};
    if (found.cost > leg.limit) continue;
    for (uint32_t step = at_source ? kNoIndex : arc; step != kNoIndex; step = labels_[step].before)
      found.arcs.push_back(step);
    std::reverse(found.arcs.begin(), found.arcs.end());
    leg.limit = std::min(leg.limit, found.cost + kGoalSlack);
    leg.reached.push_back(std::move(found));
  }
}

std::vector<Reached> LegSearch::run(const std::vector<Berth>& sources, const std::vector<Berth>& goals,
                                    const Straying& straying, double limit) {
  Leg leg = {sources, goals, straying, limit};
  for (const Berth& goal : goals) leg.goal_box.add(place_along(graph_.arcs[goal.arc].line, goal.along_m).at);
  ++search_;
  heap_.clear();
  for (uint32_t k = 0; k < sources.size(); ++k) {
    const auto [arc, along_m, cost] = sources[k];
    if (cost > leg.limit) continue;
    try_goals(leg, arc, along_m, {cost, search_, kNoIndex, k}, true);
    spread(leg, arc, {cost + cost_along(leg, arc, along_m, graph_.arcs[arc].length_m), search_, kNoIndex, k});
  }
  while (!heap_.empty() && heap_.front().first <= leg.limit) {
    const uint32_t arc = heap_.front().second;
    std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
    heap_.pop_back();
    if (labels_[arc].settled) continue;
    labels_[arc].settled = true;
    const Label label = labels_[arc];
    try_goals(leg, arc, 0, label, false);
    spread(leg, arc,
           {label.cost + cost_along(leg, arc, 0, graph_.arcs[arc].length_m), search_, arc, label.source});
  }
  return std::move(leg.reached);
}

}  // namespace boulevard::tracks
