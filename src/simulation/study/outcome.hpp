#pragma once

#include <string>
#include <vector>

#include "measure/street_results.hpp"
#include "network/geometry/polyline.hpp"
#include "network/network.hpp"
#include "plan/edits/edit.hpp"
#include "routing/travel_mode.hpp"
#include "simulation/summary.hpp"

namespace boulevard {

class Simulation;

inline constexpr size_t kTravelModes = 3;

/// A trip that fell due after the warm-up.
struct TripOutcome {
  uint64_t key = 0;  ///< A digest of its id.
  double depart_s = 0;
  float time_s = 0;  ///< So far, if it has not finished.
  float delay_s = 0;
  float length_m = 0;
  Vec2 from;
  const char* purpose = "";
  TravelMode mode = TravelMode::kCar;
  bool routed = false;
  bool finished = false;
};

struct SegmentOutcome {
  std::string id;
  int64_t way = 0;
  std::string name;
  Polyline line;
  StreetResult result;
};

/// The streets in one quarter of an hour.
struct QuarterOutcome {
  uint32_t start_s = 0;
  double mean_queue = 0;  ///< Vehicles standing still, on the whole map.
};

/// What a run in detail came to, in a form that outlives it and its network.
struct Outcome {
  Summary summary;
  DetailTotals totals;
  double from_s = 0;  ///< The time that was measured.
  double to_s = 0;
  std::vector<TripOutcome> trips;  ///< In order of key.
  std::vector<SegmentOutcome> segments;
  std::vector<QuarterOutcome> quarters;
  std::vector<EditRecord> edits;
};

/// `results` are the simulation's own, and `ids` name its streets.
Outcome outcome_of(const Simulation& simulation, const StreetResults& results, const Table<std::string>& ids);

/// From junction centre to junction centre, so that the lines join up on a map.
Polyline whole_line_of(const Network& network, const Street& street);

}  // namespace boulevard
