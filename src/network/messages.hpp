#pragma once

#include <cstdint>
#include <vector>

#include "network/agents.hpp"
#include "network/itinerary.hpp"
#include "network/last_metres.hpp"
#include "network/sightings.hpp"

/// All that passes between Motion and the rest of the engine.
namespace boulevard {

/// What a bus, tram or train does at the end of its route. Unless it leaves, it gives `NeedsRoute` and stays
/// where it is until a `ChangeRoute` brings the next leg.
enum class LegEnd : uint8_t {
  kLeave,
  kHalt,    ///< It asks once it stands at the kerb.
  kSignal,  ///< It asks before it must brake, and once nobody is between it and the place.
};

/// Puts an agent on the street as soon as there is room. A route that starts at the start of a road that
/// enters the map is entered at speed, and one that ends at the end of a road that leaves it is left at
/// speed.
struct StartLeg {
  AgentId agent;
  uint64_t traits = 0;  ///< The lasting id from which its body, temper and pace are drawn.
  AgentKind kind = AgentKind::kCar;
  /// A vehicle's first and last roads are at least as long as it is.
  Route route;
  /// For people who walk together: the first of their group, itself included. All start in one batch.
  AgentId companion;
  /// For a person alone: the paths that join the route's start and its end to a door.
  Approach from_door = {};
  Approach to_door = {};
  Berth from_berth = {};     ///< For a car that pulls out of a space. Its route starts at `lane_front_m`.
  bool seeks_space = false;  ///< It does not arrive at the route's end, but sends `SeeksSpace`.
  bool under_way = false;    ///< A vehicle that appears in its lane at speed, as a run starts.
  LegEnd ending = LegEnd::kLeave;
  uint8_t sections = 1;  ///< Of a tram or train.
};

/// Answers `NeedsRoute`. It is dropped if the vehicle is by now committed to a road that is not on it. One
/// with no steps says to keep the present route. For a bus, tram or train it also sets a new goal.
struct ChangeRoute {
  AgentId agent;
  Route route;
  LegEnd ending = LegEnd::kLeave;
};

/// Answers `SeeksSpace` with a new goal. The route starts on the road that was asked about. A car that is no
/// longer on it, or cannot stop in time, asks for a route to the new goal.
struct Redirect {
  AgentId agent;
  Route route;
  Berth berth = {};  ///< The space to pull into. The route ends at its `lane_front_m`.
  bool seeks_space = false;
};

/// A way for a walker, from where it is. As an event it is the rest of the route of someone who has been in a
/// jam for long, and as a command a better one. That is dropped if the walker is no longer on it.
struct WalkAhead {
  AgentId agent;
  uint32_t ticket = 0;  ///< From the event, for the crowd to find the walker by.
  Route route;
};

struct Commands {
  std::vector<StartLeg> starts;
  std::vector<ChangeRoute> reroutes;
  std::vector<Redirect> redirects;
  std::vector<WalkAhead> detours;
  /// If not empty: the present time to drive each road to its end and get through the junction there, less
  /// the `wait_s` of the movement. Informed drivers judge their routes by it.
  std::vector<float> road_times_s;
};

struct Started {
  AgentId agent;
  Tick tick = 0;
};

struct Arrived {
  AgentId agent;
  Tick tick = 0;
  float travelled_m = 0;
  float free_s = 0;  ///< As in `Pose`.
};

/// A vehicle's front has passed a road's stop line, or it has arrived. The figures run from the stop line
/// before, or from its start.
struct LeftRoad {
  AgentId agent;
  Tick tick = 0;
  RoadId road;
  TurnId turn;  ///< None on arrival.
  uint32_t ticks = 0;
  float travelled_m = 0;
  float free_s = 0;
  AgentKind kind = AgentKind::kCar;
  bool whole = false;  ///< It neither started nor ended on this road.
};

struct LeftWalkway {
  AgentId agent;
  Tick tick = 0;
  Traversal traversal;
  uint32_t ticks = 0;
  float travelled_m = 0;
  float free_s = 0;
};

/// A driver has left the route, or finds it markedly slower than it was. The new one starts on `from`.
struct NeedsRoute {
  AgentId agent;
  RoadId from;
  RoadId to;
  float end_m = 0;
  bool lost = false;  ///< It has no route at all, so the answer cannot be put off.
  /// A bus, tram or train that asks and is not lost has come to the end of a leg.
  AgentKind kind = AgentKind::kCar;
};

/// A driver who is to park is on the last road of the route, or about to be. It is sent again every few
/// seconds until a `Redirect` comes, and by a driver who has missed the space.
struct SeeksSpace {
  AgentId agent;
  RoadId road;
  float from_m = 0;  ///< The first place along the road at which its front can still stop.
};

/// Given for each road that has vehicles on it, every `kSampleTicks`.
struct RoadSample {
  RoadId road;
  uint16_t vehicles = 0;
  uint16_t queued = 0;
  float longest_stay_s = 0;  ///< Of those on it now.
};

/// Given for each walkway that has people on it, every `kSampleTicks`.
struct WalkwaySample {
  WalkwayId walkway;
  uint32_t people = 0;
  float peak_density_m2 = 0;  ///< People per square metre where it is most crowded.
  float jam_s = 0;            ///< The longest that any of them has been in a jam on it.
};

inline constexpr Tick kSampleTicks = 100;

/// A ring of vehicles, each waiting for the next, was found and broken at the end of this road.
struct Deadlock {
  RoadId road;
};

/// What one tick gave. Each list is in an order that no driver affects.
struct Events {
  std::vector<Started> started;
  std::vector<Arrived> arrived;
  std::vector<LeftRoad> left_road;
  std::vector<LeftWalkway> left_walkway;
  std::vector<NeedsRoute> needs_route;
  std::vector<SeeksSpace> seeks_space;
  std::vector<WalkAhead> jammed;
  std::vector<RoadSample> road_samples;
  std::vector<WalkwaySample> walkway_samples;
  std::vector<Deadlock> deadlocks;
  std::vector<VehicleSighting> vehicle_sightings;
  std::vector<WalkerSighting> walker_sightings;

  void clear() {
    started.clear();
    arrived.clear();
    left_road.clear();
    left_walkway.clear();
    needs_route.clear();
    seeks_space.clear();
    jammed.clear();
    road_samples.clear();
    walkway_samples.clear();
    deadlocks.clear();
    vehicle_sightings.clear();
    walker_sightings.clear();
  }
};

/// Sums over all the ticks so far.
struct ModeTotals {
  uint64_t agent_ticks = 0;
  uint64_t travelled_mm = 0;
};

}  // namespace boulevard
