#include <algorithm>
#include <utility>

#include "base/random.hpp"

#include "network/streets/cutouts.hpp"
#include "network/streets/sections.hpp"
#include "network/streets/stages.hpp"
#include "network/streets/trims.hpp"

namespace boulevard::streets {
namespace {

constexpr double kPassingPlaceM = 13;  ///< Holds a lorry and its gap, or two cars.
constexpr double kShortestNarrowsM = 16;
constexpr double kLongestNarrowsM = 70;
constexpr float kNarrowsLaneM = 2.8F;

/// Adds a cut-out after the others, or merges it with the last where no road would fit between.
void add_cutout(std::vector<Cutout>& cutouts, const Cutout& next) {
  if (cutouts.empty() || next.from_m - cutouts.back().to_m >= kLeastGapM) {
    cutouts.push_back(next);
    return;
  }
  Cutout& last = cutouts.back();
  last.to_m = std::max(last.to_m, next.to_m);
  const auto off_end_m = [&](const Mark& mark, size_t side) {
    return std::fabs(mark.along_m - (side == 0 ? last.from_m : last.to_m));
  };
  // Each end keeps the best-marked crossing of those nearer to it; a short junction has room for one.
  for (const Mark& mark : {std::exchange(last.crossings[1], {}), next.crossings[0], next.crossings[1]}) {
    const bool fits_two = last.to_m - last.from_m > 2 * mark.width_m + 1;
    Mark& kept = last.crossings[fits_two && off_end_m(mark, 1) < off_end_m(mark, 0) ? 1 : 0];
    if (mark.crossing > kept.crossing) kept = mark;
  }
  if (next.kind == JunctionKind::kSignal) last.kind = next.kind;
}

/// Fills the roads between cut-outs with narrows, leaving passing places between them and at both ends.
std::vector<Cutout> with_narrows(const Link& link, const std::vector<Cutout>& cutouts) {
  std::vector<Cutout> all;
  for (size_t k = 0; k <= cutouts.size(); ++k) {
    const double from_m = (k > 0 ? cutouts[k - 1].to_m : link.ends[0].trim_m) + kPassingPlaceM;
    const double to_m = k < cutouts.size() ? cutouts[k].from_m : link.length_m - link.ends[1].trim_m;
    if (to_m - from_m >= kShortestNarrowsM + kPassingPlaceM) {
      const auto count = static_cast<int>(std::ceil((to_m - from_m) / (kLongestNarrowsM + kPassingPlaceM)));
      const double period_m = (to_m - from_m) / count;
      for (int n = 0; n < count; ++n) {
        all.push_back({from_m + n * period_m,
                       from_m + (n + 1) * period_m - kPassingPlaceM,
                       {},
                       JunctionKind::kNarrows});
      }
    }
    if (k < cutouts.size()) all.push_back(cutouts[k]);
  }
  return all;
}

/// Where a road is too short to change lanes in, vehicles change in the junction before it, which needs
/// length.
double weaving_room_m(const Link& link, const Mark& mark, Side driving_side) {
  const uint32_t lanes = std::max(lane_layout(link.section, true, driving_side).count,
                                  lane_layout(link.section, false, driving_side).count);
  double road_m =
      std::min(mark.along_m - link.ends[0].trim_m, link.length_m - link.ends[1].trim_m - mark.along_m);
  for (const Mark& other : link.marks) {
    if (&other != &mark) road_m = std::min(road_m, std::fabs(other.along_m - mark.along_m));
  }
  return road_m - mark.width_m < kLaneChangeRoomM ? weaving_length_m(lanes) : 0;
}

Cutout crossing_cutout(const Link& link, const Mark& mark, double first_m, double last_m, Side driving_side) {
  const double from_m = std::max(first_m, std::min(mark.along_m - mark.width_m / 2, last_m - mark.width_m));
  const double to_m = from_m + mark.width_m;
  const double extra_m = std::max(0.0, weaving_room_m(link, mark, driving_side) - mark.width_m);
  const JunctionKind kind = mark.signal ? JunctionKind::kSignal : JunctionKind::kPriority;
  // The crossing stays just beyond a stop line.
  const bool after = link.one_way() ? link.modes[0] != 0 : extra_m == 0 || last_m - to_m > from_m - first_m;
  if (after) return {from_m, std::max(to_m, std::min(last_m, to_m + extra_m)), {mark, {}}, kind};
  return {std::max(first_m, from_m - extra_m), to_m, {Mark(), mark}, kind};
}

std::vector<Cutout> find_cutouts(const Link& link, Side driving_side) {
  std::vector<Cutout> found;
  if (link.inner) return found;
  const double first_m = link.ends[0].trim_m + kLeastGapM;
  const double last_m = link.length_m - link.ends[1].trim_m - kLeastGapM;
  for (const Mark& mark : link.marks) {
    if (mark.in_junction || mark.crossing == CrossingKind::kForbidden ||
        last_m - first_m < mark.width_m - 0.15)
      continue;
    found.push_back(crossing_cutout(link, mark, first_m, last_m, driving_side));
  }
  for (const Stretch& bend : link.bends) {
    found.push_back({std::max(first_m, bend.from_m), std::min(last_m, bend.to_m)});
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Cutout& a, const Cutout& b) { return a.from_m < b.from_m; });
  std::vector<Cutout> cutouts;
  for (const Cutout& cutout : found) {
    if (cutout.to_m - cutout.from_m >= 2) add_cutout(cutouts, cutout);
  }
  return link.shared_lane ? with_narrows(link, cutouts) : cutouts;
}

/// The stretch of a link between two distances, with nothing at its ends yet.
Link piece_of(const Link& link, double from_m, double to_m) {
  Link piece;
  piece.line = cut(link.line, from_m, to_m);
  piece.length_m = length_of(piece.line);
  piece.profile = cut(link.profile, from_m, to_m, piece.length_m);
  piece.section = link.section;
  piece.modes = link.modes;
  piece.half_width_m = link.half_width_m;
  piece.way = link.way;
  for (size_t k = 0; k < link.nodes.size(); ++k) {
    const bool reaches_start = k + 1 == link.nodes.size() || link.nodes[k + 1].along_m > from_m;
    const bool reaches_end = k == 0 || link.nodes[k - 1].along_m < to_m;
    if (reaches_start && reaches_end)
      piece.nodes.push_back({link.nodes[k].id, link.nodes[k].along_m - from_m});
  }
  return piece;
}

void restore_shared_lane(const Draft& draft, Link& link) {
  link.section = draft.plan.ways[link.way].section;
  for (Strip& strip : link.section) {
    if (strip.kind == StripKind::kLane) strip.width_m = std::max(strip.width_m, kNarrowsLaneM);
  }
  link.half_width_m = half_width_of(link.section);
}

/// Makes the last link and the next one, which is yet to be added, meet at a new vertex of a cluster.
void add_cut_vertex(Draft& draft, ClusterId cluster, Link& next) {
  const End before = End::start_of(LinkId(draft.links.size() - 1)).other();
  const VertexId id(draft.vertices.size());
  draft.vertices.push_back({next.line.front(), {before, End{before.index + 1}}, {}, cluster});
  draft.clusters[cluster].vertices.push_back(id);
  draft.at(before).vertex = next.ends[0].vertex = id;
}

void set_crossing(LinkEnd& end, const Mark& mark) {
  end.crossing = mark.crossing;
  end.crossing_width_m = mark.crossing == CrossingKind::kNone ? 0 : mark.width_m;
}

void add_pieces(Draft& draft, const Link& link, const std::vector<Cutout>& cutouts) {
  draft.links.push_back(piece_of(link, 0, cutouts[0].from_m));
  draft.links.back().ends[0] = link.ends[0];
  draft.links.back().key_node = link.key_node;
  for (size_t k = 0; k < cutouts.size(); ++k) {
    const Cutout& cutout = cutouts[k];
    const ClusterId cluster = cutout.cluster ? cutout.cluster : ClusterId(draft.clusters.size());
    if (!cutout.cluster) draft.clusters.push_back({{}, {}, cutout.kind, true});
    set_crossing(draft.links.back().ends[1], cutout.crossings[0]);
    Link inside = piece_of(link, cutout.from_m, cutout.to_m);
    inside.inner = true;
    if (cutout.kind == JunctionKind::kNarrows) restore_shared_lane(draft, inside);
    add_cut_vertex(draft, cluster, inside);
    draft.links.push_back(std::move(inside));

    Link after = piece_of(link, cutout.to_m, k + 1 < cutouts.size() ? cutouts[k + 1].from_m : link.length_m);
    // It may start between nodes, so it is named for its place in the link.
    after.key_node = static_cast<int64_t>(mix(static_cast<uint64_t>(link.key_node), k) >> 12U);
    set_crossing(after.ends[0], cutout.crossings[1]);
    add_cut_vertex(draft, cluster, after);
    draft.links.push_back(std::move(after));
  }
  draft.links.back().ends[1] = link.ends[1];
}

/// `first_piece` has an entry for each old link and one more.
void renumber_ends(Draft& draft, uint32_t old_vertices, const std::vector<uint32_t>& first_piece) {
  const auto piece_count = [&](End end) {
    return first_piece[end.link().index + 1] - first_piece[end.link().index];
  };
  const auto piece = [&](End end, uint32_t k) {
    const uint32_t link = end.link().index;
    return End{end.at_start() ? 2 * (first_piece[link] + k) : 2 * (first_piece[link + 1] - 1 - k) + 1};
  };
  for (uint32_t index = 0; index < old_vertices; ++index) {
    for (End& end : draft.vertices[index].ends) end = piece(end, 0);
  }
  for (LinkBan& ban : draft.bans) {
    std::vector<End> legs = {piece(ban.legs.front(), piece_count(ban.legs.front()) - 1)};
    for (size_t n = 1; n + 1 < ban.legs.size(); ++n) {
      for (uint32_t k = 0; k < piece_count(ban.legs[n]); ++k) legs.push_back(piece(ban.legs[n], k));
    }
    legs.push_back(piece(ban.legs.back(), 0));
    ban.legs = legs;
  }
}

}  // namespace

void cut_out_junctions(Draft& draft) {
  Table<Link> whole = std::move(draft.links);
  std::vector<std::vector<Cutout>> cutouts(whole.size());
  std::vector<uint32_t> first_piece = {0};
  for (size_t k = 0; k < whole.size(); ++k) {
    cutouts[k] = find_cutouts(whole[k], draft.plan.driving_side);
    first_piece.push_back(first_piece.back() + 1 + 2 * static_cast<uint32_t>(cutouts[k].size()));
  }
  join_track_crossings(whole, cutouts, draft.clusters);
  const uint32_t old_vertices = draft.vertices.count();
  draft.links = {};
  draft.links.reserve(first_piece.back());
  for (size_t k = 0; k < whole.size(); ++k) {
    if (cutouts[k].empty()) {
      draft.links.push_back(std::move(whole[k]));
    } else {
      add_pieces(draft, whole[k], cutouts[k]);
    }
  }
  renumber_ends(draft, old_vertices, first_piece);
}

}  // namespace boulevard::streets
