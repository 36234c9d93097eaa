#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "simulation/study/outcome.hpp"

/// The measures of a whole run and of one segment, under the keys that files give them.
namespace boulevard {

enum class Unit : uint8_t { kCount, kSeconds, kHours, kMetres, kKmh, kKilograms };

struct Reading {
  std::string key;  ///< "car.mean_trip_s". Scripts match on these, so none may change.
  std::string_view group;
  std::string_view label;
  Unit unit = Unit::kCount;
  double value = 0;
  bool applies = true;  ///< False where the run has nothing of the kind, such as no timetable.
};

/// The same list for every run, whichever of them apply. Those of trips are over the routed ones in `trips`.
std::vector<Reading> readings_of(const Outcome& outcome, const std::vector<TripOutcome>& trips);

struct SegmentMeasure {
  std::string_view key;
  double (*read)(const StreetResult&);
  /// For a mean: how many it is over, since it means nothing with none. Null for a sum.
  uint32_t (*among)(const StreetResult&);
};

enum SegmentMeasureIndex : size_t { kSegmentCars, kSegmentWalkers, kSegmentMeasures = 12 };
extern const std::array<SegmentMeasure, kSegmentMeasures> kSegmentMeasureList;

/// Figures by time of day.
struct Timeline {
  struct Period {
    std::array<uint32_t, kTravelModes> trips = {};  ///< By the time of departure, as is the next.
    std::array<double, kTravelModes> mean_trip_s = {};
    std::array<uint32_t, kTravelModes> unfinished = {};
    double mean_queue = 0;

    /// The end of a run cuts its last trips short, which would look like a fall in their times.
    bool has_mean_trip(size_t mode) const { return unfinished.at(mode) * 4 < trips.at(mode); }
  };
  uint32_t first_s = 0;
  uint32_t period_s = 0;
  std::vector<Period> periods;
};

/// Quarters of an hour for a few hours, and longer periods for longer runs.
uint32_t period_for(const Outcome& outcome);
Timeline timeline_of(const Outcome& outcome, const std::vector<TripOutcome>& trips, uint32_t period_s);

}  // namespace boulevard
