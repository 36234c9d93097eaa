#include "embed/given_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/scenario/edit_settings.hpp"
#include "io/scenario/input_paths.hpp"
#include "io/scenario/load_people.hpp"
#include "io/scenario/load_timetable.hpp"
#include "io/scenario/scenario_file.hpp"
#include "io/scenario/settings.hpp"
#include "io/scenario/toml_entries.hpp"
#include "io/text/values.hpp"
#include "plan/edits/edit_keys.hpp"

namespace boulevard {
namespace {

constexpr std::string_view kEditTable = "edit.";

void check_given_key(const std::string& key, const Words& keys, std::string_view of_what) {
  if (std::find(keys.begin(), keys.end(), key) != keys.end()) return;
  const auto in_table = std::find_if(keys.begin(), keys.end(),
                                     [&](std::string_view known) { return known.ends_with("." + key); });
  const std::string advice = did_you_mean(in_table == keys.end() ? key : *in_table, keys);
  throw InputError(fmt::format("{} is not a key of {}{}", in_quotes(key), of_what,
                               advice.empty() ? "; those are " + join_words(keys) : advice));
}

/// An array may be spelled as in a scenario file. Any other text in brackets, such as a name, stays as it is.
std::string flat_text(const GivenSetting& setting) {
  if (!setting.text.starts_with('[') || !setting.text.ends_with(']')) return setting.text;
  try {
    const std::vector<TomlEntry> entries = read_toml_entries("value = " + setting.text, setting.key);
    return entries.size() == 1 && !entries[0].is_table ? entries[0].text : setting.text;
  } catch (const InputError&) {
    return setting.text;
  }
}

void apply_to_edit(Edit& edit, const GivenSettings& settings, const Words& keys, std::string_view of_what) {
  for (const GivenSetting& setting : settings) {
    check_given_key(setting.key, keys, of_what);
    in_context([&] { return setting.key; },
               [&] { apply_edit_setting(edit, std::string(kEditTable) + setting.key, flat_text(setting)); });
  }
}

}  // namespace

Scenario scenario_with(const std::string& input, const GivenSettings& settings,
                       const std::vector<GivenSettings>& edits) {
  Scenario scenario = scenario_of_input(input);
  Words keys = setting_keys();
  std::erase_if(keys, [](std::string_view key) {
    return key.starts_with(kEditTable) || key.starts_with("event.") || key.starts_with("crash.");
  });
  for (const GivenSetting& setting : settings) {
    check_given_key(setting.key, keys, "a scenario");
    in_context([&] { return setting.label.empty() ? setting.key : setting.label; },
               [&] { apply_setting(scenario, setting.key, flat_text(setting)); });
  }
  for (size_t k = 0; k < edits.size(); ++k)
    scenario.run.edits.push_back(edit_of(edits[k], fmt::format("edit {}", k + 1)));
  return scenario;
}

Edit edit_of(const GivenSettings& settings, const std::string& source) {
  Words keys = edit_keys();
  for (std::string_view& key : keys) key.remove_prefix(kEditTable.size());
  Edit edit;
  edit.source = source;
  const auto read = [&] {
    apply_to_edit(edit, settings, keys, "an edit");
    if (std::none_of(settings.begin(), settings.end(), [](const auto& each) { return each.key == "kind"; })) {
      throw InputError("this edit has no \"kind\"; it is one of " +
                       join_words({kEditKindWords.begin(), kEditKindWords.end()}));
    }
    check_edit(edit);
  };
  in_context([&] { return source + ":"; }, read);
  return edit;
}

Locator locator_of(const GivenSettings& settings) {
  Edit edit;
  apply_to_edit(edit, settings, {"at", "from", "to", "way", "street", "direction"}, "a place");
  const Locator& place = edit.place;
  if (place.from.has_value() != place.to.has_value()) throw InputError("a stretch needs both from and to");
  if (place.at && place.from) throw InputError("give either at, or from and to");
  if (!place.at && !place.from && !place.way && place.street.empty())
    throw InputError("name a place by at, by from and to, by street or by way");
  return place;
}

PackedScenario pack_scenario(Scenario scenario) {
  check_definition(scenario.run);
  check_feed(scenario.feed, scenario.map);
  scenario.estimate_population = needs_population_figure(scenario);
  PackedScenario packed;
  for (std::filesystem::path* file : input_paths_of(scenario)) {
    std::error_code unreadable;
    if (!exists(*file, unreadable)) throw InputError(file->string() + ": there is no such file");
    std::string name = file->filename().string();
    if (name.find_first_not_of('.') == std::string::npos) name = "feed";  // A folder such as "..".
    const auto has_name = [&](const PackedFile& other) { return other.name == name; };
    while (name == "scenario.toml" || std::any_of(packed.files.begin(), packed.files.end(), has_name))
      name.insert(0, "_");
    packed.files.push_back({name, absolute(*file)});
    *file = name;
  }
  packed.toml = to_toml(scenario, {});
  return packed;
}

}  // namespace boulevard
