#include "network/tracks/find_company.hpp"

#include <algorithm>

#include "network/streets/sections.hpp"

namespace boulevard::tracks {
namespace {

// A metre of new track costs 1.
constexpr double kShut = 1e9;
constexpr double kOverlapCost =
    2.5;  ///< More, for each metre of it that lies along a street or another track.
constexpr double kTramForkCost = 30;  ///< Of each change between new track and what is there.
constexpr double kJunctionForkCost = 16;
constexpr double kTrainForkCost = 40;
constexpr double kLinkCostPerM = 3.5;  ///< From the alignment to the joint where it forks.
constexpr double kOtherLevelCost = 1.2;
constexpr double kContraflowCost = 0.45;
constexpr double kPairedWithinM = 5.5;  ///< Tram tracks for the two directions that make one way.

struct CompanyState {
  Stride stride;
  uint32_t before = kNoIndex;
  double cost = kShut;
};

/// A shortest path through pairs of a sample and a joint near it, or of a sample and new track.
class CompanyFinder {
 public:
  CompanyFinder(const StreetPlan& plan, const RailGraph& graph, Span<const Sample> samples)
      : plan_(plan), graph_(graph), samples_(samples), state_of_(graph.joints.size(), kNoIndex) {}

  std::vector<Stride> find(uint32_t start) {
    alone_ = add({{0, start}, kNoIndex, 0});
    if (start != kNoIndex) {
      near_.push_back(start);
      state_of_[start] = alone_;
      alone_ = add({{0}, alone_, 0});
    }
    for (uint32_t k = 0; k < samples_.size(); ++k) {
      gather(k);
      join(k, k == 0 && start == kNoIndex);
      while (relax(k)) {
      }
      if (k + 1 < samples_.size()) go_alone(k);
    }
    uint32_t last = alone_;
    double least = states_[alone_].cost;
    for (const uint32_t joint : near_) {
      const double cost = cost_at(joint) + link_cost(joint, samples_.size() - 1);
      if (cost < least) last = state_of_[joint];
      least = std::min(least, cost);
    }
    std::vector<Stride> strides;
    for (; last != kNoIndex; last = states_[last].before) strides.push_back(states_[last].stride);
    std::reverse(strides.begin(), strides.end());
    return strides;
  }

 private:
  uint32_t add(const CompanyState& state) {
    states_.push_back(state);
    return static_cast<uint32_t>(states_.size() - 1);
  }
  double cost_at(uint32_t joint) const {
    return state_of_[joint] == kNoIndex ? kShut : states_[state_of_[joint]].cost;
  }
  double link_cost(uint32_t joint, uint32_t k) const {
    return kLinkCostPerM * distance(graph_.joints[joint].at, samples_[k].at);
  }
  double fork_cost(uint32_t joint, uint32_t k) const {
    const bool junction = graph_.joints[joint].pieces.size() != 2;
    return link_cost(joint, k) + (!graph_.tram ? kTrainForkCost
                                  : junction   ? kJunctionForkCost
                                               : kTramForkCost);
  }
  bool is_near(uint32_t joint, uint32_t k) const {
    const Vec2 off = graph_.joints[joint].at - samples_[k].at;
    return dot(off, off) <= PlaceIndex::kReachM * PlaceIndex::kReachM;
  }

  void gather(uint32_t k) {
    for (const uint32_t joint : near_) {
      if (!is_near(joint, k)) state_of_[joint] = kNoIndex;
    }
    near_.clear();
    graph_.index.near(samples_[k].at, [&](uint32_t joint) {
      if (is_near(joint, k)) near_.push_back(joint);
    });
  }

  void join(uint32_t k, bool at_start) {
    for (const uint32_t joint : near_) {
      const double cost = at_start ? link_cost(joint, k) : states_[alone_].cost + fork_cost(joint, k);
      if (cost < cost_at(joint)) state_of_[joint] = add({{k, joint}, at_start ? kNoIndex : alone_, cost});
    }
  }

  /// Of each metre along a street, `off_m` from its centre line.
  double street_rate(const Piece& piece, bool forward, const Sample& sample, double off_m) const {
    const PlanWay& way = plan_.ways[piece.street];
    const bool open = streets::lane_modes(way.section, forward) != 0;
    const int levels_apart = std::abs(way.level - sample.traits.level);
    const bool tunnel = sample.traits.source && plan_.ways[sample.traits.source].tunnel;
    if ((way.roundabout && !open) || levels_apart > (way.tunnel == tunnel ? 1 : 0)) return kShut;
    // Up to here a tram's flank is over the carriageway.
    const double outside_m = off_m - streets::half_width_of(way.section) - 0.8;
    return 0.3 + 0.03 * off_m + maths::clamp(0.7 * outside_m, 0.0, 3.0) + (open ? 0 : kContraflowCost) +
           levels_apart * kOtherLevelCost + (way.local_access ? 0.1 : 0);
  }

  double track_rate(const Piece& piece, bool forward, const Sample& sample, double off_m) const {
    if (piece.traits.level != sample.traits.level) return off_m < 1 ? 0.2 + kOtherLevelCost : kShut;
    if (sample.traits.own_level) return 0.2 + 0.04 * off_m;
    if (!graph_.tram) return 0.2 + off_m;
    return forward ? 0.2 + 0.35 * off_m : 0.4 + 0.5 * std::max(0.0, off_m - kPairedWithinM);
  }

  double rate(const Piece& piece, bool forward, uint32_t k) const {
    const Vec2 from = graph_.joints[piece.joints[forward ? 0 : 1]].at;
    const Vec2 to = graph_.joints[piece.joints[forward ? 1 : 0]].at;
    const Sample& sample = samples_[k];
    const double cosine = dot(unit(to - from), sample.direction);
    if (cosine < -0.1 || piece.traits.own_level != sample.traits.own_level) return kShut;
    const Vec2 middle = lerp(from, to, 0.5);
    const double off_m = distance(middle, abreast_of(samples_, k, middle));
    return 2 * (1 - cosine) + (piece.street ? street_rate(piece, forward, sample, off_m)
                                            : track_rate(piece, forward, sample, off_m));
  }

  /// Returns whether any joint was reached more cheaply.
  bool relax(uint32_t k) {
    bool any = false;
    for (const uint32_t joint : near_) {
      for (const uint32_t index : graph_.joints[joint].pieces) {
        const Piece& piece = graph_.pieces[index];
        const bool forward = piece.joints[0] == joint;
        const uint32_t next = piece.joints[forward ? 1 : 0];
        if (cost_at(next) <= cost_at(joint) || states_[state_of_[joint]].stride.piece == index ||
            !is_near(next, k))
          continue;
        const double cost = cost_at(joint) + rate(piece, forward, k) * graph_.length_m(piece);
        if (cost >= cost_at(next)) continue;
        state_of_[next] = add({{k, next, index}, state_of_[joint], cost});
        any = true;
      }
    }
    return any;
  }

  /// Whether new track at a sample would lie along a street or another track.
  bool overlaps(uint32_t k) const {
    const Sample& sample = samples_[k];
    for (const uint32_t joint : near_) {
      for (const uint32_t index : graph_.joints[joint].pieces) {
        const Piece& piece = graph_.pieces[index];
        if (piece.joints[0] != joint || piece.traits.level != sample.traits.level) continue;
        const Vec2 from = graph_.joints[joint].at;
        const Vec2 to = graph_.joints[piece.joints[1]].at;
        const double within_m = piece.street ? streets::half_width_of(plan_.ways[piece.street].section) : 2;
        if (distance(nearest_on_piece(from, to, sample.at), sample.at) < within_m &&
            std::fabs(dot(unit(to - from), sample.direction)) > 0.9)
          return true;
      }
    }
    return false;
  }

  void go_alone(uint32_t k) {
    CompanyState next = {{k + 1}, alone_, states_[alone_].cost};
    for (const uint32_t joint : near_) {
      const double cost = cost_at(joint) + fork_cost(joint, k);
      if (cost < next.cost) next = {{k + 1}, state_of_[joint], cost};
    }
    next.cost += distance(samples_[k].at, samples_[k + 1].at) * (overlaps(k) ? 1 + kOverlapCost : 1);
    alone_ = add(next);
  }

  const StreetPlan& plan_;
  const RailGraph& graph_;
  Span<const Sample> samples_;
  std::vector<CompanyState> states_;
  std::vector<uint32_t> state_of_;  ///< By joint, for those in `near_`.
  std::vector<uint32_t> near_;
  uint32_t alone_ = 0;  ///< The state of being on new track at the present sample.
};

}  // namespace

Vec2 abreast_of(Span<const Sample> samples, uint32_t sample, Vec2 point) {
  const Vec2 here = samples[sample].at;
  const Vec2 behind = nearest_on_piece(samples[sample > 0 ? sample - 1 : 0].at, here, point);
  const Vec2 ahead = nearest_on_piece(here, samples[std::min(sample + 1, samples.size() - 1)].at, point);
  return dot(behind - point, behind - point) < dot(ahead - point, ahead - point) ? behind : ahead;
}

std::vector<Stride> find_company(const StreetPlan& plan, const RailGraph& graph, Span<const Sample> samples,
                                 uint32_t start) {
  return CompanyFinder(plan, graph, samples).find(start);
}

}  // namespace boulevard::tracks
