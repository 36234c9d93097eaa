#include "io/scenario/load_timetable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "io/gtfs/read_gtfs.hpp"
#include "life/population/population.hpp"
#include "life/schedule.hpp"
#include "network/tracks/lay_tracks.hpp"

namespace boulevard {
namespace {

/// Longer than a run with no duration goes on after its last departure.
constexpr double kAfterLastDepartureS = 4 * 3600;

double last_departure_s(const Demand& demand) {
  double last_s = 0;
  for (const Trip& trip : demand.trips) last_s = std::max(last_s, trip.depart_s);
  for (const MatrixCell& cell : demand.matrix) last_s = std::max(last_s, cell.end_s);
  for (const CrowdEvent& event : demand.events) last_s = std::max(last_s, event.start_s + event.within_s);
  return last_s;
}

/// Two at least: a late journey may end by tomorrow's first bus, and a run that is made longer, up to a whole
/// day, keeps its timetable and so its beginning.
gtfs::DaysWanted days_of_run(const RunDefinition& run, std::optional<Date> date) {
  const double start_s = run.start_s.value_or(first_departure_s(run.demand).value_or(0));
  const double end_s =
      run.duration_s ? start_s + *run.duration_s : last_departure_s(run.demand) + kAfterLastDepartureS;
  const auto first = static_cast<int32_t>(start_s / kSecondsPerDay);
  return {date, first, std::max(first + 1, static_cast<int32_t>(end_s / kSecondsPerDay))};
}

/// The town's runs all start within one day, so they stay in order.
void repeat_daily(Timetable& timetable, const gtfs::DaysWanted& days) {
  const Table<TransitRun> one_day = std::exchange(timetable.runs, {});
  for (int32_t day = days.first; day <= days.last; ++day) {
    for (TransitRun run : one_day) {
      if (day != 0) run.name += fmt::format("{:+}d", day);
      run.start_s += day * kSecondsPerDay;
      run.end_s += day * kSecondsPerDay;
      timetable.runs.push_back(std::move(run));
    }
  }
}

void read_feed(FeedSource& feed, const RunDefinition& run, StreetPlan& plan, const Warn& warn) {
  gtfs::Reading reading = gtfs::read_gtfs(gtfs::open_source(feed.file), plan, days_of_run(run, feed.date));
  if (!feed.date) {
    warn(fmt::format("{}: no date was given, so {} was chosen, as a busy day; set another with --date",
                     feed.file.string(), format_day_and_date(reading.date)));
  }
  for (const std::string& note : reading.notes) warn(fmt::format("{}: {}", feed.file.string(), note));
  feed.date = reading.date;
  plan.timetable = std::move(reading.timetable);
}

}  // namespace

void check_feed(const FeedSource& feed, const MapSource& map) {
  if (feed.kind == FeedSource::kFile) gtfs::open_source(feed.file);
  if (feed.kind == FeedSource::kTown && !map.file.empty()) {
    throw InputError(map.file.string() +
                     ": is not a generated town, so it has no lines of its own; give gtfs a feed's zip or "
                     "folder, such as ./town");
  }
}

bool has_riders(const Demand& demand) {
  const auto rides = [](const auto& trip) { return trip.mode == TravelMode::kTransit; };
  return residents_of(demand) > 0 || std::any_of(demand.trips.begin(), demand.trips.end(), rides) ||
         std::any_of(demand.matrix.begin(), demand.matrix.end(), rides);
}

void load_timetable(FeedSource& feed, const MapSource& map, const RunDefinition& run, bool wanted,
                    StreetPlan& plan, const Warn& warn) {
  if (feed.kind == FeedSource::kUnsaid && wanted && map.file.empty()) feed.kind = FeedSource::kTown;
  if (feed.kind != FeedSource::kFile && std::exchange(feed.date, std::nullopt))
    warn("the date chooses a day of a GTFS feed, and there is none; give --gtfs");
  if (feed.kind == FeedSource::kFile) {
    read_feed(feed, run, plan, warn);
  } else if (feed.kind == FeedSource::kTown) {
    add_town_lines(plan, map.town_km);
    repeat_daily(plan.timetable, days_of_run(run, std::nullopt));
  }
  lay_tracks(plan);
}

}  // namespace boulevard
