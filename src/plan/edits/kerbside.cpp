#include "plan/edits/kerbside.hpp"

#include <algorithm>

#include "plan/edits/way_graph.hpp"

namespace boulevard::edits {
namespace {

constexpr float kNarrowedLaneM = 2.75F;
constexpr double kDrawnSidewalkReachM = 8;  ///< Beyond the kerb.
/// A footway that does not say that it is a sidewalk stands for one only if it is this near.
constexpr double kUntaggedSidewalkReachM = 4;
constexpr double kSidewalkProbeM = 5;
constexpr double kParallel = 0.85;

bool is_for_walkers(const Strip& strip) {
  return strip.kind == StripKind::kSidewalk || strip.kind == StripKind::kVerge;
}

bool may_be_sidewalk(const PlanWay& way) {
  return way.section.front().kind == StripKind::kFootway && way.way_class != WayClass::kSteps &&
         way.crossing == CrossingKind::kNone;
}

/// Gives what it could not take.
template <class Spare>
float take_width(CrossSection& section, float wanted_m, const Spare& spare_of) {
  float spare_m = 0;
  for (const Strip& strip : section) spare_m += spare_of(strip);
  if (spare_m <= 0) return wanted_m;
  const float share = std::min(1.0F, wanted_m / spare_m);
  for (Strip& strip : section) strip.width_m -= spare_of(strip) * share;
  return std::max(wanted_m - spare_m, 0.0F);
}

/// Whether a place, on something that runs along `direction`, lies beside a line on one side.
bool lies_beside(const std::vector<Vec2>& line, Side side, double reach_m, Vec2 at, Vec2 direction) {
  for (size_t k = 0; k + 1 < line.size(); ++k) {
    const Vec2 axis = unit(line[k + 1] - line[k]);
    const double left_m = cross(axis, at - line[k]);
    const double beyond_m = std::fabs(dot(axis, at - foot_on(line[k], line[k + 1], at)));
    const bool on_side = (left_m > 0) == (side == Side::kLeft);
    if (on_side && std::fabs(left_m) < reach_m && beyond_m < 2 && std::fabs(dot(axis, direction)) > kParallel)
      return true;
  }
  return false;
}

}  // namespace

bool has_walkers_strip(const CrossSection& section, Side side) {
  return is_for_walkers(side == Side::kLeft ? section.front() : section.back());
}

bool widen_sidewalk(CrossSection& section, Side side, float width_m) {
  const Strip sidewalk = {StripKind::kSidewalk, Direction::kBoth, kWalk, 0, 0};
  if (!has_walkers_strip(section, side))
    section.insert(side == Side::kLeft ? section.begin() : section.end(), sidewalk);
  Strip& strip = side == Side::kLeft ? section.front() : section.back();
  if (strip.kind == StripKind::kSidewalk && strip.width_m >= width_m) return false;
  const float gain_m = std::max(width_m - strip.width_m, 0.0F);
  strip = sidewalk;
  strip.width_m = width_m;
  const float lack_m = take_width(section, gain_m, [](const Strip& other) {
    return other.kind == StripKind::kBuffer || other.kind == StripKind::kShoulder ? other.width_m : 0;
  });
  take_width(section, lack_m, [](const Strip& other) {
    const bool can_give = other.kind == StripKind::kLane && (other.modes & kRail) == 0;
    return can_give && other.direction != Direction::kBoth ? std::max(other.width_m - kNarrowedLaneM, 0.0F)
                                                           : 0;
  });
  std::erase_if(section, [](const Strip& other) {
    return other.kind == StripKind::kShoulder && other.width_m < 0.01F;
  });
  return true;
}

void remove_parking(CrossSection& section, Side side) {
  if (side == Side::kRight) std::reverse(section.begin(), section.end());
  const auto lanes =
      std::find_if(section.begin(), section.end(), [](const Strip& s) { return s.kind == StripKind::kLane; });
  bool is_marked = false;
  for (auto strip = section.begin(); strip != lanes; ++strip) {
    if (strip->kind == StripKind::kParking)
      *strip = {StripKind::kBuffer, Direction::kBoth, 0, 0, strip->width_m};
    is_marked = is_marked || strip->kind == StripKind::kBuffer;
  }
  if (!is_marked) section.insert(lanes, {.kind = StripKind::kBuffer});
  if (side == Side::kRight) std::reverse(section.begin(), section.end());
}

std::vector<WayPart> drawn_sidewalks(const StreetPlan& plan, const WayPart& street, Side side) {
  const std::vector<Vec2> line = line_of(plan, street);
  double kerb_m = 0;
  for (const Strip& strip : plan.ways[street.way].section)
    kerb_m += is_for_walkers(strip) ? 0 : strip.width_m / 2;
  const double farthest_m = street.to_m - street.from_m + kerb_m + kDrawnSidewalkReachM;
  std::vector<WayPart> parts;
  for (const WayId id : IdRange<WayId>{0, plan.ways.count()}) {
    const PlanWay& way = plan.ways[id];
    if (!may_be_sidewalk(way) || way.level != plan.ways[street.way].level) continue;
    const double reach_m = kerb_m + (way.drawn_sidewalk ? kDrawnSidewalkReachM : kUntaggedSidewalkReachM);
    double along_m = 0;
    for (size_t k = 0; k + 1 < way.nodes.size(); ++k) {
      const Vec2 from = plan.nodes[way.nodes[k]].at;
      const Vec2 span = plan.nodes[way.nodes[k + 1]].at - from;
      const bool near = distance(foot_on(from, from + span, line.front()), line.front()) < farthest_m;
      const int probes = near ? 1 + static_cast<int>(length(span) / kSidewalkProbeM) : 0;
      for (int probe = 0; probe < probes; ++probe) {
        if (!lies_beside(line, side, reach_m, from + span * ((probe + 0.5) / probes), unit(span))) continue;
        const double start_m = along_m + length(span) * probe / probes;
        if (parts.empty() || parts.back().way != id || parts.back().to_m < start_m - kSidewalkProbeM)
          parts.push_back({id, start_m, start_m});
        parts.back().to_m = start_m + length(span) / probes;
      }
      along_m += length(span);
    }
  }
  return parts;
}

}  // namespace boulevard::edits
