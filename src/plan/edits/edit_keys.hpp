#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "plan/edits/edit.hpp"

/// How edits are spelt, in scenario files and in the viewer's commands alike. Users' files depend on it.
namespace boulevard {

/// Each in the order of its enumeration.
inline constexpr std::array<std::string_view, 14> kEditKindWords = {
    "close",        "one_way",  "lanes",    "bus_lane", "widen_sidewalk", "remove_parking", "speed_limit",
    "modal_filter", "crossing", "ban_turn", "control",  "signal_timing",  "move_stop",      "new_street"};
inline constexpr std::array<std::string_view, 6> kControlWords = {
    "priority", "signal", "stop", "give_way", "all_way_stop", "mini_roundabout"};
inline constexpr std::array<std::string_view, 3> kDirectionWords = {"forward", "backward", "both"};
inline constexpr std::array<std::string_view, 2> kSideWords = {"left", "right"};
/// From `CrossingKind::kUnmarked` on.
inline constexpr std::array<std::string_view, 3> kCrossingWords = {"unmarked", "zebra", "signal"};
/// Clockwise from north.
inline constexpr std::array<std::string_view, 8> kCompassWords = {"north", "northeast", "east", "southeast",
                                                                  "south", "southwest", "west", "northwest"};

/// The keys that a kind takes, besides "kind", "start" and "end".
std::vector<std::string_view> keys_of(EditKind kind);

/// Throws `InputError` if the edit lacks something, has what its kind does not take, or has a figure that is
/// out of range. It needs no map.
void check_edit(const Edit& edit);

/// The edit as a table of a scenario file, which reads back to exactly the same.
std::string to_toml(const Edit& edit);

/// In quotes, as TOML has it.
std::string toml_string(std::string_view text);

}  // namespace boulevard
