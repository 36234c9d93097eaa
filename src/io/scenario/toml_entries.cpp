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

/// Says how to mend the slips that people who do not know TOML make.
std::string_view hint_for_line(std::string_view line) {
  const auto has = [line](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (has("\u201C") || has("\u201D") || has("\u2018") || has("\u2019")) return "; use straight quotes";
  if (has("\\")) return "; write a path with forward slashes, or in single quotes";
  if (!has("=")) return has("[") ? "" : "; write key = value, or start a comment with #";
  if (has("\"") || has("'") || has("[")) return "";
  return "; put the value in double quotes";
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
  if (const auto* array = node.as_array()) {
    std::string items;
    for (const toml::node& item : *array) items += (items.empty() ? "" : ";") + text_of_value(item);
    return items;
  }
  return node.is_table() ? "a table" : "a date";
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
    if (node->is_table()) flatten_table(*node->as_table(), name + ".", entries);
  }
}

}  // namespace

std::vector<TomlEntry> read_toml_entries(const std::string& text, std::string_view file_name) {
  refuse_deep_keys(text, file_name);
  std::vector<TomlEntry> entries;
  try {
    flatten_table(toml::parse(text), "", entries);
  } catch (const toml::parse_error& error) {
    const uint32_t number = error.source().begin.line;
    const std::string_view line = trim_spaces(line_of(text, number));
    throw InputError(fmt::format("{}:{}: {} is not valid TOML{} ({})", file_name, number, in_quotes(line),
                                 hint_for_line(line), printable(error.description())));
  }
  return entries;
}

}  // namespace boulevard
