#pragma once

#include "network/agents.hpp"

namespace boulevard {

/// Exhaust CO2 by the regressions of Int Panis, Broekx and Liu (2006). Cars are half petrol and half diesel,
/// vans are diesel cars, and lorries are buses. Trams and trains have no exhaust.
double co2_g_s(AgentKind kind, double speed_m_s, double acceleration_m_s2);

}  // namespace boulevard
