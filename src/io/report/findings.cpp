#include "io/report/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/report/amounts.hpp"

namespace boulevard {
namespace {

constexpr std::array kTripNouns = {"car trip", "walk", "trip by bus, tram or train"};
constexpr std::array kModeKeys = {"car", "walk", "transit"};
constexpr size_t kStreetsNamed = 3;

/// Keeps the first of each street, once they are sorted by falling score.
template <class Segment, class Score>
std::vector<const Segment*> best_of_each_street(std::vector<const Segment*> segments, const Score& score) {
  std::stable_sort(segments.begin(), segments.end(),
                   [&](const Segment* a, const Segment* b) { return score(*a) > score(*b); });
  std::set<std::string> seen;
  std::erase_if(segments, [&](const Segment* segment) {
    return score(*segment) <= 0 || !seen.insert(label_of(segment->name, segment->way)).second;
  });
  return segments;
}

double change_in_cars(const ComparedSegment& segment) {
  return segment.measures[kSegmentCars].result().difference;
}

/// "the mean walk" gives "The mean walk rises by ..." or "There is no clear difference in the mean walk ...".
std::string sentence_on(const std::string& subject, const ComparedMeasure& measure) {
  const Difference found = measure.runs.result();
  const Unit unit = measure.reading.unit;
  if (!found.is_clear()) {
    return fmt::format("There is no clear difference in the {}, {}: the change could be anything from {}.",
                       subject, amount(found.base, unit), interval_of(found, unit));
  }
  const std::string share = found.base > 0 ? ", or " + percent(std::fabs(found.difference) / found.base) : "";
  return fmt::format("The {} {} by {}{}, from {} to {} (95% interval {}).", subject,
                     found.difference > 0 ? "rises" : "falls", amount(std::fabs(found.difference), unit),
                     share, amount(found.base, unit), amount(found.change, unit), interval_of(found, unit));
}

std::string sentence_on_streets(const std::vector<const ComparedSegment*>& streets, bool rises) {
  std::vector<std::string> named;
  for (size_t k = 0; k < std::min(streets.size(), kStreetsNamed); ++k) {
    const ComparedSegment& street = *streets[rises ? k : streets.size() - 1 - k];
    if ((change_in_cars(street) > 0) != rises) break;
    named.push_back(fmt::format("{} ({} cars)", label_of(street.name, street.way),
                                signed_amount(std::round(change_in_cars(street)), Unit::kCount)));
  }
  return named.empty() ? "" : fmt::format("Traffic {} most on {}.", rises ? "grows" : "drops", listed(named));
}

bool are_identical(const Comparison& comparison) {
  return std::all_of(comparison.measures.begin(), comparison.measures.end(),
                     [](const ComparedMeasure& measure) {
                       return measure.runs.result().difference == 0 && measure.runs.result().margin == 0;
                     });
}

std::string trips_text(uint32_t count) { return rounded(count) + (count == 1 ? " trip" : " trips"); }

void caution_on_counts(const ScenarioFacts& facts, std::vector<std::string>& cautions) {
  if (!facts.counts.empty() && !fit_of(facts.counts).is_good())
    cautions.push_back(count_finding(facts.counts));
}

void caution_on_stops(const ScenarioFacts& facts, std::vector<std::string>& cautions) {
  std::set<std::string> stops;
  for (const EditRecord& edit : facts.edits) {
    for (const SkippedStop& skipped : edit.skipped_stops) stops.insert(skipped.stop);
  }
  if (!stops.empty())
    cautions.push_back("Diverted buses skip these stops: " + listed({stops.begin(), stops.end()}) + ".");
}

}  // namespace

std::string label_of(const std::string& name, int64_t way) {
  return name.empty() ? fmt::format("Unnamed way {}", way) : name;
}

std::vector<const ComparedSegment*> streets_by_change(const Comparison& comparison) {
  std::vector<const ComparedSegment*> clear;
  for (const auto& [id, segment] : comparison.segments) {
    if (segment.measures[kSegmentCars].result().is_clear()) clear.push_back(&segment);
  }
  const auto fall = [](const ComparedSegment& segment) { return -change_in_cars(segment); };
  std::vector<const ComparedSegment*> streets = best_of_each_street(clear, change_in_cars);
  const std::vector<const ComparedSegment*> falling = best_of_each_street(clear, fall);
  streets.insert(streets.end(), falling.rbegin(), falling.rend());
  return streets;
}

std::vector<const SegmentOutcome*> top_streets(const Outcome& outcome, double (*score)(const StreetResult&),
                                               size_t most) {
  std::vector<const SegmentOutcome*> segments;
  for (const SegmentOutcome& segment : outcome.segments) {
    if (score(segment.result) > 0) segments.push_back(&segment);
  }
  segments =
      best_of_each_street(segments, [&](const SegmentOutcome& segment) { return score(segment.result); });
  segments.resize(std::min(segments.size(), most));
  return segments;
}

std::vector<std::string> findings_of(const Study& study) {
  const Comparison& comparison = study.comparison;
  if (are_identical(comparison))
    return {"There is no clear difference: every seed gave both the same results."};
  std::vector<std::string> findings;
  const auto tell = [&](const std::string& key, const std::string& subject) {
    if (comparison.measure(key).reading.applies)
      findings.push_back(sentence_on(subject, comparison.measure(key)));
  };
  tell("total.person_hours", "time that everyone together spends travelling");
  for (size_t mode = 0; mode < kTravelModes; ++mode)
    tell(std::string(kModeKeys.at(mode)) + ".mean_trip_s",
         std::string("time of the mean ") + kTripNouns.at(mode));
  if (findings.empty()) {
    tell("car.mean_speed_kmh", "mean speed of cars");
    tell("walk.mean_speed_kmh", "mean speed on foot");
  }
  const std::vector<const ComparedSegment*> streets = streets_by_change(comparison);
  for (const bool rises : {false, true}) findings.push_back(sentence_on_streets(streets, rises));

  std::vector<std::string> unclear;
  for (const auto& [key, subject] : {std::pair("total.co2_kg", "CO2 emitted"),
                                     {"walk.mean_crossing_wait_s", "mean wait at a crossing"},
                                     {"car.mean_search_s", "mean search for a parking space"},
                                     {"transit.median_delay_s", "median lateness at stops"},
                                     {"near_misses.vehicles", "number of near misses between vehicles"},
                                     {"near_misses.people", "number of near misses with people"}}) {
    const ComparedMeasure& measure = comparison.measure(key);
    if (measure.runs.result().is_clear()) {
      tell(key, subject);
    } else if (measure.reading.applies) {
      unclear.push_back(std::string("the ") + subject);
    }
  }
  if (!unclear.empty()) findings.push_back("There is no clear difference in " + listed(unclear) + ".");
  std::erase(findings, "");
  if (findings.empty()) findings.emplace_back("There is no clear difference: nobody travelled.");
  return findings;
}

std::vector<std::string> findings_of(const Outcome& outcome, const std::vector<Reading>& readings) {
  const auto reading = [&](const std::string& key) -> const Reading& {
    return *std::find_if(readings.begin(), readings.end(),
                         [&](const Reading& one) { return one.key == key; });
  };
  const auto said = [&](const std::string& key) { return amount(reading(key).value, reading(key).unit); };
  const std::string span = fmt::format("From {} to {}", clock_time(outcome.from_s), clock_time(outcome.to_s));
  std::vector<std::string> findings;
  double trips = 0;
  for (size_t mode = 0; mode < kTravelModes; ++mode) {
    const std::string key = kModeKeys.at(mode);
    trips += reading(key + ".trips").value;
    if (!reading(key + ".trips").applies) continue;
    findings.push_back(fmt::format("The mean {} took {}, of which {} was delay. One in twenty took over {}.",
                                   kTripNouns.at(mode), said(key + ".mean_trip_s"),
                                   said(key + ".mean_delay_s"), said(key + ".p95_trip_s")));
  }
  findings.insert(findings.begin(),
                  trips > 0
                      ? fmt::format("{}, people made {} and spent {} travelling.", span,
                                    trips_text(static_cast<uint32_t>(trips)), said("total.person_hours"))
                      : fmt::format("{}, cars moved at {} and people walked at {}.", span,
                                    said("car.mean_speed_kmh"), said("walk.mean_speed_kmh")));
  std::vector<std::string> jammed;
  for (const SegmentOutcome* street : top_streets(
           outcome, [](const StreetResult& result) { return result.queued_s; }, kStreetsNamed))
    jammed.push_back(label_of(street->name, street->way));
  if (!jammed.empty()) findings.push_back("Vehicles queued longest on " + listed(jammed) + ".");
  if (outcome.totals.crossings > 0) {
    findings.push_back(fmt::format("People waited {} at a crossing on average, and {} at most.",
                                   said("walk.mean_crossing_wait_s"),
                                   amount(outcome.totals.longest_crossing_wait_s, Unit::kSeconds)));
  }
  if (reading("total.co2_kg").applies) {
    findings.push_back(
        fmt::format("Vehicles emitted {} of CO2, and had {} near misses with each other and {} with people.",
                    said("total.co2_kg"), said("near_misses.vehicles"), said("near_misses.people")));
  }
  return findings;
}

std::vector<std::string> cautions_of(const Study& study) {
  const TripTroubles& troubles = study.comparison.troubles;
  std::vector<std::string> cautions;
  const auto caution = [&](uint32_t count, std::string_view what) {
    if (count > 0) cautions.push_back(fmt::format("Some trips {}: up to {} in a run.", what, rounded(count)));
  };
  caution(troubles.lost, "lost their route in the change, and are left out of both scenarios' figures");
  caution(troubles.gained, "have a route only in the change, and are left out of both scenarios' figures");
  caution(troubles.unpaired,
          "were made in only one of the scenarios, and are left out of the trips' figures");
  if (troubles.unfinished_in_base + troubles.unfinished_in_change > 0) {
    cautions.push_back(
        fmt::format("Trips were unfinished when the runs ended, up to {} in the base and {} in the change, "
                    "and count with their "
                    "time so far.",
                    rounded(troubles.unfinished_in_base), rounded(troubles.unfinished_in_change)));
  }
  if (const auto [base, change] = study.comparison.seeds.front(); base != change)
    cautions.emplace_back("The scenarios have different seeds, which widens the intervals.");
  if (study.base.from_s != study.change.from_s ||
      study.base.scenario.run.duration_s != study.change.scenario.run.duration_s)
    cautions.emplace_back("The scenarios cover different times, so their totals cannot be compared.");
  caution_on_stops(study.change, cautions);
  caution_on_counts(study.base, cautions);
  return cautions;
}

std::vector<std::string> cautions_of(const Outcome& outcome, const ScenarioFacts& facts) {
  const TripCounts& trips = outcome.summary.trips;
  std::vector<std::string> cautions;
  if (trips.unroutable > 0)
    cautions.push_back(trips_text(trips.unroutable) + " had no route, and never started.");
  if (const uint32_t unfinished = trips.under_way + trips.waiting - outcome.summary.trips_not_due;
      unfinished > 0)
    cautions.push_back(trips_text(unfinished) +
                       " were unfinished at the end, and count with their time so far.");
  caution_on_stops(facts, cautions);
  caution_on_counts(facts, cautions);
  return cautions;
}

std::string count_finding(const std::vector<CountCheck>& checks) {
  const CountFit fit = fit_of(checks);
  if (fit.checked == 0)
    return "No traffic count could be checked: none is both on the map and within the time measured.";
  return fmt::format(
      "The model {} the traffic counts: GEH is under 5 for {} of {}, where 85% is the usual test. In all it "
      "has {} of the traffic counted.",
      fit.is_good() ? "matches" : "does not match", fit.under_5, fit.checked, percent(fit.modelled_share));
}

}  // namespace boulevard
