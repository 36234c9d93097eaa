#pragma once

#include <cstddef>
#include <cstdint>

#include "network/agents.hpp"
#include "network/itinerary.hpp"
#include "network/last_metres.hpp"
#include "network/walkways.hpp"

/// A walker keeps one slot from its door to its arrival. There it has a small `Body`, which is visited on
/// every beat, and a larger `Mind`, which is visited only when it has something to decide.
namespace boulevard::crowd {

inline constexpr uint32_t kMostNeighbours = 8;

/// Sorts after every place.
inline constexpr Point kNowhere = {INT32_MAX, -1};

/// What a walker has to do besides walking on.
enum class Errand : uint8_t { kNone, kBeforeCrossing, kOnCrossing };

struct alignas(32) Body {
  Point at = kNowhere;  ///< At the latest beat; with a row, at the next.
  Vec2f velocity;
  uint32_t travelled_mm = 0;
  uint16_t stride_mm = 0;  ///< In each beat of a cruise.
  int8_t facing_x = 0;     ///< The way it wants to go, in 127ths.
  int8_t facing_y = 0;
  int8_t level = 0;
  /// For this many more beats it walks straight on at `velocity`, unless somebody comes near.
  uint8_t cruise_beats = 0;
  uint8_t neighbours = 0;
  uint8_t reach_dm = 0;  ///< How far it need look for its neighbours in a crowd; 0 outside one.
  uint8_t next_reach_dm = 0;
  bool in_row = false;
  Errand errand = Errand::kNone;
  bool on_street : 1 = false;
  bool in_group : 1 = false;
  bool queues : 1 = false;     ///< At a kerb, or behind others who do.
  bool stuck : 1 = false;      ///< It has been getting nowhere.
  bool hemmed_in : 1 = false;  ///< It queues, and has less than `kTightM`.

  constexpr Vec2f facing() const {
    return Vec2f{static_cast<float>(facing_x), static_cast<float>(facing_y)} * (1.0F / 127);
  }
  constexpr void face(Vec2f direction) {
    facing_x = static_cast<int8_t>(direction.x * 127);
    facing_y = static_cast<int8_t>(direction.y * 127);
  }
};
static_assert(sizeof(Body) == 32);

/// How a piece stands to the paths between a route and its doors.
enum class Lead : uint8_t { kNone, kFromDoor, kEndsRoute, kToDoor };

/// Those paths, for one walker. A piece of them counts as the place where the route starts or ends.
struct DoorPaths {
  Approach from;
  Approach to;
};

/// A straight stretch of a walker's way. Its surface is a capsule: all within `half_m` of its centre line.
struct Piece {
  Point to;
  Vec2f direction;
  float length_m = 0;
  float half_m = 0;  ///< For the walker's centre, so less than half the walkway's width.
  float to_m = 0;    ///< Along its walkway, in the direction of travel.
  Traversal step;
  uint32_t serial = 0;  ///< How many steps came before.
  uint32_t vertex = 0;  ///< Of the walkway's polyline at or after `to`, counted in the direction of travel.
  CrossingId crossing;
  WalkwayKind kind = WalkwayKind::kFootway;
  int8_t level = 0;
  bool ends_step : 1 = false;  ///< `vertex` is the walkway's last.
  bool last : 1 = false;       ///< The walk ends at `to`.
  Lead lead = Lead::kNone;     ///< On the path of a door, `vertex` counts in its `Approach`.

  constexpr float from_m() const { return to_m - length_m; }
  constexpr bool is_door_path() const { return lead == Lead::kFromDoor || lead == Lead::kToDoor; }
};

/// The part of a crossing that a walker may be in, along the walkway in the direction of travel.
struct Claim {
  // From the network, along the polyline.
  float near_kerb_m = 0;
  float far_kerb_m = 0;
  float length_m = 0;

  float from_m = 0;
  float to_m = 0;
  float at_m = 0;
  uint32_t waiting_since = kNoIndex;
  uint8_t leave_beats = 0;         ///< For this many more beats it may pass the kerb.
  bool listed = false;             ///< On this beat, so the junction's answer is valid.
  bool held = false;               ///< By a shut gate or a vehicle: it stops short of `to_m`.
  bool no_room : 1 = false;        ///< The gate is open, but those ahead cannot get off the crossing.
  bool passes_behind : 1 = false;  ///< It is lined up to pass behind a vehicle that stands in its way.
};

/// Where a walker entered the first walkway that it has not yet been reported to have left.
struct Entry {
  Traversal step;
  uint32_t serial = 0;
  Tick tick = 0;
  uint32_t travelled_mm = 0;
  float free_s = 0;  ///< As in `Pose`.
  WalkwayKind kind = WalkwayKind::kFootway;
};

/// Someone who only walks on needs no more than its first two cache lines.
struct alignas(64) Mind {
  /// The walker is always on the surface of one of these two. The second starts where the first ends.
  Piece piece;
  Piece next;
  float pace_m_s = 0;
  float line = 0;  ///< Where it likes to walk, from -1 at the far edge to 1 at the side that people keep to.
  float along_m = 0;  ///< On the walkway of `piece`, when it last had a row.
  uint16_t jam_beats = 0;
  uint16_t jam_here_beats = 0;  ///< On this walkway.
  uint8_t stuck_beats = 0;
  uint8_t held_beats = 0;  ///< Since it found a vehicle standing in its way.
  bool ends_at_door = false;
  AgentId agent;  ///< None in a free slot.
  Range route;    ///< In the pool of steps; empty for a wanderer.

  Claim claim;  ///< For `piece`, if that is on a crossing.
  Claim next_claim;

  float end_m = 0;          ///< On the last step, in the direction of travel.
  float behind_half_m = 0;  ///< That of the piece before `piece`, unless it was on a crossing.
  Entry entry;
  AgentId group;                ///< None for someone alone.
  uint32_t partner = kNoIndex;  ///< The slot of the group's next member, in a ring; its own if it has doors.
  float abreast_m = 0;          ///< Its place beside `line`.
  float route_m = 0;            ///< For one of a group: the length of the steps before `entry`.
  // NOLINTNEXTLINE(*-avoid-c-arrays): std::array is not for CUDA
  Traversal drawn[4];  ///< A wanderer's latest steps, by serial.
};
static_assert(offsetof(Mind, claim) == 128);
static_assert(sizeof(Mind) == 256);

constexpr bool is_by_square(const Mind& mind) {
  return mind.piece.kind == WalkwayKind::kSquare || mind.next.kind == WalkwayKind::kSquare;
}

constexpr Errand errand_of(const Mind& mind) {
  if (mind.piece.crossing) return Errand::kOnCrossing;
  return mind.next.crossing ? Errand::kBeforeCrossing : Errand::kNone;
}

/// Stairs are climbed at about half the speed of level walking.
constexpr float free_pace_m_s(const Mind& mind, WalkwayKind kind) {
  return kind == WalkwayKind::kSteps ? 0.5F * mind.pace_m_s : mind.pace_m_s;
}

}  // namespace boulevard::crowd
