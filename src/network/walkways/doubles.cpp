#include <algorithm>
#include <cmath>
#include <utility>

#include "network/walkways/stages.hpp"
#include "network/walkways/surroundings.hpp"

namespace boulevard::walk {
namespace {

constexpr double kLookStepM = 4;
constexpr double kTaggedBeyondM = 7;    ///< A drawn sidewalk may lie behind a row of trees or of parked cars.
constexpr double kUntaggedBeyondM = 1;  ///< Any other footway must all but touch the street's own sidewalk.

/// A straight piece of a drawn footway. Its radius is how far from a sidewalk's edge it still stands for it.
struct DrawnPiece {
  Capsule capsule;
  Vec2 direction;
  int8_t level = 0;
};

class DrawnWays {
 public:
  explicit DrawnWays(const Site& site) {
    std::vector<Box> boxes;
    for (const Stroke& stroke : site.sketch.strokes) {
      if (!stroke.way || stroke.kind != WalkwayKind::kFootway) continue;
      const PlanWay& way = site.plan.ways[stroke.way];
      if (way.crossing != CrossingKind::kNone) continue;
      const double reach_m = way.drawn_sidewalk ? kTaggedBeyondM : stroke.width_m / 2 + kUntaggedBeyondM;
      for (size_t k = 1; k < stroke.line.size(); ++k) {
        const Vec2 a = stroke.line[k - 1];
        const Vec2 b = stroke.line[k];
        pieces_.push_back({{a, b, reach_m}, unit(b - a), stroke.level});
        boxes.push_back(box_of(a, b).grown(reach_m));
      }
    }
    grid_ = BoxGrid(std::move(boxes), 48);
  }

  std::vector<const DrawnPiece*> near(const Stroke& stroke) const {
    std::vector<const DrawnPiece*> found;
    grid_.near(box_of(stroke.line).grown(stroke.width_m), [&](uint32_t k) {
      if (pieces_[k].level == stroke.level) found.push_back(&pieces_[k]);
    });
    return found;
  }

 private:
  std::vector<DrawnPiece> pieces_;
  BoxGrid grid_;
};

/// The stretches of a stroke along which `stands_for(piece, place)` holds for some drawn piece.
template <class Test>
std::vector<Stretch> doubled_stretches(const DrawnWays& drawn, const Stroke& stroke, double step_m,
                                       const Test& stands_for) {
  const std::vector<const DrawnPiece*> pieces = drawn.near(stroke);
  std::vector<Stretch> stretches;
  if (pieces.empty()) return stretches;
  const double length_m = length_of(stroke.line);
  const int steps = std::max(1, static_cast<int>(length_m / step_m));
  for (int k = 0; k < steps; ++k) {
    const Place place = place_along(stroke.line, length_m * (k + 0.5) / steps);
    if (std::any_of(pieces.begin(), pieces.end(),
                    [&](const DrawnPiece* piece) { return stands_for(*piece, place); }))
      stretches.push_back({length_m * k / steps, length_m * (k + 1) / steps});
  }
  return stretches;
}

/// The stretches of a sidewalk that are not needed. Neither they nor what is left are short.
std::vector<Stretch> doubled_sidewalk(const Site& site, const DrawnWays& drawn, const Stroke& stroke) {
  constexpr double kShortM = 12;
  constexpr double kParallel = 0.87;  // The cosine of 30 degrees.
  const double to_centre_m = site.margin(stroke.street, stroke.side).offset_m;
  std::vector<Stretch> stretches =
      doubled_stretches(drawn, stroke, kLookStepM, [&](const DrawnPiece& piece, Place place) {
        if (std::fabs(dot(piece.direction, place.direction)) < kParallel) return false;
        const Vec2 towards = -offset_from(piece.capsule, place.at);
        const double outward_m = cross(place.direction, towards) * (stroke.side == Side::kLeft ? 1 : -1);
        return outward_m > 1 - to_centre_m && outward_m < piece.capsule.radius_m + stroke.width_m / 2 &&
               std::fabs(dot(towards, place.direction)) < kLookStepM / 2 + std::fabs(outward_m) / 2;
      });
  join_stretches(stretches, kShortM);
  const double length_m = length_of(stroke.line);
  std::erase_if(stretches,
                [&](Stretch stretch) { return stretch.length_m() < std::min(kShortM, length_m / 2); });
  for (Stretch& stretch : stretches) {
    if (stretch.from_m < kShortM) stretch.from_m = 0;
    if (stretch.to_m > length_m - kShortM) stretch.to_m = length_m;
  }
  return stretches;
}

bool is_doubled_corner(const DrawnWays& drawn, const Stroke& stroke) {
  double doubled_m = 0;
  for (const Stretch stretch :
       doubled_stretches(drawn, stroke, kLookStepM / 2, [&](const DrawnPiece&piece, Place place) {
         return length(offset_from(piece.capsule, place.at)) < piece.capsule.radius_m + stroke.width_m / 2;
       }))
    doubled_m += stretch.length_m();
  return doubled_m > 0.6 * length_of(stroke.line);
}

void take_out(Sketch& sketch, uint32_t index, const std::vector<Stretch>& stretches) {
  const Stroke whole = std::exchange(sketch.strokes[index], {});
  const double length_m = length_of(whole.line);
  const auto loose_spot = [&](double along_m) {
    SpotId spot = along_m <= 0 ? whole.from : whole.to;
    if (along_m > 0 && along_m < length_m)
      spot = sketch.add_on(whole, place_along(whole.line, along_m).at, along_m);
    sketch.loosen(spot);
    return spot;
  };
  SpotId from = whole.from;
  double from_m = 0;
  for (const Stretch stretch : stretches) {
    const SpotId to = loose_spot(stretch.from_m);
    if (stretch.from_m > from_m) sketch.add_like(whole, cut(whole.line, from_m, stretch.from_m), from, to);
    from = loose_spot(stretch.to_m);
    from_m = stretch.to_m;
  }
  if (from_m < length_m) sketch.add_like(whole, cut(whole.line, from_m, length_m), from, whole.to);
}

}  // namespace

void drop_doubles(Site& site) {
  Sketch& sketch = site.sketch;
  const DrawnWays drawn(site);
  Table<std::vector<Stretch>> doubled(sketch.strokes.size());
  site.driver.blocks(doubled.count(), Driver::kGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k)
      if (sketch.strokes[k].beside_street()) doubled[k] = doubled_sidewalk(site, drawn, sketch.strokes[k]);
  });
  for (uint32_t k = 0; k < doubled.count(); ++k)
    if (!doubled[k].empty()) take_out(sketch, k, doubled[k]);

  // Only a corner with a loose end can have lost a sidewalk to a drawn one.
  for (uint32_t k = 0; k < doubled.count(); ++k) {
    const Stroke& stroke = sketch.strokes[k];
    if (stroke.kind != WalkwayKind::kCorner) continue;
    const bool loose = sketch.spots[stroke.from].reach_m > 0 || sketch.spots[stroke.to].reach_m > 0;
    if (loose && is_doubled_corner(drawn, stroke)) take_out(sketch, k, {{0, length_of(stroke.line)}});
  }
}

}  // namespace boulevard::walk
