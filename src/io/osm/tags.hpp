#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "base/span.hpp"

namespace boulevard::osm {

struct Tag {
  std::string_view key;
  std::string_view value;
};

using Literals = std::initializer_list<std::string_view>;

/// Nearly all comparisons fail, and this fails sooner than `==`.
inline bool same_text(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (b.empty() || (a.front() == b.front() && a == b));
}

/// A borrowed view of one object's tags. A missing tag has the empty value.
class Tags {
 public:
  Tags() = default;
  explicit Tags(Span<const Tag> tags) : tags_(tags) {}

  std::string_view operator[](std::string_view key) const {
    for (const Tag& tag : tags_)
      if (same_text(tag.key, key)) return tag.value;
    return {};
  }

  /// The value of the key made of these parts joined by colons. Empty parts are left out.
  std::string_view joined(Literals parts) const;
  /// The value of the first of these keys that is there.
  std::string_view first(Literals keys) const;
  bool has(std::string_view key) const { return !(*this)[key].empty(); }
  /// Whether the key is there with any value but "no", as `bridge=viaduct` is.
  bool affirms(std::string_view key) const;
  bool any_key_contains(std::string_view text) const;

 private:
  Span<const Tag> tags_;
};

inline bool is_one_of(std::string_view value, Literals words) {
  for (const std::string_view word : words)
    if (same_text(value, word)) return true;
  return false;
}
bool is_yes(std::string_view value);
bool is_no(std::string_view value);

std::string_view trimmed(std::string_view text);
/// The trimmed parts between separators, empty ones included. Empty text has no parts.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

struct Quantity {
  double number = 0;
  std::string_view rest;  ///< Trimmed: usually a unit.
};

/// The number at the start of the text, with an optional sign and a decimal point or comma.
std::optional<Quantity> parse_quantity(std::string_view text);
/// Reads `3.5`, `3,5 m`, `350 cm`, `12 ft` and `11'6"`. A range or list gives its first length.
std::optional<double> parse_length_m(std::string_view text);
/// The whole number at the start of the text, if it lies between the bounds.
std::optional<int> parse_whole(std::string_view text, int least, int most);

}  // namespace boulevard::osm
