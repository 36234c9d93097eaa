#include "plan/plan_builder.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "base/maths.hpp"

namespace boulevard {
namespace {

constexpr float kBuiltParkingM = 2.0F;
constexpr float kBuiltVergeM = 1.0F;
constexpr float kBuiltStoreyM = 3.2F;
constexpr double kRingStepRad = maths::radians(20);

uint64_t millimetre_key(Vec2 at) {
  const auto whole = [](double metres) {
    return static_cast<uint32_t>(static_cast<int32_t>(std::floor(metres * 1000 + 0.5)));
  };
  return uint64_t{whole(at.x)} << 32U | whole(at.y);
}

CrossSection section_of(const StreetSpec& spec, Side driving_side) {
  const Strip edge = spec.verges ? Strip{StripKind::kVerge, Direction::kBoth, kWalk, 0, kBuiltVergeM}
                                 : Strip{StripKind::kSidewalk, Direction::kBoth, kWalk, 0, spec.sidewalk_m};
  const Strip parking = {StripKind::kParking, Direction::kBoth, 0, 0, kBuiltParkingM};
  CrossSection section;
  section.reserve(static_cast<size_t>(spec.forward_lanes + spec.backward_lanes) + (spec.parking ? 4 : 2));
  const auto add_lanes = [&](int count, Direction direction) {
    for (int k = 0; k < count; ++k)
      section.push_back({StripKind::kLane, direction, kMotor, 0, spec.lane_width_m});
  };
  if (edge.width_m > 0) section.push_back(edge);
  if (spec.parking) section.push_back(parking);
  add_lanes(spec.backward_lanes, Direction::kBackward);
  add_lanes(spec.forward_lanes, Direction::kForward);
  if (spec.parking) section.push_back(parking);
  if (edge.width_m > 0) section.push_back(edge);
  if (driving_side == Side::kLeft) std::reverse(section.begin(), section.end());
  return section;
}

void wind_ring(std::vector<Vec2>& ring, bool anticlockwise) {
  double twice_area = 0;
  for (size_t k = 1; k + 1 < ring.size(); ++k) twice_area += cross(ring[k] - ring[0], ring[k + 1] - ring[0]);
  if ((twice_area > 0) != anticlockwise) std::reverse(ring.begin(), ring.end());
}

Business business_by_use(BuildingUse use) {
  switch (use) {
    case BuildingUse::kHome:
      return Business::kFlats;
    case BuildingUse::kWork:
      return Business::kOffice;
    case BuildingUse::kShop:
      return Business::kShop;
    case BuildingUse::kSchool:
      return Business::kSchool;
    case BuildingUse::kLeisure:
      return Business::kVenue;
    case BuildingUse::kParking:
      return Business::kParking;
    case BuildingUse::kOther:
      return Business::kIdle;
    default:
      return Business::kUnknown;
  }
}

}  // namespace

PlanBuilder::PlanBuilder(Side driving_side) { plan_.driving_side = driving_side; }

NodeId PlanBuilder::node(Vec2 at) {
  const auto entry = node_at_.try_emplace(millimetre_key(at), NodeId(plan_.nodes.size()));
  if (entry.second) plan_.nodes.push_back({.at = at, .source_id = int64_t{plan_.nodes.count()} + 1});
  return entry.first->second;
}

WayId PlanBuilder::add_way(const std::vector<Vec2>& line, PlanWay way) {
  way.nodes.reserve(line.size());
  for (const Vec2 at : line) {
    const NodeId next = node(at);
    if (way.nodes.empty() || way.nodes.back() != next) way.nodes.push_back(next);
  }
  if (way.nodes.size() < 2) throw std::invalid_argument("a way needs two different points");
  way.source_id = int64_t{plan_.ways.count()} + 1;
  plan_.ways.push_back(std::move(way));
  return WayId(plan_.ways.size() - 1);
}

WayId PlanBuilder::street(const std::vector<Vec2>& line, const StreetSpec& spec) {
  PlanWay way;
  way.section = section_of(spec, plan_.driving_side);
  way.name = spec.name;
  way.way_class = spec.way_class;
  way.speed_forward_m_s = way.speed_backward_m_s = spec.speed_m_s;
  way.level = spec.level;
  return add_way(line, std::move(way));
}

WayId PlanBuilder::footway(const std::vector<Vec2>& line, float width_m) {
  PlanWay way;
  way.section = {{StripKind::kFootway, Direction::kBoth, kWalk, 0, width_m}};
  way.way_class = WayClass::kFootway;
  return add_way(line, std::move(way));
}

std::vector<Vec2> PlanBuilder::roundabout(Vec2 centre, double radius_m, const std::vector<Vec2>& towards,
                                          const StreetSpec& spec) {
  const auto on_ring = [&](double angle) {
    return centre + Vec2{maths::cos(angle), maths::sin(angle)} * radius_m;
  };
  std::vector<double> angles;
  std::vector<Vec2> entries;
  for (const Vec2 target : towards) {
    angles.push_back(maths::atan2(target.y - centre.y, target.x - centre.x));
    entries.push_back(on_ring(angles.back()));
  }
  if (angles.empty()) angles.push_back(0);
  std::sort(angles.begin(), angles.end());

  std::vector<Vec2> ring;
  for (size_t k = 0; k < angles.size(); ++k) {
    const double span = (k + 1 < angles.size() ? angles[k + 1] : angles[0] + 2 * maths::kPi) - angles[k];
    const auto steps = static_cast<int>(std::ceil(span / kRingStepRad));
    for (int step = 0; step < steps; ++step) ring.push_back(on_ring(angles[k] + span * step / steps));
  }
  ring.push_back(ring.front());
  const bool keeps_right = plan_.driving_side == Side::kRight;
  if (!keeps_right) std::reverse(ring.begin(), ring.end());

  StreetSpec one_way = spec;
  one_way.backward_lanes = 0;
  PlanWay& way = plan_.ways[street(ring, one_way)];
  way.roundabout = true;
  // Nobody walks round the island.
  if (spec.verges || spec.sidewalk_m > 0)
    way.section.erase(keeps_right ? way.section.begin() : way.section.end() - 1);
  return entries;
}

void PlanBuilder::control(Vec2 at, Control control, Direction faces) {
  const NodeId id = node(at);
  plan_.nodes[id].control = control;
  plan_.nodes[id].faces = faces;
}

void PlanBuilder::crossing(Vec2 at, CrossingKind kind) {
  const NodeId id = node(at);
  plan_.nodes[id].crossing = kind;
}

void PlanBuilder::area(AreaKind kind, Polygon shape, std::string name) {
  wind_ring(shape.outer, true);
  for (auto& hole : shape.holes) wind_ring(hole, false);
  const MapObject source = {MapObject::Type::kWay, static_cast<int64_t>(plan_.areas.size()) + 1};
  plan_.areas.push_back({source, std::move(shape), std::move(name), kind, 0});
}

void PlanBuilder::building(std::vector<Vec2> outline, BuildingUse use, float height_m) {
  wind_ring(outline, true);
  const MapObject source = {MapObject::Type::kWay, static_cast<int64_t>(plan_.buildings.size()) + 1};
  const auto storeys = static_cast<uint8_t>(maths::clamp(height_m / kBuiltStoreyM + 0.5F, 1.0F, 200.0F));
  plan_.buildings.push_back({source, {}, use, business_by_use(use), storeys, height_m});
  plan_.buildings.back().parts.push_back({std::move(outline), {}});
}

StreetPlan PlanBuilder::take() {
  node_at_ = {};
  return std::exchange(plan_, {});
}

}  // namespace boulevard
