#include "io/study/study.hpp"

#include <algorithm>
#include <deque>
#include <future>

#include "base/driver.hpp"

namespace boulevard {
namespace {

ObservedRun run_with_seed(const RunParts& parts, uint64_t seed, uint32_t threads, const Warn& warn) {
  RunParts own = {parts.scenario, {}, parts.plan, parts.network, parts.definition};
  own.definition.seed = seed;
  own.definition.threads = threads;
  own.definition.in_detail = true;
  Simulation simulation = begin_run(own);
  if (warn) warn_of_lines(simulation, warn);
  simulation.advance(simulation.end() - simulation.now());
  return observe_run(simulation, simulation.street_results(), parts.scenario);
}

/// Two downloads of one town have planes of their own.
void move_to_plane(Outcome& outcome, const Projection& from, const Projection& to) {
  if (from.origin.lon == to.origin.lon && from.origin.lat == to.origin.lat) return;
  const auto move_line = [&](Polyline& line) {
    for (Vec2& point : line) point = to.to_plane(from.to_lon_lat(point));
  };
  for (SegmentOutcome& segment : outcome.segments) move_line(segment.line);
  for (EditRecord& edit : outcome.edits) std::for_each(edit.lines.begin(), edit.lines.end(), move_line);
}

/// `facts` hold the mean of `before` runs.
void take_in_counts(ScenarioFacts& facts, const ObservedRun& run, uint32_t before) {
  facts.to_s = std::max(facts.to_s, run.outcome.to_s);
  for (size_t k = 0; k < run.counts.size(); ++k) {
    std::optional<double>& mean = facts.counts[k].modelled_per_hour;
    const std::optional<double>& latest = run.counts[k].modelled_per_hour;
    mean = mean && latest ? std::optional(*mean + (*latest - *mean) / (before + 1)) : std::nullopt;
  }
}

}  // namespace

std::pair<uint64_t, uint64_t> seeds_of_pair(uint64_t base, uint64_t change, uint32_t k) {
  constexpr uint64_t kSeedMask = ~uint64_t{0} >> 1U;  // What --seed takes.
  const uint64_t step = std::max(base, change) - std::min(base, change) + 1;
  return {(base + k * step) & kSeedMask, (change + k * step) & kSeedMask};
}

Study run_study(const RunParts& base, const RunParts& change, uint32_t seeds,
                const std::function<void(uint32_t)>& progress, const Warn& warn) {
  const uint32_t threads = Driver(base.definition.threads).threads();
  const bool on_gpu = base.definition.open_gpu != nullptr || change.definition.open_gpu != nullptr;
  const uint32_t at_once = on_gpu ? 1 : std::min(threads, 2 * seeds);
  std::deque<std::future<ObservedRun>> running;
  uint32_t started = 0;
  const auto start_more = [&] {
    for (; started < 2 * seeds && running.size() < at_once; ++started) {
      const auto pair = seeds_of_pair(base.definition.seed, change.definition.seed, started / 2);
      const bool is_base = started % 2 == 0;
      running.push_back(std::async(std::launch::async, run_with_seed, std::cref(is_base ? base : change),
                                   is_base ? pair.first : pair.second, threads / at_once,
                                   started == 0 ? warn : Warn()));
    }
  };
  const auto next_run = [&] {
    start_more();
    ObservedRun run = running.front().get();
    running.pop_front();
    start_more();
    return run;
  };

  Study study = {{}, {}, base.plan, {}};
  for (uint32_t k = 0; k < seeds; ++k) {
    const ObservedRun before = next_run();
    ObservedRun after = next_run();
    move_to_plane(after.outcome, change.plan->projection, base.plan->projection);
    study.comparison.add(before.outcome, after.outcome);
    if (k == 0) {
      study.base = facts_of(base.scenario, base.inputs, before);
      study.change = facts_of(change.scenario, change.inputs, after);
    }
    take_in_counts(study.base, before, k);
    take_in_counts(study.change, after, k);
    progress(k + 1);
  }
  return study;
}

}  // namespace boulevard
