#include "network/streets/beads.hpp"

#include <algorithm>

#include "network/streets/contacts.hpp"

namespace boulevard::streets {
namespace {

constexpr double kEaseOff = 0.06;  ///< Metres sideways for each metre along: under four degrees.

/// Spreads the pushes to one side, so that no bead ends up much further over than its neighbours.
void ease_off(Beads& beads, double Bead::*push, double sign) {
  const auto carry = [&](const Bead& from, Bead& to) {
    if (from.*push <= 0) return;
    const double lead_m = from.*push + sign * (from.shift_m - to.shift_m);
    to.*push = std::max(to.*push, lead_m - kEaseOff * std::fabs(to.along_m - from.along_m));
  };
  for (size_t k = 1; k < beads.size(); ++k) carry(beads[k - 1], beads[k]);
  for (size_t k = beads.size() - 1; k > 0; --k) carry(beads[k], beads[k - 1]);
}

}  // namespace

Beads beads_of(const Draft& draft, LinkId id) {
  const Link& link = draft.links[id];
  std::vector<double> places_m = {0};
  for (size_t k = 1; k < link.line.size(); ++k) {
    const double from_m = places_m.back();
    const double piece_m = distance(link.line[k - 1], link.line[k]);
    const int steps = static_cast<int>(piece_m / kBeadStepM) + 1;
    for (int step = 1; step <= steps; ++step) places_m.push_back(from_m + piece_m * step / steps);
  }
  if (!link.inner) {
    places_m.push_back(link.ends[0].trim_m + 0.01);
    places_m.push_back(link.length_m - link.ends[1].trim_m - 0.01);
    std::sort(places_m.begin(), places_m.end());
  }
  Beads beads(places_m.size());
  size_t piece = 0;
  double piece_from_m = 0;
  for (size_t k = 0; k < beads.size(); ++k) {
    const double along_m = places_m[k];
    while (piece + 2 < link.line.size() &&
           along_m > piece_from_m + distance(link.line[piece], link.line[piece + 1])) {
      piece_from_m += distance(link.line[piece], link.line[piece + 1]);
      ++piece;
    }
    beads[k].mapped =
        link.line[piece] + unit(link.line[piece + 1] - link.line[piece]) * (along_m - piece_from_m);
    beads[k].along_m = along_m;
    beads[k].loop_m = reach_at(draft, id, along_m) - link.half_width_m;
    beads[k].cluster = cluster_at(draft, link, along_m);
    beads[k].level = profile_at(link.profile, along_m).level;
  }
  for (size_t k = 0; k < beads.size(); ++k) {
    // Over a few metres, so that beads close together slide the same way.
    size_t before = k;
    size_t after = k;
    while (before > 0 && beads[k].along_m - beads[before].along_m < 1.5) --before;
    while (after + 1 < beads.size() && beads[after].along_m - beads[k].along_m < 1.5) ++after;
    beads[k].left = left_of(unit(beads[after].mapped - beads[before].mapped));
  }
  return beads;
}

bool slide(Beads& beads) {
  const auto pushed = [](const Bead& bead) { return bead.push_left_m > 0 || bead.push_right_m > 0; };
  if (std::none_of(beads.begin(), beads.end(), pushed)) return false;
  ease_off(beads, &Bead::push_left_m, 1);
  ease_off(beads, &Bead::push_right_m, -1);
  for (Bead& bead : beads) {
    bead.shift_m = std::clamp(bead.shift_m + bead.push_left_m - bead.push_right_m, -kMostShiftM, kMostShiftM);
    bead.push_left_m = bead.push_right_m = 0;
  }
  return true;
}

void follow_beads(const Beads& beads, Link& link) {
  Polyline line;
  std::vector<double> moved_m;  // Each bead's distance along the new line.
  for (const Bead& bead : beads) {
    // On the inside of a tight bend, beads can slide past each other.
    const bool onward = line.empty() || cross(bead.at() - line.back(), bead.left) >
                                            0.2 * distance(bead.at(), line.back()) + 0.01;
    moved_m.push_back(line.empty() ? 0 : moved_m.back() + (onward ? distance(line.back(), bead.at()) : 0));
    if (onward) line.push_back(bead.at());
  }
  if (line.size() < 2) return;
  link.line = simplify(line, 0.05);
  const double length_m = length_of(link.line);
  const auto moved = [&](double along_m) {
    const auto after = std::upper_bound(beads.begin() + 1, beads.end() - 1, along_m,
                                        [](double at_m, const Bead& bead) { return at_m < bead.along_m; });
    const auto k = static_cast<size_t>(after - beads.begin());
    const double share =
        (along_m - beads[k - 1].along_m) / std::max(after->along_m - beads[k - 1].along_m, 1e-6);
    return (moved_m[k - 1] + (moved_m[k] - moved_m[k - 1]) * std::clamp(share, 0.0, 1.0)) * length_m /
           moved_m.back();
  };
  for (LinkNode& node : link.nodes) node.along_m = moved(node.along_m);
  for (Stretch& bend : link.bends) bend = {moved(bend.from_m), moved(bend.to_m)};
  for (Mark& mark : link.marks) mark.along_m = moved(mark.along_m);
  for (ProfileKnot& knot : link.profile) knot.along_m = moved(knot.along_m);
  for (double LinkEnd::*edge : {&LinkEnd::mouth_m, &LinkEnd::trim_m}) {
    link.ends[0].*edge = moved(link.ends[0].*edge);
    link.ends[1].*edge = length_m - moved(link.length_m - link.ends[1].*edge);
  }
  link.length_m = length_m;
}

}  // namespace boulevard::streets
