#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "io/scenario/scenario.hpp"

namespace boulevard {

/// Writes a scenario with the edits that were made in the viewer. A page chooses only a plain name, so it
/// cannot reach beyond one folder: that of the scenario's own file, or else the present one.
class EditSaver {
 public:
  /// The scenario is as it was resolved.
  explicit EditSaver(Scenario scenario);

  /// Without any edits, and with the bare names of its files, so that it tells a reader no paths.
  std::string text_to_publish() const;

  /// Writes NAME.toml, and gives its path. It replaces only a file that it wrote itself and that nobody has
  /// changed since. Throws `InputError` for any other, and for a name that is not plain.
  std::filesystem::path save(const std::string& name, const std::vector<Edit>& edits);

 private:
  std::string text_with(const std::vector<Edit>& edits, const std::filesystem::path& folder) const;

  Scenario scenario_;
  std::filesystem::path folder_;
  std::map<std::filesystem::path, std::string> written_;
};

}  // namespace boulevard
