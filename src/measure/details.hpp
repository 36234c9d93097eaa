#pragma once

#include <vector>

#include "measure/near_miss_finder.hpp"
#include "measure/statistics.hpp"
#include "measure/street_results.hpp"

namespace boulevard {

class Remap;

/// The measures that only a run in detail takes: the spread of travel times, emissions, waits at crossings
/// and near misses. It borrows the network.
class Details {
 public:
  /// Near misses beyond so many are counted, but not listed.
  static constexpr size_t kMostListed = 1'000'000;

  explicit Details(const Network& network);

  /// To be called after each tick. In the warm-up it only follows who is where.
  void observe(const Events& events, Tick now, bool warming_up);

  /// Adds to `results`, which has its streets.
  void report(StreetResults& results) const;
  void remap(const Remap& remap);

 private:
  struct StreetSums {
    Moments travel_ticks;  ///< Of cars that drove it from end to end.
    Moments wait_ticks;    ///< Of people who crossed it.
    uint64_t co2_mg = 0;
    NearMissCounts near_misses;

    void add(const StreetSums& other);
  };
  struct Memory {
    Tick seen = 0;
    float speed_m_s = 0;
    Tick waited = 0;
  };

  Memory& memory_of(AgentId agent);
  DetailTotals totals() const;
  void note(const NearMiss& miss);
  void burn(const VehicleSighting& vehicle, Tick now, bool warming_up);

  const Network* network_;
  NearMissFinder finder_;
  Table<StreetSums> streets_;
  StreetSums on_streets_gone_;
  Table<Memory> memories_;  ///< By agent.
  uint64_t transit_co2_mg_ = 0;
  std::vector<NearMiss> near_misses_;
  Tick measured_from_ = kNoIndex;
};

}  // namespace boulevard
