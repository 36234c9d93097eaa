#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <optional>

#include "base/error.hpp"
#include "base/isa.hpp"
#include "cli/commands.hpp"
#include "cli/progress_bar.hpp"
#include "io/results/result_folder.hpp"
#include "io/text/times.hpp"

namespace boulevard::cli {
namespace {

/// The longest that Ctrl-C or the progress bar waits for the engine.
constexpr std::chrono::milliseconds kLongestStride(400);
constexpr uint32_t kMostTicksInStride = 256;

/// When the first signal came, in nanoseconds of the steady clock; 0 until then.
std::atomic<int64_t> stop_asked_ns = 0;

/// The first signal stops the run and keeps its results. Another ends the program, unless it follows at once:
/// `timeout` and some shells deliver each signal twice.
void on_signal(int signal) {
  constexpr int64_t kSameSignalNs = 500'000'000;
  const int64_t now_ns =
      std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
  int64_t first_ns = 0;
  if (stop_asked_ns.compare_exchange_strong(first_ns, now_ns) || now_ns - first_ns < kSameSignalNs) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void step_to_end(Simulation& simulation, Tick frame_ticks, std::optional<ResultFolder>& folder) {
  ProgressBar bar;
  uint32_t stride = 1;
  while (true) {
    const Tick into_frame = frame_ticks == 0 ? 0 : (simulation.now() - simulation.start()) % frame_ticks;
    if (folder && into_frame == 0) folder->add_frame(simulation);
    if (simulation.finished() || stop_asked_ns != 0) return;
    const auto began = std::chrono::steady_clock::now();
    simulation.advance(frame_ticks == 0 ? stride : std::min(stride, frame_ticks - into_frame));
    const bool quick = std::chrono::steady_clock::now() - began < kLongestStride / 2;
    stride = std::clamp(quick ? stride * 2 : stride / 2, 1U, kMostTicksInStride);
    bar.show(simulation);
  }
}

int run(const Arguments& arguments) {
  Scenario scenario = scenario_of(arguments);
  scenario.run.in_detail = !scenario.out.empty() || !scenario.counts_file.empty();
  chosen_isa();  // Refuses a mistyped BOULEVARD_ISA before any work is done.
  if (scenario.trajectory_ticks > 0 && scenario.out.empty()) {
    throw InputError("--trajectories needs --out DIR, the folder to write them in");
  }
  if (!scenario.out.empty()) check_result_folder(scenario, print_warning);

  LoadedRun loaded = load_run(scenario, print_warning);
  warn_of_early_trips(loaded.simulation, print_warning);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, on_signal);
  std::optional<ResultFolder> folder;
  if (!scenario.out.empty()) folder.emplace(scenario);
  step_to_end(loaded.simulation, scenario.trajectory_ticks, folder);

  const RunReport report = report_on_run(loaded);
  if (folder) folder->write(report);
  if (arguments.has("--json")) {
    for (const std::string& warning : warnings_of(report)) print_warning(warning);
    print_result(to_json(report));
  } else {
    print_result(to_text(report) +
                 (folder ? fmt::format("The results are in {}\n", scenario.out.string()) : ""));
  }
  if (!report.partial) return 0;
  print_warning(
      fmt::format("stopped at {}; the results are partial", format_time_of_day(loaded.simulation.now())));
  return 1;
}

}  // namespace

Command run_command() {
  return {"run",
          "Simulate a map, a scenario or, with no INPUT, the built-in town",
          "  boulevard run\n"
          "  boulevard run monaco.osm.pbf --trips rush.csv --out results --trajectories 1\n"
          "  boulevard run monaco.osm.pbf --population 30000 --start 04:00 --for 24h\n"
          "  boulevard run town:10 --wander 20000,20000 --for 10m --json\n"
          "  boulevard run results/scenario.toml --seed 2\n\n"
          "Durations read 600, 600s, 10m or 2h. Flags override a scenario's values.\n"
          "Ctrl-C stops the run and keeps the results so far.",
          false,
          with_city_flags({
              {"--trips", "FILE", "CSV: id,depart,mode,from_lon,from_lat,to_lon,to_lat", "demand.trips"},
              {"--population", "N", "Residents who live whole days. With no demand given: auto",
               "demand.population"},
              {"--zones", "FILE", "GeoJSON: the zones of --matrix and --residents", "demand.zones"},
              {"--matrix", "FILE", "CSV: origin,destination,trips, or a square of zones", "demand.matrix"},
              {"--residents", "FILE", "CSV: zone,population", "demand.residents"},
              {"--wander", "CARS,PEOPLE", "Agents who roam at random and never arrive", "demand.wander"},
              {"--start", "HH:MM", "Default: the first departure, or else 08:00", "start"},
              {"--for", "DURATION", "Default: until every trip has ended, or else 1h", "duration"},
              {"--warmup", "DURATION", "Leave this first part out of the measures", "warmup"},
              {"--seed", "N", "Default: 1", "seed"},
              {"--device", "cpu|cuda", "Default: cpu. No result depends on it", "device"},
              {"--counts", "FILE", "CSV of traffic counts to check the run against", "counts"},
              {"--out", "DIR", "Write a report, the trips and street figures here", "out"},
              {"--trajectories", "SECONDS", "Also write everyone's place this often", "trajectories"},
          }),
          run};
}

}  // namespace boulevard::cli
