#include "io/scenario/load_city.hpp"

#include <fmt/core.h>

#include "io/scenario/edit_settings.hpp"
#include "io/text/times.hpp"
#include "network/compile.hpp"
#include "simulation/edit_timeline.hpp"

namespace boulevard {

City city_at_start(StreetPlan plan, const Scenario& scenario, const Driver& driver, const Warn& warn) {
  constexpr double kMorningS = 8 * 3600;
  auto network = std::make_shared<const Network>(compile(plan, driver));
  City city = {std::make_shared<const StreetPlan>(std::move(plan)), std::move(network)};
  std::vector<Edit> edits = scenario.run.edits;
  if (edits.empty()) return city;
  const MapExtent extent(*city.plan);
  for (Edit& edit : edits) fit_edit_to_map(edit, extent, warn);
  const Tick start = ticks_of(scenario.run.start_s.value_or(kMorningS));
  const EditTimeline timeline(std::move(city), edits, start, driver);
  for (const RunEdit& each : timeline.edits()) {
    if (each.stage == EditStage::kOn) continue;
    warn(fmt::format("{}: this edit is left out, since it does not hold at {}", each.edit.source,
                     format_time_of_day(start)));
  }
  return timeline.city();
}

}  // namespace boulevard
