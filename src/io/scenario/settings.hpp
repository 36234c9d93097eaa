#pragma once

#include <filesystem>
#include <string_view>

#include "io/scenario/scenario.hpp"
#include "io/text/words.hpp"

/// Everything that a flag or a scenario can set, by its scenario key. Both give their values as text, so both
/// take the same spellings and get the same messages.
namespace boulevard {

/// Such as "seed" and "demand.trips". Those that start with "event." or "crash." set the scenario's last
/// such.
Words setting_keys();

/// Paths in `text` are relative to `folder`. Throws an `InputError` that quotes the value.
void apply_setting(Scenario& scenario, std::string_view key, std::string_view text,
                   const std::filesystem::path& folder = {});

/// A time of day. Someone who types a start of 8 or 830 hardly means the first minutes after midnight.
double parse_start_s(std::string_view text);

/// Expands "~/", reads Windows' separators, and makes the path relative to `folder`.
std::filesystem::path resolve_path(std::string_view text, const std::filesystem::path& folder);

}  // namespace boulevard
