#include <algorithm>
#include <array>

#include "measure/measures.hpp"

namespace boulevard {
namespace {

/// The part of a quarter of an hour that was measured.
struct Quarter {
  uint32_t start_s = 0;
  double length_s = 0;
  uint32_t samples = 0;

  Flow flow(const Passings& passings) const {
    return {start_s,
            passings.count,
            passings.count * 3600.0 / length_s,
            passings.mean_speed_kmh(),
            passings.delay_s() / maths::max(passings.count, 1U),
            passings.delay_s() / length_s};
  }
};

Quarter quarter_of(uint32_t period, Tick from, Tick now) {
  const Tick start = (from / kQuarterTicks + period) * kQuarterTicks;
  const Tick first = maths::max(start, from);
  const Tick end = maths::max(first + 1, maths::min(start + kQuarterTicks, now));
  const uint32_t samples =
      (end + kSampleTicks - 1) / kSampleTicks - (first + kSampleTicks - 1) / kSampleTicks;
  return {start / kTicksPerSecond, seconds_of(end - first), maths::max(samples, 1U)};
}

template <class Row>
std::vector<Row> in_order_of_place(Span<const Row> rows) {
  std::vector<Row> sorted(rows.begin(), rows.end());
  std::sort(sorted.begin(), sorted.end(), [](const Row& a, const Row& b) { return a.place < b.place; });
  return sorted;
}

}  // namespace

char fruin_level(double density_m2) {
  // Fruin's bounds are 35, 25, 15, 10 and 5 square feet for each person.
  constexpr std::array<double, 5> kLeastSpaceM2 = {3.25, 2.32, 1.39, 0.93, 0.46};
  char level = 'A';
  for (const double space_m2 : kLeastSpaceM2) {
    if (density_m2 * space_m2 > 1) ++level;
  }
  return level;
}

/// Gathers the ledgers' rows into results.
class Measures::Report {
 public:
  explicit Report(const Measures& measures)
      : measures_(measures),
        network_(*measures.network_),
        driven_(network_.streets.size()),
        walked_(network_.streets.size()) {
    results_.streets.resize(network_.streets.size());
  }

  void add_vehicles(uint32_t period, const Quarter& quarter) {
    for (const auto& [road, sums] : in_order_of_place(measures_.roads_.rows(period))) {
      const StreetId street = network_.roads[road].street;
      Flow flow = quarter.flow(sums.passings);
      flow.mean_queue = static_cast<double>(sums.queued) / quarter.samples;
      const bool forward = network_.streets[street].forward == RoadId(road);
      results_.segments.push_back({street, {}, forward, false, flow, sums.longest_queue});
      StreetResult& result = results_.streets[street];
      result.deadlocks += sums.deadlocks;
      result.queued_s += sums.queued * seconds_of(kSampleTicks);
      result.longest_queue = maths::max(result.longest_queue, sums.longest_queue);
      driven_[street].add(sums.passings);
    }
    for (const auto& [movement, passings] : in_order_of_place(measures_.movements_.rows(period))) {
      results_.turns.push_back({MovementId(movement), {}, quarter.flow(passings)});
    }
  }

  void add_transit(uint32_t period, const Quarter& quarter) {
    const auto kind_of = [](uint32_t place) {
      return static_cast<AgentKind>(static_cast<uint32_t>(AgentKind::kBus) + place % kTransitKinds);
    };
    for (const auto& [place, passings] : in_order_of_place(measures_.transit_roads_.rows(period))) {
      const RoadId road(place / kTransitKinds);
      const StreetId street = network_.roads[road].street;
      const bool forward = network_.streets[street].forward == road;
      results_.segments.push_back({street, {}, forward, false, quarter.flow(passings), 0, kind_of(place)});
      results_.streets[street].transit_vehicles += passings.count;
    }
    for (const auto& [place, passings] : in_order_of_place(measures_.transit_movements_.rows(period)))
      results_.turns.push_back(
          {MovementId(place / kTransitKinds), {}, quarter.flow(passings), kind_of(place)});
  }

  void add_people(uint32_t period, const Quarter& quarter) {
    for (const auto& [code, passings] : in_order_of_place(measures_.sidewalks_.rows(period))) {
      results_.segments.push_back({StreetId(code / 2), {}, code % 2 == 0, true, quarter.flow(passings), 0});
      walked_[code / 2].add(passings);
    }
    for (const auto& [code, passings] : in_order_of_place(measures_.footways_.rows(period))) {
      const Traversal step = {code};
      results_.segments.push_back({{}, step.walkway(), !step.backward(), true, quarter.flow(passings), 0});
    }
    for (const auto& [crossing, passings] : in_order_of_place(measures_.crossings_.rows(period))) {
      results_.turns.push_back({{}, CrossingId(crossing), quarter.flow(passings)});
    }
  }

  StreetResults finish() {
    for (uint32_t street = 0; street < driven_.count(); ++street) {
      StreetResult& result = results_.streets[street];
      result.cars = driven_[street].count;
      result.mean_speed_kmh = driven_[street].mean_speed_kmh();
      result.delay_s = driven_[street].delay_s() / maths::max(result.cars, 1U);
      result.walkers = walked_[street].count;
      result.walk_delay_s = walked_[street].delay_s() / maths::max(result.walkers, 1U);
    }
    for (const auto& [index, sums] : in_order_of_place(measures_.walkways_.rows(0))) {
      results_.walkways.push_back({WalkwayId(index), sums.passings.count, sums.passings.mean_speed_kmh(),
                                   sums.peak_density_m2, fruin_level(sums.peak_density_m2)});
      if (!runs_along_street(network_.walkways[index])) continue;
      double& peak_m2 = results_.streets[network_.walkways[index].street].peak_density_m2;
      peak_m2 = maths::max<double>(peak_m2, sums.peak_density_m2);
    }
    return std::move(results_);
  }

 private:
  const Measures& measures_;
  const Network& network_;
  Table<Passings> driven_;  ///< By street.
  Table<Passings> walked_;
  StreetResults results_;
};

StreetResults Measures::results(Tick now) const {
  Report report(*this);
  for (uint32_t period = 0; period < quarters_; ++period) {
    const Quarter quarter = quarter_of(period, from_, now);
    report.add_vehicles(period, quarter);
    report.add_transit(period, quarter);
    report.add_people(period, quarter);
  }
  StreetResults results = report.finish();
  results.from_s = seconds_of(maths::min(from_, now));
  results.to_s = seconds_of(now);
  if (details_) details_->report(results);
  return results;
}

}  // namespace boulevard
