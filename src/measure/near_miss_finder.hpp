#pragma once

#include <array>
#include <vector>

#include "measure/near_miss.hpp"
#include "network/messages.hpp"
#include "network/network.hpp"

namespace boulevard {

/// Finds near misses in the sightings of successive beats: between a vehicle and the one it follows, where
/// two turns cross, and on crossings. It borrows the network.
class NearMissFinder {
 public:
  explicit NearMissFinder(const Network& network);

  /// Gives those that ended on this beat, valid until the next call. A time to collision that stays short for
  /// several beats is one near miss.
  const std::vector<NearMiss>& observe(const Events& events, Tick now);
  /// Those whose time to collision is still short.
  std::vector<NearMiss> unfinished() const;

 private:
  static constexpr uint32_t kTrailBeats = 10;  ///< Covers `kNearMissPetS`.

  /// The slices of a crossing that were in use on each of the latest beats.
  struct Trail {
    Tick latest = 0;
    std::array<uint32_t, kTrailBeats> slices = {};
    std::array<float, kTrailBeats> speed_m_s = {};

    void mark(Tick now, uint32_t used, float its_m_s);
    /// The fewest beats ago, or `kNoIndex`.
    uint32_t beats_since(Tick now, uint32_t wanted) const;
    static constexpr uint32_t place_of(Tick tick) { return tick / kTicksPerBeat % kTrailBeats; }
  };
  /// The last vehicle to leave a conflict, or the one that is in it.
  struct Visit {
    double cleared_s = -1e9;
    AgentId agent;
  };
  /// Where the centre lines of a conflict's two turns cross.
  struct Crux {
    enum : uint8_t { kUnknown, kCrossing, kApart } paths = kUnknown;
    float along_m = 0;
    float other_along_m = 0;
  };
  /// The head of a list of this beat's sightings.
  struct Head {
    Tick tick = kNoIndex;
    uint32_t first = kNoIndex;
    constexpr uint32_t at(Tick now) const { return tick == now ? first : kNoIndex; }
    constexpr uint32_t push(Tick now, uint32_t index) {
      const uint32_t next = at(now);
      *this = {now, index};
      return next;
    }
  };
  struct Alarm {
    AgentId agent;
    AgentId other;
    Tick renewed = 0;
    NearMiss miss;
  };
  /// A vehicle on or before one turn.
  struct Passer {
    const VehicleSighting& vehicle;
    TurnPlace place;
    const Turn& turn;
    float moved_m() const { return vehicle.speed_m_s * kBeatS; }
    float rear_m() const { return place.front_m - vehicle.length_m; }
    bool covers(float enter_m, float leave_m) const {
      return place.front_m >= enter_m && rear_m() - moved_m() <= leave_m;
    }
  };

  Passer passer(const Events& events, uint32_t index) const;
  void note_vehicle(const Passer& own);
  void note_walker(const WalkerSighting& walker);
  void judge_following(const VehicleSighting& vehicle);
  void judge_conflict(const Events& events, const Passer& own, uint32_t index);
  void judge_course(const Events& events, const Passer& own, TurnId other_turn, const Crux& crux);
  void judge_crossing(const Events& events, const Passer& own, const CrossingConflict& sweep);
  void judge_walker(const WalkerSighting& walker);
  void judge_approach(const Events& events, const Passer& own, const CrossingConflict& sweep);
  const Crux& crux_of(const Passer& own, uint32_t index);
  bool is_first_time(AgentId agent, uint32_t thing);
  NearMiss miss_on(const Passer& own, float along_m, Closeness closeness, float seconds) const;
  void raise_alarm(AgentId agent, AgentId other, const NearMiss& miss);

  const Network* network_;
  Tick now_ = 0;
  Table<Visit> visits_;  ///< By conflict.
  Table<Crux> cruxes_;
  Table<Head> on_turn_;
  Table<Head> on_crossing_;
  Table<uint32_t> next_on_turn_;  ///< By twice the sighting, plus which of its turns.
  Table<uint32_t> next_on_crossing_;
  Table<Trail> people_trails_;  ///< By crossing.
  Table<Trail> vehicle_trails_;
  /// By agent: the latest things that it was judged to have entered, and when.
  struct Entered {
    std::array<uint32_t, 4> things = {kNoIndex, kNoIndex, kNoIndex, kNoIndex};
    Tick tick = 0;
  };
  Table<Entered> entered_;
  std::vector<Alarm> alarms_;
  std::vector<NearMiss> found_;
};

}  // namespace boulevard
