#include <algorithm>

#include "network/places/off_street.hpp"

namespace boulevard::siting {
namespace {

constexpr double kStallLengthM = 5;
constexpr double kStallWidthM = 2.5;
constexpr double kAisleM = 6;

class StallLayer {
 public:
  StallLayer(const Polygon& shape, const Ground& ground, std::vector<Patch> taken)
      : shape_(shape), ground_(ground), taken_(std::move(taken)) {}

  /// A row on each side of a mapped aisle, as near to it as its verges allow.
  void line_aisle(Vec2 from, Vec2 to, double half_width_m) {
    const Vec2 along = unit(to - from);
    const int count = static_cast<int>(distance(from, to) / kStallWidthM);
    for (int k = 0; k < count; ++k) {
      for (const Vec2 outward : {left_of(along), -left_of(along)}) {
        const Vec2 foot = from + along * ((k + 0.5) * kStallWidthM);
        for (const double verge_m : {0.2, 1.35})
          if (try_stall(foot + outward * (half_width_m + verge_m + kStallLengthM / 2), outward)) break;
      }
    }
  }

  /// A row against the longest side, and then an aisle and two rows back to back, over and over.
  void fill() {
    const Polyline& ring = shape_.outer;
    size_t longest = 0;
    const auto side = [&](size_t k) { return ring[(k + 1) % ring.size()] - ring[k]; };
    for (size_t k = 1; k < ring.size(); ++k)
      if (length(side(k)) > length(side(longest))) longest = k;
    const Vec2 along = unit(side(longest));
    Box reach;
    for (const Vec2 point : ring)
      reach.add({dot(point - ring[longest], along), cross(along, point - ring[longest])});
    constexpr double kBandM = 2 * kStallLengthM + kAisleM;
    for (double band_m = std::floor(reach.low.y / kBandM) * kBandM; band_m < reach.high.y; band_m += kBandM) {
      for (double x = reach.low.x + kStallWidthM / 2; x < reach.high.x; x += kStallWidthM) {
        const Vec2 foot = ring[longest] + along * x + left_of(along) * band_m;
        try_stall(foot + left_of(along) * (kStallLengthM / 2), -left_of(along));
        try_stall(foot + left_of(along) * (kBandM - kStallLengthM / 2), left_of(along));
      }
    }
  }

  std::vector<Patch>& stalls() { return stalls_; }

 private:
  /// Outlines are often drawn tight, so a bumper may hang over.
  bool try_stall(Vec2 centre, Vec2 heading) {
    const Patch stall = {centre, heading, kStallLengthM / 2 - 0.05, kStallWidthM / 2 - 0.1};
    for (const double ahead_m : {-1.3, 1.3})
      if (!polygon_contains(shape_, centre + heading * ahead_m)) return false;
    const auto overlaps = [&](const Patch& other) {
      const Vec2 apart = other.centre - centre;
      return dot(apart, apart) < maths::square(other.half_length_m + 4) && other.overlaps(stall);
    };
    if (std::any_of(stalls_.rbegin(), stalls_.rend(), overlaps) ||
        std::any_of(taken_.begin(), taken_.end(), overlaps))
      return false;
    if (!ground_.is_clear(stall, 0,
                          [](const Strand& strand, uint32_t) -> double { return strand.radius_m; }) ||
        ground_.in_junction(centre))
      return false;
    stalls_.push_back(stall);
    return true;
  }

  const Polygon& shape_;
  const Ground& ground_;
  std::vector<Patch> taken_;
  std::vector<Patch> stalls_;
};

}  // namespace

std::vector<Patch> lay_out_stalls(const Polygon& shape, const Network& network, const Ground& ground,
                                  std::vector<Patch> taken) {
  constexpr double kLargestM = 1000;  // Anything wider is mapped wrongly, and would take too long.
  const Box box = box_of(shape.outer);
  if (maths::max(box.high.x - box.low.x, box.high.y - box.low.y) > kLargestM) return {};
  StallLayer layer(shape, ground, std::move(taken));
  ground.near(box, [&](const Strand& strand) {
    if (strand.surface != kCarriageway || strand.owner == kNoIndex) return;
    const Street& street = network.streets[strand.owner];
    const RoadId road = street.forward ? street.forward : street.backward;
    if (!road || network.roads[road].way_class != WayClass::kService) return;
    for (uint32_t k = 0; k < strand.pieces; ++k)
      layer.line_aisle(strand.at(k), strand.at(k + 1), strand.radius_m);
  });
  layer.fill();
  return std::move(layer.stalls());
}

}  // namespace boulevard::siting
