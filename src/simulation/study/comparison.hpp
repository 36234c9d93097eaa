#pragma once

#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "measure/statistics.hpp"
#include "simulation/study/readings.hpp"

namespace boulevard {

struct ComparedMeasure {
  Reading reading;  ///< Its value means nothing.
  PairedRuns runs;
};

struct ComparedSegment {
  int64_t way = 0;
  std::string name;
  Polyline line;
  /// A mean takes only the pairs in which both runs had somebody there.
  std::array<PairedRuns, kSegmentMeasures> measures;
};

struct ComparedPeriod {
  std::array<PairedRuns, kTravelModes> mean_trip_s;
  PairedRuns mean_queue;
};

/// Some of the trips: those of one purpose, or from one neighbourhood.
struct ComparedGroup {
  uint64_t trips = 0;  ///< In all the pairs together.
  PairedRuns mean_trip_s;
};

/// The upper bounds of the classes into which trips fall by how much longer they take. One more has the rest.
inline constexpr std::array<double, 6> kGainBoundsS = {-300, -120, -30, 30, 120, 300};
using GainCounts = std::array<uint64_t, kGainBoundsS.size() + 1>;

/// The most in any one pair.
struct TripTroubles {
  uint32_t lost = 0;      ///< Only the base could route them.
  uint32_t gained = 0;    ///< Only the change could.
  uint32_t unpaired = 0;  ///< Only one of the runs had them, or had come to them by its end.
  uint32_t unfinished_in_base = 0;
  uint32_t unfinished_in_change = 0;
};

/// Gathers pairs of runs, each of a base and a changed scenario. Trips are paired by id, and count under the
/// mode that they have in the base. Only those that both runs could route are compared.
struct Comparison {
  void add(const Outcome& base, const Outcome& change);

  /// The key must be one of `readings_of`.
  const ComparedMeasure& measure(std::string_view key) const;

  std::vector<std::pair<uint64_t, uint64_t>> seeds;
  std::vector<ComparedMeasure> measures;
  std::map<std::string, ComparedSegment> segments;  ///< By id.
  TripTroubles troubles;
  std::array<GainCounts, kTravelModes> gains = {};
  std::map<std::string, ComparedGroup> purposes;
  double cell_m = 0;
  std::map<std::pair<int32_t, int32_t>, ComparedGroup> origins;  ///< By cell, east and north.
  uint32_t period_s = 0;
  std::map<uint32_t, ComparedPeriod> periods;  ///< By their start.
};

}  // namespace boulevard
