#pragma once

#include <functional>
#include <map>
#include <optional>

#include "race/replay.hpp"
#include "scene/drive/controls.hpp"
#include "scene/live/pacer.hpp"
#include "scene/live/theatre.hpp"

namespace boulevard::live {

/// Races on one circuit, and replays. The cars wait on the grid until a page starts them.
class RaceSession : public Theatre {
 public:
  /// The venue's plan and network are empty for a course. A replay with no frames is a race to be driven.
  RaceSession(Venue venue, race::Replay first, SessionHost host);

  void join(ViewerId viewer) override;
  void leave(ViewerId viewer) override;
  double work() override;

  /// Has `listener` called whenever a race has been run to its end, but for a replay.
  void on_end(std::function<void(const race::Replay&)> listener) { on_end_ = std::move(listener); }
  const race::Race& race() const { return recorder_->race(); }

 private:
  /// What one page was last told.
  struct Told {
    Skids skids;
    bool course = false;
    uint32_t status_due = 0;  ///< A frame of the race.
  };

  void introduce(Json& hello) const override;
  void obey(ViewerId viewer, const std::string& type, const Json& command) override;
  void fill_frame(ViewerId viewer, const Region& region, Frame& frame) override;

  void line_up(race::Replay replay);
  race::Replay read_replay(const Json& command) const;
  bool ended() const { return playback_ ? playback_->ended(race()) : race().over(); }
  void step();
  void announce();
  Json course() const;
  Json status() const;

  std::optional<race::Recorder> recorder_;
  std::optional<race::Playback> playback_;
  race::Replay played_;
  race::PlayerControls controls_ = {};
  std::array<ViewerId, race::kMostPlayers> hands_ = {};  ///< Who last worked each player's controls.
  std::map<ViewerId, Told> told_;
  Pacer pacer_;
  std::function<void(const race::Replay&)> on_end_;
  bool started_ = false;
  bool paused_ = false;
};

/// Whether a race's circuit lies on that map.
bool is_raced_on(const race::RaceDefinition& definition, const StreetPlan& plan);

}  // namespace boulevard::live
