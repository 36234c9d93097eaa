#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <vector>

#include "base/projection.hpp"
#include "physics/collision_log.hpp"
#include "race/computer_driver.hpp"

namespace boulevard::race {

inline constexpr uint32_t kMostPlayers = 2;
inline constexpr uint32_t kMostLaps = 999;
inline constexpr uint32_t kCountdownFrames = 3 * physics::kFramesPerSecond;
inline constexpr std::array<std::string_view, kRaceCars> kCarNames = {"red", "blue", "yellow", "green"};
inline constexpr std::array<std::string_view, 2> kResponseNames = {"impulse", "classic"};

/// All that a race depends on, but for its players' input.
struct RaceDefinition {
  Circuit circuit;
  Projection projection;
  uint32_t laps = 3;
  uint32_t players = 0;  ///< They have the first cars, which start at the back.
  uint64_t seed = 1;
  physics::Response response = physics::Response::kClassic;
};

using PlayerControls = std::array<physics::Controls, kMostPlayers>;

/// Four cars, from the countdown to the flag. A copy has the same future as its original.
class Race {
 public:
  explicit Race(RaceDefinition definition);

  /// 1/60 s, in which this input counts. The computer takes over a player's car once it has finished.
  void frame(const PlayerControls& players = {});
  /// Every car has finished. A race with no player is also over once it has lasted beyond all reason.
  bool over() const;

  const RaceDefinition& definition() const { return fixed_->definition; }
  uint32_t frames() const { return frames_; }
  /// Since the start, and so negative in the countdown.
  double time_s() const { return (static_cast<double>(frames_) - kCountdownFrames) * physics::kFrameS; }
  Span<const physics::Body> cars() const { return world_.bodies(); }
  const std::array<Standing, kRaceCars>& standings() const { return standings_; }
  /// The cars' numbers, the leader first.
  std::array<uint32_t, kRaceCars> order() const;
  const physics::CollisionLog& log() const { return log_; }
  /// Covers every car's place and speed, and every lap's time.
  uint64_t state_hash() const;

  /// For scenes and tests that start from a spin or a heap.
  physics::Body& car(uint32_t index) { return world_.bodies()[index]; }

 private:
  struct Fixed {
    RaceDefinition definition;
    RacingLine line;
  };

  void follow(uint32_t car);
  void find_slipstreams();

  std::shared_ptr<const Fixed> fixed_;
  physics::World world_;
  std::vector<ComputerDriver> drivers_;
  std::array<Standing, kRaceCars> standings_;
  physics::CollisionLog log_;
  uint32_t frames_ = 0;
};

}  // namespace boulevard::race
