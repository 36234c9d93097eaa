#include "io/scenario/toml_entries.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/error.hpp"
#include "io/text/words.hpp"

namespace boulevard {
namespace {

/// toml++ recurses on each part of a dotted key, with no limit of its own.
constexpr ptrdiff_t kMostDotsInLine = 200;
constexpr uint32_t kMostMendedLines = 100;  ///< Each costs another parse of the file.

std::string_view line_of(std::string_view text, uint32_t number) {
  for (uint32_t line = 1; line < number && text.find('\n') != std::string_view::npos; ++line) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return text.substr(0, text.find('\n'));
}

void refuse_deep_keys(std::string_view text, std::string_view file_name) {
  uint32_t line = 1;
  ptrdiff_t dots = 0;
  for (const char c : text) {
    dots = c == '\n' ? 0 : dots + (c == '.' ? 1 : 0);
    line += c == '\n' ? 1 : 0;
    if (dots > kMostDotsInLine) {
      throw InputError(fmt::format("{}:{}: is nested beyond the limit of {} dots in a line", file_name, line,
                                   kMostDotsInLine));
    }
  }
}

/// People who do not know TOML leave out quotes, or let a word processor curl them. Where the meaning is
/// plain, this gives the line with its value as a literal string; otherwise it gives the line as it was.
std::string with_value_quoted(std::string_view line) {
  if (line.starts_with("```")) return "";  // Pasted along with an example.
  const size_t equals = line.find('=');
  if (equals == std::string_view::npos) return std::string(line);
  std::string_view value = trim_spaces(line.substr(equals + 1));
  value = trim_spaces(value.substr(0, value.find(" #")));
  using Quotes = std::pair<std::string_view, std::string_view>;
  for (const auto& [opening, closing] : {Quotes{"\"", "\""}, Quotes{"\u201C", "\u201D"},
                                         Quotes{"\u201E", "\u201C"}, Quotes{"\u2018", "\u2019"}}) {
    if (value.size() >= opening.size() + closing.size() && value.starts_with(opening) &&
        value.ends_with(closing)) {
      value = value.substr(opening.size(), value.size() - opening.size() - closing.size());
    }
  }
  if (value.empty() || value.find_first_of("\"'[{") != std::string_view::npos) return std::string(line);
  return fmt::format("{}= '{}'", line.substr(0, equals), value);
}

/// Parses the text, mending one line after another while that helps.
toml::table parse_forgivingly(std::string text, std::string_view file_name) {
  std::string complaint;
  for (uint32_t mended = 0, last_line = 0;; ++mended) {
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      const uint32_t number = error.source().begin.line;
      if (number <= last_line || mended == kMostMendedLines) throw InputError(complaint);
      const std::string_view line = line_of(text, number);
      const bool lacks_equals = line.find_first_of("=[") == std::string_view::npos;
      complaint =
          fmt::format("{}:{}: {} is not valid TOML{} ({})", file_name, number, in_quotes(trim_spaces(line)),
                      lacks_equals ? "; write key = value, or start a comment with #" : "",
                      printable(error.description()));
      text.replace(static_cast<size_t>(line.data() - text.data()), line.size(), with_value_quoted(line));
      last_line = number;
    }
  }
}

std::string text_of_value(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  if (const auto* time = node.as_time()) {
    const toml::time clock = time->get();
    return fmt::format("{:02}:{:02}:{:02}.{:09}", clock.hour, clock.minute, clock.second, clock.nanosecond);
  }
  if (const auto* date = node.as_date())
    return fmt::format("{:04}-{:02}-{:02}", date->get().year, date->get().month, date->get().day);
  if (const auto* array = node.as_array()) {
    std::string items;
    for (const toml::node& item : *array) items += (items.empty() ? "" : ";") + text_of_value(item);
    return items;
  }
  return node.is_table() ? "a table" : "a date and time";
}

void flatten_table(const toml::table& table, const std::string& prefix, std::vector<TomlEntry>& entries) {
  std::vector<std::pair<std::string, const toml::node*>> members;
  for (const auto& [key, node] : table) {
    const std::string name = prefix + std::string(key.str());
    if (!node.is_array_of_tables()) {
      members.emplace_back(name, &node);
      continue;
    }
    for (const toml::node& item : *node.as_array()) members.emplace_back(name, &item);
  }
  std::stable_sort(members.begin(), members.end(), [](const auto& a, const auto& b) {
    return a.second->source().begin < b.second->source().begin;
  });
  for (const auto& [name, node] : members) {
    entries.push_back({name, text_of_value(*node), node->source().begin.line, node->is_table()});
    if (node->is_table() && prefix.empty()) flatten_table(*node->as_table(), name + ".", entries);
  }
}

}  // namespace

std::vector<TomlEntry> read_toml_entries(const std::string& text, std::string_view file_name) {
  refuse_deep_keys(text, file_name);
  std::vector<TomlEntry> entries;
  flatten_table(parse_forgivingly(text, file_name), "", entries);
  return entries;
}

}  // namespace boulevard
