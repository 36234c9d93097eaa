#include "life/transit/riders.hpp"

#include <algorithm>
#include <utility>

#include "network/edits/remap.hpp"

/// Plans, and the way from one ride to the next. riders_halts.cpp has what happens at a vehicle's doors.
namespace boulevard {
namespace {

int32_t whole_seconds_of(Tick tick) { return static_cast<int32_t>(tick / kTicksPerSecond); }

RouteEnd remap_rider_spot(const Remap& remap, const RouteEnd& end) {
  if (end.empty()) return end;
  const WalkPlace place = remap.place(end.begin()->step.walkway(), end.begin()->along_m);
  return spot_of({place.walkway, place.along_m, {}});
}

}  // namespace

Riders::Riders(const Network& network, std::shared_ptr<const Timetable> timetable,
               std::shared_ptr<const MatchedLines> lines)
    : network_(&network),
      timetable_(std::move(timetable)),
      lines_(std::move(lines)),
      queues_(timetable_->stops.size()),
      calls_passed_(timetable_->runs.size()) {}

const Rider* Riders::find(uint32_t traveller) const {
  return traveller < riders_.count() && riders_[traveller].stage != Rider::Stage::kNone ? &riders_[traveller]
                                                                                        : nullptr;
}

void Riders::begin(uint32_t traveller, const RouteEnd& from, const RouteEnd& to) {
  if (traveller >= riders_.count()) riders_.resize(traveller + 1);
  Rider& rider = riders_[traveller] = {};
  rider.at = from;
  rider.goal = to;
  ask_for_plan(traveller);
}

void Riders::reach_stop(uint32_t traveller, Tick now) {
  Rider& rider = riders_[traveller];
  const Ride& ride = rider.rides.front();
  if (!carries(ride.run, ride.board, ride.alight)) {  // An edit has come between.
    rider.stop = {};
    return ask_for_plan(traveller);
  }
  const int32_t down_s = stairs_s(lines_->waiting[rider.stop]);
  rider.order.free_s += static_cast<float>(down_s);
  wait(traveller, now + ticks_of(down_s));
}

bool Riders::has_work(Tick now) const {
  const auto is_due = [now](const std::set<uint64_t>& times) {
    return !times.empty() && key_of(*times.begin()) <= now;
  };
  return !to_plan_.empty() || is_due(alarms_) || is_due(climbing_);
}

RiderOrders Riders::plan(Tick now, Router& walk_router, const Driver& driver) {
  for (; !alarms_.empty() && key_of(*alarms_.begin()) <= now; alarms_.erase(alarms_.begin())) {
    const uint32_t traveller = index_of(*alarms_.begin());
    if (riders_[traveller].stage == Rider::Stage::kWaits) to_plan_.push_back(traveller);
  }
  const std::vector<uint32_t> asking = std::exchange(to_plan_, {});
  if (!asking.empty()) {
    if (!planner_) planner_ = std::make_shared<const JourneyPlanner>(*network_, *timetable_, lines_, driver);
    Table<JourneyRequest> requests;
    for (const uint32_t traveller : asking) requests.push_back(request_of(riders_[traveller], now));
    std::vector<PlannedJourney> journeys = planner_->plan(requests, walk_router, driver);
    for (size_t k = 0; k < asking.size(); ++k) take_plan(asking[k], std::move(journeys[k]), now);
  }
  for (; !climbing_.empty() && key_of(*climbing_.begin()) <= now; climbing_.erase(climbing_.begin())) {
    const uint32_t traveller = index_of(*climbing_.begin());
    Rider& rider = riders_[traveller];
    orders_.walks.push_back(std::exchange(rider.order, {}));
    rider.stage = orders_.walks.back().last ? Rider::Stage::kNone : Rider::Stage::kWalks;
  }
  return std::exchange(orders_, {});
}

void Riders::ask_for_plan(uint32_t traveller) {
  riders_[traveller].stage = Rider::Stage::kPlans;
  to_plan_.push_back(traveller);
}

/// It also gives up a line that has been waited for too long.
JourneyRequest Riders::request_of(Rider& rider, Tick now) const {
  if (rider.stage == Rider::Stage::kWaits && whole_seconds_of(now) >= rider.first_due_s + kLongestWaitS) {
    rider.shunned.push_back(timetable_->pattern_of(rider.rides.front().run).line);
    rider.rides.clear();
    ++rider.setbacks;
  }
  // A second on, so that a vehicle which has just left on time is not planned for again.
  const int32_t depart_s = whole_seconds_of(maths::max(now, rider.ready)) + (rider.set_off ? 1 : 0);
  return {rider.at, rider.goal, depart_s, rider.stop && is_reachable(rider.stop) ? rider.stop : StopId(),
          rider.shunned};
}

/// The timetable no longer shows a vehicle that is late, but it may still be the best.
bool Riders::keeps_waiting(const Rider& rider, const PlannedJourney& journey, Tick now) const {
  if (rider.rides.empty()) return false;
  const Ride& ride = rider.rides.front();
  if (has_passed(ride.run, ride.board) || !carries(ride.run, ride.board, ride.alight)) return false;
  const int32_t overdue_s = whole_seconds_of(now) - timetable_->depart_s(ride.run, ride.board);
  return journey.failure != nullptr || journey.arrive_s >= rider.arrive_s + overdue_s;
}

void Riders::take_plan(uint32_t traveller, PlannedJourney journey, Tick now) {
  Rider& rider = riders_[traveller];
  if (journey.failure != nullptr && !rider.set_off) {
    rider = {};
    return orders_.refusals.push_back({traveller, journey.failure});
  }
  const bool waits = rider.stage == Rider::Stage::kWaits;
  if (waits && keeps_waiting(rider, journey, now)) return set_alarm(traveller, now + ticks_of(kPatienceS));
  const bool stays =
      !journey.rides.empty() && stop_of(journey.rides.front().run, journey.rides.front().board) == rider.stop;
  if (rider.set_off && !stays) ++rider.setbacks;
  if (rider.setbacks >= kMostSetbacks) journey.rides.clear();
  const bool gave_up = rider.rides.empty();
  rider.rides = std::move(journey.rides);
  rider.arrive_s = journey.arrive_s;
  rider.set_off = true;
  if (waits && stays && !gave_up && !rider.rides.empty())
    return think_again_when_overdue(traveller);  // In the same place in the queue.
  if (waits) leave_queue(traveller);
  go_on(traveller, now);
}

void Riders::go_on(uint32_t traveller, Tick now) {
  Rider& rider = riders_[traveller];
  const StopId from = rider.stop;
  const StopId to =
      rider.rides.empty() ? StopId() : stop_of(rider.rides.front().run, rider.rides.front().board);
  if (to && !is_reachable(to)) {
    rider.rides.clear();
    return ask_for_plan(traveller);
  }
  const RouteEnd there = to ? spot_of(lines_->waiting[to]) : rider.goal;
  const RouteEnd here = std::exchange(rider.at, there);
  rider.stop = to;
  if (from && to && changes_indoors(*timetable_, *lines_, from, to)) {
    const int32_t walk_s = indoor_walk_s(*timetable_, from, to);
    rider.order.free_s += static_cast<float>(walk_s);
    return wait(traveller, now + ticks_of(walk_s));
  }
  const int32_t up_s = from ? stairs_s(lines_->waiting[from]) : 0;
  rider.order = {
      traveller, here, there, !to, rider.order.ridden_m, rider.order.free_s + static_cast<float>(up_s)};
  rider.stage = Rider::Stage::kClimbs;
  climbing_.insert(keyed(now + ticks_of(up_s), traveller));
}

void Riders::wait(uint32_t traveller, Tick ready) {
  Rider& rider = riders_[traveller];
  const Ride& ride = rider.rides.front();
  rider.stage = Rider::Stage::kWaits;
  rider.ready = ready;
  rider.first_due_s = maths::max(timetable_->depart_s(ride.run, ride.board), whole_seconds_of(ready));
  queues_[rider.stop].push_back(traveller);
  think_again_when_overdue(traveller);
}

/// Or at once, if the vehicle has gone already.
void Riders::think_again_when_overdue(uint32_t traveller) {
  const Rider& rider = riders_[traveller];
  const Ride& ride = rider.rides.front();
  const int32_t due_s = timetable_->depart_s(ride.run, ride.board);
  const bool is_gone = has_passed(ride.run, ride.board);
  set_alarm(traveller,
            maths::max(rider.ready, ticks_of(maths::max(0, is_gone ? due_s : due_s + kPatienceS))));
}

void Riders::leave_queue(uint32_t traveller) {
  std::erase(queues_[riders_[traveller].stop], traveller);
  clear_alarm(traveller);
}

void Riders::set_alarm(uint32_t traveller, Tick when) {
  clear_alarm(traveller);
  riders_[traveller].alarm = when;
  alarms_.insert(keyed(when, traveller));
}

void Riders::remap(const Remap& remap, std::shared_ptr<const MatchedLines> lines) {
  network_ = &remap.after();
  lines_ = std::move(lines);
  planner_ = nullptr;
  for (auto& [run, load] : loads_) load.last_spot = remap_rider_spot(remap, load.last_spot);
  for (uint32_t traveller = 0; traveller < riders_.count(); ++traveller) {
    Rider& rider = riders_[traveller];
    if (rider.stage == Rider::Stage::kNone) continue;
    for (RouteEnd* end : {&rider.at, &rider.goal, &rider.order.from, &rider.order.to})
      *end = remap_rider_spot(remap, *end);
    if (rider.stage != Rider::Stage::kWaits) continue;
    const Ride& ride = rider.rides.front();
    if (!carries(ride.run, ride.board, ride.alight)) set_alarm(traveller, 0);
  }
}

}  // namespace boulevard
