#pragma once

#include <memory>
#include <vector>

#include "scene/live/frame.hpp"
#include "simulation/simulation.hpp"

namespace boulevard::live {

/// As `AGENT_IDS` in web/src/protocol/frame.ts. A further section's id is this much above the one before.
inline constexpr uint32_t kAgentIds = 1U << 25U;
/// Someone who waits at a stop has this plus a `TravellerId`.
inline constexpr uint32_t kFirstWaitingId = 126 * kAgentIds;

/// What a timetable adds to a page's picture: colours for the vehicles, the stops, and those who wait there.
class TransitScenery {
 public:
  /// Adds a figure for everyone who waits in the region, to a frame that has yet to be fitted to it.
  void add_waiting(const Simulation& simulation, const Region& region, Seen& seen);
  /// The stops in the region as bodies; null if those are the ones that `sent` stands for.
  Message news_of_stops(const Simulation& simulation, const Region& region, uint64_t& sent);

 private:
  struct Site {
    StopId stop;
    WalkwayId walkway;
    float along_m = 0;
    float kerb_m = 0;  ///< To the left of the walkway's middle: its side that is nearer to the vehicles.
    Figure sign;
    uint32_t colour = 0;
  };

  /// Finds the sites afresh if an edit has replaced the network.
  void survey(const Simulation& simulation);

  std::shared_ptr<const Network> surveyed_;
  std::vector<Site> sites_;
};

/// Sets the frame's `looks`, and gives each section of a tram or train an id of its own.
void dress_figures(const Simulation& simulation, Frame& frame);

}  // namespace boulevard::live
