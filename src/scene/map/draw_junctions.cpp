#include <algorithm>

#include "network/geometry/profile.hpp"
#include "scene/map/draw.hpp"
#include "scene/map/traces.hpp"

namespace boulevard::map {
namespace {

class JunctionPainter {
 public:
  JunctionPainter(const Network& network, const Junction& junction, Drawing& drawing)
      : network_(network), junction_(junction), drawing_(drawing) {
    for (const Point point : network.outlines[junction.outline]) ring_.push_back(to_vec2(point));
    for (const ArmId id : junction.arms) {
      const Arm& arm = network.arms[id];
      const Street& street = network.streets[arm.street];
      const float along_m = arm.at_start ? 0 : street.centre.length_m;
      for (const float side : {0.5F, -0.5F})
        mouths_.push_back(
            spot_of(sample(network.line(street.centre), along_m, side * street.centre.width_m)));
      for (const Strip& strip : network.strips[street.strips]) {
        if (strip.kind == StripKind::kSidewalk) sidewalk_m_ = std::max(sidewalk_m_, strip.width_m);
      }
    }
  }

  void paint() {
    drawing_.outlines.push_back(lifted(ring_));
    if (ring_.size() < 3) return;
    surface(drawing_.outlines.back());
    if (junction_.kind == JunctionKind::kMiniRoundabout) island();
    for (const CrossingId id : junction_.crossings) zebra(network_.crossings[id]);
  }

 private:
  /// Meets each street at the street's own height.
  float height_at(Vec2 point) const {
    double sum = 0;
    double weights = 0;
    for (const Spot& mouth : mouths_) {
      const double weight = 1 / (dot(point - mouth.at, point - mouth.at) + 0.001);
      sum += weight * mouth.z_m;
      weights += weight;
    }
    return weights > 0 ? static_cast<float>(sum / weights) : 0;
  }

  Trace lifted(const Polyline& line) const {
    Trace trace = trace_of(line);
    for (Spot& spot : trace) spot.z_m = height_at(spot.at);
    return trace;
  }

  /// The kerb and the pavement go all the way round, and the streets' asphalt hides them at the mouths.
  void surface(const Trace& outline) {
    drawing_.surfaces.push_back({{outline}, Paint::kAsphalt});
    Band rim = {outline, {{Paint::kKerb, 0, 2 * kKerbM}}, true};
    rim.line.push_back(outline.front());
    const float pavement_m = std::min(sidewalk_m_, 2.5F);
    if (pavement_m > 0) rim.stripes.push_back({Paint::kPavement, 0, 2 * pavement_m});
    const float rim_m = std::max(pavement_m, kKerbM);
    for (const auto [from_m, short_m] : stretches_beyond(rim.line, kRaisedM))
      rim.stripes.push_back({Paint::kDeck, 0, 2 * (rim_m + kRimM), from_m, short_m});
    drawing_.bands.push_back(std::move(rim));
    if (height_at(to_vec2(junction_.centre)) > kRaisedM)
      drawing_.surfaces.push_back({{outline}, Paint::kDeck});
  }

  /// As large as the turns round it allow.
  void island() {
    constexpr int kCorners = 24;
    const Vec2 centre = to_vec2(junction_.centre);
    double radius_m = 12;
    for (const TurnId turn : junction_.turns) {
      const Polyline line = polyline_of(network_.line(network_.turns[turn].path));
      radius_m = std::min(radius_m, nearest_on(line, centre).distance_m - 1.7);
    }
    if (radius_m < 0.6 || !ring_contains(ring_, centre)) return;
    for (const Paint paint : {Paint::kIslandKerb, radius_m > 2 ? Paint::kLawn : Paint::kIsland}) {
      Polyline circle;
      for (int k = 0; k < kCorners; ++k)
        circle.push_back(centre + rotated({radius_m, 0}, 2 * maths::kPi * k / kCorners));
      drawing_.surfaces.push_back({{lifted(circle)}, paint});
      radius_m -= kKerbM;
    }
  }

  /// Bars go on each stretch of the crossing that lies on the asphalt.
  void zebra(const Crossing& crossing) {
    constexpr float kStepM = 0.25F;
    if (crossing.kind != CrossingKind::kZebra && crossing.kind != CrossingKind::kSignal) return;
    const Path& path = network_.walkways[crossing.walkway].path;
    const Polyline line = polyline_of(network_.line(path));
    const auto steps = static_cast<int>(path.length_m / kStepM);
    int first = -1;
    for (int k = 0; k <= steps + 1; ++k) {
      const bool inside = k <= steps && ring_contains(ring_, place_along(line, kStepM * k).at);
      if (inside && first < 0) first = k;
      if (inside || first < 0) continue;
      // Whole bars, half a metre each and as far apart, in the middle of the stretch.
      const double room_m = kStepM * (k - 1 - first);
      const double length_m = std::floor(room_m - 0.7) + 0.5;
      const double from_m = kStepM * first + (room_m - length_m) / 2;
      if (length_m > 1) {
        drawing_.bands.push_back({lifted(cut(line, from_m, from_m + length_m)),
                                  {{Paint::kZebra, 0, std::max(2.0F, path.width_m - 0.4F)}}});
      }
      first = -1;
    }
  }

  const Network& network_;
  const Junction& junction_;
  Drawing& drawing_;
  Polyline ring_;
  Trace mouths_;  ///< The kerbs' ends.
  float sidewalk_m_ = 0;
};

}  // namespace

void draw_junctions(const Network& network, Drawing& drawing) {
  for (const Junction& junction : network.junctions) JunctionPainter(network, junction, drawing).paint();
}

}  // namespace boulevard::map
