#include <algorithm>

#include "io/osm/plan/neighbours.hpp"
#include "io/osm/plan/stages.hpp"

namespace boulevard::osm {
namespace {

/// How far from the kerb a drawn sidewalk may lie, beyond parked cars and trees that the map leaves out.
constexpr double kSidewalkReachM = 12;
/// The same for a footway that is not tagged as a sidewalk.
constexpr double kFootwayReachM = 4.5;
/// A drawn sidewalk stops short of each junction's node by about this.
constexpr double kCornerM = 6;
/// A shorter block is too short to judge, and goes with the next.
constexpr double kShortestBlockM = 30;

enum class Finding : uint8_t { kFree, kDrawn, kNoRoom };
using Findings = std::array<Finding, 2>;

/// Metres of a stretch of street, and of each finding on each side of it.
struct Survey {
  double length_m = 0;
  std::array<double, 2> drawn_m = {};
  std::array<double, 2> no_room_m = {};

  Findings findings() const {
    const double enough_m = std::max(length_m - 2 * kCornerM, length_m / 2) / 2;
    Findings findings = {};
    for (size_t side = 0; side < 2; ++side) {
      if (no_room_m[side] > length_m / 2) findings[side] = Finding::kNoRoom;
      if (drawn_m[side] > enough_m) findings[side] = Finding::kDrawn;
    }
    return findings;
  }
};

bool is_walkers_strip(const Strip& strip) {
  return strip.kind == StripKind::kSidewalk || strip.kind == StripKind::kVerge;
}

/// `kBoth` unless cars run one way only.
Direction flow_of(const DraftWay& way) {
  if (!way.carries(kCar, Direction::kBackward))
    return way.carries(kCar) ? Direction::kForward : Direction::kBoth;
  return way.carries(kCar, Direction::kForward) ? Direction::kBoth : Direction::kBackward;
}

class SidewalkSettler {
 public:
  explicit SidewalkSettler(Draft& draft)
      : draft_(draft), neighbours_(draft), degrees_(draft.degrees(kMotor)) {}

  void run() {
    const bool footways = std::any_of(draft_.ways.begin(), draft_.ways.end(), [](const DraftWay& way) {
      return way.way_class == WayClass::kFootway;
    });
    std::vector<std::vector<Block>> blocks(draft_.ways.size());
    for (size_t index = 0; index < blocks.size(); ++index)
      if (const DraftWay& way = draft_.ways[index]; way.carries(kMotor) && (way.carries(kWalk) || !footways))
        blocks[index] = survey(way);
    std::vector<DraftWay> settled;
    settled.reserve(draft_.ways.size());
    for (size_t index = 0; index < blocks.size(); ++index) {
      DraftWay& way = draft_.ways[index];
      if (blocks[index].empty()) settled.push_back(std::move(way));
      size_t first = 0;
      for (const Block& block : blocks[index]) {
        settled.push_back(blocks[index].size() == 1 ? std::move(way) : piece_of(way, first, block.last));
        if (!footways) restore_sidewalks(settled.back());
        apply(block.findings, settled.back());
        first = block.last;
      }
    }
    draft_.ways = std::move(settled);
  }

 private:
  /// A stretch that ends at a junction, given by the position of its last node.
  struct Block {
    size_t last;
    Findings findings;
  };

  std::vector<Block> survey(const DraftWay& way) {
    std::vector<Block> blocks;
    Survey stretch;
    for (size_t k = 1; k < way.nodes.size(); ++k) {
      for (const Glance& glance : neighbours_.along(way, k - 1)) {
        stretch.length_m += glance.length_m;
        for (size_t side = 0; side < 2; ++side) {
          const Finding finding = judge(way, side, glance.sides[side]);
          if (finding == Finding::kDrawn) stretch.drawn_m[side] += glance.length_m;
          if (finding == Finding::kNoRoom) stretch.no_room_m[side] += glance.length_m;
        }
      }
      const bool is_short = stretch.length_m < kShortestBlockM;
      if (k + 1 < way.nodes.size() && (degrees_[way.nodes[k]] < 3 || is_short)) continue;
      if (blocks.empty() || (!is_short && blocks.back().findings != stretch.findings()))
        blocks.push_back({k, stretch.findings()});
      blocks.back().last = k;
      stretch = {};
    }
    return blocks;
  }

  Finding judge(const DraftWay& way, size_t side, const Neighbour& neighbour) const {
    if (neighbour.way == nullptr) return Finding::kFree;
    const DraftWay& other = *neighbour.way;
    const double from_kerb_m = neighbour.gap_m - way.carriageway_m() / 2;
    if (!other.carries(kMotor)) {
      const bool beside = from_kerb_m < (other.drawn_sidewalk ? kSidewalkReachM : kFootwayReachM);
      return beside && other.way_class != WayClass::kSteps ? Finding::kDrawn : Finding::kFree;
    }
    if (way.sides[side] == Roadside::kSidewalk) return Finding::kFree;
    const Direction flow = flow_of(way);
    const bool oncoming = flow != Direction::kBoth && flow_of(other) != Direction::kBoth &&
                          (flow == flow_of(other)) != neighbour.same_heading;
    const bool median =
        oncoming && side != kerb_side(way) && way.name == other.name && way.way_class == other.way_class;
    const double between_m = from_kerb_m - other.carriageway_m() / 2;
    // Where there is room for one sidewalk only, it goes to the lesser street, which the houses stand on.
    const double needed_m =
        default_sidewalk(way.way_class).width_m * (way.way_class > other.way_class ? 1.0 : 2.0);
    return median || between_m < needed_m ? Finding::kNoRoom : Finding::kFree;
  }

  size_t kerb_side(const DraftWay& way) const {
    return (draft_.plan.driving_side == Side::kLeft) == (flow_of(way) != Direction::kBackward) ? 0 : 1;
  }

  /// A download of the streets alone has lost the sidewalks that were drawn apart.
  void restore_sidewalks(DraftWay& way) {
    if (way.sides[0] != Roadside::kDrawnApart && way.sides[1] != Roadside::kDrawnApart) return;
    draft_.reporter(way)(kSidewalksAbsent);
    if (way.sides[0] == Roadside::kDrawnApart)
      way.section.insert(way.section.begin(), default_sidewalk(way.way_class));
    if (way.sides[1] == Roadside::kDrawnApart) way.section.push_back(default_sidewalk(way.way_class));
  }

  void apply(const Findings& findings, DraftWay& way) {
    CrossSection& section = way.section;
    const std::array<bool, 2> has = {is_walkers_strip(section.front()), is_walkers_strip(section.back())};
    std::array<bool, 2> keeps = {has[0] && findings[0] == Finding::kFree,
                                 has[1] && findings[1] == Finding::kFree};
    const auto drawn = [&](size_t side) {
      return findings[side] == Finding::kDrawn || way.sides[side] == Roadside::kDrawnApart;
    };
    if ((has[0] && drawn(0)) || (has[1] && drawn(1))) draft_.reporter(way)(kSidewalkFound);
    // Lack of room never closes a street to walkers.
    if (!keeps[0] && !keeps[1] && !drawn(0) && !drawn(1))
      keeps[has[kerb_side(way)] ? kerb_side(way) : 1 - kerb_side(way)] = true;
    if (has[1] && !keeps[1]) section.pop_back();
    if (has[0] && !keeps[0]) section.erase(section.begin());
  }

  Draft& draft_;
  Neighbours neighbours_;
  Table<uint32_t> degrees_;
};

}  // namespace

void settle_sidewalks(Draft& draft) { SidewalkSettler(draft).run(); }

}  // namespace boulevard::osm
