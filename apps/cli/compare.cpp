#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <set>

#include "base/isa.hpp"
#include "cli/commands.hpp"
#include "io/report/findings.hpp"
#include "io/scenario/settings.hpp"
#include "io/study/study_files.hpp"
#include "io/text/values.hpp"

namespace boulevard::cli {
namespace {

int compare(const Arguments& arguments) {
  Arguments of_change = arguments;
  of_change.input = arguments.second_input;
  const Scenario base = scenario_of(arguments);
  const Scenario change = scenario_of(of_change);
  chosen_isa();
  const auto seeds = static_cast<uint32_t>(
      arguments.has("--seeds")
          ? in_context([] { return "--seeds"; },
                       [&] { return parse_count(arguments.values.at("--seeds"), 2, kMostSeeds); })
          : kUsualSeeds);
  check_study_folder(base.out, base, change);

  std::set<std::string> warned;
  const Warn warn_once = [&](const std::string& warning) {
    if (warned.insert(warning).second) print_warning(warning);
  };
  const RunParts base_parts = load_parts(base, warn_once);
  const RunParts change_parts = load_parts(change, warn_once);
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  const auto progress = [&](uint32_t done) {
    if (!on_terminal) return;
    const std::string line = done < seeds ? fmt::format("{} of {} seeds done", done, seeds) : "";
    std::fprintf(stderr, "\r\033[K%s", line.c_str());
  };
  progress(0);
  const Study study = run_study(base_parts, change_parts, seeds, progress, print_warning);
  write_study(base.out, study);
  for (const std::string& caution : cautions_of(study)) print_warning(caution);
  print_result(arguments.has("--json")
                   ? to_json(study)
                   : to_text(study) + fmt::format("\nThe report is {}\n", (base.out / kReportFile).string()));
  return 0;
}

}  // namespace

Command compare_command() {
  return {
      "compare",
      "Run a base and a changed scenario over paired seeds, and report the differences",
      "  boulevard compare base.toml closed.toml --out study\n"
      "  boulevard compare base.toml closed.toml --seeds 30 --counts counts.csv --out study\n\n"
      "Flags override the values of both scenarios.",
      true,
      with_city_flags({{"--seeds", "N", "Pairs of runs; more give narrower intervals. Default: 10", ""},
                       {"--out", "DIR", "Write report.html and compare.json here (required)", "out", true},
                       {"--seed", "N", "The first seed. Default: each scenario's own, or 1", "seed"},
                       {"--counts", "FILE", "CSV of traffic counts to check the base against", "counts"}}),
      compare,
      "CHANGE"};
}

}  // namespace boulevard::cli
