#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/scenario/load.hpp"
#include "io/study/observed_run.hpp"
#include "simulation/summary.hpp"

namespace boulevard {

struct RunDetails {
  StreetResults streets;
  ObservedRun observed;
};

/// How a run stands, ready to be told to a program or a person. `run` must outlive it.
struct RunReport {
  const LoadedRun& run;
  Summary summary;
  bool partial = false;                    ///< It was stopped before its end.
  std::optional<RunDetails> details = {};  ///< If it was run in detail.
};

RunReport report_on_run(const LoadedRun& run);

std::string to_json(const RunReport& report);
std::string to_text(const RunReport& report);

/// What the user should know even if they read only the JSON: trips that were left out or did not finish.
std::vector<std::string> warnings_of(const RunReport& report);

}  // namespace boulevard
