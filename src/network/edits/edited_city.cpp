#include "network/edits/edited_city.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "network/compile.hpp"
#include "network/edits/junction_rules.hpp"
#include "network/edits/ways_out.hpp"
#include "network/streets/stages.hpp"

namespace boulevard {
namespace {

template <class Apply>
void for_edit(const std::vector<Edit>& edits, size_t k, const Apply& apply) {
  try {
    apply(edits[k]);
  } catch (const InputError& error) {
    const std::string place = edits[k].source.empty() ? fmt::format("edit {}", k + 1) : edits[k].source;
    throw InputError(fmt::format("{}: {}", place, error.what()));
  }
}

std::vector<EditRecord> edit_plan(StreetPlan& plan, const std::vector<Edit>& edits,
                                  const std::vector<EditStage>& stages) {
  std::vector<EditRecord> records(edits.size());
  admit_leavers(plan);
  for (size_t k = 0; k < edits.size(); ++k)
    for_edit(edits, k, [&](const Edit& edit) { records[k] = apply_edit(plan, edit, stages[k]); });
  return records;
}

}  // namespace

std::vector<EditRecord> match_edits(const City& unedited, const std::vector<Edit>& edits,
                                    const std::vector<EditStage>& stages, const Driver& driver) {
  for (size_t k = 0; k < edits.size(); ++k) {
    const bool names_junction =
        edits[k].kind >= EditKind::kBanTurn && edits[k].kind <= EditKind::kSignalTiming;
    if (names_junction && stages[k] != EditStage::kOff)
      return edit_city(unedited, edits, stages, driver).records;
  }
  StreetPlan plan = *unedited.plan;
  return edit_plan(plan, edits, stages);
}

EditedCity edit_city(const City& unedited, const std::vector<Edit>& edits,
                     const std::vector<EditStage>& stages, const Driver& driver) {
  StreetPlan plan = *unedited.plan;
  std::vector<EditRecord> records = edit_plan(plan, edits, stages);
  if (std::all_of(stages.begin(), stages.end(), [](EditStage stage) { return stage == EditStage::kOff; }))
    return {unedited, std::move(records)};

  const auto apply_rules = [&](EditKind kind, const auto& rule, Network& network) {
    for (size_t k = 0; k < edits.size(); ++k) {
      if (edits[k].kind != kind || stages[k] == EditStage::kOff || stages[k] == EditStage::kGoing) continue;
      for_edit(edits, k, [&](const Edit& edit) { rule(plan, edit, network, records[k]); });
    }
  };
  const auto amend_streets = [&](Network& network) {
    apply_rules(EditKind::kControl, edits::set_control, network);
    apply_rules(EditKind::kBanTurn, edits::ban_turn, network);
    streets::find_parts(network);
  };
  const auto amend_control = [&](Network& network) {
    apply_rules(EditKind::kSignalTiming, edits::time_signal, network);
  };
  Network network = compile(plan, driver, {amend_streets, amend_control});
  find_ways_out(network);
  return {{std::make_shared<const StreetPlan>(std::move(plan)),
           std::make_shared<const Network>(std::move(network))},
          std::move(records)};
}

}  // namespace boulevard
