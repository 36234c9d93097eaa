#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/units.hpp"
#include "network/edits/edited_city.hpp"
#include "network/edits/remap.hpp"

namespace boulevard {

struct MatchedLines;

/// An edit of a run, and how it stands.
struct RunEdit {
  uint32_t id = 0;  ///< Never used again in the run.
  Edit edit;
  EditRecord record;
  EditStage stage = EditStage::kOff;
  bool withdrawn = false;  ///< It is listed only until it is off.
};

/// Which edits are in force when, and the city that they make. It knows no agents. A copy is independent.
class EditTimeline {
 public:
  /// How long a change waits for a moment at which nobody is awkwardly placed.
  static constexpr Tick kPatienceTicks = 10 * kTicksPerSecond;

  /// Throws `InputError` if any edit matches nothing when its time comes.
  EditTimeline(City unedited, const std::vector<Edit>& edits, Tick start, Driver driver);

  const City& unedited() const { return unedited_; }
  const City& city() const { return city_; }
  const std::vector<RunEdit>& edits() const { return edits_; }

  /// These two throw `InputError`, and then change nothing, if some edit would match nothing.
  uint32_t add(const Edit& edit, Tick now);
  void withdraw(uint32_t id, Tick now);

  /// Notes the stops that the edits in force make lines skip. `lines` are matched to `city()`.
  void note_lines(const MatchedLines& lines);

  bool is_due(Tick now) const { return now >= due_; }
  /// To be called just before a beat that `is_due`. If the city changes, it gives the way from the one
  /// before, which the caller must keep alive. While someone is on a lane that is to go, that lane is only
  /// shut.
  std::shared_ptr<const Remap> step(Tick now, const std::function<Fit(const Remap&)>& fit_of);

 private:
  using Stages = std::vector<EditStage>;
  struct Draft {
    Stages stages;
    EditedCity edited;
    std::shared_ptr<const Remap> remap;
  };

  std::vector<Edit> plain_edits() const;
  Stages wanted_at(Tick time) const;
  Stages stages() const;
  /// The first start or end after a time; `kNoIndex` if there is none.
  Tick change_after(Tick time) const;
  void check_from(Tick time);
  const Remap& prepare(std::optional<Draft>& draft, const Stages& stages);
  std::shared_ptr<const Remap> adopt(std::optional<Draft>& draft);
  void forget_withdrawn();

  City unedited_;
  City city_;
  Driver driver_;
  std::shared_ptr<const MatchedLines> unedited_lines_;  ///< Matched when first needed.
  std::vector<RunEdit> edits_;
  uint32_t next_id_ = 1;
  Tick due_ = kNoIndex;
  Tick waiting_since_ = kNoIndex;
  std::optional<Draft> target_;
  std::optional<Draft> interim_;
};

}  // namespace boulevard
