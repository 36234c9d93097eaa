#include "network/streets/connect_lanes.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace boulevard::streets {
namespace {

constexpr double kMainWithinDeg = 45;
constexpr double kBackBeyondDeg = 150;

/// Some lanes of one road, in order from the kerb.
struct LaneList {
  std::array<uint32_t, kMostLanes> lanes = {};
  uint32_t count = 0;

  void add(uint32_t lane) { lanes[count++] = lane; }
};

/// A set of lanes, as bits.
using LaneBits = uint32_t;

LaneList list_of(LaneBits bits) {
  LaneList list;
  for (uint32_t k = 0; k < kMostLanes; ++k) {
    if ((bits >> k & 1U) != 0) list.add(k);
  }
  return list;
}

LaneBits bits_of(const LaneList& list, uint32_t first, uint32_t count) {
  LaneBits bits = 0;
  for (uint32_t k = first; k < first + count; ++k) bits |= 1U << list.lanes[k];
  return bits;
}

class Connector {
 public:
  Connector(const Network& network, const Road& road, const std::vector<Exit>& exits)
      : network_(network), road_(road), exits_(exits), served_by_(exits.size()) {
    pairs_.reserve(8);
    // Cars first. Buses may use most of the cars' turns, and get more only for lanes and exits of their own.
    for (const Modes mode : {kCar, kBus}) {
      if (mode == kBus && buses_follow_cars()) break;
      choose_lanes(mode);
      for (uint32_t exit = 0; exit < exits.size(); ++exit) {
        if ((exits[exit].modes & mode) != 0) pair_lanes(exit, mode);
      }
    }
    std::sort(pairs_.begin(), pairs_.end(), [](const LanePair& a, const LanePair& b) {
      return std::tie(a.from, a.exit, a.to) < std::tie(b.from, b.exit, b.to);
    });
  }

  std::vector<LanePair>& pairs() { return pairs_; }

 private:
  const Lane& lane(const Road& road, uint32_t k) const { return network_.lanes[road.lanes[k]]; }
  const Road& target(uint32_t exit) const { return network_.roads[exits_[exit].to]; }

  LaneBits open_to(const Road& road, Modes mode) const {
    LaneBits bits = 0;
    for (uint32_t k = 0; k < road.lanes.count; ++k) bits |= (lane(road, k).modes & mode) != 0 ? 1U << k : 0;
    return bits;
  }

  bool buses_follow_cars() const {
    const auto alike = [this](const Road& road) { return open_to(road, kBus) == open_to(road, kCar); };
    return alike(road_) && std::all_of(exits_.begin(), exits_.end(), [&](const Exit& exit) {
             return exit.modes == kMotor && alike(network_.roads[exit.to]);
           });
  }

  /// The exit that best fits an angle, among those open to a mode; none if it is further off than
  /// `within_deg`.
  uint32_t exit_towards(double angle_deg, double within_deg, Modes mode) const {
    uint32_t best = kNoIndex;
    for (uint32_t exit = 0; exit < exits_.size(); ++exit) {
      const double off_deg = std::fabs(exits_[exit].angle_deg - angle_deg);
      if ((exits_[exit].modes & mode) == 0 || off_deg >= within_deg) continue;
      best = exit;
      within_deg = off_deg;
    }
    return best;
  }

  /// Of the exits nearly straight on, the one with the most lanes, and then the straightest.
  uint32_t main_exit(Modes mode) const {
    uint32_t best = kNoIndex;
    double best_score = 0;
    for (uint32_t exit = 0; exit < exits_.size(); ++exit) {
      const double off_deg = std::fabs(exits_[exit].angle_deg);
      const double score =
          100 + 25.0 * target(exit).lanes.count - off_deg - 3.0 * static_cast<int>(target(exit).way_class);
      if ((exits_[exit].modes & mode) == 0 || off_deg > kMainWithinDeg || score <= best_score) continue;
      best = exit;
      best_score = score;
    }
    return best;
  }

  void choose_lanes(Modes mode) {
    const LaneList lanes = list_of(open_to(road_, mode));
    const uint32_t main = main_exit(mode);
    if (lanes.count == 0) return;
    std::fill(served_by_.begin(), served_by_.end(), 0);
    if (mode == kBus && (road_.modes & kCar) != 0) {
      for (const LanePair& pair : pairs_)
        served_by_[pair.exit] |= (pair.modes & kBus) != 0 ? 1U << pair.from : 0;
      open_bus_lanes(main);
    } else if (lanes.count > 1 && has_own_arrows(lanes, main)) {
      follow_arrows(lanes, main, mode);
    } else {
      share_out(lanes, main, mode);
    }
    fill_gaps(lanes, main, mode);
  }

  /// A bus lane leads straight on, and to the exits on its own side.
  void open_bus_lanes(uint32_t main) {
    const LaneList own = list_of(open_to(road_, kBus) & ~open_to(road_, kCar));
    for (uint32_t k = 0; k < own.count; ++k) {
      for (uint32_t exit = 0; exit < exits_.size(); ++exit) {
        const uint32_t edge = exits_[exit].angle_deg < 0 ? 0 : road_.lanes.count - 1;
        if (exit == main || own.lanes[k] == edge) served_by_[exit] |= 1U << own.lanes[k];
      }
    }
  }

  /// Arrows that go on unchanged beyond the junction are for a later one.
  bool has_own_arrows(const LaneList& lanes, uint32_t main) const {
    bool any = false;
    bool repeated = main != kNoIndex && target(main).lanes.count == road_.lanes.count;
    for (uint32_t k = 0; k < lanes.count; ++k) {
      const Arrows arrows = lane(road_, lanes.lanes[k]).arrows;
      any = any || arrows != 0;
      repeated = repeated && lane(target(main), lanes.lanes[k]).arrows == arrows;
    }
    return any && !repeated;
  }

  void follow_arrows(const LaneList& lanes, uint32_t main, Modes mode) {
    struct Meaning {
      Arrows arrow;
      double left_deg;
      double within_deg;
    };
    constexpr std::array<Meaning, 4> kMeanings = {{{kArrowLeft, 80, 78},
                                                   {kArrowSlightLeft, 30, 45},
                                                   {kArrowSlightRight, -30, 45},
                                                   {kArrowRight, -80, 78}}};
    const double far_sign = network_.driving_side == Side::kRight ? 1 : -1;
    for (uint32_t k = 0; k < lanes.count; ++k) {
      const Arrows arrows = lane(road_, lanes.lanes[k]).arrows;
      const auto serve = [&](uint32_t exit) {
        if (exit != kNoIndex) served_by_[exit] |= 1U << lanes.lanes[k];
      };
      if (arrows == 0 || (arrows & kArrowThrough) != 0) serve(main);
      if ((arrows & kArrowReverse) != 0) serve(exit_towards(180, 50, mode));
      for (const Meaning& meaning : kMeanings) {
        if ((arrows & meaning.arrow) != 0)
          serve(exit_towards(meaning.left_deg * far_sign, meaning.within_deg, mode));
      }
    }
  }

  /// The lanes that the widest exit on one side of the main one has; turning back claims none.
  uint32_t lanes_wanted(bool far_side, uint32_t main, Modes mode) const {
    uint32_t most = 0;
    for (uint32_t exit = 0; exit < exits_.size(); ++exit) {
      if (exit == main || (exits_[exit].modes & mode) == 0 ||
          std::fabs(exits_[exit].angle_deg) > kBackBeyondDeg)
        continue;
      if (is_far(exit, main) == far_side) most = std::max(most, list_of(open_to(target(exit), mode)).count);
    }
    return most;
  }

  bool is_far(uint32_t exit, uint32_t main) const {
    return exits_[exit].angle_deg > (main == kNoIndex ? 0 : exits_[main].angle_deg);
  }

  /// The main exit takes as many lanes as it has. Any others become turning lanes, the far side first.
  void share_out(const LaneList& lanes, uint32_t main, Modes mode) {
    const uint32_t near_wanted = lanes_wanted(false, main, mode);
    const uint32_t far_wanted = lanes_wanted(true, main, mode);
    uint32_t spare =
        lanes.count -
        (main == kNoIndex ? 0 : std::min(lanes.count, list_of(open_to(target(main), mode)).count));
    uint32_t near = 0;
    uint32_t far = 0;
    for (; spare > 0 && (near < near_wanted || far < far_wanted); --spare) {
      ++(far < far_wanted && (far <= near || near >= near_wanted) ? far : near);
    }
    for (uint32_t exit = 0; exit < exits_.size(); ++exit) {
      const uint32_t width = list_of(open_to(target(exit), mode)).count;
      const bool back = std::fabs(exits_[exit].angle_deg) > kBackBeyondDeg;
      const uint32_t count = back ? 1 : std::max(1U, std::min(width, is_far(exit, main) ? far : near));
      served_by_[exit] = exit == main ? bits_of(lanes, near, lanes.count - near - far)
                                      : bits_of(lanes, is_far(exit, main) ? lanes.count - count : 0, count);
    }
  }

  /// Gives an exit without a lane the one at its side, and a lane without an exit the nearest lane's.
  void fill_gaps(const LaneList& lanes, uint32_t main, Modes mode) {
    LaneBits used = 0;
    for (uint32_t exit = 0; exit < exits_.size(); ++exit) {
      if ((exits_[exit].modes & mode) == 0) {
        served_by_[exit] = 0;
      } else if (served_by_[exit] == 0) {
        served_by_[exit] = 1U << lanes.lanes[exit != main && is_far(exit, main) ? lanes.count - 1 : 0];
      }
      used |= served_by_[exit];
    }
    for (uint32_t k = 0; k < lanes.count && used != 0; ++k) {
      if ((used >> lanes.lanes[k] & 1U) != 0) continue;
      const double angle_deg = lanes.count == 1 ? 0 : -60 + 120.0 * k / (lanes.count - 1);
      served_by_[main != kNoIndex ? main : exit_towards(angle_deg, 360, mode)] |= 1U << lanes.lanes[k];
    }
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
    if (has_pair(exit, from, to, kMotor)) return;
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

  void pair_lanes(uint32_t exit, Modes mode) {
    const LaneList from = list_of(served_by_[exit]);
    const LaneList to = list_of(open_to(target(exit), mode));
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

  const Network& network_;
  const Road& road_;
  const std::vector<Exit>& exits_;
  std::vector<LaneBits> served_by_;  ///< By exit, for the mode in hand.
  std::vector<LanePair> pairs_;
};

}  // namespace

std::vector<LanePair> connect_lanes(const Network& network, const Road& road,
                                    const std::vector<Exit>& exits) {
  return std::move(Connector(network, road, exits).pairs());
}

}  // namespace boulevard::streets
