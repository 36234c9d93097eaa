#include "measure/measures.hpp"

namespace boulevard {
namespace {

constexpr size_t kAhead = 8;  ///< Events.

uint64_t thousandths(float value) { return static_cast<uint64_t>(maths::max(0.0F, value) * 1000); }

template <class Left>
Passings passing_of(const Left& left) {
  return {1, left.ticks, thousandths(left.free_s), thousandths(left.travelled_m)};
}

uint32_t sidewalk_of(const Walkway& walkway, Traversal step) {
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
      walkways_(network.walkways.count()) {
  if (in_detail) details_.emplace(network);
}

void Measures::observe(const Events& events, Tick now) {
  if (!events.road_samples.empty()) {
    latest_samples_ = events.road_samples;
    sampled_at_ = now;
  }
  if (details_) details_->observe(events, now, now < from_);
  if (now < from_) return;
  for (; now / kQuarterTicks >= from_ / kQuarterTicks + quarters_; ++quarters_) {
    roads_.start_period();
    for (Ledger<Passings>* ledger :
         {&movements_, &transit_roads_, &transit_movements_, &sidewalks_, &footways_, &crossings_})
      ledger->start_period();
  }
  observe_vehicles(events);
  observe_people(events);
}

void Measures::observe_vehicles(const Events& events) {
  const std::vector<LeftRoad>& all = events.left_road;
  for (size_t k = 0; k < all.size(); ++k) {
    if (k + 2 * kAhead < all.size()) {
      if (const TurnId turn = all[k + 2 * kAhead].turn) prefetch(network_->turns[turn].movement);
      if (const TurnId turn = all[k + kAhead].turn)
        movements_.prefetch_row(network_->turns[turn].movement.index);
      roads_.prefetch_row(all[k + kAhead].road.index);
    }
    const LeftRoad& left = all[k];
    if (is_transit(left.kind)) {
      observe_transit(left);
      continue;
    }
    const Passings passing = passing_of(left);
    roads_[left.road.index].passings.add(passing);
    if (left.turn) movements_[network_->turns[left.turn].movement.index].add(passing);
  }
  for (const RoadSample& sample : events.road_samples) {
    if (sample.queued == 0) continue;
    RoadSums& sums = roads_[sample.road.index];
    sums.queued += sample.queued;
    sums.longest_queue = maths::max<uint32_t>(sums.longest_queue, sample.queued);
  }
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

/// Starts to load what two later events will need: the farther one's places, and the nearer one's rows.
void Measures::forewarn(const LeftWalkway& farther, const LeftWalkway& nearer) const {
  prefetch(network_->walkways[farther.traversal.walkway()]);
  walkways_.prefetch_place(farther.traversal.walkway().index);
  if (farther.agent.index < last_sidewalk_.count()) prefetch(last_sidewalk_[farther.agent]);
  walkways_.prefetch_row(nearer.traversal.walkway().index);
  const Walkway& walkway = network_->walkways[nearer.traversal.walkway()];
  if (walkway.crossing) crossings_.prefetch_row(walkway.crossing.index);
  if (walkway.street) sidewalks_.prefetch_row(sidewalk_of(walkway, nearer.traversal));
}

void Measures::observe_people(const Events& events) {
  const std::vector<LeftWalkway>& all = events.left_walkway;
  for (size_t k = 0; k < all.size(); ++k) {
    if (k + 2 * kAhead < all.size()) forewarn(all[k + 2 * kAhead], all[k + kAhead]);
    const LeftWalkway& left = all[k];
    const Walkway& walkway = network_->walkways[left.traversal.walkway()];
    Passings passing = passing_of(left);
    walkways_[left.traversal.walkway().index].passings.add(passing);
    if (left.agent.index >= last_sidewalk_.count()) last_sidewalk_.resize(left.agent.index + 1, kNoIndex);
    uint32_t sidewalk = kNoIndex;
    if (walkway.crossing) {
      crossings_[walkway.crossing.index].add(passing);
    } else if (runs_along_street(walkway)) {
      sidewalk = sidewalk_of(walkway, left.traversal);
      if (last_sidewalk_[left.agent] == sidewalk) passing.count = 0;
      sidewalks_[sidewalk].add(passing);
    } else if (walkway.kind != WalkwayKind::kCorner) {
      footways_[left.traversal.code].add(passing);
    }
    last_sidewalk_[left.agent] = sidewalk;
  }
  for (const WalkwaySample& sample : events.walkway_samples) {
    float& peak_m2 = walkways_[sample.walkway.index].peak_density_m2;
    peak_m2 = maths::max(peak_m2, sample.peak_density_m2);
  }
}

Span<const RoadSample> Measures::latest_samples(Tick now) const {
  return now - sampled_at_ <= kSampleTicks ? Span<const RoadSample>(latest_samples_)
                                           : Span<const RoadSample>();
}

}  // namespace boulevard
