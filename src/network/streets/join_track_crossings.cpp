#include <algorithm>
#include <cmath>
#include <tuple>

#include "network/geometry/box_grid.hpp"
#include "network/streets/cutouts.hpp"
#include "network/streets/limits.hpp"

namespace boulevard::streets {
namespace {

constexpr double kRoomBetweenTracksM = 1.6;  ///< From edge to edge. Any less is no place to wait.
constexpr double kMostStaggerM = 14;         ///< Along the tracks, where a footway crosses them askew.

/// A cut-out of a track that people cross.
struct TrackCrossing {
  uint32_t link = 0;
  uint32_t cutout = 0;
  double middle_m = 0;
  Place middle;
  double half_length_m = 0;
  double half_width_m = 0;
  int8_t level = 0;
};

std::vector<TrackCrossing> find_track_crossings(const Table<Link>& links,
                                                const std::vector<std::vector<Cutout>>& cutouts) {
  std::vector<TrackCrossing> found;
  for (uint32_t index = 0; index < links.count(); ++index) {
    const Link& link = links[index];
    for (uint32_t k = 0; k < cutouts[index].size() && link.is_track(); ++k) {
      const Cutout& cutout = cutouts[index][k];
      if (std::max(cutout.crossings[0].crossing, cutout.crossings[1].crossing) <= CrossingKind::kForbidden)
        continue;
      const double middle_m = (cutout.from_m + cutout.to_m) / 2;
      found.push_back({index, k, middle_m, place_along(link.line, middle_m), cutout.to_m - middle_m,
                       link.half_width_m, profile_at(link.profile, middle_m).level});
    }
  }
  return found;
}

bool leave_no_refuge(const TrackCrossing& a, const TrackCrossing& b) {
  const Vec2 off = b.middle.at - a.middle.at;
  const Vec2 along =
      unit(a.middle.direction +
           b.middle.direction * (dot(a.middle.direction, b.middle.direction) < 0 ? -1.0 : 1.0));
  const double stagger_m = std::fabs(dot(off, along));
  const double room_m = std::fabs(cross(along, off)) - a.half_width_m - b.half_width_m;
  return a.level == b.level && std::fabs(dot(a.middle.direction, b.middle.direction)) > 0.9 &&
         stagger_m < kMostStaggerM && room_m < kRoomBetweenTracksM;
}

/// The nearest join first, and a group takes one crossing of each track. So two footways stay apart.
std::vector<std::vector<uint32_t>> group_track_crossings(const std::vector<TrackCrossing>& crossings) {
  std::vector<Box> boxes;
  std::vector<std::vector<uint32_t>> groups;
  std::vector<uint32_t> group_of;
  for (uint32_t k = 0; k < crossings.size(); ++k) {
    boxes.push_back(box_of(crossings[k].middle.at, crossings[k].middle.at).grown(kMostStaggerM));
    groups.push_back({k});
    group_of.push_back(k);
  }
  const BoxGrid grid(std::move(boxes), 4 * kMostStaggerM);
  std::vector<std::tuple<double, uint32_t, uint32_t>> pairs;
  for (uint32_t k = 0; k < crossings.size(); ++k) {
    grid.near(grid.box(k), [&](uint32_t other) {
      if (k < other && leave_no_refuge(crossings[k], crossings[other]))
        pairs.emplace_back(distance(crossings[k].middle.at, crossings[other].middle.at), k, other);
    });
  }
  std::sort(pairs.begin(), pairs.end());
  const auto same_track = [&](uint32_t a, uint32_t b) { return crossings[a].link == crossings[b].link; };
  for (const auto& [apart_m, a, b] : pairs) {
    std::vector<uint32_t>& kept = groups[group_of[a]];
    std::vector<uint32_t>& lost = groups[group_of[b]];
    if (2 * (kept.size() + lost.size()) > kMostArms ||
        std::find_first_of(kept.begin(), kept.end(), lost.begin(), lost.end(), same_track) != kept.end())
      continue;
    for (const uint32_t member : lost) group_of[member] = group_of[a];
    kept.insert(kept.end(), lost.begin(), lost.end());
    lost.clear();
  }
  return groups;
}

/// Lengthens a cut-out to lie beside the whole of another, as far as that leaves a road at each end.
void draw_abreast(const TrackCrossing& own, const TrackCrossing& other, const Link& link,
                  std::vector<Cutout>& cutouts) {
  const uint32_t k = own.cutout;
  const double first_m = (k > 0 ? cutouts[k - 1].to_m : link.ends[0].trim_m) + kLeastGapM;
  const double last_m =
      (k + 1 < cutouts.size() ? cutouts[k + 1].from_m : link.length_m - link.ends[1].trim_m) - kLeastGapM;
  const double beside_m = own.middle_m + dot(other.middle.at - own.middle.at, own.middle.direction);
  cutouts[k].from_m = std::min(cutouts[k].from_m, std::max(first_m, beside_m - other.half_length_m));
  cutouts[k].to_m = std::max(cutouts[k].to_m, std::min(last_m, beside_m + other.half_length_m));
}

}  // namespace

void join_track_crossings(const Table<Link>& links, std::vector<std::vector<Cutout>>& cutouts,
                          Table<Cluster>& clusters) {
  const std::vector<TrackCrossing> crossings = find_track_crossings(links, cutouts);
  for (const std::vector<uint32_t>& group : group_track_crossings(crossings)) {
    if (group.size() < 2) continue;
    clusters.push_back({{}, {}, JunctionKind::kPriority, true});
    for (const uint32_t member : group) {
      const TrackCrossing& own = crossings[member];
      for (const uint32_t other : group)
        draw_abreast(own, crossings[other], links[own.link], cutouts[own.link]);
      Cutout& cutout = cutouts[own.link][own.cutout];
      cutout.cluster = ClusterId(clusters.size() - 1);
      if (cutout.kind == JunctionKind::kSignal) clusters.back().kind = cutout.kind;
    }
  }
}

}  // namespace boulevard::streets
