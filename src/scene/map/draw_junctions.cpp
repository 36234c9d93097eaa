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
    bool paved = !junction_.crossings.empty() || junction_.turns.empty();
    for (const TurnId turn : junction_.turns) paved = paved || (network_.turns[turn].modes & ~kRail) != 0;
    if (ring_.size() < 3 || !paved) return;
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

  bool is_mouth(Vec2 from, Vec2 to) const {
    for (size_t k = 0; k < mouths_.size(); k += 2) {
      const auto lies_on_it = [&](Vec2 point) {
        return distance(nearest_on_piece(mouths_[k].at, mouths_[k + 1].at, point), point) < 0.3;
      };
      const double sideways = cross(unit(to - from), unit(mouths_[k + 1].at - mouths_[k].at));
      if (lies_on_it(lerp(from, to, 0.5)) && std::fabs(sideways) < 0.5) return true;
    }
    return false;
  }

  void surface(const Trace& outline) {
    drawing_.surfaces.push_back({{outline}, Paint::kAsphalt});
    const auto raised = [](const Spot& spot) { return spot.z_m > kRaisedM; };
    if (std::any_of(outline.begin(), outline.end(), raised))
      drawing_.surfaces.push_back({{outline}, Paint::kDeck});
    const size_t count = outline.size();
    const auto mouth_after = [&](size_t k) { return is_mouth(ring_[k % count], ring_[(k + 1) % count]); };
    size_t start = 0;
    while (start < count && !mouth_after(start)) ++start;
    Trace run;
    for (size_t k = start; k <= start + count; ++k) {
      run.push_back(outline[k % count]);
      if (k < start + count && !mouth_after(k)) continue;
      if (run.size() > 1) kerb(run);
      run.clear();
    }
  }

  /// From one mouth to the next, with the asphalt on its left.
  void kerb(const Trace& line) {
    constexpr float kOverlapM = 0.1F;
    const float pavement_m = maths::clamp(sidewalk_m_, kKerbM, 2.5F);
    Band band = {line, {{Paint::kKerb, 0, 2 * kKerbM, -kOverlapM, -kOverlapM}}};
    if (sidewalk_m_ > 0)
      band.stripes.push_back({Paint::kPavement, -pavement_m / 2, pavement_m, -kOverlapM, -kOverlapM});
    add_deck(band, 0, pavement_m);
    add_tunnel_edges(band, -kRimM, 0);
    drawing_.bands.push_back(std::move(band));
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
  Trace mouths_;  ///< The two ends of each arm's mouth.
  float sidewalk_m_ = 0;
};

}  // namespace

void draw_junctions(const Network& network, Drawing& drawing) {
  for (const Junction& junction : network.junctions) JunctionPainter(network, junction, drawing).paint();
}

}  // namespace boulevard::map
