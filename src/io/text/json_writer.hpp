#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace boulevard {

/// Text as a JSON string, which is also a TOML string. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

/// Appends JSON to a string as it is given, so that a large file never stands whole in memory.
class JsonWriter {
 public:
  /// Members no deeper than `spread_depth` each get a line of their own.
  JsonWriter(std::string& out, size_t spread_depth) : out_(out), spread_depth_(spread_depth) {}

  /// Names the next value. Keys may hold any text.
  JsonWriter& key(std::string_view name);

  JsonWriter& object() { return open('{', '}'); }
  JsonWriter& array() { return open('[', ']'); }
  JsonWriter& end();

  JsonWriter& text(std::string_view value);
  JsonWriter& integer(int64_t value);
  /// A number that is not finite, such as the mean of nothing, is written as null.
  JsonWriter& decimal(double value, int decimals);
  JsonWriter& boolean(bool value) { return literal(value ? "true" : "false"); }
  JsonWriter& null() { return literal("null"); }
  JsonWriter& literal(std::string_view json);

 private:
  JsonWriter& open(char opening, char closing);
  void start_value();
  void start_line();

  std::string& out_;
  size_t spread_depth_;
  std::string closings_;  ///< One for each container that is open.
  bool empty_ = true;     ///< The innermost container has no member yet.
  bool after_key_ = false;
};

}  // namespace boulevard
