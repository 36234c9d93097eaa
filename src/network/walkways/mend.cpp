#include <algorithm>
#include <utility>

#include "network/walkways/breaks.hpp"
#include "network/walkways/crossing_fit.hpp"
#include "network/walkways/keep_clear.hpp"
#include "network/walkways/stages.hpp"

namespace boulevard::walk {
namespace {

constexpr double kLinkM = 2;
constexpr double kNearWalkM = 60;   ///< A way round that adds no more than this is not worth mending.
constexpr double kLongWalkM = 350;  ///< A longer way round is worth a crossing that the map does not ask for.
constexpr double kStrandedReachM = 25;

/// The level nearest the ground.
int8_t lowest_of(Levels levels) {
  for (int k = 0; k < 8; ++k) {
    if ((levels & level_bit(k)) != 0) return static_cast<int8_t>(k);
    if ((levels & level_bit(-k - 1)) != 0) return static_cast<int8_t>(-k - 1);
  }
  return 0;
}

class Mender {
 public:
  explicit Mender(Site& site)
      : site_(site),
        sketch_(site.sketch),
        joinery_(site.sketch),
        parts_(site.sketch),
        clearer_(site.hazards) {}

  void run() {
    const std::vector<Break> breaks = find_breaks(sketch_, joinery_);
    for (const uint64_t word : loose_spots()) tie(SpotId(index_of(word)));
    for (const Gap& gap : sketch_.gaps) stand_in_for(gap);
    for (const Break& broken : breaks) close_break(broken);
    rescue_stranded();
    joinery_.finish();
  }

 private:
  /// District by district, to keep what is looked up in the cache. In each, crossings go first, so that the
  /// stump of a drawn crossing finds itself joined already.
  Table<uint64_t> loose_spots() const {
    constexpr uint32_t kWithinDistrict = 0xFFF;  // Of a Hilbert key: a square of 1 km.
    Table<uint64_t> order;
    for (uint32_t k = 0; k < sketch_.spots.count(); ++k) {
      const Spot& spot = sketch_.spots[k];
      if (spot.reach_m == 0 || spot.barred || !joinery_.is_used(SpotId(k))) continue;
      order.push_back(keyed((hilbert_key(to_point(spot.at)) & ~kWithinDistrict) + (spot.pinned ? 0 : 1), k));
    }
    Table<uint64_t> scratch;
    site_.driver.sort_by_key(order, scratch);
    return order;
  }

  /// Joins to any other part the loose ends of all parts but the largest.
  void rescue_stranded() {
    Table<uint32_t> sizes(sketch_.spots.size());
    for (const Stroke& stroke : sketch_.strokes) ++sizes[parts_.of(stroke.from)];
    const SpotId largest(static_cast<uint64_t>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin()));
    for (uint32_t k = 0; k < sizes.count(); ++k) {
      const SpotId id(k);
      const Spot spot = sketch_.spots[id];
      if (spot.reach_m == 0 || spot.barred || !joinery_.is_used(id) || parts_.of(id) == parts_.of(largest))
        continue;
      const double reach_m = spot.reach_m < kLooseReachM ? 2 * spot.reach_m : kStrandedReachM;
      for (const Landing& landing :
           joinery_.landings(spot.at, joinery_.levels_at(id) | spot.street_levels, reach_m)) {
        if (!same_part(id, landing) && link(id, landing)) break;
      }
    }
  }

  /// A safe way between two places, as a stroke without spots.
  std::optional<Stroke> way_between(Vec2 from, Vec2 to, int8_t level) {
    Stroke stroke = {{from, to}, {}, {}, 0, WalkwayKind::kFootway, level, Side::kLeft, true};
    const Levels levels = level_bit(level);
    const double room_m = site_.hazards.room_m(from, to, levels, kLinkM / 2);
    stroke.width_m = static_cast<float>(2 * room_m);
    if (2 * room_m >= kNarrowestM) return stroke;
    if (room_m < -1) return std::nullopt;  // It would cross a lane, not just graze it.
    std::optional<Polyline> pushed = clearer_.push_whole(stroke.line, {kNarrowestM, levels});
    if (!pushed) return std::nullopt;
    stroke.line = simplify(*pushed, 0.04);
    stroke.width_m = static_cast<float>(kNarrowestM);
    return stroke;
  }

  void add_link(const Stroke& way, SpotId from, SpotId to) {
    sketch_.add_like(way, way.line, from, to);
    parts_.join(from, to);
    joinery_.connect_last();
  }

  bool same_part(SpotId spot, const Landing& landing) {
    return parts_.of(spot) == parts_.of(sketch_.strokes[landing.stroke].from);
  }

  bool link(SpotId from, const Landing& landing) {
    constexpr double kThroughWallM =
        5;  // A shorter link only mends a walkway that is in the building already.
    if (landing.spot && sketch_.spots[landing.spot].barred) return false;
    if (landing.distance_m > kThroughWallM && sketch_.strokes[landing.stroke].level == 0 &&
        site_.walls.lie_between(sketch_.spots[from].at, landing.at))
      return false;
    const Levels own = joinery_.levels_at(from);
    const Levels shared = own & level_bit(sketch_.strokes[landing.stroke].level);
    const std::optional<Stroke> way =
        way_between(sketch_.spots[from].at, landing.at, lowest_of(shared != 0 ? shared : own));
    if (!way) return false;
    add_link(*way, from, joinery_.spot_for(landing));
    parts_.join(from, sketch_.strokes[landing.stroke].from);
    return true;
  }

  /// Links a loose spot to the nearest walkway that it is not well joined to, and to any that it cannot
  /// reach.
  void tie(SpotId id) {
    constexpr size_t kMostTries = 5;
    const Spot spot = sketch_.spots[id];
    // A crossing that leads on already is loose only for the sake of drawn sidewalks.
    const bool drawn_only = spot.pinned && joinery_.degree(id) > 1;
    const std::vector<Landing>& landings =
        joinery_.landings(spot.at, joinery_.levels_at(id) | spot.street_levels, spot.reach_m, drawn_only);
    if (std::all_of(landings.begin(), landings.end(),
                    [&](const Landing& landing) { return landing.spot == id; }))
      return;
    const auto fair_walk_m = [](const Landing& landing) { return 2 * landing.distance_m + 8; };
    joinery_.explore(id, fair_walk_m(landings.back()));
    size_t tries = 0;
    bool linked = false;
    for (const Landing& landing : landings) {
      if (linked ? same_part(id, landing) : joinery_.walk_m(landing) < fair_walk_m(landing)) continue;
      if (++tries > kMostTries) return;
      linked = link(id, landing) || linked;
    }
  }

  /// A short footway between two streets may be swept from end to end. It still shows where people pass.
  void stand_in_for(const Gap& gap) {
    const auto lost = [&](SpotId end) { return !joinery_.is_used(end) && !sketch_.spots[end].barred; };
    if (!gap.way || !lost(gap.from) || !lost(gap.to) ||
        site_.plan.ways[gap.way].crossing != CrossingKind::kNone)
      return;
    const Vec2 middle = lerp(sketch_.spots[gap.from].at, sketch_.spots[gap.to].at, 0.5);
    const std::vector<Landing>& landings = joinery_.landings(middle, level_bit(gap.level), kLooseReachM);
    if (landings.size() < 2) return;
    const SpotId spot = joinery_.spot_for(landings.front());
    if (sketch_.spots[spot].barred || sketch_.spots[spot].pinned) return;
    sketch_.loosen(spot);
    tie(spot);
  }

  bool within_walk(SpotId from, SpotId to, double most_m) {
    joinery_.explore(from, most_m, to);
    return joinery_.walk_m(to) <= most_m;
  }

  /// Adds a crossing, if both its ends can be linked to the spots.
  bool cross_between(const CrossingFit& fit, JunctionId id, SpotId from, SpotId to) {
    const Junction& junction = site_.network.junctions[id];
    const std::optional<Stroke> in =
        way_between(sketch_.spots[from].at, fit.band.at(fit.ends.from_m), junction.level);
    const std::optional<Stroke> out =
        way_between(fit.band.at(fit.ends.to_m), sketch_.spots[to].at, junction.level);
    if (!in || !out) return false;
    const CrossingKind kind =
        junction.kind == JunctionKind::kSignal ? CrossingKind::kSignal : CrossingKind::kUnmarked;
    const uint32_t crossing = add_crossing(fit, id, kind, junction.level, sketch_.spots[from].z_m, sketch_);
    joinery_.connect_last();
    parts_.join(from, to);
    add_link(*in, from, sketch_.strokes[crossing].from);
    add_link(*out, sketch_.strokes[crossing].to, to);
    return true;
  }

  /// Crosses straight from spot to spot, where that leads over one junction's turns alone.
  bool cross_turns(const Break& broken) {
    const Vec2 from = sketch_.spots[broken.from].at;
    const Vec2 to = sketch_.spots[broken.to].at;
    CrossingWish wish = {{}, {from, unit(to - from), kLinkM / 2}, {}};
    site_.hazards.near(box_of(from, to), level_bit(broken.level),
                       [&](const Bundle& bundle, const Sweep& sweep) {
                         for (uint32_t k = 0; sweep.turn && !bundle.bodies && k < bundle.count; ++k) {
                           const Stretch stretch = touched({from, wish.band.direction, 0}, bundle.capsule(k));
                           if (stretch.to_m < 0 || stretch.from_m > distance(from, to)) continue;
                           wish.junction = site_.network.turns[sweep.turn].junction;
                           wish.over.add(stretch.from_m);
                           wish.over.add(stretch.to_m);
                         }
                       });
    if (!wish.junction) return false;
    const std::optional<CrossingFit> fit = fit_crossing(site_.hazards, site_.network, wish);
    return fit && cross_between(*fit, wish.junction, broken.from, broken.to);
  }

  /// The last resort for a drawn way over a road: under it, where no vehicle can be.
  void pass_under(const Break& broken) {
    const int8_t below = static_cast<int8_t>(broken.level - 1);
    const std::optional<Stroke> way =
        way_between(sketch_.spots[broken.from].at, sketch_.spots[broken.to].at, below);
    if (!way) return;
    add_link(*way, broken.from, broken.to);
    site_.network.warnings.add(
        "footway_put_under_road",
        "A footway leads over a road where no crossing fits, so it was put underneath.",
        {MapObject::Type::kWay, site_.plan.ways[broken.way].source_id});
  }

  void close_break(const Break& broken) {
    const Vec2 from = sketch_.spots[broken.from].at;
    const Vec2 to = sketch_.spots[broken.to].at;
    if (within_walk(broken.from, broken.to, 2 * distance(from, to) + kNearWalkM)) return;
    if (const std::optional<Stroke> way = way_between(from, to, broken.level))
      return add_link(*way, broken.from, broken.to);
    if (cross_turns(broken)) return;
    if (broken.way && !within_walk(broken.from, broken.to, kLongWalkM)) pass_under(broken);
  }

  Site& site_;
  Sketch& sketch_;
  Joinery joinery_;
  Parts parts_;
  Clearer clearer_;
};

}  // namespace

void mend(Site& site) {
  if (site.sketch.strokes.empty()) return;
  Mender(site).run();
}

}  // namespace boulevard::walk
