#include "network/streets/contacts.hpp"

#include <algorithm>

#include "network/geometry/box_grid.hpp"
#include "network/streets/trims.hpp"

namespace boulevard::streets {
namespace {

constexpr double kLongestPieceM = 80;
constexpr double kShortestLoopM = 25;  ///< Places nearer than this along one link are not neighbours.

/// A straight piece of a link that lies wholly in one junction or in none.
struct Piece {
  Vec2 from;
  Vec2 to;
  float along_m = 0;
  float length_m = 0;
  float half_width_m = 0;
  LinkId link;
  ClusterId cluster;
  std::array<ClusterId, 2> ends;
};

/// Whether one piece can stand for the points from `first` to `last`.
bool nearly_straight(const Polyline& line, size_t first, size_t last) {
  constexpr double kAsideM = 0.25;
  for (size_t k = first + 1; k < last; ++k) {
    const Vec2 aside = line[k] - nearest_on_piece(line[first], line[last], line[k]);
    if (dot(aside, aside) > kAsideM * kAsideM) return false;
  }
  return true;
}

void add_pieces(const Draft& draft, LinkId id, std::vector<Piece>& pieces) {
  const Link& link = draft.links[id];
  const std::array<ClusterId, 2> ends = {draft.cluster(End::start_of(id)),
                                         draft.cluster(End::start_of(id).other())};
  double start_m = 0;
  for (size_t first = 0, last = 1; last < link.line.size(); first = last++) {
    double length_m = distance(link.line[first], link.line[last]);
    for (; last + 1 < link.line.size() && nearly_straight(link.line, first, last + 1); ++last)
      length_m += distance(link.line[last], link.line[last + 1]);
    const auto at = [&](double along_m) {
      return lerp(link.line[first], link.line[last], (along_m - start_m) / length_m);
    };
    for (double from_m = start_m; from_m < start_m + length_m - 0.01;) {
      double to_m = std::min(start_m + length_m, from_m + kLongestPieceM);
      for (const double edge_m : {link.ends[0].trim_m, link.length_m - link.ends[1].trim_m}) {
        if (!link.inner && edge_m > from_m + 0.01) to_m = std::min(to_m, edge_m);
      }
      pieces.push_back({at(from_m), at(to_m), static_cast<float>(from_m), static_cast<float>(to_m - from_m),
                        static_cast<float>(reach_at(draft, id, (from_m + to_m) / 2)), id,
                        cluster_at(draft, link, (from_m + to_m) / 2), ends});
      from_m = to_m;
    }
    start_m += length_m;
  }
}

bool is_arm_of(const Piece& piece, ClusterId cluster) {
  return piece.ends[0] == cluster || piece.ends[1] == cluster;
}

/// Of two arms of one junction, only those that run side by side can overlap beyond their stop lines.
bool run_abreast(const Piece& a, const Piece& b) {
  const Vec2 span = a.to - a.from;
  const double from = dot(b.from - a.from, span);
  const double to = dot(b.to - a.from, span);
  return std::fabs(to - from) > 0.5 * a.length_m * b.length_m && std::max(from, to) > 0 &&
         std::min(from, to) < dot(span, span);
}

double distance_between(const Piece& a, const Piece& b) {
  const auto squared = [](const Piece& piece, Vec2 point) {
    const Vec2 gap = point - nearest_on_piece(piece.from, piece.to, point);
    return dot(gap, gap);
  };
  return std::sqrt(std::min({squared(a, b.from), squared(a, b.to), squared(b, a.from), squared(b, a.to)}));
}

void compare_pieces(const Piece& a, const Piece& b, double within_m, Neighbours& found) {
  if (a.cluster && a.cluster == b.cluster) return;
  if (a.link == b.link && b.along_m - a.along_m - a.length_m < kShortestLoopM) return;
  const bool one_junction = (is_arm_of(a, b.ends[0]) || is_arm_of(a, b.ends[1])) &&
                            (!a.cluster || is_arm_of(b, a.cluster)) &&
                            (!b.cluster || is_arm_of(a, b.cluster));
  if (one_junction && !run_abreast(a, b) && !pieces_meet(a.from, a.to, b.from, b.to)) return;

  const auto meet = pieces_meet(a.from, a.to, b.from, b.to);
  const double gap_m = (meet ? 0 : distance_between(a, b)) - a.half_width_m - b.half_width_m;
  if (gap_m > within_m) return;
  found.contacts.push_back(
      {{{{a.link, a.along_m, a.along_m + a.length_m}, {b.link, b.along_m, b.along_m + b.length_m}}}, gap_m});
  if (!meet) return;
  found.crossovers.push_back({{a.link, b.link},
                              {a.along_m + meet->along_a_m, b.along_m + meet->along_b_m},
                              std::fabs(cross(unit(a.to - a.from), unit(b.to - b.from)))});
}

/// Merges the contacts of each pair of links.
void merge_pairs(std::vector<Contact>& contacts) {
  const auto pair = [](const Contact& contact) {
    return keyed(contact.sides[0].link.index, contact.sides[1].link.index);
  };
  std::sort(contacts.begin(), contacts.end(),
            [&](const Contact& a, const Contact& b) { return pair(a) < pair(b); });
  size_t kept = 0;
  for (const Contact& contact : contacts) {
    if (kept == 0 || pair(contacts[kept - 1]) != pair(contact)) contacts[kept++] = contact;
    Contact& merged = contacts[kept - 1];
    merged.gap_m = std::min(merged.gap_m, contact.gap_m);
    for (size_t k = 0; k < 2; ++k) {
      merged.sides[k].from_m = std::min(merged.sides[k].from_m, contact.sides[k].from_m);
      merged.sides[k].to_m = std::max(merged.sides[k].to_m, contact.sides[k].to_m);
    }
  }
  contacts.resize(kept);
}

}  // namespace

ClusterId cluster_at(const Draft& draft, const Link& link, double along_m) {
  if (link.inner || along_m < link.ends[0].trim_m) return draft.vertices[link.ends[0].vertex].cluster;
  return along_m > link.length_m - link.ends[1].trim_m ? draft.vertices[link.ends[1].vertex].cluster
                                                       : ClusterId();
}

double reach_at(const Draft& draft, LinkId id, double along_m) {
  const Link& link = draft.links[id];
  for (const End end : {End::start_of(id), End::start_of(id).other()}) {
    const double past_line_m = draft.at(end).trim_m - draft.along_m(end, along_m);
    if (past_line_m > 0.1 && is_turning_place(draft, end)) return std::max(link.half_width_m, kLoopReachM);
  }
  return link.half_width_m;
}

Neighbours find_neighbours(const Driver& driver, const Draft& draft, double within_m) {
  constexpr uint32_t kBlock = 8192;
  std::vector<Piece> pieces;
  pieces.reserve(draft.links.size() * 6);
  for (uint32_t index = 0; index < draft.links.count(); ++index) add_pieces(draft, LinkId(index), pieces);
  std::vector<Box> boxes;
  boxes.reserve(pieces.size());
  for (const Piece& piece : pieces)
    boxes.push_back(box_of(piece.from, piece.to).grown(piece.half_width_m + within_m / 2));
  const BoxGrid grid(std::move(boxes), 32);
  std::vector<Neighbours> parts(pieces.size() / kBlock + 1);
  driver.blocks(static_cast<uint32_t>(pieces.size()), kBlock, [&](uint32_t begin, uint32_t end) {
    for (uint32_t a = begin; a < end; ++a) {
      grid.near(grid.box(a), [&](uint32_t b) {
        if (a < b) compare_pieces(pieces[a], pieces[b], within_m, parts[a / kBlock]);
      });
    }
  });
  Neighbours all;
  for (const Neighbours& part : parts) {
    all.contacts.insert(all.contacts.end(), part.contacts.begin(), part.contacts.end());
    all.crossovers.insert(all.crossovers.end(), part.crossovers.begin(), part.crossovers.end());
  }
  merge_pairs(all.contacts);
  return all;
}

}  // namespace boulevard::streets
