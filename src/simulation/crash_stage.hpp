#pragma once

#include <vector>

#include "motion/motion.hpp"
#include "physics/body.hpp"
#include "simulation/incident.hpp"

namespace boulevard {

/// A staged crash that has yet to happen, or to get its second car.
struct CrashStage {
  Point at;  ///< On a lane.
  Vec2f direction;
  int8_t level = 0;
  Tick start = 0;
  Tick clear_ticks = 0;
  AgentId victim;

  /// The vehicle that would come to rest at the place if it locked its wheels now.
  AgentId find_victim(Motion& motion) const;
  /// The nearest one that is heading for the victim from behind.
  static AgentId find_striker(Motion& motion, const physics::Body& victim);
};

/// Puts each crash on its nearest lane. Throws `InputError` if there is none within 200 m.
std::vector<CrashStage> set_stages(const std::vector<StagedCrash>& crashes, double usual_clearing_s,
                                   const Projection& projection, const Network& network);

}  // namespace boulevard
