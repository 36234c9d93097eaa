#include "network/places/spots.hpp"

#include <algorithm>
#include <array>

#include "network/road_finder.hpp"

namespace boulevard::siting {
namespace {

constexpr double kAcrossTheWorldM = 2e6;

struct OnStrand {
  uint32_t piece = 0;
  Vec2 at;
};

OnStrand nearest_on_strand(const Strand& strand, Vec2 from) {
  OnStrand best;
  double least_m2 = 1e30;
  for (uint32_t k = 0; k < strand.pieces; ++k) {
    const Vec2 at = nearest_on_piece(strand.at(k), strand.at(k + 1), from);
    if (dot(at - from, at - from) >= least_m2) continue;
    least_m2 = dot(at - from, at - from);
    best = {k, at};
  }
  return best;
}

}  // namespace

WalkFinder::WalkFinder(const Network& network) : network_(&network) {
  // Only a map that has no walkway on the ground needs the others.
  for (const bool any_level : {false, true}) {
    for (uint32_t k = 0; k < network.walkways.count(); ++k) {
      const Walkway& walkway = network.walkways[k];
      if (walkway.kind == WalkwayKind::kCrossing || network.walk_nodes[walkway.from].part != 0) continue;
      const Span<const PathPoint> line = network.line(walkway.path);
      if (any_level || line.front().level == 0) strands_.add(line, 0, kFootpath, k, any_level);
    }
    if (!strands_.empty()) break;
  }
  strands_.index();
}

Landing WalkFinder::landing(const Strand& strand, Vec2 from) const {
  constexpr float kEndMarginM = 0.4F;
  const Path& path = network_->walkways[strand.owner].path;
  const OnStrand nearest = nearest_on_strand(strand, from);
  const float along_m = strand.points[nearest.piece].along_m +
                        static_cast<float>(distance(strand.at(nearest.piece), nearest.at));
  const float margin_m = maths::min(kEndMarginM, path.length_m / 2);
  const float kept_m = maths::clamp(along_m, margin_m, path.length_m - margin_m);
  const Vec2 at = kept_m == along_m ? nearest.at : to_vec2(sample(network_->line(path), kept_m).at);
  return {{WalkwayId(strand.owner), kept_m}, at, distance(from, at)};
}

Landing WalkFinder::nearest(Vec2 from) const {
  Landing best;
  for (double radius_m = 12; radius_m < kAcrossTheWorldM; radius_m *= 3) {
    near(Box{from, from}.grown(radius_m), [&](const Strand& strand) {
      const Landing found = landing(strand, from);
      if (found.away_m < best.away_m) best = found;
    });
    if (best.away_m <= radius_m) break;
  }
  return best;
}

std::optional<Landing> WalkFinder::nearest_in_sight(Vec2 from, double within_m, const Ground& ground) const {
  std::array<Landing, 4> few;
  near(Box{from, from}.grown(within_m), [&](const Strand& strand) {
    Landing found = landing(strand, from);
    for (Landing& kept : few)
      if (found.away_m < kept.away_m) std::swap(found, kept);
  });
  for (const Landing& kept : few)
    if (kept.away_m <= within_m && ground.is_clear(from, kept.at)) return kept;
  return std::nullopt;
}

KerbSide kerb_side(const Network& network, const Street& street, Side side) {
  const bool own_forward = side == network.driving_side;
  const RoadId own = own_forward ? street.forward : street.backward;
  const bool forward = own ? own_forward : !own_forward;
  const RoadId id = forward ? street.forward : street.backward;
  if (!id || !is_parkable(network.roads[id])) return {};
  const Road& road = network.roads[id];
  const Span<const PathPoint> line = network.line(road.path);
  const PathSample start = sample(line, 0);
  const Span<const PathPoint> centre = network.line(street.centre);
  return {id, (side == Side::kLeft) == forward ? 1.0F : -1.0F,
          cross(start.direction, (forward ? centre.front() : centre.back()).at - start.at), !own,
          (network.lanes[road.lanes[own ? 0 : road.lanes.count - 1]].modes & kCar) == 0};
}

DriveFinder::DriveFinder(const Network& network) : network_(&network) {
  for (uint32_t k = 0; k < network.streets.count(); ++k) {
    const Street& street = network.streets[k];
    const auto parkable = [&](RoadId road) { return road && is_parkable(network.roads[road]); };
    if (parkable(street.forward) || parkable(street.backward))
      strands_.add(network.line(street.centre), 0, kCarriageway, k, true);
  }
  strands_.index();
}

double DriveFinder::avoided_m(const Street& street, const KerbSide& side, const PathPoint& piece) const {
  constexpr std::array<double, 9> kByClassM = {400, 100, 15, 8, 0, 0, 0, 0, 10};
  constexpr float kShortRoadM = 22;  // A car that stops on less holds up the junction behind it.
  const Road& road = network_->roads[side.road];
  double sum_m = kByClassM[maths::min(static_cast<size_t>(road.way_class), kByClassM.size() - 1)];
  if (road.roundabout) sum_m += 150;
  if (piece.level != 0) sum_m += 80;
  if (side.bus_lane) sum_m += 150;
  if (side.off_side && road.lanes.count > 1) sum_m += 20;
  if (street.centre.length_m < kShortRoadM) sum_m += 40;
  return sum_m;
}

RoadSpot DriveFinder::nearest(Vec2 from) const {
  constexpr double kFarSideM = 20;
  constexpr float kPastTheKerbM = 6.5F;  // A bay, a sidewalk and half a car.
  struct Choice {
    double score_m = 1e30;
    const Street* street = nullptr;
    KerbSide side;
    Vec2 at;
  } best;
  for (double radius_m = 30; !strands_.empty() && radius_m < kAcrossTheWorldM; radius_m *= 3) {
    strands_.near(Box{from, from}.grown(radius_m), [&](const Strand& strand) {
      const auto [piece, at] = nearest_on_strand(strand, from);
      const Street& street = network_->streets[strand.owner];
      const bool on_left = cross(strand.at(piece + 1) - strand.at(piece), from - at) > 0;
      for (const bool own : {true, false}) {
        double score_m = distance(from, at) + (own ? 0 : kFarSideM);
        if (score_m >= best.score_m) return;
        const KerbSide side = kerb_side(*network_, street, on_left == own ? Side::kLeft : Side::kRight);
        if (!side.road) continue;
        score_m += avoided_m(street, side, strand.points[piece]);
        if (score_m < best.score_m) best = {score_m, &street, side, at};
      }
    });
    if (best.score_m <= radius_m) break;
  }
  if (best.street == nullptr) return {};
  const Path& path = network_->roads[best.side.road].path;
  const float along_m = place_beside(network_->line(path), to_point(best.at)).along_m;
  return {best.side.road, maths::clamp(along_m, kRoadEndMarginM, path.length_m - kRoadEndMarginM),
          best.side.centre_m + best.side.sign * (best.street->centre.width_m / 2 + kPastTheKerbM)};
}

}  // namespace boulevard::siting
