#include "network/streets/connect_lanes.hpp"

#include <algorithm>
#include <tuple>

#include "network/streets/choose_lanes.hpp"

namespace boulevard::streets {
namespace {

class Connector {
 public:
  Connector(const Network& network, const Road& road, const std::vector<Exit>& exits)
      : network_(network), road_(road), exits_(exits) {
    pairs_.reserve(8);
    // Cars first. Buses may use most of the cars' turns, and get more only for lanes and exits of their own.
    for (const Modes mode : {kCar, kBus, kLeaver}) {
      if (mode != kCar && ((road.modes & mode) == 0 || follows_cars(mode))) continue;
      const std::vector<LaneBits> served_by = choose_lanes(network, road, exits, mode, pairs_);
      for (uint32_t exit = 0; exit < exits.size(); ++exit) {
        if ((exits[exit].modes & mode) != 0) pair_lanes(exit, list_of(served_by[exit]), mode);
      }
    }
    for (uint32_t exit = 0; exit < exits.size() && (road.modes & kRail) != 0; ++exit) join_rails(exit);
    std::sort(pairs_.begin(), pairs_.end(), [](const LanePair& a, const LanePair& b) {
      return std::tie(a.from, a.exit, a.to) < std::tie(b.from, b.exit, b.to);
    });
  }

  std::vector<LanePair>& pairs() { return pairs_; }

 private:
  const Lane& lane(const Road& road, uint32_t k) const { return network_.lanes[road.lanes[k]]; }
  const Road& target(uint32_t exit) const { return network_.roads[exits_[exit].to]; }

  bool follows_cars(Modes mode) const {
    const auto alike = [this, mode](const Road& road) {
      return lanes_open_to(network_, road, mode) == lanes_open_to(network_, road, kCar);
    };
    return alike(road_) && std::all_of(exits_.begin(), exits_.end(), [&](const Exit& exit) {
             return (exit.modes & (kCar | mode)) == (kCar | mode) && alike(network_.roads[exit.to]);
           });
  }

  /// How many of the exit's lanes lie on the kerb side of the first one that is driven straight into. It is
  /// negative where lanes on that side end.
  int first_lane(uint32_t exit, const LaneList& from, const LaneList& to) const {
    const Exit& way_on = exits_[exit];
    const int extra = static_cast<int>(to.count) - static_cast<int>(from.count);
    if (std::fabs(way_on.angle_deg) > kBackBeyondDeg) return 0;  // The widest turn back.
    if (std::fabs(way_on.angle_deg) > kMainWithinDeg) return way_on.angle_deg > 0 ? extra : 0;
    if (way_on.joined != 0 && extra > 0) return way_on.joined < 0 ? extra : 0;
    const double far_sign = network_.driving_side == Side::kRight ? 1 : -1;
    int best = 0;
    double best_m = 1e9;
    for (int first = std::min(0, extra); first <= std::max(0, extra); ++first) {
      const double here_m = lane(road_, from.lanes[static_cast<size_t>(std::max(0, -first))]).left_m;
      const double there_m = lane(target(exit), to.lanes[static_cast<size_t>(std::max(0, first))]).left_m;
      const double shift_m =
          std::fabs(way_on.offset_m + far_sign * (there_m - here_m)) + 0.3 * std::abs(first);
      if (shift_m >= best_m) continue;
      best = first;
      best_m = shift_m;
    }
    return best;
  }

  void add_pair(uint32_t exit, uint32_t from, uint32_t to, bool weaves) {
    if (has_pair(exit, from, to, kVehicles)) return;
    const auto modes =
        static_cast<Modes>(exits_[exit].modes & lane(road_, from).modes & lane(target(exit), to).modes);
    pairs_.push_back({exit, from, to, modes, weaves});
  }

  /// Whether an exit has a turn for a mode between two lanes, either of which may be `kNoIndex` for any.
  bool has_pair(uint32_t exit, uint32_t from, uint32_t to, Modes mode) const {
    return std::any_of(pairs_.begin(), pairs_.end(), [&](const LanePair& pair) {
      return pair.exit == exit && (pair.modes & mode) != 0 && (from == kNoIndex || pair.from == from) &&
             (to == kNoIndex || pair.to == to);
    });
  }

  void pair_lanes(uint32_t exit, const LaneList& from, Modes mode) {
    const LaneList to = list_of(lanes_open_to(network_, target(exit), mode));
    const int first = first_lane(exit, from, to);
    for (uint32_t k = 0; k < from.count; ++k) {
      const auto straight =
          static_cast<size_t>(std::clamp(first + static_cast<int>(k), 0, static_cast<int>(to.count) - 1));
      if (!has_pair(exit, from.lanes[k], kNoIndex, mode))
        add_pair(exit, from.lanes[k], to.lanes[straight], false);
    }
    for (uint32_t k = 0; k < to.count; ++k) {
      const auto nearest =
          static_cast<size_t>(std::clamp(static_cast<int>(k) - first, 0, static_cast<int>(from.count) - 1));
      if (!has_pair(exit, kNoIndex, to.lanes[k], mode))
        add_pair(exit, from.lanes[nearest], to.lanes[k], true);
    }
    if (target(exit).path.length_m >= kLaneChangeRoomM) return;
    for (uint32_t k = 0; k < from.count; ++k) {
      for (uint32_t n = 0; n < to.count; ++n) add_pair(exit, from.lanes[k], to.lanes[n], true);
    }
  }

  /// Rails lead from the lane that has them to the next road's, whatever way the cars beside them go.
  void join_rails(uint32_t exit) {
    const auto modes = static_cast<Modes>(exits_[exit].modes & kRail);
    const LaneList from = list_of(lanes_open_to(network_, road_, modes));
    const LaneList to = list_of(lanes_open_to(network_, target(exit), modes));
    if (from.count > 0 && to.count > 0 && !has_pair(exit, from.lanes[0], to.lanes[0], modes))
      pairs_.push_back({exit, from.lanes[0], to.lanes[0], modes, false});
  }

  const Network& network_;
  const Road& road_;
  const std::vector<Exit>& exits_;

  std::vector<LanePair> pairs_;
};

}  // namespace

std::vector<LanePair> connect_lanes(const Network& network, const Road& road,
                                    const std::vector<Exit>& exits) {
  return std::move(Connector(network, road, exits).pairs());
}

}  // namespace boulevard::streets
