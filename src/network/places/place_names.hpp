#pragma once

#include <string_view>

#include "network/places/parking.hpp"

/// As files and the viewer spell them. Scripts match on these, so none may change.
namespace boulevard {

std::string_view name_of(Business business);
std::string_view name_of(PlaceKind kind);
std::string_view name_of(DoorKind kind);
std::string_view name_of(LotKind kind);

}  // namespace boulevard
