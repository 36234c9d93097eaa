#include "life/travellers.hpp"

#include <algorithm>
#include <utility>

#include "life/part_way.hpp"

namespace boulevard {
namespace {

/// Without the directions that are closed, as against an escalator.
RouteEnd open_ways(const TravelGraph& graph, const RouteEnd& end) {
  RouteEnd open;
  for (const RouteSpot spot : end) {
    if (graph[spot.step].vertex != kNoIndex) open.add(spot);
  }
  return open;
}

}  // namespace

RouteEnd either_way(WalkwayId walkway, float along_m) {
  RouteEnd end;
  for (const bool backward : {false, true}) end.add({Traversal::of(walkway, backward), along_m});
  return end;
}

Pose progress_of(const Traveller& traveller, const std::vector<Pose>& poses) {
  const auto found = std::partition_point(poses.begin(), poses.end(),
                                          [&](const Pose& pose) { return pose.agent < traveller.agent; });
  Pose progress = found != poses.end() && found->agent == traveller.agent ? *found : Pose();
  progress.agent = AgentId(traveller.trip);
  progress.travelled_m += traveller.travelled_m;
  progress.free_s += traveller.free_s;
  return progress;
}

TravellerId Travellers::add(Traveller traveller) {
  if (vacant_.empty()) {
    vacant_.emplace_back(all_.size());
    all_.emplace_back();
    after_walk_.emplace_back();
  }
  const TravellerId id = vacant_.back();
  vacant_.pop_back();
  all_[id] = std::move(traveller);
  return id;
}

void Travellers::remove(TravellerId id) {
  all_[id] = {};
  vacant_.push_back(id);
}

void Travellers::walk(TravellerId id, const WalkEnd& to, Milestone::Kind then, float skipped) {
  after_walk_[id] = then;
  walks_.push_back({id, to, skipped});
}

void Travellers::walk_for_transit(TravellerId id, const RouteEnd& from, const RouteEnd& to, bool last) {
  Traveller& traveller = all_[id];
  if (traveller.stays > 0) traveller.at = {from};
  walk(id, last ? traveller.goal : WalkEnd{to}, last ? Milestone::kArrived : Milestone::kAtStop);
}

void Travellers::add_ride(TravellerId id, float ridden_m, float free_s) {
  all_[id].travelled_m += ridden_m;
  all_[id].free_s += free_s;
  all_[id].rode |= ridden_m > 0;
}

AgentId Travellers::begin_stay(TravellerId id, StayKeeper keeper, uint32_t number, Stays& stays, Tick now) {
  Traveller& traveller = all_[id];
  ++traveller.stays;
  const std::string name =
      traveller.name + (traveller.one_leg ? "" : mark_ + std::to_string(traveller.stays));
  return traveller.agent = stays.lend({name, number, id.index, keeper}, now);
}

void Travellers::end_stay(TravellerId id, const Arrived& arrived, Stays& stays) {
  all_[id].travelled_m += arrived.travelled_m;
  all_[id].free_s += arrived.free_s;
  stays.take_back(std::exchange(all_[id].agent, {}), arrived.tick);
}

std::vector<Travellers::Walk> Travellers::take_walks() { return std::exchange(walks_, {}); }

void Travellers::route_walks(std::vector<Walk>& walks, Dispatch& dispatch) const {
  if (walks.empty()) return;
  WalkGuide& guide = dispatch.walk_guide();
  const TravelGraph& graph = guide.router().graph();
  Table<RouteRequest> requests;
  for (const Walk& walk : walks) {
    const Traveller& traveller = all_[walk.traveller];
    requests.push_back({{open_ways(graph, traveller.at.spot), open_ways(graph, walk.to.spot)},
                        dispatch.taste_of(traveller.traits, TravelMode::kWalk)});
  }
  std::vector<Route> routes = guide.router().plan(requests, dispatch.driver());
  for (size_t k = 0; k < routes.size(); ++k) {
    Walk& walk = walks[k];
    walk.route = std::move(routes[k]);
    if (walk.skipped > 0 && !walk.route.steps.empty())
      skip_part_of_walk(dispatch.network(), walk.skipped, walk.route);
    guide.expect(walk.route);
  }
}

void Travellers::send_walkers(std::vector<Walk> walks, Dispatch& dispatch, Tick now) {
  for (Walk& walk : walks) {
    Traveller& traveller = all_[walk.traveller];
    if (walk.route.steps.empty()) {
      report({walk.traveller, Milestone::kNoWay, now, "no walkways join the origin to the destination"});
      continue;
    }
    StartLeg leg;
    leg.agent = begin_stay(walk.traveller, StayKeeper::kWalks, traveller.number, dispatch.stays(), now);
    leg.traits = traveller.traits;
    leg.kind = AgentKind::kPerson;
    leg.route = std::move(walk.route);
    if (walk.skipped <= 0) leg.from_door = traveller.at.approach;
    leg.to_door = walk.to.approach;
    traveller.at = walk.to;
    dispatch.commands().starts.push_back(std::move(leg));
  }
}

void Travellers::observe(const Events& events, Stays& stays) {
  if (vacant_.size() == all_.size()) return;
  for (const Started& started : events.started) {
    const Stay* stay = stays.find(started.agent);
    if (stay == nullptr || (stay->keeper != StayKeeper::kWalks && stay->keeper != StayKeeper::kDrives))
      continue;
    if (all_[stay->holder].stays == 1) report({TravellerId(stay->holder), Milestone::kSetOff, started.tick});
  }
  for (const Arrived& arrived : events.arrived) {
    const TravellerId id(stays.holder(arrived.agent, StayKeeper::kWalks));
    if (!id) continue;
    end_stay(id, arrived, stays);
    report({id, after_walk_[id], arrived.tick});
  }
}

std::vector<Milestone> Travellers::take_milestones() { return std::exchange(milestones_, {}); }

}  // namespace boulevard
