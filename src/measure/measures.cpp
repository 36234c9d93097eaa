#include "measure/measures.hpp"

#include <array>
#include <utility>

namespace boulevard {
namespace {

constexpr size_t kWorthSharing = 4000;  ///< Events on one tick, among threads.

/// Visits each event, after two calls for it that start to load what the next will need.
template <class Event, class Farther, class Nearer, class Visit>
void read_ahead(const std::vector<Event>& events, const Farther& farther, const Nearer& nearer,
                const Visit& visit) {
  constexpr size_t kAhead = 12;
  for (size_t k = 0; k < events.size(); ++k) {
    if (k + 2 * kAhead < events.size()) {
      farther(events[k + 2 * kAhead]);
      nearer(events[k + kAhead]);
    }
    visit(events[k]);
  }
}

uint64_t thousandths(float value) { return static_cast<uint64_t>(maths::max(0.0F, value) * 1000); }

template <class Left>
Passings passing_of(const Left& left) {
  return {1, left.ticks, thousandths(left.free_s), thousandths(left.travelled_m)};
}

/// `kNoIndex` for a walkway that is no sidewalk.
uint32_t sidewalk_of(const Walkway& walkway, Traversal step) {
  if (walkway.crossing || !runs_along_street(walkway)) return kNoIndex;
  return 2 * walkway.street.index + (step.backward() ? 1 : 0);
}

}  // namespace

void Passings::add(const Passings& other) {
  count += other.count;
  ticks += other.ticks;
  free_ms += other.free_ms;
  travelled_mm += other.travelled_mm;
}

double Passings::mean_speed_kmh() const {
  return ticks == 0 ? 0 : to_kmh(static_cast<double>(travelled_mm) / 1000 / seconds_of(ticks));
}

double Passings::delay_s() const {
  return maths::max(0.0, seconds_of(ticks) - static_cast<double>(free_ms) / 1000);
}

void Measures::RoadSums::add(const RoadSums& other) {
  passings.add(other.passings);
  queued += other.queued;
  longest_queue = maths::max(longest_queue, other.longest_queue);
  deadlocks += other.deadlocks;
}

void Measures::WalkwaySums::add(const WalkwaySums& other) {
  passings.add(other.passings);
  peak_density_m2 = maths::max(peak_density_m2, other.peak_density_m2);
}

Measures::Measures(const Network& network, Tick from, bool in_detail)
    : network_(&network),
      from_(from),
      roads_(network.roads.count()),
      movements_(network.movements.count()),
      transit_roads_(kTransitKinds * network.roads.count()),
      transit_movements_(kTransitKinds * network.movements.count()),
      sidewalks_(2 * network.streets.count()),
      footways_(2 * network.walkways.count()),
      crossings_(network.crossings.count()),
      walkways_(network.walkways.count()),
      passed_(network.roads.size()) {
  if (in_detail) details_.emplace(network);
}

void Measures::observe(const Events& events, Tick now, const Driver& driver) {
  if (!events.road_samples.empty()) {
    latest_samples_ = events.road_samples;
    sampled_at_ = now;
  }
  if (details_) details_->observe(events, now, now < from_);
  for (const LeftRoad& left : events.left_road) passed_[left.road] += left.turn ? 1 : 0;
  if (now < from_) return;
  for (; now / kQuarterTicks >= from_ / kQuarterTicks + quarters_; ++quarters_) {
    roads_.start_period();
    for (Ledger<Passings>* ledger :
         {&movements_, &transit_roads_, &transit_movements_, &sidewalks_, &footways_, &crossings_})
      ledger->start_period();
  }
  const size_t count = events.left_road.size() + events.left_walkway.size() + events.road_samples.size() +
                       events.walkway_samples.size() + events.deadlocks.size();
  if (count == 0) return;
  static constexpr std::array kParts = {&Measures::observe_roads, &Measures::observe_movements,
                                        &Measures::observe_walkways, &Measures::observe_sidewalks,
                                        &Measures::observe_crossings_and_footways};
  driver.blocks(kParts.size(), count < kWorthSharing ? kParts.size() : 1, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) (this->*kParts[k])(events);
  });
}

void Measures::observe_roads(const Events& events) {
  read_ahead(
      events.left_road, [&](const LeftRoad& left) { roads_.prefetch_place(left.road.index); },
      [&](const LeftRoad& left) { roads_.prefetch_row(left.road.index); },
      [&](const LeftRoad& left) {
        if (is_transit(left.kind)) return observe_transit(left);
        roads_[left.road.index].passings.add(passing_of(left));
      });
  read_ahead(
      events.road_samples, [&](const RoadSample& sample) { roads_.prefetch_place(sample.road.index); },
      [&](const RoadSample& sample) { roads_.prefetch_row(sample.road.index); },
      [&](const RoadSample& sample) {
        if (sample.queued > 0) roads_[sample.road.index].add({{}, sample.queued, sample.queued});
      });
  for (const Deadlock& deadlock : events.deadlocks) {
    ++roads_[deadlock.road.index].deadlocks;
    ++deadlocks_;
  }
}

void Measures::observe_transit(const LeftRoad& left) {
  const uint32_t kind = static_cast<uint32_t>(left.kind) - static_cast<uint32_t>(AgentKind::kBus);
  transit_roads_[kTransitKinds * left.road.index + kind].add(passing_of(left));
  if (left.turn)
    transit_movements_[kTransitKinds * network_->turns[left.turn].movement.index + kind].add(
        passing_of(left));
}

void Measures::observe_movements(const Events& events) {
  using Made = std::pair<MovementId, const LeftRoad*>;
  std::vector<Made> all;
  all.reserve(events.left_road.size());
  for (const LeftRoad& left : events.left_road) {
    if (left.turn && !is_transit(left.kind)) all.emplace_back(network_->turns[left.turn].movement, &left);
  }
  read_ahead(
      all, [&](const Made& made) { movements_.prefetch_place(made.first.index); },
      [&](const Made& made) { movements_.prefetch_row(made.first.index); },
      [&](const Made& made) { movements_[made.first.index].add(passing_of(*made.second)); });
}

void Measures::observe_walkways(const Events& events) {
  read_ahead(
      events.left_walkway,
      [&](const LeftWalkway& left) { walkways_.prefetch_place(left.traversal.walkway().index); },
      [&](const LeftWalkway& left) { walkways_.prefetch_row(left.traversal.walkway().index); },
      [&](const LeftWalkway& left) {
        walkways_[left.traversal.walkway().index].passings.add(passing_of(left));
      });
  read_ahead(
      events.walkway_samples,
      [&](const WalkwaySample& sample) { walkways_.prefetch_place(sample.walkway.index); },
      [&](const WalkwaySample& sample) { walkways_.prefetch_row(sample.walkway.index); },
      [&](const WalkwaySample& sample) {
        float& peak_m2 = walkways_[sample.walkway.index].peak_density_m2;
        peak_m2 = maths::max(peak_m2, sample.peak_density_m2);
      });
}

void Measures::observe_sidewalks(const Events& events) {
  const Table<Walkway>& walkways = network_->walkways;
  read_ahead(
      events.left_walkway,
      [&](const LeftWalkway& left) {
        prefetch(walkways[left.traversal.walkway()]);
        if (left.agent.index < last_sidewalk_.count()) prefetch(last_sidewalk_[left.agent]);
      },
      [&](const LeftWalkway& left) {
        const uint32_t sidewalk = sidewalk_of(walkways[left.traversal.walkway()], left.traversal);
        if (sidewalk != kNoIndex) sidewalks_.prefetch_row(sidewalk);
      },
      [&](const LeftWalkway& left) {
        if (left.agent.index >= last_sidewalk_.count()) last_sidewalk_.resize(left.agent.index + 1, kNoIndex);
        const uint32_t sidewalk = sidewalk_of(walkways[left.traversal.walkway()], left.traversal);
        Passings passing = passing_of(left);
        if (std::exchange(last_sidewalk_[left.agent], sidewalk) == sidewalk) passing.count = 0;
        if (sidewalk != kNoIndex) sidewalks_[sidewalk].add(passing);
      });
}

void Measures::observe_crossings_and_footways(const Events& events) {
  const Table<Walkway>& walkways = network_->walkways;
  read_ahead(
      events.left_walkway, [&](const LeftWalkway& left) { prefetch(walkways[left.traversal.walkway()]); },
      [&](const LeftWalkway& left) {
        if (const CrossingId id = walkways[left.traversal.walkway()].crossing)
          crossings_.prefetch_row(id.index);
      },
      [&](const LeftWalkway& left) {
        const Walkway& walkway = walkways[left.traversal.walkway()];
        if (walkway.crossing) {
          crossings_[walkway.crossing.index].add(passing_of(left));
        } else if (!runs_along_street(walkway) && walkway.kind != WalkwayKind::kCorner) {
          footways_[left.traversal.code].add(passing_of(left));
        }
      });
}

Span<const RoadSample> Measures::latest_samples(Tick now) const {
  return now - sampled_at_ <= kSampleTicks ? Span<const RoadSample>(latest_samples_)
                                           : Span<const RoadSample>();
}

}  // namespace boulevard
