#pragma once

#include <array>
#include <optional>

#include "life/population/habits.hpp"

namespace boulevard {

/// A tour while it is being planned. Times are seconds since the day's own midnight.
struct TourDraft {
  struct Stop {
    Location at;
    Purpose purpose = Purpose::kHome;
    double stay_s = 0;
    double set_off_s = 0;
    double arrive_s = 0;
  };

  Span<const Stop> stops() const { return {all_stops.data(), count}; }
  double begin_s() const { return all_stops[0].set_off_s; }
  double end_s() const { return all_stops.at(count - 1).arrive_s; }

  /// At the most: a stop, work, lunch, work, a stop and home.
  std::array<Stop, 6> all_stops;
  uint32_t count = 0;
  PersonId person;
  CarId car;
  TravelMode mode = TravelMode::kWalk;
};

/// What a tour is for.
struct TourAim {
  Location home;
  Location at;
  Wish wish;
  bool may_drive = false;
  bool may_stop = true;  ///< Elsewhere on the way.
};

/// Chooses the mode by the way there and back, then stops that suit the mode, and times it all to arrive as
/// wished, as far as the day allows. None if no mode will do. It names no person or car.
std::optional<TourDraft> draft_tour(const TourAim& aim, const Opportunities& world, Random& random);

}  // namespace boulevard
