#pragma once

#include <optional>
#include <vector>

#include "base/driver.hpp"
#include "measure/details.hpp"
#include "measure/ledger.hpp"
#include "measure/street_results.hpp"
#include "network/messages.hpp"
#include "network/network.hpp"

namespace boulevard {

inline constexpr Tick kQuarterTicks = kQuarterS * kTicksPerSecond;

inline bool runs_along_street(const Walkway& walkway) {
  return walkway.street && (walkway.kind == WalkwayKind::kSidewalk || walkway.kind == WalkwayKind::kVerge);
}

/// Sums over those who left a place. They are integers, so the order of the events cannot matter.
struct Passings {
  uint32_t count = 0;
  uint64_t ticks = 0;
  uint64_t free_ms = 0;
  uint64_t travelled_mm = 0;

  void add(const Passings& other);
  double mean_speed_kmh() const;
  /// Of them all together; never negative.
  double delay_s() const;
};

/// Turns Motion's events into figures for each street. It borrows the network.
class Measures {
 public:
  /// Events before the tick `from` are left out.
  /// In detail, it needs sightings among the events.
  Measures(const Network& network, Tick from, bool in_detail = false);

  /// To be called after each tick.
  void observe(const Events& events, Tick now, const Driver& driver = Driver());

  /// From now on it borrows the edited network.
  void remap(const Remap& remap);

  /// `now` is the tick after the last one observed.
  StreetResults results(Tick now) const;
  uint32_t deadlocks() const { return deadlocks_; }
  /// By road: the vehicles that have passed its stop line, even in the warm-up.
  const Table<uint32_t>& passed() const { return passed_; }
  /// The roads with vehicles on them at the latest sample, even in the warm-up.
  Span<const RoadSample> latest_samples(Tick now) const;

 private:
  struct RoadSums {
    Passings passings;
    uint32_t queued = 0;  ///< Summed over the samples.
    uint32_t longest_queue = 0;
    uint32_t deadlocks = 0;

    void add(const RoadSums& other);
  };
  struct WalkwaySums {
    Passings passings;
    float peak_density_m2 = 0;

    void add(const WalkwaySums& other);
  };
  class Report;
  static constexpr uint32_t kTransitKinds = 3;  ///< From `AgentKind::kBus` on.

  // Each of these five has ledgers of its own, so they can run at once.
  void observe_roads(const Events& events);
  void observe_movements(const Events& events);
  void observe_walkways(const Events& events);
  void observe_sidewalks(const Events& events);
  void observe_crossings_and_footways(const Events& events);

  void observe_transit(const LeftRoad& left);

  const Network* network_;
  Tick from_;
  uint32_t quarters_ = 1;
  // By quarter of an hour.
  Ledger<RoadSums> roads_;
  Ledger<Passings> movements_;
  Ledger<Passings> transit_roads_;  ///< By `kTransitKinds` times the road, plus the kind.
  Ledger<Passings> transit_movements_;
  Ledger<Passings> sidewalks_;  ///< By twice the street, plus one if backward.
  Ledger<Passings> footways_;   ///< By `Traversal::code`.
  Ledger<Passings> crossings_;
  // In one period.
  Ledger<WalkwaySums> walkways_;
  /// By agent: the street that it last walked along, where it is not to be counted again on the next piece of
  /// the sidewalk.
  Table<uint32_t> last_sidewalk_;
  Table<uint32_t> passed_;
  std::optional<Details> details_;
  std::vector<RoadSample> latest_samples_;
  Tick sampled_at_ = 0;
  uint32_t deadlocks_ = 0;
};

}  // namespace boulevard
