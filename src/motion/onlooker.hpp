#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/phase_driver.hpp"
#include "motion/junctions/junction_state.hpp"
#include "motion/settings.hpp"
#include "network/agents.hpp"
#include "network/network.hpp"

namespace boulevard {

class Easings;
struct TrafficState;
struct CrowdState;
struct VergeState;

/// A vehicle's lamps, as a set of bits.
using Lamps = uint8_t;
inline constexpr Lamps kBrakeLamps = 1;
inline constexpr Lamps kLeftIndicator = 2;
inline constexpr Lamps kRightIndicator = 4;

/// An agent seen from near by.
struct Figure {
  Pose pose;
  Lamps lamps = 0;
};

/// An agent seen from afar, which costs much less.
struct Speck {
  Point at;
  Vec2f velocity;
  float z_m = 0;
  AgentKind kind = AgentKind::kPerson;
};

/// What is asked for. The answer may hold more.
struct Sight {
  enum Reach : uint8_t { kHidden, kFar, kNear };

  Point low;  ///< The corners of a box round all that is wanted.
  Point high;
  Point focus;
  float near_m = 0;         ///< Figures are wanted this near the focus, and specks beyond.
  Span<const Reach> roads;  ///< The same for the vehicles on each road, or turning into it.
};

struct Seen {
  std::vector<Figure> figures;
  std::vector<Speck> specks;
};

/// `Seen`, for phases.
struct SeenView {
  Collector<Figure> figures;
  Collector<Speck> specks;
};

enum class Wait : uint8_t {
  kNone,
  kRedLight,
  kStopSign,
  kGivesWay,
  kJunctionTaken,
  kNoRoomBeyond,
  kPeople,
  kLaneChange,
  kDeadlock,
  kTraffic,  ///< For a vehicle: none of the above. For a person: a gap in which to cross.
  kCrowd,
};

/// What one agent is doing, and why.
struct Doings {
  Figure figure;
  /// From where it is, as far as it has decided. Only the steps and the two ends are filled in.
  Route ahead;
  bool has_goal = false;
  Wait wait = Wait::kNone;  ///< In a queue: what its first vehicle waits for.
  uint32_t queued_ahead = 0;
  float waited_s = 0;
};

/// The vehicles on one road at one instant.
struct RoadCensus {
  uint32_t vehicles = 0;
  uint32_t standing = 0;
  float summed_m_s = 0;
};

/// Reads Motion between two ticks, and changes nothing. It is invalid after the next tick.
class Onlooker {
 public:
  /// `view` is the network where the driver runs its phases.
  Onlooker(const Network& network, const NetworkView& view, const MotionSettings& settings,
           PhaseDriver driver, TrafficState& traffic, CrowdState& crowd, Span<VergeState> verges,
           const Easings& easings, Tick now)
      : network_(network),
        view_(view),
        settings_(settings),
        driver_(driver),
        traffic_(traffic),
        crowd_(crowd),
        verges_(verges),
        easings_(easings),
        now_(now) {}

  /// These append, in no fixed order.
  void see_vehicles(const Sight& sight, Seen& seen) const;
  void see_people(const Sight& sight, Seen& seen) const;

  /// These search everyone, and give nothing for an agent who is not on the street.
  std::optional<Doings> vehicle_doings(AgentId agent) const;
  std::optional<Doings> person_doings(AgentId agent) const;

  uint32_t vehicles() const;
  uint32_t people() const;
  /// By road.
  Table<RoadCensus> census() const;
  /// As they show now, even if nobody has come to make the controller catch up.
  Lights lights(SignalId id) const;
  bool fixed_time_signals() const { return settings_.fixed_time_signals; }

 private:
  void ease_figures(Seen& seen, size_t first) const;

  const Network& network_;
  NetworkView view_;
  const MotionSettings& settings_;
  PhaseDriver driver_;
  TrafficState& traffic_;
  CrowdState& crowd_;
  Span<VergeState> verges_;
  const Easings& easings_;
  Tick now_;
  mutable Buffer<Lights> lights_;  ///< Those on a GPU, once any is asked for.
};

}  // namespace boulevard
