#include <algorithm>
#include <array>
#include <string_view>

#include "scene/map/draw.hpp"
#include "scene/map/traces.hpp"

namespace boulevard::map {
namespace {

constexpr float kSeamM = 0.06F;      ///< Asphalt reaches this far into a junction, so that no crack shows.
constexpr float kNoChangeM = 14.0F;  ///< Lane lines are solid for this long before a signal.

bool is_beyond_kerb(const Strip& strip) {
  return strip.kind == StripKind::kSidewalk || strip.kind == StripKind::kVerge;
}
/// By an edit.
bool is_closed_lane(const Strip& strip) {
  return strip.kind == StripKind::kLane && (strip.modes & kVehicles) == kLeaver;
}
bool is_bus_lane(const Strip& strip) { return strip.kind == StripKind::kLane && (strip.modes & kCar) == 0; }

bool has_yellow_centre_lines(std::string_view country) {
  constexpr std::array<std::string_view, 11> kCountries = {"US", "CA", "MX", "BR", "CO", "EC",
                                                           "PE", "NO", "KR", "TW", "TH"};
  return std::find(kCountries.begin(), kCountries.end(), country) != kCountries.end();
}

class StreetPainter {
 public:
  StreetPainter(const StreetPlan& plan, const Network& network, const Street& street)
      : network_(network),
        street_(street),
        strips_(network.strips[street.strips]),
        way_class_(plan.ways[street.way].way_class),
        yellow_(has_yellow_centre_lines(plan.country)),
        band_{trace_of(network.line(street.centre)), {}} {}

  Band paint() && {
    const float half_m = street_.centre.width_m / 2;
    if (way_class_ >= WayClass::kTramway) {
      add_deck(band_, half_m, half_m);
      add_tunnel_edges(band_, half_m, half_m);
      return std::move(band_);
    }
    band_.stripes.push_back({Paint::kAsphalt, 0, 2 * half_m, -kSeamM, -kSeamM});
    band_.stripes.push_back({Paint::kKerb, 0, 2 * (half_m + kKerbM)});
    const float left_m = half_m + sidewalk_m(strips_.front());
    const float right_m = half_m + sidewalk_m(strips_.back());
    if (left_m + right_m > 2 * (half_m + kKerbM))
      band_.stripes.push_back({Paint::kPavement, (left_m - right_m) / 2, left_m + right_m});
    add_deck(band_, left_m, right_m);
    add_tunnel_edges(band_, half_m, half_m);

    float edge_m = half_m;
    const Strip* before = nullptr;
    for (const Strip& strip : strips_) {
      if (is_beyond_kerb(strip)) continue;
      if (before != nullptr) divide(*before, strip, edge_m);
      fill(strip, edge_m - strip.width_m / 2);
      edge_m -= strip.width_m;
      before = &strip;
    }
    if (way_class_ <= WayClass::kTrunk) {
      line(Paint::kLine, half_m - 0.25F);
      line(Paint::kLine, 0.25F - half_m);
    }
    return std::move(band_);
  }

 private:
  static float sidewalk_m(const Strip& strip) {
    return strip.kind == StripKind::kSidewalk ? strip.width_m : kKerbM;
  }

  void line(Paint paint, float left_m, float from_m = 0, float short_m = 0) {
    band_.stripes.push_back({paint, left_m, kLineM, from_m, short_m});
  }

  void fill(const Strip& strip, float left_m) {
    const auto cover = [&](Paint paint) { band_.stripes.push_back({paint, left_m, strip.width_m}); };
    if (is_bus_lane(strip)) cover(is_closed_lane(strip) ? Paint::kHatching : Paint::kBusLane);
    if (strip.kind == StripKind::kCycle) cover(Paint::kCycleLane);
    if (strip.kind == StripKind::kParking) cover(Paint::kParking);
    if (strip.kind == StripKind::kBuffer) cover(Paint::kHatching);
  }

  void divide(const Strip& left, const Strip& right, float left_m) {
    const auto either = [&](StripKind kind) { return left.kind == kind || right.kind == kind; };
    if (either(StripKind::kCentreTurn)) {
      line(yellow_ ? Paint::kYellowDashes : Paint::kDashes, left_m);
    } else if (left.kind != StripKind::kLane || right.kind != StripKind::kLane) {
      if (!either(StripKind::kParking)) line(Paint::kLine, left_m);
    } else if (left.direction != right.direction) {
      centre_line(left_m);
    } else if (is_bus_lane(left) != is_bus_lane(right)) {
      line(Paint::kLine, left_m);
    } else {
      lane_line(left.direction == Direction::kForward, left_m);
    }
  }

  void centre_line(float left_m) {
    const auto lanes = std::count_if(strips_.begin(), strips_.end(),
                                     [](const Strip& strip) { return strip.kind == StripKind::kLane; });
    if (lanes > 2) {
      for (const float side_m : {kLineM, -kLineM})
        line(yellow_ ? Paint::kYellowLine : Paint::kLine, left_m + side_m);
    } else if (way_class_ <= WayClass::kResidential && street_.centre.width_m > 5.5F) {
      line(yellow_ ? Paint::kYellowDashes : Paint::kDashes, left_m);
    }
  }

  void lane_line(bool forward, float left_m) {
    const float length_m = street_.centre.length_m;
    const bool signal = network_.junctions[forward ? street_.to : street_.from].kind == JunctionKind::kSignal;
    const float solid_m = signal ? std::min(kNoChangeM, length_m / 2) : 0;
    line(Paint::kDashes, left_m, forward ? 0 : solid_m, forward ? solid_m : 0);
    if (signal)
      line(Paint::kLine, left_m, forward ? length_m - solid_m : 0, forward ? 0 : length_m - solid_m);
  }

  const Network& network_;
  const Street& street_;
  Span<const Strip> strips_;
  WayClass way_class_;
  bool yellow_;
  Band band_;
};

Link link_of(const StreetPlan& plan, const Network& network, const Street& street, const Trace& centre) {
  Trace line = {{to_vec2(network.junctions[street.from].centre), centre.front().z_m}};
  line.insert(line.end(), centre.begin(), centre.end());
  line.push_back({to_vec2(network.junctions[street.to].centre), centre.back().z_m});
  return {std::move(line), street.centre.width_m, static_cast<uint8_t>(plan.ways[street.way].way_class),
          street.forward, street.backward};
}

}  // namespace

void draw_streets(const StreetPlan& plan, const Network& network, Drawing& drawing) {
  for (const Street& street : network.streets) {
    drawing.bands.push_back(StreetPainter(plan, network, street).paint());
    drawing.streets.push_back(link_of(plan, network, street, drawing.bands.back().line));
  }
}

}  // namespace boulevard::map
