#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace boulevard {

/// A value of a TOML file, or the start of a table.
struct TomlEntry {
  std::string key;   ///< With the names of its tables: "demand.trips".
  std::string text;  ///< The value as a flag would give it. An array's items are joined by semicolons.
  uint32_t line = 0;
  bool is_table = false;
};

/// Each table comes before its members, which are in the file's order; a table within a table is not opened.
/// A value with missing or curly quotes is taken as text. Throws `InputError` for other bad TOML.
std::vector<TomlEntry> read_toml_entries(const std::string& text, std::string_view file_name);

}  // namespace boulevard
