#pragma once

#include <string_view>

#include "network/agents.hpp"
#include "network/network.hpp"

/// How files spell the engine's enumerations. Scripts match on these, so none may change.
namespace boulevard {

std::string_view name_of(Side side);
std::string_view name_of(Direction direction);
std::string_view name_of(StripKind kind);
std::string_view name_of(WayClass way_class);
std::string_view name_of(CrossingKind kind);
std::string_view name_of(BuildingUse use);
std::string_view name_of(AreaKind kind);
std::string_view name_of(JunctionKind kind);
std::string_view name_of(WalkwayKind kind);
std::string_view name_of(Bearing bearing);
std::string_view name_of(AgentKind kind);

}  // namespace boulevard
