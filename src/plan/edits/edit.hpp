#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plan/edits/locator.hpp"

namespace boulevard {

enum class EditKind : uint8_t {
  kClose,
  kOneWay,
  kLanes,
  kBusLane,
  kWidenSidewalk,
  kRemoveParking,
  kSpeedLimit,
  kModalFilter,
  kCrossing,
  kBanTurn,
  kControl,
  kSignalTiming,
  kMoveStop,
  kNewStreet,
};

/// As files spell it.
std::string_view name_of(EditKind kind);

/// One change to a map. docs/edits.md says which kinds take which fields.
struct Edit {
  EditKind kind = EditKind::kClose;
  Locator place = {};
  std::optional<double> start_s = {};  ///< Since the first midnight.
  std::optional<double> end_s = {};

  bool except_buses = false;
  bool except_access = false;  ///< Trips that start or end on the street.
  std::optional<uint32_t> forward_lanes = {};
  std::optional<uint32_t> backward_lanes = {};
  std::optional<double> width_m = {};
  std::optional<Side> side = {};  ///< Looking along the place's direction.
  std::optional<double> speed_kmh = {};
  std::optional<CrossingKind> crossing = {};
  std::optional<Control> control = {};
  std::vector<double> greens_s = {};
  std::optional<double> cycle_s = {};
  std::optional<double> offset_s = {};
  std::string stop = {};  ///< Its name or its id in the timetable.
  std::vector<LonLat> line = {};
  std::string name = {};

  std::string source = {};  ///< Where it was written, such as "closed.toml:7", for messages.
};

/// A call that a line's buses no longer make.
struct SkippedStop {
  std::string line;
  std::string stop;
  Vec2 at;
};

/// What an edit matched, for reports.
struct EditRecord {
  EditKind kind = EditKind::kClose;
  std::string description;           ///< One plain sentence, without its times or a full stop.
  std::vector<std::string> streets;  ///< The names of those that it touches, each once.
  double length_m = 0;               ///< 0 for a junction, a stop or another single place.
  /// In the plan's metres. A single place is a line of one point.
  std::vector<std::vector<Vec2>> lines;
  std::optional<double> start_s;
  std::optional<double> end_s;
  std::vector<SkippedStop> skipped_stops;
};

}  // namespace boulevard
