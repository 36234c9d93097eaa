#pragma once

#include <map>

#include "motion/onlooker.hpp"
#include "physics/body.hpp"
#include "scene/live/messages.hpp"

/// What driving in a city and racing share. web/src/drive/protocol.ts is the page's half.
namespace boulevard::live {

/// More bits of a figure's lamps, which the picture knows.
inline constexpr Lamps kWreckLook = 8;
constexpr Lamps racer_look(uint32_t car) { return static_cast<Lamps>((car + 1) << 4U); }

physics::Controls controls_of(const Json& command);
Lamps brake_lamps_of(const physics::Body& body);

/// How hard each body's tyres mark the road, in a few steps so that it seldom changes.
using Skids = std::map<uint32_t, uint32_t>;
void note_skid(const physics::Body& body, Skids& skids);
Message skids_message(const Skids& skids);

}  // namespace boulevard::live
