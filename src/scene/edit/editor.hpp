#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "scene/live/messages.hpp"
#include "simulation/simulation.hpp"

namespace boulevard::live {

/// How a session's edits can be kept.
struct ScenarioKeeper {
  /// The scenario without any edits, as a file that names others by their bare names. It is for downloads.
  std::string text;
  /// Writes the scenario with these edits under that name, and gives the path. Empty where nothing can be
  /// written. Throws `InputError` rather than replace anything of the user's.
  std::function<std::string(const std::string& name, const std::vector<Edit>& edits)> save = {};
};

/// Makes, undoes and saves a run's edits for the pages that watch it, which share them.
class Editor {
 public:
  /// Sums up the list that one page was last sent.
  using Sent = std::optional<uint64_t>;

  explicit Editor(ScenarioKeeper keeper) : keeper_(std::move(keeper)) {}

  static bool takes(const std::string& type);
  /// Gives the answer for the page that asked, which says what was wrong if anything was.
  Message obey(Simulation& simulation, const std::string& type, const Json& command);

  /// The list of edits; null if the page has it already.
  Message news(const Simulation& simulation, Sent& sent) const;
  /// Those that have not been taken back: what a run needs in order to start with them.
  static std::vector<Edit> edits_of(const Simulation& simulation);

 private:
  struct Deed {
    Edit edit;
    bool added = true;  ///< Or else removed.
  };

  Json answer(Simulation& simulation, const std::string& type, const Json& command);
  void undo(Simulation& simulation);
  Json save(const Simulation& simulation, const Json& command);

  ScenarioKeeper keeper_;
  std::vector<Deed> deeds_;
};

}  // namespace boulevard::live
