#include "race/replay.hpp"

namespace boulevard::race {

void Recorder::frame(const PlayerControls& players) {
  for (uint32_t player = 0; player < race_.definition().players; ++player) {
    if (!(players[player] == held_[player])) changes_.push_back({race_.frames(), player, players[player]});
  }
  held_ = players;
  race_.frame(players);
}

const PlayerControls& Playback::input(const Race& race) {
  for (; next_ < changes_.size() && changes_[next_].frame <= race.frames(); ++next_)
    held_[changes_[next_].player] = changes_[next_].controls;
  return held_;
}

}  // namespace boulevard::race
