#include "simulation/study/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "network/geometry/box_grid.hpp"

namespace boulevard {
namespace {

struct TripPairs {
  std::vector<TripOutcome> base;
  std::vector<TripOutcome> change;
  TripTroubles troubles;
};

TripPairs pair_trips(const std::vector<TripOutcome>& base, const std::vector<TripOutcome>& change) {
  TripPairs pairs;
  TripTroubles& troubles = pairs.troubles;
  troubles.unpaired = static_cast<uint32_t>(base.size() + change.size());
  auto other = change.begin();
  for (const TripOutcome& trip : base) {
    while (other != change.end() && other->key < trip.key) ++other;
    if (other == change.end() || other->key != trip.key) continue;
    TripOutcome changed = *other++;
    troubles.unpaired -= 2;
    troubles.lost += trip.routed && !changed.routed ? 1 : 0;
    troubles.gained += !trip.routed && changed.routed ? 1 : 0;
    if (!trip.routed || !changed.routed) continue;
    troubles.unfinished_in_base += trip.finished ? 0 : 1;
    troubles.unfinished_in_change += changed.finished ? 0 : 1;
    changed.mode = trip.mode;
    changed.depart_s = trip.depart_s;
    pairs.base.push_back(trip);
    pairs.change.push_back(changed);
  }
  return pairs;
}

void keep_the_worst(TripTroubles& worst, const TripTroubles& troubles) {
  for (const auto count : {&TripTroubles::lost, &TripTroubles::gained, &TripTroubles::unpaired,
                           &TripTroubles::unfinished_in_base, &TripTroubles::unfinished_in_change})
    worst.*count = std::max(worst.*count, troubles.*count);
}

void compare_readings(std::vector<Reading> base, const std::vector<Reading>& change,
                      std::vector<ComparedMeasure>& measures) {
  for (size_t k = 0; k < base.size(); ++k) {
    const bool applies = base[k].applies || change[k].applies;
    if (k == measures.size()) measures.push_back({base[k], {}});
    measures[k].reading.applies = measures[k].reading.applies || applies;
    measures[k].runs.add(base[k].value, change[k].value);
  }
}

/// Finds a segment in the other run. An edit that adds a junction splits one, and the new piece has an id of
/// its own: it is set against the segment of the same way that it lies on.
class Counterparts {
 public:
  explicit Counterparts(const std::vector<SegmentOutcome>& segments) {
    for (const SegmentOutcome& segment : segments) {
      by_id_.emplace(segment.id, &segment);
      by_way_[segment.way].push_back(&segment);
    }
  }

  bool has(const SegmentOutcome& segment) const { return by_id_.contains(segment.id); }

  /// Empty for a street that is not there at all.
  StreetResult of(const SegmentOutcome& segment) const {
    if (const auto same = by_id_.find(segment.id); same != by_id_.end()) return same->second->result;
    const auto pieces = by_way_.find(segment.way);
    if (pieces == by_way_.end()) return {};
    const Vec2 middle = place_along(segment.line, length_of(segment.line) / 2).at;
    StreetResult found;
    double nearest_m = 10;
    for (const SegmentOutcome* piece : pieces->second) {
      const double away_m = nearest_on(piece->line, middle).distance_m;
      if (away_m >= nearest_m) continue;
      nearest_m = away_m;
      found = piece->result;
    }
    return found;
  }

 private:
  std::unordered_map<std::string_view, const SegmentOutcome*> by_id_;
  std::unordered_map<int64_t, std::vector<const SegmentOutcome*>> by_way_;
};

void compare_segments(const Outcome& base, const Outcome& change,
                      std::map<std::string, ComparedSegment>& segments) {
  const auto add = [&](const SegmentOutcome& segment, const StreetResult& before, const StreetResult& after) {
    const auto [entry, is_new] = segments.try_emplace(segment.id);
    if (is_new) entry->second = {segment.way, segment.name, segment.line, {}};
    for (size_t k = 0; k < kSegmentMeasures; ++k) {
      const SegmentMeasure& measure = kSegmentMeasureList.at(k);
      if (measure.among == nullptr || (measure.among(before) > 0 && measure.among(after) > 0))
        entry->second.measures.at(k).add(measure.read(before), measure.read(after));
    }
  };
  const Counterparts in_base(base.segments);
  const Counterparts in_change(change.segments);
  for (const SegmentOutcome& segment : change.segments) add(segment, in_base.of(segment), segment.result);
  for (const SegmentOutcome& segment : base.segments) {
    if (!in_change.has(segment)) add(segment, segment.result, in_change.of(segment));
  }
}

/// `key_of(trip)` says which group a trip is in.
template <class Key, class KeyOf>
void compare_groups(const TripPairs& pairs, const KeyOf& key_of, std::map<Key, ComparedGroup>& groups) {
  struct Sums {
    double base_s = 0;
    double change_s = 0;
    uint32_t trips = 0;
  };
  std::map<Key, Sums> sums;
  for (size_t k = 0; k < pairs.base.size(); ++k) {
    Sums& group = sums[key_of(pairs.base[k])];
    group = {group.base_s + pairs.base[k].time_s, group.change_s + pairs.change[k].time_s, group.trips + 1};
  }
  for (const auto& [key, group] : sums) {
    groups[key].trips += group.trips;
    groups[key].mean_trip_s.add(group.base_s / group.trips, group.change_s / group.trips);
  }
}

/// A round size that gives each cell a few dozen trips, if they are spread evenly.
double cell_size_m(const std::vector<TripOutcome>& trips) {
  constexpr double kTripsPerCell = 30;
  constexpr double kMostCells = 900;
  constexpr double kStepM = 50;
  if (trips.empty()) return kStepM;
  Box box;
  for (const TripOutcome& trip : trips) box.add(trip.from);
  const double cells = maths::clamp(static_cast<double>(trips.size()) / kTripsPerCell, 1.0, kMostCells);
  const Vec2 size = box.high - box.low;
  return kStepM * maths::max(2.0, std::ceil(std::sqrt(size.x * size.y / cells) / kStepM));
}

void compare_timelines(const Timeline& base, const Timeline& change,
                       std::map<uint32_t, ComparedPeriod>& periods) {
  for (size_t k = 0; k < base.periods.size(); ++k) {
    const uint32_t start_s = base.first_s + static_cast<uint32_t>(k) * base.period_s;
    const size_t other = (start_s - change.first_s) / base.period_s;
    if (start_s < change.first_s || other >= change.periods.size()) continue;
    const Timeline::Period& before = base.periods[k];
    const Timeline::Period& after = change.periods[other];
    ComparedPeriod& period = periods[start_s];
    period.mean_queue.add(before.mean_queue, after.mean_queue);
    for (size_t mode = 0; mode < kTravelModes; ++mode) {
      if (before.has_mean_trip(mode))
        period.mean_trip_s.at(mode).add(before.mean_trip_s.at(mode), after.mean_trip_s.at(mode));
    }
  }
}

}  // namespace

void Comparison::add(const Outcome& base, const Outcome& change) {
  const TripPairs pairs = pair_trips(base.trips, change.trips);
  if (seeds.empty()) {
    cell_m = cell_size_m(pairs.base);
    period_s = period_for(base);
  }
  seeds.emplace_back(base.summary.seed, change.summary.seed);
  keep_the_worst(troubles, pairs.troubles);
  compare_readings(readings_of(base, pairs.base), readings_of(change, pairs.change), measures);
  compare_segments(base, change, segments);
  compare_timelines(timeline_of(base, pairs.base, period_s), timeline_of(change, pairs.change, period_s),
                    periods);
  for (size_t k = 0; k < pairs.base.size(); ++k) {
    const double longer_s = pairs.change[k].time_s - pairs.base[k].time_s;
    const auto rank = std::lower_bound(kGainBoundsS.begin(), kGainBoundsS.end(), longer_s);
    ++gains.at(static_cast<size_t>(pairs.base[k].mode)).at(static_cast<size_t>(rank - kGainBoundsS.begin()));
  }
  const auto purpose_of = [](const TripOutcome& trip) { return std::string(trip.purpose); };
  const auto cell_of = [this](const TripOutcome& trip) {
    return std::pair(static_cast<int32_t>(std::floor(trip.from.x / cell_m)),
                     static_cast<int32_t>(std::floor(trip.from.y / cell_m)));
  };
  compare_groups(pairs, purpose_of, purposes);
  compare_groups(pairs, cell_of, origins);
}

const ComparedMeasure& Comparison::measure(std::string_view key) const {
  const auto has_key = [key](const ComparedMeasure& measure) { return measure.reading.key == key; };
  return measures.at(
      static_cast<size_t>(std::find_if(measures.begin(), measures.end(), has_key) - measures.begin()));
}

}  // namespace boulevard
