#include "simulation/run_definition.hpp"

#include <fmt/core.h>

#include "base/error.hpp"

namespace boulevard {
namespace {

void check_time(const char* name, double time_s) {
  if (time_s >= 0 && time_s <= kLatestTimeS) return;
  throw InputError(fmt::format("the {} is {} s; it must be from 0 to a year", name, time_s));
}

}  // namespace

void check_definition(const RunDefinition& definition) {
  constexpr uint32_t kMostThreads = 1024;
  check_time("start", definition.start_s.value_or(0));
  check_time("duration", definition.duration_s.value_or(0));
  check_time("warm-up", definition.warmup_s);
  check_time("time to clear a wreck", definition.clear_after_s);
  for (const StagedCrash& crash : definition.crashes) {
    check_time("start of a crash", crash.start_s);
    check_time("time to clear a crash", crash.clear_after_s.value_or(0));
  }
  if (definition.duration_s && definition.warmup_s > 0 && definition.warmup_s >= *definition.duration_s) {
    throw InputError(
        fmt::format("a warm-up of {} s leaves nothing to measure in a run of {} s; run for longer",
                    definition.warmup_s, *definition.duration_s));
  }
  if (!(definition.informed_share >= 0 && definition.informed_share <= 1)) {
    throw InputError(fmt::format("the share of informed drivers is {}; it must be from 0 to 1",
                                 definition.informed_share));
  }
  if (definition.threads > kMostThreads) {
    throw InputError(
        fmt::format("{} threads are more than the limit of {}", definition.threads, kMostThreads));
  }
  check_demand(definition.demand);
}

}  // namespace boulevard
