#include <algorithm>
#include <utility>

#include "network/walkways/stages.hpp"

namespace boulevard::walk {
namespace {

/// The strokes at each spot, kept up to date as they are dropped and joined.
class Tidier {
 public:
  explicit Tidier(Site& site)
      : site_(site),
        sketch_(site.sketch),
        first_(sketch_.spots.size(), kNoIndex),
        next_(2 * sketch_.strokes.size()) {
    for (uint32_t k = 0; k < sketch_.strokes.count(); ++k)
      if (!sketch_.strokes[k].dropped()) attach(k);
  }

  void run() {
    for (uint32_t k = 0; k < sketch_.strokes.count(); ++k) shrink_away(k);
    for (uint32_t k = 0; k < sketch_.spots.count(); ++k) prune_from(SpotId(k));
    for (uint32_t k = 0; k < sketch_.spots.count(); ++k) join_at(SpotId(k));
  }

 private:
  /// An end of a stroke: twice its index, plus one for its `to` end.
  using End = uint32_t;

  Stroke& stroke_of(End end) { return sketch_.strokes[end / 2]; }
  SpotId& spot_of(End end) { return end % 2 == 0 ? stroke_of(end).from : stroke_of(end).to; }

  void attach(uint32_t stroke) {
    for (const End end : {2 * stroke, 2 * stroke + 1}) next_[end] = std::exchange(first_[spot_of(end)], end);
  }
  void detach(uint32_t stroke) {
    for (const End end : {2 * stroke, 2 * stroke + 1}) {
      uint32_t* place = &first_[spot_of(end)];
      while (*place != end) place = &next_[*place];
      *place = next_[end];
    }
  }
  void drop(uint32_t stroke) {
    detach(stroke);
    sketch_.strokes[stroke].line = {};
  }

  /// Whether all strokes at a spot, but for `except`, stay clear of vehicles if it moves.
  bool can_move(SpotId spot, SpotId onto, uint32_t except) {
    if (sketch_.spots[spot].pinned) return false;
    for (End end = first_[spot]; end != kNoIndex; end = next_[end]) {
      if (end / 2 == except) continue;
      const Stroke& stroke = stroke_of(end);
      const Vec2 neighbour = stroke.line[end % 2 == 0 ? 1 : stroke.line.size() - 2];
      const double needed_m = stroke.width_m / 2 - 0.04;
      if (site_.hazards.room_m(sketch_.spots[onto].at, neighbour, level_bit(stroke.level), needed_m) <
          needed_m)
        return false;
    }
    return true;
  }

  /// Makes one spot of the two ends of a very short stroke.
  void shrink_away(uint32_t index) {
    constexpr double kTinyM = 1.2;
    constexpr double kNothingM = 0.02;
    const Stroke& stroke = sketch_.strokes[index];
    if (stroke.dropped() || stroke.kind == WalkwayKind::kCrossing) return;
    SpotId gone = stroke.from;
    SpotId kept = stroke.to;
    if (distance(sketch_.spots[gone].at, sketch_.spots[kept].at) > kTinyM || length_of(stroke.line) > kTinyM)
      return;
    if (gone == kept) return drop(index);
    if (!can_move(gone, kept, index)) {
      std::swap(gone, kept);
      if (!can_move(gone, kept, index) && length_of(stroke.line) > kNothingM) return;
    }
    drop(index);
    while (first_[gone] != kNoIndex) {
      const End end = first_[gone];
      detach(end / 2);
      spot_of(end) = kept;
      (end % 2 == 0 ? stroke_of(end).line.front() : stroke_of(end).line.back()) = sketch_.spots[kept].at;
      attach(end / 2);
    }
  }

  /// A dead end is kept if it leads somewhere, and is not just the stump of something that was cut.
  bool worth_dead_end(const Stroke& stroke, SpotId end) const {
    constexpr double kStumpM = 5;
    const bool was_cut = sketch_.spots[end].reach_m >= kLooseReachM;
    return stroke.is_destination() && !(was_cut && length_of(stroke.line) < kStumpM);
  }

  void prune_from(SpotId spot) {
    while (first_[spot] != kNoIndex && next_[first_[spot]] == kNoIndex) {
      const End end = first_[spot];
      if (worth_dead_end(stroke_of(end), spot)) return;
      spot = spot_of(end ^ 1U);
      drop(end / 2);
    }
  }

  /// Whether `host` can take in `guest` and lose next to nothing.
  bool can_take_in(const Stroke& host, const Stroke& guest) const {
    constexpr double kShortM = 8;
    constexpr double kMostLostM2 = 3;
    if (host.kind == WalkwayKind::kCrossing || guest.kind == WalkwayKind::kCrossing ||
        host.level != guest.level)
      return false;
    const double guest_m = length_of(guest.line);
    const bool alike = host.kind == guest.kind && host.street == guest.street && host.side == guest.side &&
                       host.way == guest.way && host.square == guest.square && host.link == guest.link;
    const bool filler = !guest.is_destination() && guest_m < kShortM && !host.link && !host.square;
    const double lost_m2 = host.width_m > guest.width_m
                               ? (host.width_m - guest.width_m) * length_of(host.line)
                               : (guest.width_m - host.width_m) * guest_m;
    return (alike || filler) && lost_m2 < kMostLostM2 &&
           std::min(host.width_m, guest.width_m) > 0.6F * host.width_m;
  }

  /// Joins the two strokes at a spot that no other meets.
  void join_at(SpotId spot) {
    End host = first_[spot];
    if (host == kNoIndex || next_[host] == kNoIndex || next_[next_[host]] != kNoIndex) return;
    End guest = next_[host];
    if (spot_of(host ^ 1U) == spot_of(guest ^ 1U) || host / 2 == guest / 2) return;
    if (!can_take_in(stroke_of(host), stroke_of(guest))) std::swap(host, guest);
    if (!can_take_in(stroke_of(host), stroke_of(guest))) return;

    Polyline added = stroke_of(guest).line;
    if (host % 2 == guest % 2) std::reverse(added.begin(), added.end());
    Polyline& line = stroke_of(host).line;
    if (host % 2 == 0) {
      line.insert(line.begin(), added.begin(), added.end() - 1);
    } else {
      line.insert(line.end(), added.begin() + 1, added.end());
    }
    stroke_of(host).width_m = std::min(stroke_of(host).width_m, stroke_of(guest).width_m);
    drop(guest / 2);
    detach(host / 2);
    spot_of(host) = spot_of(guest ^ 1U);
    attach(host / 2);
  }

  Site& site_;
  Sketch& sketch_;
  Table<End> first_;
  Table<End> next_;
};

/// Drops the parts that hold nothing to walk to: crossings and corners alone, and the sidewalks of traffic
/// islands and medians, whose streets have a better one on their other side.
void drop_idle_parts(Sketch& sketch, uint32_t streets) {
  constexpr double kIslandM = 1000;
  Parts parts(sketch);
  Table<double> length_m(sketch.spots.size());
  for (const Stroke& stroke : sketch.strokes) {
    if (stroke.dropped()) continue;
    double& part_m = length_m[parts.of(stroke.from)];
    if (part_m < kIslandM) part_m = std::min(kIslandM, part_m + length_of(stroke.line));
  }
  Table<double> best_m(streets);
  for (const Stroke& stroke : sketch.strokes)
    if (!stroke.dropped() && stroke.street)
      best_m[stroke.street] = std::max(best_m[stroke.street], length_m[parts.of(stroke.from)]);
  Table<uint8_t> needed(sketch.spots.size());
  for (const Stroke& stroke : sketch.strokes) {
    if (stroke.dropped() || !stroke.is_destination()) continue;
    const uint32_t part = parts.of(stroke.from);
    if (!stroke.street || length_m[part] == best_m[stroke.street]) needed[part] = 1;
  }
  std::erase_if(sketch.strokes,
                [&](const Stroke& stroke) { return stroke.dropped() || needed[parts.of(stroke.from)] == 0; });
}

/// No walkway leads from a node to itself: a short loop is dropped, and a long one is cut in two.
void open_loops(Sketch& sketch) {
  constexpr double kShortLoopM = 10;
  for (uint32_t k = 0; k < sketch.strokes.count(); ++k) {
    if (sketch.strokes[k].dropped() || sketch.strokes[k].from != sketch.strokes[k].to) continue;
    const Stroke loop = std::exchange(sketch.strokes[k], {});
    const double length_m = length_of(loop.line);
    if (length_m < kShortLoopM) continue;
    const SpotId middle = sketch.add_on(loop, place_along(loop.line, length_m / 2).at, length_m / 2);
    sketch.add_like(loop, cut(loop.line, 0, length_m / 2), loop.from, middle);
    sketch.add_like(loop, cut(loop.line, length_m / 2, length_m), middle, loop.to);
  }
}

}  // namespace

void tidy(Site& site) {
  if (site.sketch.strokes.empty()) return;
  Tidier(site).run();
  open_loops(site.sketch);
  drop_idle_parts(site.sketch, site.network.streets.count());
}

}  // namespace boulevard::walk
