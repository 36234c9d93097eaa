#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace boulevard::report {

/// Markup. Text gets into it only through `html`, which escapes it.
struct Html {
  std::string markup;

  Html& operator+=(const Html& more) {
    markup += more.markup;
    return *this;
  }
  friend Html operator+(Html first, const Html& second) { return first += second; }
};

std::string escaped(std::string_view text);

template <class Value>
auto for_markup(const Value& value) {
  if constexpr (std::is_same_v<Value, Html>) {
    return std::string_view(value.markup);
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return value;
  } else {
    return escaped(value);
  }
}

/// Fills a literal pattern as fmt does. Numbers and `Html` go in as they are, and anything else as text.
template <class... Values>
Html html(const char* pattern, const Values&... values) {
  return {fmt::format(fmt::runtime(pattern), for_markup(values)...)};
}

Html section(std::string_view heading, const Html& body);
Html paragraph(std::string_view text);
Html bullets(const std::vector<std::string>& items);
Html figure(const Html& picture, std::string_view caption);

/// The first `text_columns` are text, and the others figures.
class DataTable {
 public:
  DataTable(const std::vector<std::string>& headings, size_t text_columns);

  /// `style` is a class of the style sheet.
  void add_row(const std::vector<std::string>& cells, std::string_view style = "");
  /// A heading across the table, unless it is the present one.
  void start_group(std::string_view heading);
  /// Nothing, if it has no rows.
  Html finish() const;

 private:
  Html cells_of(const char* tag, const std::vector<std::string>& cells) const;

  size_t columns_;
  size_t text_columns_;
  Html head_;
  Html rows_;
  std::string group_;
};

/// A whole document that needs no other file, and runs no script.
std::string page(std::string_view title, std::string_view subtitle, const Html& body);

}  // namespace boulevard::report
