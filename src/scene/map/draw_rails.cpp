#include "scene/map/draw.hpp"
#include "scene/map/traces.hpp"

namespace boulevard::map {
namespace {

constexpr float kHalfRailGaugeM = 0.7175F;
constexpr float kTrackBedM = 4.2F;

/// The bed shows only where it runs over nothing else.
void add_rail_band(Span<const PathPoint> line, float left_m, Modes modes, Drawing& drawing) {
  Band band = {
      trace_of(line),
      {{Paint::kRail, left_m + kHalfRailGaugeM, 0.1F}, {Paint::kRail, left_m - kHalfRailGaugeM, 0.1F}}};
  if ((modes & ~kRail) == 0) band.stripes.push_back({Paint::kBallast, left_m, kTrackBedM});
  if ((modes & kTrain) != 0) band.stripes.push_back({Paint::kSleepers, left_m, 2.5F});
  drawing.bands.push_back(std::move(band));
}

}  // namespace

void draw_rails(const Network& network, Drawing& drawing) {
  for (const Lane& lane : network.lanes) {
    if ((lane.modes & kRail) == 0) continue;
    const Road& road = network.roads[lane.road];
    if (road.single_track && network.streets[road.street].forward != lane.road) continue;
    add_rail_band(network.line(road.path), lane.left_m, road.modes, drawing);
  }
  for (const Turn& turn : network.turns) {
    if ((turn.modes & kRail) != 0) add_rail_band(network.line(turn.path), 0, turn.modes, drawing);
  }
}

}  // namespace boulevard::map
