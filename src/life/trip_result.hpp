#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/vec2.hpp"
#include "routing/travel_mode.hpp"

namespace boulevard {

enum class TripStatus : uint8_t {
  kWaiting,  ///< Not yet due, or held at the kerb until there is room.
  kUnderWay,
  kArrived,
  kUnroutable,
  kCrashed,
};

/// As files spell it.
constexpr const char* name_of(TripStatus status) {
  if (status == TripStatus::kWaiting) return "waiting";
  if (status == TripStatus::kUnderWay) return "under_way";
  if (status == TripStatus::kCrashed) return "crashed";
  return status == TripStatus::kArrived ? "arrived" : "unroutable";
}

/// A row of trips.csv.
struct TripResult {
  std::string id;
  TravelMode mode = TravelMode::kCar;
  TripStatus status = TripStatus::kWaiting;
  double depart_s = 0;  ///< As planned, or as put off by running late.
  std::optional<double> arrive_s;
  double length_m = 0;  ///< Travelled so far.
  /// The time from the planned departure, to arrival or to now, beyond what `length_m` of the same route
  /// takes when empty and all green.
  double delay_s = 0;
  const char* reason = "";  ///< Why it is unroutable.
  Vec2 from = {};           ///< Where it starts.
  // For a trip of the population.
  std::optional<uint32_t> person = {};  ///< The lasting number; none for a visitor.
  const char* purpose = "";
};

}  // namespace boulevard
