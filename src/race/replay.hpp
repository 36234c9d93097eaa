#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "race/race.hpp"

namespace boulevard::race {

inline constexpr int kReplayFormat = 1;

/// From this frame on, until the next change, a player holds the controls so.
struct InputChange {
  uint32_t frame = 0;
  uint32_t player = 0;
  physics::Controls controls;
};

/// All that is needed to run a race again. With no frames, it is one that has yet to be run.
struct Replay {
  RaceDefinition definition;
  std::vector<InputChange> changes;  ///< In order of frame.
  uint32_t frames = 0;
  uint64_t state_hash = 0;  ///< After those frames.
};

/// A race, and its input so far.
class Recorder {
 public:
  explicit Recorder(RaceDefinition definition) : race_(std::move(definition)) {}

  void frame(const PlayerControls& players);
  const Race& race() const { return race_; }
  Replay replay() const { return {race_.definition(), changes_, race_.frames(), race_.state_hash()}; }

 private:
  Race race_;
  PlayerControls held_ = {};
  std::vector<InputChange> changes_;
};

/// Gives a replay's input back.
class Playback {
 public:
  explicit Playback(const Replay& replay)
      : changes_(replay.changes), frames_(replay.frames), state_hash_(replay.state_hash) {}

  /// For the race's next frame. Call it once for each.
  const PlayerControls& input(const Race& race);
  bool ended(const Race& race) const { return race.frames() >= frames_; }
  bool agrees_with(const Race& race) const { return race.state_hash() == state_hash_; }

 private:
  std::vector<InputChange> changes_;
  uint32_t frames_;
  uint64_t state_hash_;
  size_t next_ = 0;
  PlayerControls held_ = {};
};

std::string to_text(const Replay& replay);
/// Throws `InputError`, with `file_name` and the line.
Replay parse_replay(std::string_view text, std::string_view file_name);

}  // namespace boulevard::race
