#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "io/files/input_file.hpp"
#include "io/formats.hpp"
#include "io/scenario/scenario_file.hpp"
#include "io/scenario/settings.hpp"
#include "io/scenario/toml_entries.hpp"
#include "io/text/encoding.hpp"
#include "io/text/values.hpp"
#include "plan/edits/edit_keys.hpp"

namespace boulevard {
namespace {

constexpr size_t kLargestScenarioMb = 4;
constexpr size_t kLongestExtendsChain = 32;

/// Keys may be in any letter case, and have the hyphens of their flags.
std::string plain_key(std::string_view key) {
  std::string plain = ascii_lower(trim_spaces(key));
  std::replace_if(
      plain.begin(), plain.end(), [](char c) { return c == '-' || c == ' '; }, '_');
  return plain;
}

std::string_view table_of_key(std::string_view key) { return key.substr(0, key.rfind('.') + 1); }
std::string_view leaf_of_key(std::string_view key) { return key.substr(key.rfind('.') + 1); }

bool is_repeated(std::string_view table) { return table == "event" || table == "crash" || table == "edit"; }

std::string where_key_belongs(std::string_view key) {
  const std::string_view table = key.substr(0, key.find('.'));
  if (table == key) return "at the top, above the first [table]";
  return is_repeated(table) ? fmt::format("under [[{}]]", table) : fmt::format("under [{}]", table);
}

Words scenario_keys() {
  Words keys = setting_keys();
  keys.insert(keys.begin(), {"format", "extends"});
  return keys;
}

/// What to say of a key that is not known: a near one in its own table, else in another, else the list.
std::string advice_for_key(std::string_view key) {
  const Words keys = scenario_keys();
  const std::string_view leaf = leaf_of_key(key) == "for" ? "duration" : leaf_of_key(key);
  Words siblings;
  Words leaves;
  for (const std::string_view known : keys) {
    leaves.push_back(leaf_of_key(known));
    if (table_of_key(known) == table_of_key(key)) siblings.push_back(leaves.back());
  }
  if (std::string advice = did_you_mean(leaf, siblings); !advice.empty()) return advice;
  const auto nearest = std::find(leaves.begin(), leaves.end(), nearest_word(leaf, leaves));
  if (nearest == leaves.end()) return "; the keys here are " + join_words(siblings);
  return fmt::format("; did you mean \"{}\" {}?", *nearest,
                     where_key_belongs(keys[static_cast<size_t>(nearest - leaves.begin())]));
}

class ScenarioReader {
 public:
  ScenarioReader(const std::filesystem::path& path, Scenario& scenario) : path_(path), scenario_(scenario) {
    entries_ =
        read_toml_entries(decode_text(read_file(path, kLargestScenarioMb), path.string()), path.string());
    for (TomlEntry& entry : entries_) entry.key = plain_key(entry.key);
    scenario.files.push_back(path);
  }

  void read() {
    if (entries_.empty())
      throw InputError(path_.string() + ": is empty; a scenario starts with format = 1 and map = \"FILE\"");
    if (const TomlEntry* format = find("format")) check_format(*format);
    if (const TomlEntry* extends = find("extends")) read_base(*extends);
    for (const TomlEntry& entry : entries_) {
      if (entry.is_table) {
        start_table(entry);
      } else {
        apply(entry);
      }
    }
    check_item_is_whole();
  }

 private:
  std::string place(const TomlEntry& entry) const {
    return fmt::format("{}:{}:", path_.string(), entry.line);
  }

  template <class Read>
  auto read_value(const TomlEntry& entry, const Read& read) const {
    return in_context([&] { return fmt::format("{} {}", place(entry), leaf_of_key(entry.key)); }, read);
  }

  const TomlEntry* find(std::string_view key) const {
    const auto found = std::find_if(entries_.begin(), entries_.end(),
                                    [key](const TomlEntry& entry) { return entry.key == key; });
    return found == entries_.end() ? nullptr : &*found;
  }

  void check_format(const TomlEntry& entry) const {
    const int64_t format = read_value(entry, [&] { return parse_count(entry.text, 1, INT32_MAX); });
    if (format <= kScenarioFormat) return;
    throw InputError(fmt::format("{} format {} needs a newer Boulevard; version {} reads format {}",
                                 place(entry), format, program_version(), kScenarioFormat));
  }

  void read_base(const TomlEntry& entry) {
    read_value(entry, [&] {
      const std::filesystem::path base = resolve_path(entry.text, path_.parent_path());
      for (const std::filesystem::path& open : scenario_.files) {
        std::error_code missing;
        if (equivalent(open, base, missing))
          throw InputError(in_quotes(entry.text) + " makes a cycle: it extends this file");
      }
      if (scenario_.files.size() >= kLongestExtendsChain) {
        throw InputError(fmt::format("goes beyond the limit of {} files", kLongestExtendsChain));
      }
      ScenarioReader(base, scenario_).read();
    });
  }

  void start_table(const TomlEntry& entry) {
    const Words tables = {"demand", "population", "traffic", "event", "crash", "edit"};
    const std::string_view name = tables[in_context([&] { return place(entry) + " table"; },
                                                    [&] { return parse_choice(entry.key, tables); })];
    if (!is_repeated(name)) return;
    check_item_is_whole();
    std::erase_if(seen_, [&](const std::string& key) { return key.starts_with(fmt::format("{}.", name)); });
    if (name == "event") scenario_.run.demand.events.emplace_back();
    if (name == "crash") scenario_.run.crashes.emplace_back();
    if (name == "edit")
      scenario_.run.edits.emplace_back().source = fmt::format("{}:{}", path_.string(), entry.line);
    item_ = &entry;
    item_name_ = name;
  }

  void check_edit_is_whole() const {
    if (!seen_.contains("edit.kind")) {
      throw InputError(fmt::format("{} this edit has no \"kind\"; it is one of {}", place(*item_),
                                   join_words({kEditKindWords.begin(), kEditKindWords.end()})));
    }
    in_context([&] { return place(*item_); }, [&] { check_edit(scenario_.run.edits.back()); });
  }

  void check_item_is_whole() const {
    if (item_name_ == "edit") return check_edit_is_whole();
    const bool event = item_name_ == "event";
    for (const std::string_view key : event ? Words{"at", "people", "start"} : Words{"at", "start"}) {
      if (item_ == nullptr || seen_.contains(fmt::format("{}.{}", item_name_, key))) continue;
      throw InputError(fmt::format("{} this {} has no \"{}\"; it needs {}", place(*item_), item_name_, key,
                                   event ? "at, people and start" : "at and start"));
    }
  }

  void apply(const TomlEntry& entry) {
    const std::string_view table = std::string_view(entry.key).substr(0, entry.key.find('.'));
    const bool outside_item = is_repeated(table) && table != item_name_;
    if (std::find(keys_.begin(), keys_.end(), entry.key) == keys_.end() || outside_item) {
      throw InputError(fmt::format("{} {} is not a key here{}", place(entry),
                                   in_quotes(leaf_of_key(entry.key)), advice_for_key(entry.key)));
    }
    if (!seen_.insert(entry.key).second) {
      throw InputError(fmt::format("{} \"{}\" is given twice", place(entry), leaf_of_key(entry.key)));
    }
    if (entry.key == "format" || entry.key == "extends") return;
    read_value(entry, [&] { apply_setting(scenario_, entry.key, entry.text, path_.parent_path()); });
  }

  std::filesystem::path path_;
  Scenario& scenario_;
  Words keys_ = scenario_keys();
  std::vector<TomlEntry> entries_;
  std::set<std::string> seen_;
  const TomlEntry* item_ = nullptr;  ///< The start of the event or crash being read.
  std::string_view item_name_;
};

}  // namespace

Scenario read_scenario(const std::filesystem::path& path) {
  Scenario scenario;
  ScenarioReader(path, scenario).read();
  return scenario;
}

Scenario scenario_of_input(std::string_view input) {
  const std::string lower = ascii_lower(input);
  // Notepad adds ".txt" to the name that it is given.
  if (lower.ends_with(".toml") || lower.ends_with(".toml.txt")) return read_scenario(input);
  if (lower.ends_with(".csv") || lower.ends_with(".tsv")) {
    throw InputError(fmt::format("{}: is a table, not a map or a scenario; give trips after --trips", input));
  }
  Scenario scenario;
  if (!input.empty()) apply_setting(scenario, "map", input);
  return scenario;
}

}  // namespace boulevard
