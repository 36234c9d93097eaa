#include <fmt/core.h>

#include <map>

#include "base/isa.hpp"
#include "io/report/findings.hpp"
#include "io/results/edit_results.hpp"
#include "io/results/run_report.hpp"
#include "io/results/segment_names.hpp"
#include "io/text/times.hpp"
#include "io/text/words.hpp"

namespace boulevard {
namespace {

std::string whole_seconds(double seconds) { return format_duration(ticks_of(std::round(seconds))); }

std::string mode_row(std::string_view name, const ModeSummary& mode, uint32_t wanderers) {
  if (mode.trips == 0 && wanderers == 0) return "";
  return fmt::format("{:<8}{:>10}{:>10}{:>11}{:>11}{:>7.1f} km/h\n", name, wanderers, mode.trips,
                     mode.arrived, mode.mean_trip_s > 0 ? whole_seconds(mode.mean_trip_s) : "-",
                     mode.mean_speed_kmh);
}

std::string unroutable_lines(const RunReport& report) {
  if (report.summary.trips.unroutable == 0) return "";
  std::map<std::string, uint32_t> reasons;
  for (const TripResult& trip : report.run.simulation.trip_results()) {
    if (trip.status == TripStatus::kUnroutable) ++reasons[trip.reason];
  }
  std::string text = "\nTrips with no route:\n";
  for (const auto& [reason, count] : reasons) text += fmt::format("{:>8}  {}\n", count, reason);
  return text;
}

std::string transit_lines(const TransitSummary& transit) {
  std::string text =
      fmt::format("\nTransit runs: {}, of which {} completed. Boardings: {}. Median delay: {:.0f} s.\n",
                  transit.runs, transit.completed, transit.boardings, transit.median_delay_s);
  if (transit.held_back + transit.unmatched + transit.diversions > 0) {
    text += fmt::format("Runs waiting for room to start: {}. With no route on the map: {}. Diversions: {}.\n",
                        transit.held_back, transit.unmatched, transit.diversions);
  }
  return text;
}

std::string parking_lines(const ParkingSummary& parking) {
  std::string text = fmt::format(
      "\nParking: {} spaces for {} household cars, at most {} taken. {} of {} drivers had to search",
      parking.spaces, parking.cars, parking.peak_occupied, parking.searches, parking.parkings);
  if (parking.searches > 0)
    text +=
        ", for " + whole_seconds(parking.mean_search_s * parking.parkings / parking.searches) + " on average";
  if (parking.turned_away > 0)
    text += fmt::format(".\nDrivers who found no space, and left the car beyond the map's edge: {}",
                        parking.turned_away);
  return text + ".\n";
}

std::string held_back_line(const HeldBackSummary& held_back) {
  if (held_back.drivers == 0) return {};
  return fmt::format(
      "Drivers who would not join a jam: {}. They waited {} on average, and {} left the car at home.\n",
      held_back.drivers, whole_seconds(held_back.mean_wait_s), held_back.cars_left);
}

uint32_t unfinished_trips(const Summary& summary) {
  return summary.trips.under_way + summary.trips.waiting - summary.trips_not_due;
}

/// A population always has trips under way, which are worth a warning only if some stand in a jam.
bool just_goes_on(const Summary& summary) {
  constexpr double kJammedStayS = 600;
  return summary.parking &&
         (summary.worst_streets.empty() || summary.worst_streets[0].longest_stay_s < kJammedStayS);
}

std::string street_label(const Simulation& simulation, StreetId id) {
  const Street& street = simulation.network().streets[id];
  const std::string& name = simulation.plan().ways[street.way].name;
  const LonLat middle = middle_of(simulation.plan(), simulation.network(), id);
  return fmt::format("{} at {:.5f},{:.5f}",
                     name.empty() ? fmt::format("Way {}", street.key_way) : printable(name), middle.lon,
                     middle.lat);
}

std::string unfinished_lines(const RunReport& report) {
  const Summary& summary = report.summary;
  if (summary.trips.under_way + summary.trips.waiting == 0) return "";
  std::string text = fmt::format(
      "\nNot finished: {} under way, {} waiting for room to start, {} not yet due.\n",
      summary.trips.under_way, summary.trips.waiting - summary.trips_not_due, summary.trips_not_due);
  if (!summary.worst_streets.empty()) text += "The worst streets:\n";
  for (const WorstStreet& worst : summary.worst_streets) {
    text += fmt::format("  {}: {} of {} vehicles standing, {} held at the kerb, longest stay {}\n",
                        street_label(report.run.simulation, worst.street), worst.queued, worst.vehicles,
                        worst.held, whole_seconds(worst.longest_stay_s));
  }
  return text;
}

std::string unstaged_text(const Summary& summary) {
  return fmt::format("{} of the scenario's crashes did not happen, since no vehicle came by after the start",
                     summary.crashes_unstaged);
}

std::string speed_line(const RunReport& report) {
  const Timing& timing = report.summary.timing;
  const double times_real = timing.step_wall_s > 0 ? report.summary.simulated_s / timing.step_wall_s : 0;
  return fmt::format("Loaded in {:.2f} s and ran in {:.2f} s, {:.{}f} times real time ({} thread{}, {}).\n",
                     report.run.load_s, timing.step_wall_s, times_real, times_real < 10 ? 1 : 0,
                     timing.threads, timing.threads == 1 ? "" : "s", timing.on_gpu ? "cuda" : active_isa());
}

}  // namespace

std::string to_text(const RunReport& report) {
  const Summary& summary = report.summary;
  const Demand& demand = report.run.scenario.run.demand;
  std::string text = fmt::format("{}, {} to {}{}, seed {}\n\n", printable(name_of(report.run.scenario.map)),
                                 format_time_of_day(ticks_of(summary.start_s)),
                                 format_time_of_day(report.run.simulation.now()),
                                 report.partial ? " (partial: stopped early)" : "", summary.seed);
  text += fmt::format("{:<8}{:>10}{:>10}{:>11}{:>11}{:>12}\n", "", "Wandering", "Trips", "Arrived",
                      "Mean trip", "Mean speed");
  text += mode_row("Cars", summary.car, demand.wandering_cars) +
          mode_row("People", summary.walk, demand.wandering_people) +
          mode_row("Riders", summary.by_transit, 0);
  if (summary.parking) text += parking_lines(*summary.parking);
  if (summary.held_back) text += held_back_line(*summary.held_back);
  if (summary.transit) text += transit_lines(*summary.transit);
  text += edit_lines(report.run.simulation.edits()) + unroutable_lines(report) + unfinished_lines(report);
  if (summary.collisions + summary.trips.crashed > 0)
    text += fmt::format("\nCollisions: {}. Trips that ended in a crash: {}\n", summary.collisions,
                        summary.trips.crashed);
  if (summary.crashes_unstaged > 0) text += "\n" + unstaged_text(summary) + ".\n";
  if (report.details && !report.details->observed.counts.empty())
    text += "\n" + count_finding(report.details->observed.counts) + "\n";
  text += fmt::format("\nDeadlocks resolved: {}\nState hash: {:016x}\n", summary.deadlocks_resolved,
                      summary.state_hash);
  return text + speed_line(report);
}

std::vector<std::string> warnings_of(const RunReport& report) {
  const Summary& summary = report.summary;
  std::vector<std::string> warnings;
  if (summary.trips.unroutable > 0) {
    warnings.push_back(fmt::format("{} of {} trips have no route; trips.csv gives each one's reason",
                                   summary.trips.unroutable, summary.trips.total));
  }
  if (const uint32_t unfinished = unfinished_trips(summary); unfinished > 0 && !just_goes_on(summary)) {
    const std::string worst =
        summary.worst_streets.empty()
            ? ""
            : "; the worst street is " + street_label(report.run.simulation, summary.worst_streets[0].street);
    warnings.push_back(fmt::format("{} trips had not finished when the run ended{}", unfinished, worst));
  }
  if (summary.crashes_unstaged > 0) warnings.push_back(unstaged_text(summary));
  return warnings;
}

}  // namespace boulevard
