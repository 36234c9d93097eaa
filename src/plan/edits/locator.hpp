#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plan/street_plan.hpp"

namespace boulevard {

/// A point names nothing that is farther away than this.
inline constexpr double kFarthestPlaceM = 50;

/// The one way in which users name a place, for edits, counts and scripts alike.
///
/// `street` and `way` name all that has that name or id. With `at`, or `from` and `to`, they narrow the
/// search.
struct Locator {
  std::optional<LonLat> at = {};  ///< The nearest block of a street, junction or stop.
  std::optional<LonLat> from = {};
  std::optional<LonLat> to = {};
  std::optional<int64_t> way = {};
  std::string street = {};
  /// Forward is from `from` to `to`, or without them in the order of the way's nodes.
  Direction direction = Direction::kBoth;
  /// Instead of `direction`: the traffic that heads more or less this way, clockwise from north.
  std::optional<double> bearing_deg = {};
};

/// A stretch of a way. Distances run along its nodes, and `from_m` is the smaller.
struct WayPart {
  WayId way;
  double from_m = 0;
  double to_m = 0;
  Direction direction = Direction::kBoth;  ///< That was named, relative to the way.
  bool reversed = false;                   ///< The place's own forward is the way's backward.
};

/// What a locator may name: ways with lanes for motor traffic, or those and footways.
enum class WayScope : uint8_t { kStreets, kStreetsAndFootways };

/// The stretches that a locator names: at least one. `at` names the block, which runs between the nearest
/// places where streets meet or end. Throws `InputError`, which suggests near names but knows no file.
std::vector<WayPart> locate(const StreetPlan& plan, const Locator& place,
                            WayScope scope = WayScope::kStreets);

/// The place on a street that is nearest to `place.at`, as a stretch of no length. Throws likewise.
WayPart locate_point(const StreetPlan& plan, const Locator& place);

/// The stop of the plan's timetable that is nearest to `at`, of those called `name` if that is not empty.
/// Throws likewise.
StopId locate_stop(const StreetPlan& plan, const std::optional<LonLat>& at, const std::string& name);

std::vector<Vec2> line_of(const StreetPlan& plan, const WayPart& part);

}  // namespace boulevard
