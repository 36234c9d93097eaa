#include "network/streets/choose_lanes.hpp"

#include <algorithm>

namespace boulevard::streets {
namespace {

LaneBits bits_of(const LaneList& list, uint32_t first, uint32_t count) {
  LaneBits bits = 0;
  for (uint32_t k = first; k < first + count; ++k) bits |= 1U << list.lanes[k];
  return bits;
}

class LaneChooser {
 public:
  LaneChooser(const Network& network, const Road& road, const std::vector<Exit>& exits, Modes mode,
              const std::vector<LanePair>& pairs)
      : network_(network), road_(road), exits_(exits), served_by_(exits.size()) {
    choose(mode, pairs);
  }

  std::vector<LaneBits>& served_by() { return served_by_; }

 private:
  const Lane& lane(const Road& road, uint32_t k) const { return network_.lanes[road.lanes[k]]; }
  const Road& target(uint32_t exit) const { return network_.roads[exits_[exit].to]; }
  LaneBits open_to(const Road& road, Modes mode) const { return lanes_open_to(network_, road, mode); }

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

  void choose(Modes mode, const std::vector<LanePair>& pairs) {
    const LaneList lanes = list_of(open_to(road_, mode));
    const uint32_t main = main_exit(mode);
    if (lanes.count == 0) return;
    if (mode == kBus && (road_.modes & kCar) != 0) {
      for (const LanePair& pair : pairs)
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

  const Network& network_;
  const Road& road_;
  const std::vector<Exit>& exits_;
  std::vector<LaneBits> served_by_;  ///< By exit.
};

}  // namespace

LaneList list_of(LaneBits bits) {
  LaneList list;
  for (uint32_t k = 0; k < kMostLanes; ++k) {
    if ((bits >> k & 1U) != 0) list.add(k);
  }
  return list;
}

LaneBits lanes_open_to(const Network& network, const Road& road, Modes mode) {
  LaneBits bits = 0;
  for (uint32_t k = 0; k < road.lanes.count; ++k)
    bits |= (network.lanes[road.lanes[k]].modes & mode) != 0 ? 1U << k : 0;
  return bits;
}

std::vector<LaneBits> choose_lanes(const Network& network, const Road& road, const std::vector<Exit>& exits,
                                   Modes mode, const std::vector<LanePair>& pairs) {
  return std::move(LaneChooser(network, road, exits, mode, pairs).served_by());
}

}  // namespace boulevard::streets
