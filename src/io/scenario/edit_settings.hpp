#pragma once

#include <string_view>

#include "io/scenario/map_extent.hpp"
#include "io/text/words.hpp"
#include "plan/edits/edit.hpp"

/// The tables [[edit]] of a scenario.
namespace boulevard {

/// Such as "edit.kind".
Words edit_keys();

/// `key` is one of `edit_keys`. Throws an `InputError` that quotes the value.
void apply_edit_setting(Edit& edit, std::string_view key, std::string_view text);

/// Reads one of "forward", "backward" and "both", a point of the compass, or degrees from north.
void parse_direction(std::string_view text, Locator& place);

/// Mends an edit's places as `unswapped` does.
void fit_edit_to_map(Edit& edit, const MapExtent& extent, const Warn& warn);

}  // namespace boulevard
