#include "io/study/study_files.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "io/formats.hpp"
#include "io/report/amounts.hpp"
#include "io/report/findings.hpp"
#include "io/report/pages.hpp"
#include "io/results/edit_results.hpp"
#include "io/results/result_folder.hpp"
#include "io/text/csv_writer.hpp"
#include "io/text/words.hpp"

namespace boulevard {
namespace {

constexpr const char* kSegmentDifferencesFile = "segment_differences.csv";
constexpr int kStudyDecimals = 4;

void write_difference(JsonWriter& json, const Difference& found) {
  json.object().key("base").decimal(found.base, kStudyDecimals);
  json.key("change").decimal(found.change, kStudyDecimals);
  json.key("difference").decimal(found.difference, kStudyDecimals).key("ci95").array();
  json.decimal(found.low(), kStudyDecimals).decimal(found.high(), kStudyDecimals).end();
  json.key("clear").boolean(found.is_clear()).key("verdict").text(verdict_of(found)).end();
}

void write_scenario_facts(JsonWriter& json, const ScenarioFacts& facts, const Projection& projection) {
  json.object().key("scenario").text(facts.name()).key("inputs").object();
  for (const InputDigest& input : facts.inputs) json.key(input.name).text(input.digest);
  write_edits(json.end().key("edits"), facts.edits, projection);
  if (!facts.counts.empty()) write_count_fit(json.key("counts"), facts.counts);
  json.end();
}

void write_segment_differences(const std::filesystem::path& path, const Comparison& comparison) {
  CsvWriter csv(path, "segment,way,name,measure,seeds,base,change,difference,ci95_low,ci95_high,clear");
  for (const auto& [id, segment] : comparison.segments) {
    for (size_t k = 0; k < kSegmentMeasures; ++k) {
      const Difference found = segment.measures.at(k).result();
      if (found.base == 0 && found.change == 0) continue;
      csv.word(id).integer(segment.way).text(segment.name).word(kSegmentMeasureList.at(k).key);
      csv.integer(segment.measures.at(k).count());
      for (const double value : {found.base, found.change, found.difference, found.low(), found.high()})
        csv.decimal(value, 3);
      csv.word(found.is_clear() ? "true" : "false").end_row();
    }
  }
  csv.commit();
}

}  // namespace

void check_study_folder(const std::filesystem::path& folder, const Scenario& base, const Scenario& change) {
  prepare_folder(folder);
  for (const Scenario* scenario : {&base, &change}) {
    refuse_to_replace_inputs(*scenario, folder,
                             {kCompareFile, kReportFile, kSegmentDifferencesFile, kCountCheckFile});
  }
  refuse_results_of("run", "summary.json", kReportFile, folder);
}

void write_study(const std::filesystem::path& folder, const Study& study) {
  std::filesystem::remove(folder / kCompareFile);
  write_segment_differences(folder / kSegmentDifferencesFile, study.comparison);
  if (!study.base.counts.empty()) write_count_checks(folder / kCountCheckFile, study.base.counts);
  write_file(folder / kReportFile, study_page(study));
  write_file(folder / kCompareFile, to_json(study));
}

std::string to_json(const Study& study) {
  const Comparison& comparison = study.comparison;
  std::string text;
  JsonWriter json(text, 2);
  json.object().key("format").integer(kStudyFormat).key("version").text(program_version());
  json.key("seeds").integer(static_cast<int64_t>(comparison.seeds.size())).key("seed_pairs").array();
  for (const auto& [base, change] : comparison.seeds)
    json.array().literal(std::to_string(base)).literal(std::to_string(change)).end();
  write_scenario_facts(json.end().key("base"), study.base, study.plan->projection);
  write_scenario_facts(json.key("change"), study.change, study.plan->projection);
  const TripTroubles& troubles = comparison.troubles;
  json.key("trips_lost").integer(troubles.lost).key("trips_gained").integer(troubles.gained);
  json.key("trips_unpaired").integer(troubles.unpaired).key("trips_unfinished").object();
  json.key("base").integer(troubles.unfinished_in_base).key("change").integer(troubles.unfinished_in_change);
  json.end().key("measures").object();
  for (const ComparedMeasure& measure : comparison.measures)
    write_difference(json.key(measure.reading.key), measure.runs.result());
  json.end().key("findings").array();
  for (const std::string& finding : findings_of(study)) json.text(finding);
  json.end().key("warnings").array();
  for (const std::string& warning : cautions_of(study)) json.text(warning);
  json.end().end();
  return text;
}

std::string to_text(const Study& study) {
  std::string text = fmt::format("{} against {}, over {} seeds\n\n", printable(study.change.name()),
                                 printable(study.base.name()), study.comparison.seeds.size());
  for (const std::string& finding : findings_of(study)) text += printable(finding) + "\n";
  return text + edit_lines(study.change.edits);
}

void write_count_checks(const std::filesystem::path& path, const std::vector<CountCheck>& checks) {
  CsvWriter csv(path,
                "line,name,street,bearing_deg,start_s,end_s,observed_per_hour,modelled_per_hour,geh,status");
  for (const CountCheck& check : checks) {
    const TrafficCount& count = check.count;
    csv.integer(count.line).text(count.name).text(check.street_name);
    (count.place.bearing_deg ? csv.decimal(*count.place.bearing_deg, 0) : csv.blank());
    csv.decimal(count.start_s, 0).decimal(count.end_s, 0).decimal(check.observed_per_hour(), 1);
    if (const std::optional<double>& modelled = check.modelled_per_hour) {
      csv.decimal(*modelled, 1).decimal(geh(*modelled, check.observed_per_hour()), 2).word("checked");
    } else {
      csv.blank().blank().word(check.street ? "outside_the_run" : "off_the_map");
    }
    csv.end_row();
  }
  csv.commit();
}

void write_count_fit(JsonWriter& json, const std::vector<CountCheck>& checks) {
  const CountFit fit = fit_of(checks);
  json.object().key("total").integer(static_cast<int64_t>(checks.size())).key("checked").integer(fit.checked);
  json.key("geh_under_5").integer(fit.under_5).key("geh_over_10").integer(fit.over_10).end();
}

}  // namespace boulevard
