#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "physics/collision_log.hpp"
#include "simulation/autopilot.hpp"
#include "simulation/crash_stage.hpp"

namespace boulevard {

/// A car that has left the traffic's control. Its body has its agent's number.
struct FreeCar {
  enum Fate : uint8_t {
    kDriven,     ///< By a player.
    kRamming,    ///< The second car of a staged crash.
    kShaken,     ///< It has been hit, and slides to rest.
    kRejoining,  ///< By autopilot.
    kWrecked,
  };

  Pose left_as;  ///< When it left the traffic.
  Fate fate = kShaken;
  Tick since = 0;  ///< Of its fate.
  Tick moved_at = 0;
  Tick clear_ticks = 0;
  double driven_m = 0;
  double battered_m_s = 0;  ///< The changes of velocity from its collisions, summed.
  AgentId target;           ///< While it rams.
  Autopilot autopilot;
};

/// Passes cars between Motion and physics, and sees each to its end: back in the traffic, or wrecked and
/// cleared away. It borrows the plan and the network. A copy has the same future as its original.
class FreeCars {
 public:
  /// A collision that changes a car's velocity by this much, 9 km/h, wrecks it.
  static constexpr double kWreckingMs = 2.5;

  FreeCars(const StreetPlan& plan, const Network& network, std::vector<CrashStage> stages, double clearing_s);

  /// With none, frames do nothing.
  bool any() const { return !cars_.empty(); }
  /// Whether `after_tick` would do nothing at that time.
  bool is_idle(Tick now) const;

  /// `frames` have passed since the last tick. False for a person, a wreck, or one who is not on the street.
  bool take_wheel(Motion& motion, AgentId agent, uint32_t frames);
  /// These two pass over a car that no player has.
  void set_controls(AgentId agent, physics::Controls controls);
  void hand_back(AgentId agent, Tick now);

  /// The `frame`-th, from 1 to 6, on the way to the next tick.
  void frame(Motion& motion, uint32_t frame);
  /// After each tick. Gives the cars that have now become wrecks.
  std::vector<Pose> after_tick(Motion& motion);

  /// After an edit. Bodies stay where they are.
  void move_to(const StreetPlan& plan, const Network& network);

  const std::vector<FreeCar>& cars() const { return cars_; }
  const FreeCar* find(AgentId agent) const;
  const physics::Body& body_of(const FreeCar& car) const { return *world_->find(car.left_as.agent.index); }
  Pose pose_of(const FreeCar& car) const;
  const physics::CollisionLog& log() const { return log_; }
  const std::vector<Incident>& incidents() const { return incidents_; }
  /// Staged crashes that no vehicle has come to yet.
  uint32_t crashes_unstaged() const;
  /// 0 while there is no free car.
  uint64_t state_hash() const { return world_ ? world_->state_hash() : 0; }

 private:
  physics::Body& body(const FreeCar& car) { return *world_->find(car.left_as.agent.index); }
  FreeCar* find_car(AgentId agent);
  FreeCar* release(Motion& motion, AgentId agent, uint32_t frames);
  void set_fate(FreeCar& car, FreeCar::Fate fate, Tick now);
  void note(Incident::Kind kind, const FreeCar& car, Tick now);
  void take_blow(uint32_t id, Vec2 change, bool by_car, Tick now);
  void run_stages(Motion& motion);
  /// Whether it is free no longer.
  bool meet_fate(Motion& motion, FreeCar& car, std::vector<Pose>& wrecked);
  void gather_traffic(Motion& motion, uint32_t frames);
  void place_obstacles(Motion& motion);

  const StreetPlan* plan_;
  const Network* network_;
  std::vector<CrashStage> stages_;
  Tick clear_ticks_;
  std::optional<physics::World> world_;
  std::vector<FreeCar> cars_;
  physics::CollisionLog log_;
  std::vector<Incident> incidents_;
};

}  // namespace boulevard
