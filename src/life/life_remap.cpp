#include <utility>

#include "life/life.hpp"
#include "network/edits/remap.hpp"

/// Ties Life to the network that an edit has made.
namespace boulevard {
namespace {

WalkEnd remap_walk_end(const Remap& remap, const WalkEnd& end) {
  if (end.spot.empty()) return end;
  const WalkPlace place = remap.place(end.spot.begin()->step.walkway(), end.spot.begin()->along_m);
  return {either_way(place.walkway, place.along_m), end.approach};
}

}  // namespace

void Travellers::remap(const Remap& remap) {
  for (Traveller& traveller : all_) {
    traveller.at = remap_walk_end(remap, traveller.at);
    traveller.goal = remap_walk_end(remap, traveller.goal);
  }
  for (Walk& walk : walks_) walk.to = remap_walk_end(remap, walk.to);
}

/// Those who had asked for a route ask again.
void Navigator::remap(const Remap& remap, uint64_t seed) {
  Navigator moved(remap.after(), seed);
  for (Guided& guided : guided_) {
    for (Traversal& step : guided.steps) {
      const RoadId road = remap(step.road());
      step = Traversal::of(road ? road : RoadId(0));
    }
  }
  moved.delays_.learn_from(delays_, remap);
  moved.router_.set_delays(moved.delays_.delays_s());
  moved.guided_ = std::move(guided_);
  moved.guided_count_ = guided_count_;
  *this = std::move(moved);
}

void Dispatch::remap(const Remap& remap) {
  network_ = &remap.after();
  if (navigator_) navigator_->remap(remap, seed_);
  if (walk_guide_) walk_guide_.emplace(*network_, seed_);
}

void Drives::remap(const Remap& remap) {
  seekers_.clear();
  jams_ = {};
  for (Drive& drive : drives_) {
    drive.held_on = remap(drive.held_on);
    drive.last_left = {};
    drive.search.forget_roads();
    drive.edited = true;
  }
}

void Days::remap(const Remap& remap, const StreetPlan& plan, const Driver& driver) {
  fleet_.move_to(tie_habitat(habitat(), plan, remap.after(), driver));
  drives_.remap(remap);
}

void Life::remap(const Remap& remap, const StreetPlan& plan) {
  dispatch_.remap(remap);
  travellers_.remap(remap);
  for (RoadId& road : first_road_) {
    // It also marks those who are guided.
    if (road) road = remap(road) ? remap(road) : RoadId(0);
  }
  if (days_) days_->remap(remap, plan, dispatch_.driver());
  if (!service_) return;
  auto lines = std::make_shared<const MatchedLines>(match_lines(plan, remap.after(), dispatch_.driver()));
  service_->remap(remap, *lines);
  riders_->remap(remap, lines);
  lines_ = std::move(lines);
}

}  // namespace boulevard
