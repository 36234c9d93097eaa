#include <algorithm>

#include "base/random.hpp"
#include "network/agents.hpp"
#include "network/streets/sections.hpp"
#include "network/streets/stages.hpp"

namespace boulevard::streets {
namespace {

constexpr double kPassingPlaceM = 13;  ///< Holds a lorry and its gap, or two cars.
constexpr double kShortestNarrowsM = 16;
constexpr double kLongestNarrowsM = 70;
constexpr float kNarrowsLaneM = 2.8F;

/// A stretch of a link that becomes a junction.
struct Cutout {
  double from_m = 0;
  double to_m = 0;
  std::array<Mark, 2> crossings = {};  ///< On the arm before it and the arm after it.
  JunctionKind kind = JunctionKind::kPriority;
};

/// Adds a cut-out after the others, or merges it with the last where no road would fit between.
void add_cutout(std::vector<Cutout>& cutouts, const Cutout& next) {
  if (cutouts.empty() || next.from_m - cutouts.back().to_m >= kLeastGapM) {
    cutouts.push_back(next);
    return;
  }
  Cutout& last = cutouts.back();
  const Mark& crossing = next.crossings[0];
  if (crossing.crossing != CrossingKind::kNone) {
    const bool first_half = crossing.along_m < (last.from_m + std::max(last.to_m, next.to_m)) / 2;
    const bool fits_two = next.to_m - last.from_m > 2 * crossing.width_m + 1;
    Mark& slot = last.crossings[first_half || !fits_two ? 0 : 1];
    if (crossing.crossing > slot.crossing) slot = crossing;
  }
  last.to_m = std::max(last.to_m, next.to_m);
  if (next.kind == JunctionKind::kSignal) last.kind = next.kind;
}

/// The stretches where a lorry, cutting the corner, would reach into the lane beside it.
void find_bends(const Link& link, std::vector<Cutout>& found) {
  constexpr double kHalfM = kLargestLorry.length_m / 2;
  constexpr double kStepM = 1.5;
  if (link.line.size() < 3 || lane_count(link.section) < 2) return;
  double lane_m = 10;
  for (const Strip& strip : link.section) {
    if (strip.kind == StripKind::kLane) lane_m = std::min<double>(lane_m, strip.width_m);
  }
  const double spare_m = std::max(0.75, lane_m - 1.9);
  const double first_m = link.ends[0].trim_m + kLeastGapM;
  const double last_m = link.length_m - link.ends[1].trim_m - kLeastGapM;
  double corner_m = 0;
  double tried_m = first_m - kStepM;
  for (size_t k = 1; k + 1 < link.line.size(); ++k) {
    corner_m += distance(link.line[k - 1], link.line[k]);
    if (corner_m < tried_m + kStepM || corner_m > last_m) continue;
    tried_m = corner_m;
    const Vec2 middle =
        lerp(place_along(link.line, corner_m - kHalfM).at, place_along(link.line, corner_m + kHalfM).at, 0.5);
    if (distance(middle, link.line[k]) <= spare_m) continue;
    found.push_back({std::max(first_m, corner_m - kHalfM), std::min(last_m, corner_m + kHalfM)});
  }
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

std::vector<Cutout> find_cutouts(const Link& link) {
  std::vector<Cutout> found;
  if (link.inner) return found;
  const double first_m = link.ends[0].trim_m + kLeastGapM;
  const double last_m = link.length_m - link.ends[1].trim_m - kLeastGapM;
  for (const Mark& mark : link.marks) {
    if (mark.in_junction || mark.crossing == CrossingKind::kForbidden ||
        last_m - first_m < mark.width_m - 0.15)
      continue;
    const double from_m = std::max(first_m, std::min(mark.along_m - mark.width_m / 2, last_m - mark.width_m));
    found.push_back({from_m,
                     from_m + mark.width_m,
                     {mark, {}},
                     mark.signal ? JunctionKind::kSignal : JunctionKind::kPriority});
  }
  if (!link.shared_lane) find_bends(link, found);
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

/// Makes the last link and the next one, which is yet to be added, meet at a new vertex of the last cluster.
void add_cut_vertex(Draft& draft, Link& next) {
  const End before = End::start_of(LinkId(draft.links.size() - 1)).other();
  const VertexId id(draft.vertices.size());
  draft.vertices.push_back(
      {next.line.front(), {before, End{before.index + 1}}, {}, ClusterId(draft.clusters.size() - 1)});
  draft.clusters.back().vertices.push_back(id);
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
    draft.clusters.push_back({{}, {}, cutout.kind, true});
    set_crossing(draft.links.back().ends[1], cutout.crossings[0]);
    Link inside = piece_of(link, cutout.from_m, cutout.to_m);
    inside.inner = true;
    if (cutout.kind == JunctionKind::kNarrows) restore_shared_lane(draft, inside);
    add_cut_vertex(draft, inside);
    draft.links.push_back(std::move(inside));

    Link after = piece_of(link, cutout.to_m, k + 1 < cutouts.size() ? cutouts[k + 1].from_m : link.length_m);
    // It may start between nodes, so it is named for its place in the link.
    after.key_node = static_cast<int64_t>(mix(static_cast<uint64_t>(link.key_node), k) >> 12U);
    set_crossing(after.ends[0], cutout.crossings[1]);
    add_cut_vertex(draft, after);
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
    cutouts[k] = find_cutouts(whole[k]);
    first_piece.push_back(first_piece.back() + 1 + 2 * static_cast<uint32_t>(cutouts[k].size()));
  }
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
