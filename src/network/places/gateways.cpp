#include <algorithm>
#include <tuple>
#include <utility>

#include "network/places/car_reach.hpp"
#include "network/places/stages.hpp"

namespace boulevard::siting {
namespace {

/// Where the streets are, from a sample of them.
class StreetSpread {
 public:
  explicit StreetSpread(const StreetPlan& plan) {
    constexpr double kSamples = 3000;
    for_each_piece(plan, [&](Vec2 from, Vec2 to, WayClass) { step_m_ += distance(from, to) / kSamples; });
    double passed_m = 0;
    for_each_piece(plan, [&](Vec2 from, Vec2 to, WayClass way_class) {
      const double length_m = distance(from, to);
      for (passed_m += length_m; passed_m > step_m_; passed_m -= step_m_)
        samples_.push_back({lerp(to, from, (passed_m - step_m_) / length_m), way_class});
    });
    for (const Sample& sample : samples_)
      centre_ = centre_ + sample.at / static_cast<double>(samples_.size());
  }

  Vec2 centre() const { return centre_; }

  /// Of the streets, those in the right angle that opens outwards from a point, but for any of the class
  /// `twin`: the other half of a divided road may run on far beyond.
  double share_beyond(Vec2 point, WayClass twin) const {
    const Vec2 outward = point - centre_;
    const auto beyond = std::count_if(samples_.begin(), samples_.end(), [&](const Sample& sample) {
      return sample.way_class != twin &&
             dot(sample.at - point, outward) >= std::fabs(cross(sample.at - point, outward));
    });
    return static_cast<double>(beyond) / maths::max(static_cast<double>(samples_.size()), 1.0);
  }

 private:
  struct Sample {
    Vec2 at;
    WayClass way_class;
  };

  template <class Visit>
  static void for_each_piece(const StreetPlan& plan, const Visit& visit) {
    for (const PlanWay& way : plan.ways)
      for (size_t k = 1; way.way_class <= WayClass::kLivingStreet && k < way.nodes.size(); ++k)
        visit(plan.nodes[way.nodes[k - 1]].at, plan.nodes[way.nodes[k]].at, way.way_class);
  }

  std::vector<Sample> samples_;
  Vec2 centre_;
  double step_m_ = 0;
};

/// How the roads of some classes meet at a node.
struct RoadsAtNode {
  const PlanWay* way = nullptr;  ///< The greatest.
  Vec2 directions;               ///< The sum of unit vectors along them.
  uint8_t arms = 0;
  uint8_t lanes_in = 0;  ///< Leading away from the node, and so into the map if it is a gateway.
  uint8_t lanes_out = 0;

  /// One road stops here, or the halves of a divided one meet and stop.
  bool is_end() const { return arms == 1 || (arms == 2 && length(directions) > 1.85); }
};

Table<RoadsAtNode> meet_roads(const StreetPlan& plan, WayClass least) {
  Table<RoadsAtNode> nodes(plan.nodes.size());
  for (const PlanWay& way : plan.ways) {
    if (way.way_class > least) continue;
    const auto forward = static_cast<uint8_t>(car_lanes(way, Direction::kForward));
    const auto backward = static_cast<uint8_t>(car_lanes(way, Direction::kBackward));
    const auto add = [&](NodeId at, NodeId next, uint8_t away, uint8_t towards) {
      RoadsAtNode& node = nodes[at];
      if (node.way == nullptr || way.way_class < node.way->way_class) node.way = &way;
      node.directions = node.directions + unit(plan.nodes[next].at - plan.nodes[at].at);
      node.arms = static_cast<uint8_t>(maths::min(node.arms + 1, 3));
      node.lanes_in = maths::max(node.lanes_in, away);
      node.lanes_out = maths::max(node.lanes_out, towards);
    };
    for (size_t k = 1; forward + backward > 0 && k < way.nodes.size(); ++k) {
      add(way.nodes[k - 1], way.nodes[k], forward, backward);
      add(way.nodes[k], way.nodes[k - 1], backward, forward);
    }
  }
  return nodes;
}

float traffic_per_lane(const PlanWay& way) {
  const float share = way.slip_road ? 0.3F : 1;
  switch (way.way_class) {
    case WayClass::kMotorway:
      return 2 * share;
    case WayClass::kTrunk:
      return 1.5F * share;
    case WayClass::kPrimary:
      return share;
    case WayClass::kSecondary:
      return 0.55F * share;
    case WayClass::kTertiary:
      return 0.25F * share;
    default:
      return 0.06F;
  }
}

class GatewayFinder {
 public:
  explicit GatewayFinder(const StreetPlan& plan)
      : plan_(plan), reach_(plan), spread_(plan), main_(meet_roads(plan, WayClass::kTertiary)) {}

  Table<Gateway> run() {
    add_ends(main_, false);
    if (!has_both_ways()) add_ends(meet_roads(plan_, WayClass::kResidential), true);
    pair_halves();
    if (gateways_.size() < 2) add_rim();
    discount_back_ways();
    return std::move(gateways_);
  }

 private:
  /// Either of `in` and `out` is none if it leads nowhere.
  Gateway gateway_at(NodeId id, const RoadsAtNode& node) const {
    const auto lanes = maths::max(node.lanes_in, node.lanes_out);
    const Vec2 at = plan_.nodes[id].at;
    return {at,
            at,
            node.lanes_in > 0 && reach_.to_core[id] != 0 ? id : NodeId(),
            node.lanes_out > 0 && reach_.from_core[id] != 0 ? id : NodeId(),
            traffic_per_lane(*node.way) * (0.3F + 0.7F * static_cast<float>(lanes)),
            node.way->way_class,
            lanes};
  }

  /// An extract of whole ways does not show where it was cut, so a road's end counts if little lies beyond
  /// it.
  void add_ends(const Table<RoadsAtNode>& nodes, bool minor) {
    constexpr double kMostBeyond = 0.004;
    constexpr double kMostBeyondMarked = 0.03;
    for (const NodeId id : IdRange<NodeId>{0, nodes.count()}) {
      const PlanNode& node = plan_.nodes[id];
      if (!nodes[id].is_end() || (minor && (!node.map_edge || main_[id].way != nullptr))) continue;
      const bool half = !minor && (nodes[id].lanes_in == 0 || nodes[id].lanes_out == 0);
      const WayClass twin = half ? nodes[id].way->way_class : WayClass::kSteps;  // No steps are sampled.
      if (spread_.share_beyond(node.at, twin) > (node.map_edge ? kMostBeyondMarked : kMostBeyond)) continue;
      const Gateway gateway = gateway_at(id, nodes[id]);
      if (gateway.in || gateway.out) gateways_.push_back(gateway);
    }
  }

  bool has_both_ways() const {
    return std::any_of(gateways_.begin(), gateways_.end(), [](const Gateway& end) { return bool{end.in}; }) &&
           std::any_of(gateways_.begin(), gateways_.end(), [](const Gateway& end) { return bool{end.out}; });
  }

  /// The halves of a divided road may be cut far apart. One that is left over borrows the nearest other.
  void pair_halves() {
    constexpr double kFarthestTwinM = 2500;
    constexpr double kClassApartM = 600;
    if (!has_both_ways()) return gateways_.clear();
    const Table<Gateway> ends = gateways_;
    const auto apart_m = [&](uint32_t a, uint32_t b) {
      const int classes = static_cast<int>(ends[a].way_class) - static_cast<int>(ends[b].way_class);
      return distance(ends[a].at, ends[b].at) + kClassApartM * std::abs(classes);
    };
    std::vector<std::tuple<double, uint32_t, uint32_t>> pairs;
    for (uint32_t a = 0; a < ends.count(); ++a)
      for (uint32_t b = 0; !ends[a].out && b < ends.count(); ++b)
        if (!ends[b].in && apart_m(a, b) < kFarthestTwinM) pairs.emplace_back(apart_m(a, b), a, b);
    std::sort(pairs.begin(), pairs.end());
    for (const auto& [away_m, a, b] : pairs) {
      if (gateways_[a].out || !gateways_[b].out) continue;
      gateways_[a].out = std::exchange(gateways_[b].out, NodeId());
      gateways_[a].weight = (ends[a].weight + ends[b].weight) / 2;
    }
    std::erase_if(gateways_, [](const Gateway& gateway) { return !gateway.in && !gateway.out; });
    for (Gateway& gateway : gateways_) complete(gateway, ends);
  }

  void complete(Gateway& gateway, const Table<Gateway>& ends) const {
    for (const auto half : {&Gateway::in, &Gateway::out}) {
      if (gateway.*half) continue;
      const auto away_m = [&](const Gateway& end) { return end.*half ? distance(end.at, gateway.at) : 1e30; };
      const Gateway& nearest =
          *std::min_element(ends.begin(), ends.end(),
                            [&](const Gateway& a, const Gateway& b) { return away_m(a) < away_m(b); });
      gateway.*half = nearest.*half;
      gateway.weight = maths::min(gateway.weight, nearest.weight) / 2;
    }
    gateway.at = plan_.nodes[gateway.in].at;
    gateway.out_at = plan_.nodes[gateway.out].at;
  }

  /// A motorway that meets the town only by the service road of a rest area brings it little traffic.
  void discount_back_ways() {
    constexpr float kBackWayWeight = 0.06F;
    const CarReach streets(plan_, true);
    const auto by_streets = [&](const Gateway& gateway) {
      return streets.to_core[gateway.in] != 0 && streets.from_core[gateway.out] != 0;
    };
    if (std::none_of(gateways_.begin(), gateways_.end(), by_streets)) return;
    for (Gateway& gateway : gateways_)
      if (!by_streets(gateway)) gateway.weight = maths::min(gateway.weight, kBackWayWeight);
  }

  /// Towards each of eight points of the compass, the farthest place on a main road.
  void add_rim() {
    constexpr double kApartM = 250;
    constexpr double kPerClass = 0.12;
    for (int k = 0; k < 8; ++k) {
      const Vec2 outward = {maths::cos(k * maths::kPi / 4), maths::sin(k * maths::kPi / 4)};
      NodeId best;
      double most = 0;
      for (const NodeId id : IdRange<NodeId>{0, main_.count()}) {
        if (main_[id].way == nullptr || reach_.to_core[id] == 0 || reach_.from_core[id] == 0) continue;
        const Vec2 away = plan_.nodes[id].at - spread_.centre();
        const double score = (dot(away, outward) - std::fabs(cross(away, outward))) *
                             (1 - kPerClass * static_cast<int>(main_[id].way->way_class));
        if (score <= most) continue;
        most = score;
        best = id;
      }
      if (!best || std::any_of(gateways_.begin(), gateways_.end(), [&](const Gateway& other) {
            return distance(other.at, plan_.nodes[best].at) < kApartM;
          }))
        continue;
      gateways_.push_back(gateway_at(best, main_[best]));
      gateways_.back().in = gateways_.back().out = best;
    }
  }

  const StreetPlan& plan_;
  const CarReach reach_;
  const StreetSpread spread_;
  const Table<RoadsAtNode> main_;
  Table<Gateway> gateways_;
};

}  // namespace

Table<Gateway> find_gateways(const StreetPlan& plan) { return GatewayFinder(plan).run(); }

}  // namespace boulevard::siting
