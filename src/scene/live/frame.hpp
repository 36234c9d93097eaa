#pragma once

#include <vector>

#include "motion/onlooker.hpp"
#include "network/geometry/box_grid.hpp"
#include "scene/live/messages.hpp"

/// Frames, as web/src/protocol/frame.ts describes them.
namespace boulevard::live {

inline constexpr uint32_t kMostBodies = 16384;

/// What a page can see.
struct Region {
  Box box;
  Vec2 focus;
  double body_radius_m = 0;
};

/// Reads a "region" command, and keeps it within the range of a `Point`.
Region region_of(const Json& command);

struct SignalSeen {
  SignalId id;
  uint64_t green = 0;
  uint64_t amber = 0;
};

/// The signal groups that show amber.
constexpr uint64_t amber_groups(const Lights& lights) {
  return lights.stage == Stage::kAmber ? lights.ending : 0;
}

struct Frame {
  double time_s = 0;
  double pace = 0;
  double interval_s = 0;
  Seen seen;
  /// For each figure, the lasting number that chooses its colours. If it is empty, their ids do.
  std::vector<uint32_t> looks;
  std::vector<SignalSeen> signals;
};

/// Finds what is in a region, at the cost of one pass over the agents and no sort. It borrows the network.
class Lookout {
 public:
  explicit Lookout(const Network& network);

  /// Replaces the frame's agents and signals with those in the region, and a few beyond.
  void look(const Onlooker& onlooker, const Region& region, Frame& frame);

 private:
  const Network* network_;
  std::vector<Box> road_boxes_;
  std::vector<Sight::Reach> reaches_;
};

/// Moves everyone straight on, for a frame between two ticks.
void carry_on(Seen& seen, float seconds);

/// Drops what is outside the region, and turns figures that are too far or too many into specks. `kept` stays
/// a figure wherever it is, and a bus, tram or train anywhere in the region.
void fit_to_region(Seen& seen, const Region& region, AgentId kept);

Message frame_message(const Frame& frame);
/// Their count, and then a frame's columns for them.
Message bodies_message(const std::vector<Figure>& figures, const std::vector<uint32_t>& looks,
                       MessageKind kind);

}  // namespace boulevard::live
