#pragma once

#include <string>
#include <vector>

#include "io/scenario/scenario.hpp"

/// What a program gives in place of flags and tables. Values are text, so that they take the same spellings
/// and get the same messages. Each function throws `InputError`.
namespace boulevard {

struct GivenSetting {
  std::string key;
  std::string text;
  std::string label = {};  ///< What the caller wrote for the key, if that was something else.
};
using GivenSettings = std::vector<GivenSetting>;

/// The scenario that `input` stands for, with settings that override it and edits that add to its own.
Scenario scenario_with(const std::string& input, const GivenSettings& settings,
                       const std::vector<GivenSettings>& edits = {});

/// The keys are those under [[edit]]. `source` names it in messages.
Edit edit_of(const GivenSettings& settings, const std::string& source);

/// The keys are those of an edit that name a place.
Locator locator_of(const GivenSettings& settings);

struct PackedFile {
  std::string name;
  std::filesystem::path path;
};

/// A scenario that can be sent to another machine: `toml` runs in a folder that has the files by their names.
struct PackedScenario {
  std::string toml;
  std::vector<PackedFile> files;
};

PackedScenario pack_scenario(Scenario scenario);

}  // namespace boulevard
