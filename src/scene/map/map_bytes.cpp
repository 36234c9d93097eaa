#include "scene/map/map_bytes.hpp"

namespace boulevard {

std::vector<uint8_t> map_bytes(const StreetPlan& /*plan*/, const Network& /*network*/) { return {}; }

}  // namespace boulevard
