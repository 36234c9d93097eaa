#include "simulation/study/count_check.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "measure/statistics.hpp"
#include "network/edits/locate_roads.hpp"

namespace boulevard {
namespace {

double shared_s(double from_s, double to_s, double other_from_s, double other_to_s) {
  return maths::max(0.0, maths::min(to_s, other_to_s) - maths::max(from_s, other_from_s));
}

}  // namespace

std::vector<RoadId> counted_roads(const StreetPlan& plan, const Network& network, const Locator& place) {
  std::vector<RoadId> roads = locate_roads(plan, network, place);
  const auto shorter = [&](RoadId a, RoadId b) {
    return network.roads[a].path.length_m < network.roads[b].path.length_m;
  };
  const RoadId chosen = place.at ? roads.front() : *std::max_element(roads.begin(), roads.end(), shorter);
  std::erase_if(roads,
                [&](RoadId road) { return network.roads[road].street != network.roads[chosen].street; });
  return roads;
}

std::vector<CountCheck> check_counts(const std::vector<TrafficCount>& counts, const StreetPlan& plan,
                                     const Network& network, const StreetResults& results, bool empty_after) {
  std::vector<CountCheck> checks;
  std::multimap<RoadId, size_t> checks_on;
  for (const TrafficCount& count : counts) {
    CountCheck& check = checks.emplace_back(CountCheck{count, {}, {}, {}});
    try {
      for (const RoadId road : counted_roads(plan, network, count.place)) {
        checks_on.emplace(road, checks.size() - 1);
        check.street = network.roads[road].street;
      }
      check.street_name = plan.ways[network.streets[check.street].way].name;
    } catch (const InputError&) {
      check.street = {};
    }
  }
  std::vector<double> vehicles(checks.size());
  for (const SegmentFlow& row : results.segments) {
    if (row.walk || (is_transit(row.vehicle) && row.vehicle != AgentKind::kBus)) continue;
    const Street& street = network.streets[row.street];
    const double from_s = maths::max<double>(row.flow.start_s, results.from_s);
    const double to_s = maths::min<double>(row.flow.start_s + kQuarterS, results.to_s);
    for (auto [on, end] = checks_on.equal_range(row.forward ? street.forward : street.backward); on != end;
         ++on) {
      const TrafficCount& count = checks[on->second].count;
      vehicles[on->second] += row.flow.per_hour / 3600 * shared_s(from_s, to_s, count.start_s, count.end_s);
    }
  }
  for (size_t k = 0; k < checks.size(); ++k) {
    const TrafficCount& count = checks[k].count;
    const bool runs_out = empty_after && count.start_s < results.to_s;
    const double known_s =
        shared_s(results.from_s, runs_out ? count.end_s : results.to_s, count.start_s, count.end_s);
    if (checks[k].street && 2 * known_s >= count.end_s - count.start_s)
      checks[k].modelled_per_hour = vehicles[k] * 3600 / known_s;
  }
  return checks;
}

CountFit fit_of(const std::vector<CountCheck>& checks) {
  CountFit fit;
  double modelled = 0;
  double observed = 0;
  for (const CountCheck& check : checks) {
    if (!check.modelled_per_hour) continue;
    const double statistic = geh(*check.modelled_per_hour, check.observed_per_hour());
    ++fit.checked;
    fit.under_5 += statistic < 5 ? 1 : 0;
    fit.over_10 += statistic > 10 ? 1 : 0;
    modelled += *check.modelled_per_hour;
    observed += check.observed_per_hour();
  }
  fit.modelled_share = observed > 0 ? modelled / observed : 0;
  return fit;
}

}  // namespace boulevard
