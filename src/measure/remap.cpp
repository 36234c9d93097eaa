// Carries what has been measured over to an edited network.

#include "network/edits/remap.hpp"

#include "measure/measures.hpp"

namespace boulevard {

void Measures::remap(const Remap& remap) {
  const Network& after = remap.after();
  const auto by_id = [&remap](auto id, uint32_t ways) {
    return [&remap, ways](uint32_t place) {
      const auto moved = remap(decltype(id)(place / ways));
      return moved ? moved.index * ways + place % ways : kNoIndex;
    };
  };
  roads_.remap(after.roads.count(), by_id(RoadId(), 1));
  movements_.remap(after.movements.count(), by_id(MovementId(), 1));
  transit_roads_.remap(kTransitKinds * after.roads.count(), by_id(RoadId(), kTransitKinds));
  transit_movements_.remap(kTransitKinds * after.movements.count(), by_id(MovementId(), kTransitKinds));
  sidewalks_.remap(2 * after.streets.count(), by_id(StreetId(), 2));
  footways_.remap(2 * after.walkways.count(), [&](uint32_t code) { return remap.walk_step({code}).code; });
  crossings_.remap(after.crossings.count(), by_id(CrossingId(), 1));
  walkways_.remap(after.walkways.count(), by_id(WalkwayId(), 1));
  for (uint32_t& sidewalk : last_sidewalk_) {
    if (sidewalk != kNoIndex) sidewalk = by_id(StreetId(), 2)(sidewalk);
  }
  Table<uint32_t> passed(after.roads.size());
  for (const RoadId road : IdRange<RoadId>{0, passed_.count()}) {
    if (remap(road)) passed[remap(road)] = maths::max(passed[remap(road)], passed_[road]);
  }
  passed_ = std::move(passed);
  for (RoadSample& sample : latest_samples_) sample.road = remap(sample.road);
  std::erase_if(latest_samples_, [](const RoadSample& sample) { return !sample.road; });
  if (details_) details_->remap(remap);
  network_ = &after;
}

void Details::remap(const Remap& remap) {
  for (const NearMiss& miss : finder_.unfinished()) note(miss);
  finder_ = NearMissFinder(remap.after());
  Table<StreetSums> moved(remap.after().streets.size());
  for (uint32_t k = 0; k < streets_.count(); ++k) {
    const StreetId street = remap(StreetId(k));
    (street ? moved[street] : on_streets_gone_).add(streets_[k]);
  }
  streets_ = std::move(moved);
  for (NearMiss& miss : near_misses_) miss.street = remap(miss.street);
  network_ = &remap.after();
}

}  // namespace boulevard
