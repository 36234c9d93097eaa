#include "network/walkways/crossing_fit.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "network/agents.hpp"
#include "network/walkways/keep_clear.hpp"

namespace boulevard::walk {
namespace {

constexpr double kRefugeM = 1.6;  ///< A narrower gap between two streams is no place to wait.
constexpr double kNearbyM = 7;    ///< Beyond the wished-for stretch; enough for nearly every crossing.
constexpr double kFarthestM = 30;

struct Survey {
  std::vector<Stretch> swept;
  std::vector<Stretch> foreign;  ///< Swept by vehicles that the junction cannot hold back.
  std::vector<Capsule> capsules;
};

/// For a hazard that is not of the junction's own turns.
bool is_foreign(const Network& network, const CrossingWish& wish, const Bundle& bundle, uint32_t k,
                const Sweep& sweep) {
  if (!bundle.bodies) {
    if (sweep.turn) return true;
    const Road& road = network.roads[sweep.road];
    if (road.from != wish.junction && road.to != wish.junction) return true;
  }
  // The junction's own roads, and the lorries on them, end square just short of a crossing.
  constexpr double kSkewM = 0.15;
  const Band narrower = {wish.band.origin, wish.band.direction, wish.band.half_width_m - kSkewM};
  Capsule capsule = bundle.capsule(k);
  if (bundle.bodies) {
    const Vec2 middle = lerp(capsule.a, capsule.b, 0.5);
    const Vec2 half = unit(capsule.b - capsule.a) * (kLargestLorry.length_m / 2.0);
    capsule = {middle - half, middle + half, capsule.radius_m};
  }
  // Most lie wholly to one side, with their flat ends about parallel to the crossing.
  const double a_m = cross(narrower.direction, capsule.a - narrower.origin);
  const double b_m = cross(narrower.direction, capsule.b - narrower.origin);
  const double reach_m = narrower.half_width_m +
                         capsule.radius_m * std::fabs(dot(narrower.direction, unit(capsule.b - capsule.a)));
  if (maths::max(maths::min(a_m, b_m), -maths::max(a_m, b_m)) > reach_m) return false;
  return !touched(narrower, capsule, Ends::kFlat).empty();
}

/// Returns false as soon as it is plain that no crossing fits.
bool survey(const Hazards& hazards, const Network& network, const CrossingWish& wish, Stretch range,
            Survey& found) {
  found.swept.clear();
  found.foreign.clear();
  found.capsules.clear();
  const Box box = box_of(wish.band.at(range.from_m), wish.band.at(range.to_m)).grown(wish.band.half_width_m);
  Stretch own = wish.over;
  const Junction& junction = network.junctions[wish.junction];
  bool blocked = false;
  hazards.near(box, level_bit(junction.level), [&](const Bundle& bundle, const Sweep& sweep) {
    if (blocked) return;
    const FourStretches rough = bundle.roughly_touched(wish.band);
    const bool harmless = sweep.turn && junction.turns.contains(sweep.turn);
    const FourFlags news =
        harmless ? rough.hit & ((rough.from_m < four(own.from_m)) | (rough.to_m > four(own.to_m)))
                 : rough.hit;
    for (uint32_t left = set_lanes(news) & ((1U << bundle.count) - 1); left != 0; left &= left - 1) {
      const auto k = static_cast<uint32_t>(std::countr_zero(left));
      const Stretch stretch = {rough.from_m[k], rough.to_m[k]};
      if (stretch.empty()) continue;
      const bool foreign = !harmless && is_foreign(network, wish, bundle, k, sweep);
      if (foreign) found.foreign.push_back(stretch);
      if (stretch.from_m <= own.to_m && stretch.to_m >= own.from_m) {
        blocked = blocked || foreign;
        own.add(stretch.from_m);
        own.add(stretch.to_m);
      } else {
        found.swept.push_back(stretch);
        found.capsules.push_back(bundle.capsule(k));
      }
    }
  });
  if (blocked) return false;
  std::erase_if(found.swept,
                [&](Stretch stretch) { return stretch.from_m >= own.from_m && stretch.to_m <= own.to_m; });
  found.swept.push_back(own);
  join_stretches(found.swept, std::min(kRefugeM, 2 * wish.band.half_width_m + 0.2));
  return true;
}

/// The largest half width at which the round end behind a crossing's end stays clear.
double room_behind_m(const std::vector<Capsule>& capsules, Vec2 end, Vec2 outward, double half_width_m) {
  for (const Capsule& capsule : capsules) {
    const Vec2 offset = offset_from(capsule, end);
    if (dot(offset, outward) < 0) half_width_m = std::min(half_width_m, length(offset) - capsule.radius_m);
  }
  return half_width_m;
}

std::optional<CrossingFit> fit_in(const Survey& found, const CrossingWish& wish) {
  const auto own = std::find_if(found.swept.begin(), found.swept.end(),
                                [&](Stretch stretch) { return stretch.to_m >= wish.over.to_m; });
  for (const Stretch stretch : found.foreign)
    if (stretch.to_m >= own->from_m && stretch.from_m <= own->to_m) return std::nullopt;
  CrossingFit fit = {wish.band, *own, {own->from_m - wish.start_behind_m, own->to_m + wish.end_behind_m}};
  if (own != found.swept.begin())
    fit.ends.from_m = std::max(fit.ends.from_m, (own[-1].to_m + own->from_m) / 2);
  if (own + 1 != found.swept.end()) fit.ends.to_m = std::min(fit.ends.to_m, (own->to_m + own[1].from_m) / 2);
  Band& band = fit.band;
  band.half_width_m =
      room_behind_m(found.capsules, band.at(fit.ends.from_m), -band.direction, band.half_width_m);
  band.half_width_m =
      room_behind_m(found.capsules, band.at(fit.ends.to_m), band.direction, band.half_width_m);
  if (2 * band.half_width_m < kNarrowestM) return std::nullopt;
  return fit;
}

}  // namespace

std::optional<CrossingFit> fit_crossing(const Hazards& hazards, const Network& network,
                                        const CrossingWish& wish) {
  thread_local Survey found;
  for (const double beyond_m : {kNearbyM, kFarthestM}) {
    const Stretch range = {wish.over.from_m - beyond_m, wish.over.to_m + beyond_m};
    if (!survey(hazards, network, wish, range, found)) break;
    const std::optional<CrossingFit> fit = fit_in(found, wish);
    if (!fit) break;
    const double margin_m = wish.band.half_width_m + 1;
    if (fit->ends.from_m - margin_m > range.from_m && fit->ends.to_m + margin_m < range.to_m) return fit;
  }
  return std::nullopt;
}

uint32_t add_crossing(const CrossingFit& fit, JunctionId junction, CrossingKind kind, int8_t level, float z_m,
                      Sketch& sketch) {
  const Vec2 start = fit.band.at(fit.ends.from_m);
  const Vec2 end = fit.band.at(fit.ends.to_m);
  const SpotId from = sketch.add({.at = start, .z_m = z_m, .pinned = true});
  const SpotId to = sketch.add({.at = end, .z_m = z_m, .pinned = true});
  sketch.strokes.push_back({.line = {start, end},
                            .from = from,
                            .to = to,
                            .width_m = static_cast<float>(2 * fit.band.half_width_m),
                            .kind = WalkwayKind::kCrossing,
                            .level = level,
                            .crossing = sketch.crossings.count()});
  sketch.crossings.push_back({{},
                              junction,
                              static_cast<float>(fit.kerbs.from_m - kNotchM - fit.ends.from_m),
                              static_cast<float>(fit.kerbs.to_m + kNotchM - fit.ends.from_m),
                              kind});
  return sketch.strokes.count() - 1;
}

}  // namespace boulevard::walk
