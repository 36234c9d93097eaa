#include "routing/snapper.hpp"

#include <algorithm>
#include <array>

#include "network/edits/ways_out.hpp"
#include "network/geometry/polyline.hpp"

namespace boulevard {
namespace {

constexpr double kSnapCellM = 80;
constexpr double kFirstSnapRadiusM = 12.5;
constexpr std::array kShutOffRadiiM = {600.0, 2000.0, 6000.0};
constexpr float kKerbEndMarginM = 0.5F;  ///< Between a standing vehicle and either end of its road.
constexpr float kMapEdgeReachM = 15;     ///< An end this near the map's edge means to cross it.

// How much farther a trip's end moves to avoid each kind of place.
constexpr float kMotorwayAvoidedM = 80;
constexpr float kTunnelAvoidedM = 50;
constexpr float kRoundaboutAvoidedM = 40;
constexpr float kShortRoadAvoidedM = 20;
constexpr float kOffGroundWalkAvoidedM = 15;
constexpr float kShortRoadM = 20;  ///< A vehicle that stops on less holds up the junction behind it.

Nearest nearest_on_path(Span<const PathPoint> line, Vec2 point) {
  Nearest best;
  uint32_t piece = 0;
  double least_m2 = 1e30;
  for (uint32_t k = 0; k + 1 < line.size(); ++k) {
    const Vec2 at = nearest_on_piece(to_vec2(line[k].at), to_vec2(line[k + 1].at), point);
    const double m2 = dot(at - point, at - point);
    if (m2 >= least_m2) continue;
    least_m2 = m2;
    best.at = at;
    piece = k;
  }
  best.distance_m = std::sqrt(least_m2);
  best.along_m = maths::min<double>(line[piece].along_m + distance(to_vec2(line[piece].at), best.at),
                                    line[piece + 1].along_m);
  return best;
}

float longest_body_m(AgentKind kind) {
  if (kind == AgentKind::kLorry) return kLargestLorry.length_m;
  return kind == AgentKind::kVan ? kLargestVan.length_m : kLargestCar.length_m;
}

int level_at(Span<const PathPoint> line, float along_m) { return line[piece_at(line, along_m)].level; }

float kerb_avoided_m(const Network& network, const Road& road, float along_m) {
  float avoided_m = 0;
  if (road.way_class == WayClass::kMotorway) avoided_m += kMotorwayAvoidedM;
  if (road.roundabout) avoided_m += kRoundaboutAvoidedM;
  if (road.path.length_m < kShortRoadM) avoided_m += kShortRoadAvoidedM;
  if (level_at(network.line(road.path), along_m) < 0) avoided_m += kTunnelAvoidedM;
  return avoided_m;
}

const char* nothing_near(bool walking, bool origin) {
  if (walking)
    return origin ? "no walkway within 200 m of the origin" : "no walkway within 200 m of the destination";
  return origin ? "no road open to this vehicle within 200 m of the origin"
                : "no road open to this vehicle within 200 m of the destination";
}

}  // namespace

Snapper::Snapper(const Network& network, const TravelGraph& graph, TravelMode mode)
    : network_(&network), graph_(&graph), walking_(mode == TravelMode::kWalk), reach_(graph.graph) {
  std::vector<Box> boxes(walking_ ? network.walkways.size() : network.streets.size());
  for (uint32_t index = 0; index < boxes.size(); ++index) {
    // Nobody may appear or vanish in front of the traffic.
    if (walking_ && network.walkways[index].kind == WalkwayKind::kCrossing) continue;
    for (const PathPoint& point : network.line(path_of(index))) boxes[index].add(to_vec2(point.at));
  }
  grid_ = BoxGrid(std::move(boxes), kSnapCellM);
}

RouteEnds Snapper::snap(Vec2 from, Vec2 to, AgentKind kind) const {
  const Wish origin = {from, kind, true};
  const Wish destination = {to, kind, false};
  const std::vector<Candidate> starts = nearest_candidates(origin);
  const std::vector<Candidate> ends = nearest_candidates(destination);
  if (!starts.empty() && !ends.empty() && joined(starts[0].stop, ends[0].stop))
    return {starts[0].stop, ends[0].stop};

  RouteEnds best = best_pair(candidates(origin, kFarthestSnapM), candidates(destination, kFarthestSnapM));
  if (!best.from.empty()) return best;
  const bool moves_origin = is_shut_off(from);
  const bool moves_destination = is_shut_off(to);
  for (const double radius_m : kShutOffRadiiM) {
    if (!moves_origin && !moves_destination) break;
    best = best_pair(candidates(origin, moves_origin ? radius_m : kFarthestSnapM),
                     candidates(destination, moves_destination ? radius_m : kFarthestSnapM));
    if (!best.from.empty()) return best;
  }
  if (starts.empty() || ends.empty()) return {{}, {}, nothing_near(walking_, starts.empty())};
  return {{},
          {},
          walking_ ? "no walkways join the origin to the destination"
                   : "no open roads lead from the origin to the destination"};
}

/// Whether a street near it is closed by an edit, or can be left only against one.
bool Snapper::is_shut_off(Vec2 at) const {
  if (walking_ || !std::isfinite(at.x) || !std::isfinite(at.y)) return false;
  bool shut = false;
  grid_.near(box_of(at, at).grown(kFarthestSnapM), [&](uint32_t index) {
    const Street& street = network_->streets[index];
    if (nearest_on_path(network_->line(street.centre), at).distance_m > kFarthestSnapM) return;
    for (const RoadId road : {street.forward, street.backward})
      shut = shut || (road && is_shut_in(*network_, road));
  });
  return shut;
}

RouteEnds Snapper::best_pair(const std::vector<Candidate>& starts, const std::vector<Candidate>& ends) const {
  RouteEnds best;
  float best_m = 1e30F;
  for (const Candidate& start : starts) {
    for (const Candidate& end : ends) {
      if (start.score_m + end.score_m >= best_m) break;
      if (!joined(start.stop, end.stop)) continue;
      best_m = start.score_m + end.score_m;
      best = {start.stop, end.stop};
    }
  }
  return best;
}

/// Looks ever wider, until nothing farther could be better than the best so far.
std::vector<Snapper::Candidate> Snapper::nearest_candidates(const Wish& wish) const {
  for (double radius_m = kFirstSnapRadiusM;; radius_m *= 4) {
    std::vector<Candidate> found = candidates(wish, maths::min(radius_m, kFarthestSnapM));
    if (radius_m >= kFarthestSnapM || (!found.empty() && found[0].score_m <= radius_m)) return found;
  }
}

std::vector<Snapper::Candidate> Snapper::candidates(const Wish& wish, double radius_m) const {
  std::vector<Candidate> found;
  // The far side of the Earth projects to no finite point.
  if (!std::isfinite(wish.at.x) || !std::isfinite(wish.at.y)) return found;
  grid_.near(box_of(wish.at, wish.at).grown(radius_m), [&](uint32_t index) {
    const Nearest nearest = nearest_on_path(network_->line(path_of(index)), wish.at);
    if (nearest.distance_m > radius_m) return;
    Candidate candidate = walking_ ? on_walkway(WalkwayId(index), static_cast<float>(nearest.along_m))
                                   : on_street(StreetId(index), wish);
    candidate.score_m += static_cast<float>(nearest.distance_m);
    if (!candidate.stop.empty()) found.push_back(candidate);
  });
  std::sort(found.begin(), found.end(), [](const Candidate& a, const Candidate& b) {
    return a.score_m != b.score_m ? a.score_m < b.score_m : a.index < b.index;
  });
  return found;
}

Snapper::Candidate Snapper::on_street(StreetId id, const Wish& wish) const {
  const Street& street = network_->streets[id];
  const float first_m = longest_body_m(wish.kind) + kKerbEndMarginM;
  Candidate candidate = {{}, 1e30F, id.index};
  for (const RoadId road_id : {street.forward, street.backward}) {
    if (!road_id) continue;
    const Road& road = network_->roads[road_id];
    const float last_m = road.path.length_m - kKerbEndMarginM;
    if ((road.modes & kCar) == 0 || last_m < first_m) continue;
    const auto along_m = static_cast<float>(nearest_on_path(network_->line(road.path), wish.at).along_m);
    const float edge_m = wish.origin ? 0 : road.path.length_m;
    const bool crosses_edge =
        (wish.origin ? road.enters_map : road.leaves_map) && std::fabs(along_m - edge_m) < kMapEdgeReachM;
    candidate.stop.add(
        {Traversal::of(road_id), crosses_edge ? edge_m : maths::clamp(along_m, first_m, last_m)});
    candidate.score_m =
        maths::min(candidate.score_m, crosses_edge ? 0 : kerb_avoided_m(*network_, road, along_m));
  }
  return candidate;
}

Snapper::Candidate Snapper::on_walkway(WalkwayId id, float along_m) const {
  const bool off_ground = level_at(network_->line(network_->walkways[id].path), along_m) != 0;
  Candidate candidate = {{}, off_ground ? kOffGroundWalkAvoidedM : 0, id.index};
  for (const bool backward : {false, true}) {
    const Traversal step = Traversal::of(id, backward);
    if ((*graph_)[step].vertex != kNoIndex) candidate.stop.add({step, along_m});
  }
  return candidate;
}

bool Snapper::joined(const RouteEnd& from, const RouteEnd& to) const {
  for (const RouteSpot start : from) {
    for (const RouteSpot end : to) {
      if (joined(start, end)) return true;
    }
  }
  return false;
}

bool Snapper::joined(RouteSpot from, RouteSpot to) const {
  if (lies_ahead(from, to)) return true;
  const StepArcs& last = (*graph_)[to.step];
  for (const uint32_t head : graph_->graph.head[(*graph_)[from.step].arcs]) {
    if (reach_.joins(head, last.vertex)) return true;
    for (uint32_t k = 0; k < last.copies.count; ++k) {
      if (reach_.joins(head, last.copies.first + k)) return true;
    }
  }
  return false;
}

const Path& Snapper::path_of(uint32_t index) const {
  return walking_ ? network_->walkways[index].path : network_->streets[index].centre;
}

}  // namespace boulevard
