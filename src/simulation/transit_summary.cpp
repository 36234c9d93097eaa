#include "simulation/transit_summary.hpp"

#include "life/transit/service.hpp"

namespace boulevard {

TransitSummary summarise_transit(const Service& service, Tick now) {
  TransitSummary summary;
  for (const LineTally& line : service.tallies()) {
    summary.runs += line.runs;
    summary.completed += line.completed;
    summary.unmatched += line.unmatched;
    summary.diversions += line.diversions;
  }
  summary.held_back = service.held_back(now);
  const HaltFigures figures = figures_of(service.halts(), service.overdue(now));
  summary.boardings = figures.boardings;
  summary.median_delay_s = figures.median_delay_s;
  return summary;
}

}  // namespace boulevard
