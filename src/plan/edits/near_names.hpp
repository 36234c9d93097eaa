#pragma once

#include <string>
#include <string_view>
#include <vector>

/// The names of streets and stops, as people type them.
namespace boulevard {

/// In lower case and without accents, spaces or punctuation, so that "Rue de l’Église" and "rue de l'eglise"
/// are equal. Other scripts are kept as they are.
std::string plain_name(std::string_view name);

/// Whether a name is the one wanted: exactly if some name among `all` is, and otherwise as `plain_name` has
/// it.
class NameMatcher {
 public:
  NameMatcher(std::string_view wanted, const std::vector<std::string_view>& all);
  bool operator()(std::string_view name) const;

 private:
  std::string wanted_;
  bool exact_;
};

/// `; did you mean "A" or "B"?`, or nothing if no name is much like it.
std::string suggest_names(std::string_view wanted, std::vector<std::string_view> all);

}  // namespace boulevard
