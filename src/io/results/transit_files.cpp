#include "io/results/transit_files.hpp"

#include <string>

#include "io/text/csv_writer.hpp"
#include "io/text/geojson_writer.hpp"
#include "life/life.hpp"

namespace boulevard {
namespace {

constexpr const char* kHaltFigureColumns =
    "halts,skipped,boardings,alightings,left_behind,mean_load,peak_load,peak_load_share,mean_dwell_s,"
    "median_delay_s,p90_delay_s,on_time_share";

/// A figure that is of nothing leaves its cell blank.
void write_halt_figures(CsvWriter& csv, const HaltFigures& figures) {
  csv.integer(figures.halts).integer(figures.skipped);
  for (const uint64_t people : {figures.boardings, figures.alightings, figures.left_behind})
    csv.integer(static_cast<int64_t>(people));
  if (figures.halts == 0) {
    csv.blank().blank().blank().blank();
  } else {
    csv.decimal(figures.mean_load, 2).integer(figures.peak_load).decimal(figures.peak_load_share, 3);
    csv.decimal(figures.mean_dwell_s, 1);
  }
  if (figures.delays == 0) {
    csv.blank().blank().blank();
  } else {
    csv.decimal(figures.median_delay_s, 1).decimal(figures.p90_delay_s, 1).decimal(figures.on_time_share, 3);
  }
}

}  // namespace

TransitFiles::TransitFiles(const Simulation& simulation) : simulation_(&simulation) {
  if (const Service* service = simulation.life().service()) {
    results_ = results_of(service->timetable(), service->tallies(), service->halts(),
                          service->overdue(simulation.now()));
  }
}

void TransitFiles::write_lines(const std::filesystem::path& path) const {
  const Timetable& timetable = simulation_->plan().timetable;
  CsvWriter csv(path,
                std::string("line_id,line,kind,runs,completed,unmatched,diversions,") + kHaltFigureColumns);
  for (const LineResult& row : results_.lines) {
    const TransitLine& line = timetable.lines[row.line];
    csv.text(line.id).text(line.name).word(name_of(line.kind)).integer(row.tally.runs);
    csv.integer(row.tally.completed).integer(row.tally.unmatched).integer(row.tally.diversions);
    write_halt_figures(csv, row.figures);
    csv.end_row();
  }
  csv.commit();
}

void TransitFiles::write_stops(const std::filesystem::path& path) const {
  const StreetPlan& plan = simulation_->plan();
  CsvWriter csv(path, std::string("line_id,line,destination,stop_id,stop,lon,lat,") + kHaltFigureColumns +
                          ",mean_headway_s,headway_deviation_s");
  for (const StopResult& row : results_.stops) {
    const Pattern& pattern = plan.timetable.patterns[row.pattern];
    const TransitLine& line = plan.timetable.lines[pattern.line];
    const TransitStop& stop = plan.timetable.stops[row.stop];
    const LonLat place = plan.projection.to_lon_lat(stop.at);
    csv.text(line.id).text(line.name).text(pattern.destination).text(stop.id).text(stop.name);
    csv.decimal(place.lon, kDegreeDecimals).decimal(place.lat, kDegreeDecimals);
    write_halt_figures(csv, row.figures);
    if (row.figures.halts < 2) {
      csv.blank().blank();
    } else {
      csv.decimal(row.mean_headway_s, 1).decimal(row.headway_deviation_s, 1);
    }
    csv.end_row();
  }
  csv.commit();
}

void TransitFiles::write_halts(const std::filesystem::path& path) const {
  const Timetable& timetable = simulation_->plan().timetable;
  CsvWriter csv(
      path, "run,line_id,line,stop_id,due_s,arrive_s,depart_s,delay_s,boardings,alightings,left_behind,load");
  const Service* service = simulation_->life().service();
  if (service == nullptr) return csv.commit();
  for (const HaltRecord& halt : service->halts()) {
    if (halt.skipped) continue;
    const TransitLine& line = timetable.line_of(halt.run);
    csv.text(timetable.runs[halt.run].name).text(line.id).text(line.name);
    csv.text(timetable.stops[timetable.pattern_of(halt.run).calls[halt.call].stop].id);
    csv.integer(timetable.depart_s(halt.run, halt.call)).decimal(seconds_of(halt.arrived), 1);
    csv.decimal(seconds_of(halt.departed), 1).decimal(halt.delay_s, 1).integer(halt.boarded);
    csv.integer(halt.alighted).integer(halt.left_behind).integer(halt.load).end_row();
  }
  csv.commit();
}

}  // namespace boulevard
