#pragma once

#include <memory>
#include <vector>

#include "base/driver.hpp"
#include "network/network.hpp"
#include "plan/edits/apply.hpp"

namespace boulevard {

/// A plan and the network that was compiled from it. Neither ever changes, so copies share them.
struct City {
  std::shared_ptr<const StreetPlan> plan;
  std::shared_ptr<const Network> network;
};

struct EditedCity {
  City city;
  std::vector<EditRecord>
      records;  ///< By edit. That of one which is not in force says only its kind and times.
};

/// Applies each edit, in order and at its stage, to a copy of the plan, and compiles that. With none in force
/// it gives `unedited` itself. Throws an `InputError` that says which edit matches nothing, and why.
EditedCity edit_city(const City& unedited, const std::vector<Edit>& edits,
                     const std::vector<EditStage>& stages, const Driver& driver = Driver());

/// Only the records of `edit_city`, which saves compiling unless an edit names a junction.
std::vector<EditRecord> match_edits(const City& unedited, const std::vector<Edit>& edits,
                                    const std::vector<EditStage>& stages, const Driver& driver = Driver());

}  // namespace boulevard
