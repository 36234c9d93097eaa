#include "network/tracks/track_map.hpp"

#include <algorithm>

#include "plan/split_ways.hpp"

namespace boulevard::tracks {
namespace {

// Added to the weight of a metre.
constexpr double kOtherKindWeight = 3;
constexpr double kUnfitWeight = 12;  ///< A train on a tramway.
constexpr double kAgainstOthersWeight = 2;
constexpr double kWrongSideWeight = 0.6;
constexpr double kSidingWeight = 0.7;
static_assert(kOtherKindWeight > kAgainstOthersWeight + kWrongSideWeight,
              "Both directions share a track of their own kind before one takes another kind.");

constexpr double kLooseEndReachM = 25;  ///< Tracks that are drawn this far short of each other are joined.

/// Feeds and maps often disagree on what counts as a tram, a metro or a railway.
double kind_weight(LineKind line, RailKind rail) {
  if (rail == RailKind::kTram) return line == LineKind::kTram ? 0 : kUnfitWeight;
  if (rail == RailKind::kLightRail) return line == LineKind::kTrain ? 1 : 0.2;
  return line == (rail == RailKind::kMetro ? LineKind::kMetro : LineKind::kTrain) ? 0 : kOtherKindWeight;
}

}  // namespace

TrackMap::TrackMap(const StreetPlan& plan) : plan_(plan) {
  for (uint32_t index = 0; index < plan.ways.count(); ++index) {
    const PlanWay& way = plan.ways[index];
    for (uint32_t k = 0; k + 1 < way.nodes.size() && is_mapped_track(way); ++k) {
      segments_.push_back({WayId(index), k});
      const Polyline line = {plan.nodes[way.nodes[k]].at, plan.nodes[way.nodes[k + 1]].at};
      const Direction direction = way.section[0].direction;
      graph_.arcs.push_back({direction == Direction::kBackward ? Polyline() : line, {}, length_of(line)});
      graph_.arcs.push_back(
          {direction == Direction::kForward ? Polyline() : reversed(line), {}, length_of(line)});
    }
  }
  graph_.index();
  used_.resize(graph_.arcs.size());
  entries_.resize(graph_.arcs.size());
  Table<std::vector<uint32_t>> leaving(plan.nodes.size());
  for (uint32_t arc = 0; arc < graph_.arcs.count(); ++arc) leaving[start_of(arc)].push_back(arc);
  for (uint32_t arc = 0; arc < graph_.arcs.count(); ++arc) {
    if (!graph_.arcs[arc].line.empty()) add_exits(arc, leaving[start_of(arc ^ 1U)]);
  }
  for (uint32_t segment = 0; segment < segments_.size(); ++segment) find_neighbours(segment);
}

NodeId TrackMap::start_of(uint32_t arc) const {
  return way_of(arc).nodes[segments_[arc / 2].position + arc % 2];
}

/// At a switch or a crossing, only a slight change of direction is possible.
void TrackMap::add_exits(uint32_t arc, const std::vector<uint32_t>& leaving) {
  const bool tramway = way_of(arc).rail == RailKind::kTram;
  const double least_cosine = leaving.size() == 2 ? -0.5 : tramway ? 0.45 : 0.75;
  const uint32_t first = graph_.exits.count();
  for (const uint32_t next : leaving) {
    if (next == (arc ^ 1U) || graph_.arcs[next].line.empty()) continue;
    const double cosine = dot(direction_of(arc), direction_of(next));
    const double penalty = leaving.size() == 2 ? 0 : (1 - cosine) * (tramway ? 100 : 1000);
    if (cosine > least_cosine) graph_.exits.push_back({next, 0, static_cast<float>(penalty)});
  }
  if (graph_.exits.count() == first) bridge_loose_end(arc);
  graph_.arcs[arc].exits = {first, graph_.exits.count() - first};
  for (const ArcExit& exit : graph_.exits[graph_.arcs[arc].exits]) entries_[exit.arc].push_back(arc);
}

void TrackMap::bridge_loose_end(uint32_t arc) {
  constexpr float kPenalty = 150;
  const Vec2 end = graph_.arcs[arc].line[1];
  const Vec2 heading = direction_of(arc);
  graph_.near(end, kLooseEndReachM, [&](uint32_t next, const Nearest&) {
    const Vec2 jump = graph_.arcs[next].line[0] - end;
    const double ahead_m = dot(jump, heading);
    if (ahead_m < -0.5 || ahead_m > kLooseEndReachM || std::fabs(cross(heading, jump)) > 1 + ahead_m / 10 ||
        dot(heading, direction_of(next)) < 0.85 || next == arc || way_of(next).rail != way_of(arc).rail)
      return;
    graph_.exits.push_back({next, static_cast<float>(length(jump)), kPenalty});
  });
}

void TrackMap::find_neighbours(uint32_t segment) {
  constexpr double kBesideM = 16;  // Across an island platform.
  const uint32_t arc = 2 * segment;
  if (graph_.arcs[arc].line.empty() || graph_.arcs[arc + 1].line.empty()) return;
  const Vec2 middle = lerp(graph_.arcs[arc].line[0], graph_.arcs[arc].line[1], 0.5);
  const Vec2 heading = direction_of(arc);
  graph_.near(middle, kBesideM, [&](uint32_t other, const Nearest& nearest) {
    const double left_m = cross(heading, nearest.at - middle);
    if (std::fabs(left_m) < std::max(2.0, 0.9 * nearest.distance_m) ||
        dot(heading, direction_of(other)) > -0.9 || way_of(other).rail != way_of(arc).rail ||
        way_of(other).local_access)
      return;
    (left_m > 0 ? segments_[segment].track_on_left : segments_[segment].track_on_right) = true;
  });
}

void TrackMap::weigh_for(LineKind kind) {
  kind_ = kind;
  for (uint32_t arc = 0; arc < graph_.arcs.count(); ++arc) {
    const Segment& segment = segments_[arc / 2];
    const bool kerb_on_left = (plan_.driving_side == Side::kLeft) == (arc % 2 == 0);
    const bool wrong_side =
        segment.track_on_left != segment.track_on_right && segment.track_on_left == kerb_on_left;
    graph_.arcs[arc].weight = 1 + kind_weight(kind, way_of(arc).rail) +
                              (way_of(arc).local_access ? kSidingWeight : 0) +
                              (wrong_side && !used_[arc] ? kWrongSideWeight : 0) +
                              (used_[arc ^ 1U] && !used_[arc] ? kAgainstOthersWeight : 0);
  }
}

std::vector<Berth> TrackMap::berths_at(Vec2 stop, double within_m) const {
  const double cost_per_m = kind_ == LineKind::kTram ? 6 : 2;
  std::vector<Berth> berths;
  graph_.near(stop, within_m, [&](uint32_t arc, const Nearest& nearest) {
    // One for each track that passes, and not for each of its segments.
    const bool abreast = std::fabs(dot(stop - nearest.at, direction_of(arc))) < 1 + 0.3 * nearest.distance_m;
    const bool at_end = entries_[arc].empty() || graph_.arcs[arc].exits.count == 0;
    if ((abreast || at_end) && kind_weight(kind_, way_of(arc).rail) < kUnfitWeight)
      berths.push_back({arc, nearest.along_m, nearest.distance_m * cost_per_m * (abreast ? 1 : 2)});
  });
  return berths;
}

uint32_t TrackMap::next_to(uint32_t arc, bool after) const {
  std::vector<uint32_t> choices = after ? std::vector<uint32_t>() : entries_[arc];
  if (after) {
    for (const ArcExit& exit : graph_.exits[graph_.arcs[arc].exits]) choices.push_back(exit.arc);
  }
  const auto cost = [&](uint32_t other) {
    return graph_.arcs[other].weight - (used_[other] ? 1 : 0) -
           10 * dot(direction_of(arc), direction_of(other));
  };
  const auto best = std::min_element(choices.begin(), choices.end(),
                                     [&](uint32_t a, uint32_t b) { return cost(a) < cost(b); });
  return best == choices.end() ? kNoIndex : *best;
}

TrackTraits TrackMap::traits(uint32_t arc) const {
  const PlanWay& way = way_of(arc);
  return {segments_[arc / 2].way, arc % 2 == 0 ? way.speed_forward_m_s : way.speed_backward_m_s, way.level,
          way.double_track};
}

void TrackMap::remove_used(StreetPlan& plan) const {
  const auto is_used = [this](size_t segment) { return used_[2 * segment] || used_[2 * segment + 1]; };
  std::vector<WayCut> cuts;
  std::vector<std::pair<WayId, uint32_t>> gone;  // A way, and one of its pieces.
  uint32_t piece = 0;
  for (size_t k = 0; k < segments_.size(); ++k) {
    const auto [way, position, left, right] = segments_[k];
    if (position > 0 && is_used(k) == is_used(k - 1)) continue;
    piece = position == 0 ? 0 : piece + 1;
    cuts.push_back({way, position});
    if (is_used(k)) gone.emplace_back(way, piece);
  }
  const Table<std::vector<WayId>> pieces = split_ways(plan, std::move(cuts));
  std::vector<WayId> ways;
  ways.reserve(gone.size());
  for (const auto& [way, k] : gone) ways.push_back(k == 0 ? way : pieces[way][k]);
  remove_ways(plan, ways);
}

}  // namespace boulevard::tracks
