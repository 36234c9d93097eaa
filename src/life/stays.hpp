#pragma once

#include <deque>
#include <string>

#include "base/span.hpp"
#include "network/agents.hpp"

namespace boulevard {

/// Who has borrowed an agent's id, and so who is to hear of its events.
enum class StayKeeper : uint8_t {
  kNobody,
  kWalks,        ///< `holder` is a `TravellerId`.
  kDrives,       ///< Likewise.
  kAddedDrives,  ///< Likewise, for a trip that was added during the run.
  kService,      ///< A bus, tram or train. `holder` is for its service to choose.
};

/// One unbroken stay on the street that is not a whole scheduled trip.
struct Stay {
  std::string name;     ///< The `id` of trajectories.csv: unique in the run, and without a '/'.
  uint32_t number = 0;  ///< Its `agent`: the lasting number of the person or vehicle.
  uint32_t holder = kNoIndex;
  StayKeeper keeper = StayKeeper::kNobody;
};

/// Lends `AgentId`s, so that whatever is indexed by them follows the number who are on the street at once.
/// The ids below the first are those of scheduled trips and wanderers, which are their own lasting numbers.
class Stays {
 public:
  /// An id rests this long before it is lent again, so that late events and viewers do not mistake its owner.
  static constexpr Tick kRestTicks = 120 * kTicksPerSecond;

  explicit Stays(uint32_t first) : first_(first), next_number_(first) {}

  /// Sets aside `count` lasting numbers, and returns the first.
  uint32_t reserve_numbers(uint32_t count);

  AgentId lend(Stay stay, Tick now);
  /// Once the agent has arrived or been wrecked. Its name and number can be read until it is lent again.
  void take_back(AgentId agent, Tick now);
  /// It will never be lent again, since a log refers to it. Passes over an id that was not lent.
  void retire(AgentId agent);

  /// None for an id that was never lent.
  const Stay* find(AgentId agent) const {
    return agent.index - first_ < entries_.count() ? &entries_[agent.index - first_].stay : nullptr;
  }
  /// `kNoIndex` unless the agent is now lent to that keeper.
  uint32_t holder(AgentId agent, StayKeeper keeper) const {
    const Stay* stay = find(agent);
    return stay != nullptr && stay->keeper == keeper ? stay->holder : kNoIndex;
  }
  /// The id that is now lent to the person or vehicle of that lasting number, or is its own; if any.
  AgentId agent_of(uint32_t number) const;
  /// How many ids have ever been lent.
  uint32_t ids() const { return entries_.count(); }

 private:
  struct Entry {
    Stay stay;
    Tick free_at = 0;
    bool retired = false;
  };

  uint32_t first_;
  uint32_t next_number_;
  Table<Entry> entries_;
  std::deque<uint32_t> resting_;  ///< In `entries_`, the longest first.
};

}  // namespace boulevard
