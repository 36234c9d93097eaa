#include "race/street_loops.hpp"

#include <algorithm>
#include <functional>
#include <queue>

#include "base/random.hpp"

/// Each street that a tree of shortest paths leaves out closes one loop with it. Trees are grown from several
/// roots, and their loops are scored.
namespace boulevard::race {
namespace {

constexpr double kIdealLoopM = 2000;
constexpr double kShortestLoopM = 80;
constexpr uint32_t kLoopRoots = 32;
constexpr uint32_t kJunctionsPerTree = 1500;
constexpr size_t kLoopsPerTree = 12;

/// From 1 for a wide main street, down.
double fitness_of(const Network& network, const Street& street) {
  const WayClass way_class = network.roads[street.forward ? street.forward : street.backward].way_class;
  const double of_class = way_class <= WayClass::kTertiary      ? 1
                          : way_class <= WayClass::kResidential ? 0.7
                                                                : 0.35;
  const bool on_ground = network.line(street.centre)[street.centre.points.count / 2].level >= 0;
  return of_class * maths::clamp(street.centre.width_m / 7.0, 0.5, 1.0) * (on_ground ? 1 : 0.4);
}

class LoopTree {
 public:
  LoopTree(const Network& network, JunctionId root) : network_(network), nodes_(network.junctions.size()) {
    using Entry = std::pair<double, uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    queue.emplace(nodes_[root].cost = 0, root.index);
    for (uint32_t settled = 0; !queue.empty() && settled < kJunctionsPerTree; queue.pop()) {
      const JunctionId at(queue.top().second);
      if (nodes_[at].order != kNoIndex) continue;
      nodes_[at].order = settled++;
      for (const ArmId id : network.junctions[at].arms) {
        const Arm& arm = network.arms[id];
        const Street& street = network.streets[arm.street];
        if (!street.forward && !street.backward) continue;
        const LoopStep step = {arm.street, !arm.at_start};
        Node& next = nodes_[end_of(step)];
        const double cost = nodes_[at].cost + (length_m(step) + 1) / fitness_of(network, street);
        if (next.order != kNoIndex) {
          if (!(nodes_[at].from_parent.street == arm.street)) closers_.push_back(step);
        } else if (cost < next.cost) {
          next = {cost, step};
          queue.emplace(cost, end_of(step).index);
        }
      }
    }
  }

  void add_best_loops(std::vector<StreetLoop>& best) const {
    std::vector<StreetLoop> loops;
    for (const LoopStep closer : closers_) {
      StreetLoop loop = {steps_round(closer)};
      loop.merit = merit_of(loop.steps);
      if (loop.merit > 0) loops.push_back(std::move(loop));
    }
    std::stable_sort(loops.begin(), loops.end(), better);
    loops.resize(std::min(loops.size(), kLoopsPerTree));
    best.insert(best.end(), loops.begin(), loops.end());
  }

  /// To the junction that makes the best turning place. Its merit is below that of any loop.
  StreetLoop best_path() const {
    StreetLoop path = {{}, -kIdealLoopM, true};
    JunctionId best;
    for (const JunctionId id : IdRange<JunctionId>{0, nodes_.count()}) {
      const double merit = -std::fabs(nodes_[id].cost - kIdealLoopM / 2);
      if (nodes_[id].order == kNoIndex || !nodes_[id].from_parent.street || merit <= path.merit) continue;
      path.merit = merit;
      best = id;
    }
    for (; best && nodes_[best].from_parent.street; best = start_of(path.steps.front()))
      path.steps.insert(path.steps.begin(), nodes_[best].from_parent);
    return path;
  }

  static bool better(const StreetLoop& a, const StreetLoop& b) { return a.merit > b.merit; }

 private:
  struct Node {
    double cost = 1e30;
    LoopStep from_parent = {};
    uint32_t order = kNoIndex;  ///< Of settling, so a parent's is lower.
  };

  JunctionId start_of(LoopStep step) const { return end_of({step.street, !step.backward}); }
  JunctionId end_of(LoopStep step) const {
    return step.backward ? network_.streets[step.street].from : network_.streets[step.street].to;
  }

  /// From the middle of one junction to that of the next.
  double length_m(LoopStep step) const {
    const Street& street = network_.streets[step.street];
    const Span<const PathPoint> line = network_.line(street.centre);
    return street.centre.length_m + length(line.front().at - network_.junctions[street.from].centre) +
           length(line.back().at - network_.junctions[street.to].centre);
  }

  std::vector<LoopStep> steps_round(LoopStep closer) const {
    std::vector<LoopStep> down = {closer};
    std::vector<LoopStep> up;
    for (JunctionId a = start_of(closer), b = end_of(closer); !(a == b);) {
      if (nodes_[a].order > nodes_[b].order) {
        a = start_of(down.emplace_back(nodes_[a].from_parent));
      } else {
        up.push_back({nodes_[b].from_parent.street, !nodes_[b].from_parent.backward});
        b = end_of(up.back());
      }
    }
    up.insert(up.end(), down.rbegin(), down.rend());
    return up;
  }

  double merit_of(const std::vector<LoopStep>& steps) const {
    const auto place = [this](JunctionId id) { return to_vec2(network_.junctions[id].centre); };
    const Vec2 origin = place(start_of(steps[0]));
    double loop_m = 0;
    double fit_m = 0;
    double area_m2 = 0;
    for (const LoopStep step : steps) {
      const Street& street = network_.streets[step.street];
      const Vec2 middle = to_vec2(network_.line(street.centre)[street.centre.points.count / 2].at) - origin;
      area_m2 +=
          (cross(place(start_of(step)) - origin, middle) + cross(middle, place(end_of(step)) - origin)) / 2;
      loop_m += length_m(step);
      fit_m += length_m(step) * fitness_of(network_, street);
    }
    if (loop_m < kShortestLoopM) return 0;
    // Any open middle will do. The two sides of a divided road have none.
    const double openness = maths::clamp(std::fabs(area_m2) / (0.02 * loop_m * loop_m), 0.01, 1.0);
    return maths::min(loop_m / kIdealLoopM, kIdealLoopM / loop_m) * maths::square(fit_m / loop_m) * openness;
  }

  const Network& network_;
  Table<Node> nodes_;
  std::vector<LoopStep> closers_;
};

}  // namespace

std::vector<StreetLoop> find_street_loops(const Network& network) {
  // Roots are drawn at random, and mostly from fit streets that cars can go round to.
  std::vector<std::pair<double, uint32_t>> roots;
  for (uint32_t k = 0; k < network.streets.count(); ++k) {
    const Street& street = network.streets[k];
    if (!street.forward && !street.backward) continue;
    const bool on_loop = network.roads[street.forward ? street.forward : street.backward].part == 0;
    const double weight = maths::square(fitness_of(network, street)) * (on_loop ? 1 : 0.1);
    roots.emplace_back(Random(0, k, purpose("circuit root")).exponential(1 / weight), street.from.index);
  }
  std::sort(roots.begin(), roots.end());
  roots.resize(std::min<size_t>(roots.size(), kLoopRoots));
  std::vector<StreetLoop> loops;
  for (const auto& root : roots) {
    const LoopTree tree(network, JunctionId(root.second));
    tree.add_best_loops(loops);
    if (StreetLoop path = tree.best_path(); !path.steps.empty()) loops.push_back(std::move(path));
  }
  std::stable_sort(loops.begin(), loops.end(), LoopTree::better);
  return loops;
}

}  // namespace boulevard::race
