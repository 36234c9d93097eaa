#include <algorithm>
#include <cmath>

#include "io/report/amounts.hpp"
#include "io/report/charts.hpp"
#include "io/report/findings.hpp"
#include "io/report/pages.hpp"
#include "io/report/sections.hpp"
#include "io/report/street_map.hpp"

namespace boulevard {
namespace report {
namespace {

constexpr size_t kStreetsEachWay = 8;

/// In the order of `kGainBoundsS`.
std::vector<KeyEntry> gain_key() {
  return {{kLessColour, "over 5 min quicker"},  {"#62a9d6", "2 to 5 min quicker"},
          {"#bcdcf0", "30 s to 2 min quicker"}, {"#e6e9ec", "within 30 s"},
          {"#f8d3b0", "30 s to 2 min slower"},  {"#eb9a55", "2 to 5 min slower"},
          {kMoreColour, "over 5 min slower"}};
}

void add_difference_row(DataTable& table, std::string label, const Difference& found, Unit unit) {
  table.add_row({std::move(label), amount(found.base, unit), amount(found.change, unit),
                 found.is_clear() ? signed_amount(found.difference, unit) : std::string(verdict_of(found)),
                 interval_of(found, unit)},
                found.is_clear() ? "clear" : "faint");
}

DataTable difference_table(const std::string& subject) {
  return {{subject, "Base", "Change", "Difference", "95% interval"}, 1};
}

Box box_of_traffic(const Comparison& comparison) {
  std::vector<const Polyline*> lines;
  for (const auto& [id, segment] : comparison.segments) {
    if (segment.measures[kSegmentCars].result().base + segment.measures[kSegmentWalkers].result().base > 0)
      lines.push_back(&segment.line);
  }
  return box_round(lines);
}

/// Nothing if no segment in the box changed clearly, unless there are edits to show.
Html change_map(const Study& study, const Box& box, size_t measure, std::string_view who) {
  constexpr double kWidestPx = 11;
  constexpr double kLeastShare = 0.02;  // Of the largest change. Less is mostly chance.
  constexpr size_t kMostLabels = 400;
  std::vector<std::pair<Difference, const ComparedSegment*>> changes;
  for (const auto& [id, segment] : study.comparison.segments) {
    if (const Difference found = segment.measures.at(measure).result(); found.is_clear())
      changes.emplace_back(found, &segment);
  }
  std::stable_sort(changes.begin(), changes.end(), [](const auto& a, const auto& b) {
    return std::fabs(a.first.difference) < std::fabs(b.first.difference);
  });
  const double largest = changes.empty() ? 0 : std::fabs(changes.back().first.difference);
  StreetMap map(box);
  for (const auto& [found, segment] : changes) {
    const double share = std::fabs(found.difference) / largest;
    if (share < kLeastShare) continue;
    map.add_line(
        segment->line, found.difference > 0 ? kMoreColour : kLessColour, 1 + (kWidestPx - 1) * share,
        fmt::format("{}: {} {} ({})", label_of(segment->name, segment->way),
                    signed_amount(found.difference, Unit::kCount), who, interval_of(found, Unit::kCount)));
  }
  map.add_edits(study.change.edits);
  std::vector<std::string_view> named;
  for (size_t k = 0; k < std::min(changes.size(), kMostLabels) && named.size() < kStreetsEachWay; ++k) {
    const ComparedSegment& segment = *changes[changes.size() - 1 - k].second;
    if (segment.name.empty() || std::find(named.begin(), named.end(), segment.name) != named.end()) continue;
    named.emplace_back(segment.name);
    map.add_label(segment.line, segment.name);
  }
  const std::string key_for = largest > 0 ? fmt::format(", the widest line {}", rounded(largest)) : "";
  return map.finish(fmt::format("Map of the change in {}", who)) +
         key_of_colours({{kMoreColour, fmt::format("more {}", who)},
                         {kLessColour, fmt::format("fewer {}{}", who, key_for)},
                         {"#000", "edit"}});
}

/// None if that is most of the map anyway.
std::optional<Box> box_round_edits(const Study& study, const Box& whole) {
  constexpr double kAroundM = 250;
  Box box;
  for (const EditRecord& edit : study.change.edits) {
    for (const Polyline& line : edit.lines) {
      for (const Vec2 point : line) box.add(point);
    }
  }
  if (box.low.x > box.high.x) return std::nullopt;
  box = box.grown(kAroundM);
  return distance(box.low, box.high) < distance(whole.low, whole.high) / 2 ? std::optional(box)
                                                                           : std::nullopt;
}

/// So many walkers changed street that it is no matter of chance.
bool walkers_moved(const Comparison& comparison) {
  return std::any_of(comparison.segments.begin(), comparison.segments.end(), [](const auto& entry) {
    const Difference found = entry.second.measures[kSegmentWalkers].result();
    return std::fabs(found.difference) > std::max({10.0, 2 * found.margin, found.base / 5});
  });
}

Html traffic_section(const Study& study) {
  const Comparison& comparison = study.comparison;
  const std::string credit = map_credit(study.base);
  const Box whole = box_of_traffic(comparison);
  Html body = figure(change_map(study, whole, kSegmentCars, "cars"),
                     "Cars in the whole time measured, both directions together. Streets with no clear "
                     "difference are grey." +
                         credit);
  if (const std::optional<Box> near = box_round_edits(study, whole))
    body += figure(change_map(study, *near, kSegmentCars, "cars"), "The same, round the edits." + credit);
  if (walkers_moved(comparison))
    body += figure(change_map(study, whole, kSegmentWalkers, "walkers"),
                   "People on streets' sidewalks." + credit);
  DataTable table = difference_table("Cars, where each street changed most");
  const std::vector<const ComparedSegment*> streets = streets_by_change(comparison);
  for (size_t k = 0; k < streets.size(); ++k) {
    const Difference found = streets[k]->measures[kSegmentCars].result();
    if (found.difference > 0 ? k >= kStreetsEachWay : k + kStreetsEachWay < streets.size()) continue;
    add_difference_row(table, label_of(streets[k]->name, streets[k]->way), found, Unit::kCount);
  }
  return section("Where the traffic went", body + table.finish());
}

Html origins_map(const Study& study) {
  const Comparison& comparison = study.comparison;
  const std::vector<KeyEntry> key = gain_key();
  StreetMap map(box_of_traffic(comparison));
  bool any = false;
  for (const auto& [cell, group] : comparison.origins) {
    const Difference found = group.mean_trip_s.result();
    if (!found.is_clear()) continue;
    any = true;
    const double size_s = std::fabs(found.difference);
    const size_t steps = size_s > 120 ? 3 : (size_s > 30 ? 2 : 1);
    map.add_square(Vec2{1.0 * cell.first, 1.0 * cell.second} * comparison.cell_m, comparison.cell_m,
                   key[found.difference > 0 ? 3 + steps : 3 - steps].colour,
                   fmt::format("{} a trip ({})", signed_amount(found.difference, Unit::kSeconds),
                               interval_of(found, Unit::kSeconds)));
  }
  if (!any) return {};
  map.add_edits(study.change.edits);
  return figure(map.finish("Map of the change in trips' times, by where they start") +
                    key_of_colours({{key[0].colour, "over 2 min quicker"},
                                    {key[1].colour, "over 30 s quicker"},
                                    {key[2].colour, "a little quicker"},
                                    {key[4].colour, "a little slower"},
                                    {key[5].colour, "over 30 s slower"},
                                    {key[6].colour, "over 2 min slower"}}),
                "The mean trip, by where it starts. Squares with no clear difference are left blank." +
                    map_credit(study.base));
}

Html gains_section(const Study& study) {
  const Comparison& comparison = study.comparison;
  std::vector<ShareBar> bars;
  bars.reserve(kTravelModes);
  for (size_t mode = 0; mode < kTravelModes; ++mode)
    bars.push_back(
        {kModeLabels.at(mode), {comparison.gains.at(mode).begin(), comparison.gains.at(mode).end()}});
  DataTable table = difference_table("Mean trip, by where it leads");
  for (const auto& [purpose, group] : comparison.purposes) {
    if (!purpose.empty()) add_difference_row(table, purpose, group.mean_trip_s.result(), Unit::kSeconds);
  }
  return section(
      "Who gained and who lost",
      figure(share_bars(gain_key(), bars),
             "Each trip against the same trip in the base. Any change shifts who meets a red light, so some "
             "trips gain and some lose by chance: look at which side is the larger.") +
          origins_map(study) + table.finish());
}

/// `pick` gives a period's runs, and `per` divides their values.
template <class Pick>
Html paired_chart(const Comparison& comparison, const std::string& title, double per, const Pick& pick) {
  std::vector<Series> series = {{{kPlainColour, "base"}, {}}, {{kMoreColour, "change"}, {}}};
  for (const auto& [start_s, period] : comparison.periods) {
    const PairedRuns& runs = pick(period);
    if (runs.count() == 0) continue;
    const Difference found = runs.result();
    series[0].points.push_back({start_s + comparison.period_s / 2.0, found.base / per, 0});
    series[1].points.push_back({start_s + comparison.period_s / 2.0, found.change / per, found.margin / per});
  }
  return time_chart(title, series);
}

Html times_section(const Comparison& comparison) {
  Html charts;
  for (size_t mode = 0; mode < kTravelModes; ++mode) {
    charts += paired_chart(
        comparison, fmt::format("{}: minutes a trip", kModeLabels.at(mode)), 60,
        [mode](const ComparedPeriod& period) -> const PairedRuns& { return period.mean_trip_s.at(mode); });
  }
  charts += paired_chart(comparison, "Vehicles standing in queues", 1,
                         [](const ComparedPeriod& period) -> const PairedRuns& { return period.mean_queue; });
  if (charts.markup.empty()) return {};
  return section("By time of day",
                 html("<div class=\"charts\">\n{}</div>\n<p class=\"note\">{}</p>\n", charts,
                      "Trips count at their time of departure; a period is left out if a quarter of its "
                      "trips did not finish. The band is the 95% interval of the "
                      "difference: where it takes in the base's line, there is no clear difference."));
}

Html measures_section(const Comparison& comparison) {
  DataTable table = difference_table("Measure");
  for (const ComparedMeasure& measure : comparison.measures) {
    if (!measure.reading.applies) continue;
    table.start_group(measure.reading.group);
    add_difference_row(table, std::string(measure.reading.label), measure.runs.result(),
                       measure.reading.unit);
  }
  return section("All the measures", table.finish());
}

Html study_inputs_section(const Study& study) {
  std::vector<std::string> seeds;
  seeds.reserve(study.comparison.seeds.size());
  for (const auto& [base, change] : study.comparison.seeds)
    seeds.push_back(base == change ? std::to_string(base) : fmt::format("{} against {}", base, change));
  return section("Inputs and seeds", paragraph("Each scenario ran once with each seed: " + listed(seeds) +
                                               ". A seed fixes every driver's and walker's temper, so a pair "
                                               "of runs differs only by the change.") +
                                         inputs_table(study.base) + inputs_table(study.change));
}

/// The edit in words if there is just one, or else the scenario's name.
std::string title_of(const Study& study) {
  const std::vector<EditRecord>& edits = study.change.edits;
  return "What if: " +
         (edits.size() == study.base.edits.size() + 1 ? edits.back().description : study.change.name());
}

Html changes_section(const Study& study) {
  Html body = edits_table(study.change.edits);
  if (!study.base.edits.empty()) body += html("<h3>In the base</h3>\n") + edits_table(study.base.edits);
  return section("What was changed", body);
}

}  // namespace
}  // namespace report

std::string study_page(const Study& study) {
  using namespace report;  // NOLINT(google-build-using-namespace)
  const Comparison& comparison = study.comparison;
  const Html limits = limits_section(
      study.base,
      {"The intervals cover chance between seeds, and nothing else: not errors in the map, the demand or the "
       "model. One in twenty misses by chance, so among many streets some seem to change that do not.",
       "People keep their destinations, modes and times of day, and change their routes. Only a long jam "
       "makes a population's drivers wait or walk. In life more would switch or stay at home, so a closure "
       "moves less traffic onto other streets than shown, and a new road draws more."});
  return page(title_of(study),
              fmt::format("{} against {} on {}, {} to {}, over {} seeds", study.change.name(),
                          study.base.name(), name_of(study.base.scenario.map), clock_time(study.base.from_s),
                          clock_time(study.base.to_s), comparison.seeds.size()),
              backdrop(*study.plan) + findings_section(findings_of(study), cautions_of(study)) +
                  changes_section(study) + traffic_section(study) + gains_section(study) +
                  times_section(comparison) + measures_section(comparison) + counts_section(study.base) +
                  study_inputs_section(study) + limits);
}

}  // namespace boulevard
