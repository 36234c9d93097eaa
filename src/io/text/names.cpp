#include "io/text/names.hpp"

// Switches without a default, so that the compiler reports a value that has no name yet.
namespace boulevard {

// clang-format off
std::string_view name_of(Side side) {
  switch (side) {
    case Side::kLeft: return "left";
    case Side::kRight: return "right";
  }
  return {};
}

std::string_view name_of(Direction direction) {
  switch (direction) {
    case Direction::kForward: return "forward";
    case Direction::kBackward: return "backward";
    case Direction::kBoth: return "both";
  }
  return {};
}

std::string_view name_of(StripKind kind) {
  switch (kind) {
    case StripKind::kLane: return "lane";
    case StripKind::kCentreTurn: return "centre_turn";
    case StripKind::kCycle: return "cycle";
    case StripKind::kParking: return "parking";
    case StripKind::kShoulder: return "shoulder";
    case StripKind::kBuffer: return "buffer";
    case StripKind::kSidewalk: return "sidewalk";
    case StripKind::kVerge: return "verge";
    case StripKind::kFootway: return "footway";
    case StripKind::kTrack: return "track";
  }
  return {};
}

std::string_view name_of(WayClass way_class) {
  switch (way_class) {
    case WayClass::kMotorway: return "motorway";
    case WayClass::kTrunk: return "trunk";
    case WayClass::kPrimary: return "primary";
    case WayClass::kSecondary: return "secondary";
    case WayClass::kTertiary: return "tertiary";
    case WayClass::kUnclassified: return "unclassified";
    case WayClass::kResidential: return "residential";
    case WayClass::kLivingStreet: return "living_street";
    case WayClass::kService: return "service";
    case WayClass::kPedestrian: return "pedestrian";
    case WayClass::kFootway: return "footway";
    case WayClass::kSteps: return "steps";
    case WayClass::kTramway: return "tramway";
    case WayClass::kRailway: return "railway";
  }
  return {};
}

std::string_view name_of(CrossingKind kind) {
  switch (kind) {
    case CrossingKind::kNone: return "none";
    case CrossingKind::kForbidden: return "forbidden";
    case CrossingKind::kUnmarked: return "unmarked";
    case CrossingKind::kZebra: return "zebra";
    case CrossingKind::kSignal: return "signal";
  }
  return {};
}

std::string_view name_of(BuildingUse use) {
  switch (use) {
    case BuildingUse::kUnknown: return "unknown";
    case BuildingUse::kHome: return "home";
    case BuildingUse::kWork: return "work";
    case BuildingUse::kShop: return "shop";
    case BuildingUse::kSchool: return "school";
    case BuildingUse::kLeisure: return "leisure";
    case BuildingUse::kParking: return "parking";
    case BuildingUse::kOther: return "other";
  }
  return {};
}

std::string_view name_of(AreaKind kind) {
  switch (kind) {
    case AreaKind::kSquare: return "square";
    case AreaKind::kPark: return "park";
    case AreaKind::kWater: return "water";
  }
  return {};
}

std::string_view name_of(JunctionKind kind) {
  switch (kind) {
    case JunctionKind::kPriority: return "priority";
    case JunctionKind::kSignal: return "signal";
    case JunctionKind::kAllWayStop: return "all_way_stop";
    case JunctionKind::kMiniRoundabout: return "mini_roundabout";
    case JunctionKind::kNarrows: return "narrows";
    case JunctionKind::kDeadEnd: return "dead_end";
  }
  return {};
}

std::string_view name_of(WalkwayKind kind) {
  switch (kind) {
    case WalkwayKind::kSidewalk: return "sidewalk";
    case WalkwayKind::kVerge: return "verge";
    case WalkwayKind::kCorner: return "corner";
    case WalkwayKind::kCrossing: return "crossing";
    case WalkwayKind::kFootway: return "footway";
    case WalkwayKind::kSteps: return "steps";
    case WalkwayKind::kSquare: return "square";
  }
  return {};
}

std::string_view name_of(Bearing bearing) {
  switch (bearing) {
    case Bearing::kThrough: return "through";
    case Bearing::kLeft: return "left";
    case Bearing::kRight: return "right";
    case Bearing::kBack: return "back";
  }
  return {};
}

std::string_view name_of(AgentKind kind) {
  switch (kind) {
    case AgentKind::kPerson: return "person";
    case AgentKind::kCar: return "car";
    case AgentKind::kVan: return "van";
    case AgentKind::kLorry: return "lorry";
    case AgentKind::kBus: return "bus";
    case AgentKind::kTram: return "tram";
    case AgentKind::kTrain: return "train";
  }
  return {};
}
// clang-format on

}  // namespace boulevard
