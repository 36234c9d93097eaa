#include <algorithm>

#include "network/streets/stages.hpp"

namespace boulevard::streets {
namespace {

struct Part {
  double length_m = 0;
  uint32_t roads = 0;
  uint32_t number = kNoIndex;
  bool loops = false;
};

/// Tarjan's algorithm over the movements open to cars, with a stack of its own in place of recursion.
class PartFinder {
 public:
  explicit PartFinder(const Network& network)
      : network_(network), order_(network.roads.size(), kNoIndex), lowest_(order_), part_of_(order_) {
    for (uint32_t index = 0; index < network.roads.count(); ++index) {
      if (order_[index] == kNoIndex) search_from(RoadId(index));
    }
  }

  std::vector<Part>& parts() { return parts_; }
  uint32_t part_of(uint32_t road) const { return part_of_[road]; }

 private:
  struct Visit {
    RoadId road;
    uint32_t next = 0;
  };

  void enter(RoadId road) {
    order_[road] = lowest_[road] = entered_++;
    open_.push_back(road);
    visits_.push_back({road, 0});
  }

  void search_from(RoadId root) {
    enter(root);
    while (!visits_.empty()) {
      const RoadId road = visits_.back().road;
      const IdRange<MovementId> movements = network_.roads[road].movements;
      if (visits_.back().next == movements.count) {
        leave(road);
        continue;
      }
      const Movement& movement = network_.movements[movements[visits_.back().next++]];
      if ((movement.modes & kCar) == 0) continue;
      if (order_[movement.to] == kNoIndex) {
        enter(movement.to);
      } else if (part_of_[movement.to] == kNoIndex) {
        lowest_[road] = std::min(lowest_[road], order_[movement.to]);
      }
    }
  }

  void leave(RoadId road) {
    visits_.pop_back();
    if (!visits_.empty())
      lowest_[visits_.back().road] = std::min(lowest_[visits_.back().road], lowest_[road]);
    if (lowest_[road] != order_[road]) return;
    Part part;
    for (RoadId member; member != road; open_.pop_back()) {
      member = open_.back();
      part_of_[member] = static_cast<uint32_t>(parts_.size());
      part.length_m += network_.roads[member].path.length_m;
      ++part.roads;
    }
    part.loops = part.roads > 1;
    for (const MovementId id : network_.roads[road].movements) {
      part.loops =
          part.loops || (network_.movements[id].to == road && (network_.movements[id].modes & kCar) != 0);
    }
    parts_.push_back(part);
  }

  const Network& network_;
  Table<uint32_t> order_;
  Table<uint32_t> lowest_;
  Table<uint32_t> part_of_;
  std::vector<RoadId> open_;
  std::vector<Visit> visits_;
  std::vector<Part> parts_;
  uint32_t entered_ = 0;
};

}  // namespace

void find_parts(Network& network) {
  PartFinder finder(network);
  std::vector<Part>& parts = finder.parts();
  std::vector<uint32_t> longest_first;
  for (uint32_t index = 0; index < parts.size(); ++index) {
    if (parts[index].loops) longest_first.push_back(index);
  }
  std::stable_sort(longest_first.begin(), longest_first.end(),
                   [&](uint32_t a, uint32_t b) { return parts[a].length_m > parts[b].length_m; });
  for (uint32_t k = 0; k < longest_first.size(); ++k) parts[longest_first[k]].number = k;
  for (uint32_t index = 0; index < network.roads.count(); ++index)
    network.roads[index].part = parts[finder.part_of(index)].number;
}

}  // namespace boulevard::streets
