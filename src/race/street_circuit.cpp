#include "race/street_circuit.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "network/geometry/curves.hpp"
#include "race/street_loops.hpp"

namespace boulevard::race {
namespace {

constexpr double kLeastHalfWidthM = 3.25;
constexpr double kMostHalfWidthM = 8;
constexpr double kBeyondKerbM = 0.5;
constexpr double kPassableM = 5.4;  ///< Two cars abreast, or one turning round.
constexpr double kShortestPathM = 60;
constexpr double kTightestRadiusM = 5;

std::vector<Guidepost> posts_along(const Network& network, LoopStep step) {
  const Path& centre = network.streets[step.street].centre;
  const double half_width_m =
      maths::clamp(centre.width_m / 2 + kBeyondKerbM, kLeastHalfWidthM, kMostHalfWidthM);
  std::vector<Guidepost> posts;
  for (const PathPoint& point : network.line(centre))
    posts.push_back({to_vec2(point.at), half_width_m, {static_cast<float>(point.z_cm) / 100, point.level}});
  if (!step.backward) return posts;
  // A level belongs to the piece that starts at a post.
  for (size_t k = posts.size() - 1; k > 0; --k) posts[k].height.level = posts[k - 1].height.level;
  std::reverse(posts.begin(), posts.end());
  return posts;
}

/// Carries the line through a junction, up to the start of the next street.
void cross_junction(std::vector<Guidepost>& posts, const std::vector<Guidepost>& next) {
  const Guidepost from = posts.back();
  const Guidepost& to = next[0];
  Polyline curve;
  add_curve(curve, {from.at, unit(from.at - posts[posts.size() - 2].at)}, {to.at, unit(next[1].at - to.at)},
            Hairpin::kStraight);
  for (size_t k = 1; k + 1 < curve.size(); ++k) {
    const float share = static_cast<float>(k) / static_cast<float>(curve.size() - 1);
    posts.push_back({curve[k],
                     maths::min(from.half_width_m, to.half_width_m),
                     {from.height.z_m + (to.height.z_m - from.height.z_m) * share, from.height.level}});
  }
}

/// Up one side of a path and down the other, with a barrier between and a turning circle at each end.
std::vector<Guidepost> there_and_back(const std::vector<Guidepost>& path) {
  constexpr double kAsideM = kLeastHalfWidthM + 0.5;
  constexpr double kCircleM = 10;
  Polyline centre;
  for (const Guidepost& post : path) extend(centre, post.at);
  centre = round_corners(simplify(centre, 1), 20, 8);
  std::vector<Guidepost> posts;
  const auto add = [&](Vec2 at) {
    const auto nearest = std::min_element(
        path.begin(), path.end(),
        [&](const Guidepost& a, const Guidepost& b) { return distance(a.at, at) < distance(b.at, at); });
    posts.push_back({at, kLeastHalfWidthM, nearest->height});
  };
  for (const Polyline& way : {centre, reversed(centre)}) {
    const double length_m = length_of(way);
    for (const Vec2 point : offset(cut(way, 2 * kCircleM, length_m - 2 * kCircleM), -kAsideM)) add(point);
    const Place end = place_along(way, length_m);
    for (int32_t step = -4; step <= 4; ++step) add(end.at + rotated(end.direction, step * 0.45) * kCircleM);
  }
  return posts;
}

Circuit circuit_round(const Network& network, const StreetLoop& loop) {
  std::vector<Guidepost> posts;
  for (const LoopStep step : loop.steps) {
    const std::vector<Guidepost> street = posts_along(network, step);
    if (!posts.empty()) cross_junction(posts, street);
    posts.insert(posts.end(), street.begin(), street.end());
  }
  if (loop.there_and_back)
    return distance(posts.front().at, posts.back().at) < kShortestPathM ? Circuit()
                                                                        : lay_circuit(there_and_back(posts));
  cross_junction(posts, posts_along(network, loop.steps[0]));
  return lay_circuit(posts);
}

double bend_at(const Circuit& circuit, int64_t k) {
  return std::fabs(curvature_per_m(circuit[k - 1].at, circuit[k].at, circuit[k + 1].at));
}

bool can_be_raced(const Circuit& circuit) {
  for (int64_t k = 0; k < circuit.count(); ++k) {
    const Station& station = circuit[k];
    if (station.left_m + station.right_m < kPassableM || maths::min(station.left_m, station.right_m) < 1.5 ||
        bend_at(circuit, k) * kTightestRadiusM > 1 ||
        dot(station.direction, circuit[k + 1].direction) < 0.5) {
      return false;
    }
  }
  return circuit.count() > 0;
}

/// Where there is most straight, wide and open road for the grid behind and the first dash ahead.
Circuit with_best_start(const Circuit& circuit) {
  int64_t best = 0;
  double least = 1e30;
  for (int64_t start = 0; start < circuit.count(); ++start) {
    double cost = 0;
    for (int64_t k = start - 20; k < start + 50; ++k) {
      const Station& station = circuit[k];
      cost += 20 * bend_at(circuit, k) + 2 / (station.left_m + station.right_m) +
              (station.height.level != 0 ? 1 : 0);
    }
    best = cost < least ? start : best;
    least = maths::min(least, cost);
  }
  std::vector<Station> stations = circuit.stations;
  std::rotate(stations.begin(), stations.begin() + best, stations.end());
  return circuit_through(std::move(stations));
}

/// After the street that makes up most of it.
std::string name_of_loop(const StreetPlan& plan, const Network& network, const StreetLoop& loop) {
  std::map<std::string, double> lengths_m;
  for (const LoopStep step : loop.steps) {
    const Street& street = network.streets[step.street];
    if (!plan.ways[street.way].name.empty()) lengths_m[plan.ways[street.way].name] += street.centre.length_m;
  }
  const auto longest = std::max_element(lengths_m.begin(), lengths_m.end(),
                                        [](const auto& a, const auto& b) { return a.second < b.second; });
  return longest == lengths_m.end() ? "Street circuit" : longest->first;
}

}  // namespace

Circuit find_circuit(const StreetPlan& plan, const Network& network) {
  const std::vector<StreetLoop> loops = find_street_loops(network);
  for (const StreetLoop& loop : loops) {
    const Circuit rough = circuit_round(network, loop);
    if (!can_be_raced(rough)) continue;
    Circuit circuit = with_best_start(rough);
    circuit.name = name_of_loop(plan, network, loop);
    circuit.on_streets = true;
    return circuit;
  }
  throw InputError("has too little street to race on; give a larger area, or no map for a built-in course");
}

}  // namespace boulevard::race
