#include "race/circuit.hpp"

#include <algorithm>

namespace boulevard::race {
namespace {

constexpr double kStationSpacingM = 2;
constexpr double kEasyRadiusM = 9;
constexpr double kFlarePerM = 0.15;  ///< How fast the track may widen, so that barriers have no steps.

using Posts = std::vector<Guidepost>;

Posts spaced_evenly(const Posts& posts) {
  const auto gap_m = [&](size_t k) { return distance(posts[k].at, posts[(k + 1) % posts.size()].at); };
  double length_m = 0;
  for (size_t k = 0; k < posts.size(); ++k) length_m += gap_m(k);
  const auto count = static_cast<uint32_t>(maths::max(length_m / kStationSpacingM + 0.5, 8.0));
  Posts even;
  size_t k = 0;
  double passed_m = 0;
  for (uint32_t station = 0; station < count; ++station) {
    const double along_m = length_m * station / count;
    for (; k + 1 < posts.size() && passed_m + gap_m(k) <= along_m; ++k) passed_m += gap_m(k);
    const Guidepost& from = posts[k];
    const Guidepost& to = posts[(k + 1) % posts.size()];
    const double share = (along_m - passed_m) / maths::max(gap_m(k), 1e-9);
    even.push_back({lerp(from.at, to.at, share),
                    from.half_width_m + (to.half_width_m - from.half_width_m) * share,
                    {from.height.z_m + (to.height.z_m - from.height.z_m) * static_cast<float>(share),
                     from.height.level}});
  }
  return even;
}

/// Draws the posts in and beside bends tighter than `radius_m` towards their neighbours.
bool relax_bends(Posts& posts, double radius_m) {
  const size_t count = posts.size();
  const Posts before = posts;
  const auto at = [&](size_t k) { return before[k % count].at; };
  bool any = false;
  for (size_t k = count; k < 2 * count; ++k) {
    if (std::fabs(curvature_per_m(at(k - 1), at(k), at(k + 1))) * radius_m <= 1) continue;
    for (size_t near = k - 1; near <= k + 1; ++near)
      posts[near % count].at = (at(near - 1) + at(near + 1)) / 4.0 + at(near) / 2.0;
    any = true;
  }
  return any;
}

void narrow_inside_bends(Circuit& circuit) {
  for (int64_t k = 0; k < circuit.count(); ++k) {
    const double curvature = curvature_per_m(circuit[k - 1].at, circuit[k].at, circuit[k + 1].at);
    Station& station = circuit.stations[static_cast<size_t>(k)];
    double& inside_m = curvature > 0 ? station.left_m : station.right_m;
    inside_m = maths::min(inside_m, 0.8 / maths::max(std::fabs(curvature), 1e-6));
  }
}

void narrow_beside_itself(Circuit& circuit) {
  std::vector<Box> boxes;
  boxes.reserve(circuit.count());
  for (const Station& station : circuit.stations) boxes.push_back(box_of(station.at, station.at));
  const BoxGrid grid(boxes, 16);
  for (uint32_t k = 0; k < circuit.count(); ++k) {
    Station& station = circuit.stations[k];
    grid.near(boxes[k].grown(2 * maths::max(station.left_m, station.right_m) + 1), [&](uint32_t other) {
      const uint32_t between = maths::min(circuit.wrap(int64_t{k} - other), circuit.wrap(int64_t{other} - k));
      const Vec2 offset = circuit[other].at - station.at;
      if (between * circuit.spacing_m <= 1.6 * length(offset) || !station.height.meets(circuit[other].height))
        return;
      double& side_m = cross(station.direction, offset) > 0 ? station.left_m : station.right_m;
      side_m = maths::clamp(length(offset) / 2 - 0.3, 0.0, side_m);
    });
  }
}

void ease_widths(Circuit& circuit) {
  const double flare_m = kFlarePerM * circuit.spacing_m;
  for (const int64_t way : {1, -1}) {
    for (int64_t k = 0; k < 2 * int64_t{circuit.count()}; ++k) {
      const Station& last = circuit[way * (k - 1)];
      Station& station = circuit.stations[circuit.wrap(way * k)];
      station.left_m = maths::min(station.left_m, last.left_m + flare_m);
      station.right_m = maths::min(station.right_m, last.right_m + flare_m);
    }
  }
}

double in_whole_mm(double metres) { return std::floor(metres * 1000 + 0.5) / 1000; }

}  // namespace

double curvature_per_m(Vec2 before, Vec2 at, Vec2 after) {
  const double sides_m3 = distance(before, at) * distance(at, after) * distance(before, after);
  return 2 * cross(at - before, after - at) / maths::max(sides_m3, 1e-9);
}

Circuit circuit_through(std::vector<Station> stations) {
  Circuit circuit;
  circuit.stations = std::move(stations);
  for (int64_t k = 0; k < circuit.count(); ++k) {
    circuit.stations[static_cast<size_t>(k)].direction = unit(circuit[k + 1].at - circuit[k - 1].at);
    circuit.spacing_m += distance(circuit[k].at, circuit[k + 1].at) / circuit.count();
  }
  return circuit;
}

Circuit lay_circuit(const std::vector<Guidepost>& posts) {
  Posts line = spaced_evenly(posts);
  for (uint32_t round = 0; round < 4; ++round) relax_bends(line, 1e6);
  for (uint32_t round = 0; round < 40 && relax_bends(line, kEasyRadiusM); ++round) {
    if (round % 4 == 3) line = spaced_evenly(line);
  }
  std::vector<Station> stations;
  for (const Guidepost& post : spaced_evenly(line)) {
    stations.push_back({{in_whole_mm(post.at.x), in_whole_mm(post.at.y)},
                        {},
                        post.half_width_m,
                        post.half_width_m,
                        {static_cast<float>(in_whole_mm(post.height.z_m)), post.height.level}});
  }
  Circuit circuit = circuit_through(std::move(stations));
  narrow_inside_bends(circuit);
  narrow_beside_itself(circuit);
  ease_widths(circuit);
  for (Station& station : circuit.stations) {
    station.left_m = in_whole_mm(station.left_m);
    station.right_m = in_whole_mm(station.right_m);
  }
  return circuit;
}

physics::Scenery barriers_of(const Circuit& circuit) {
  std::vector<physics::Wall> walls;
  for (int64_t k = 0; k < circuit.count(); ++k) {
    const Station& from = circuit[k];
    const Station& to = circuit[k + 1];
    walls.push_back({from.beside(from.left_m), to.beside(to.left_m), from.height});
    walls.push_back({to.beside(-to.right_m), from.beside(-from.right_m), from.height});
  }
  return {std::move(walls), physics::Ground()};
}

}  // namespace boulevard::race
