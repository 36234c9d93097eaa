#include "motion/motion.hpp"

#include <algorithm>
#include <iterator>

#include "motion/crowd/crowd.hpp"
#include "motion/onlooker.hpp"
#include "motion/traffic/handover.hpp"
#include "motion/traffic/obstacles.hpp"
#include "motion/traffic/traffic.hpp"

namespace boulevard {

struct Motion::State {
  State(std::shared_ptr<const Network> city, const MotionSettings& chosen, Driver threads)
      : network(std::move(city)),
        settings(chosen),
        driver(std::move(threads)),
        now(chosen.start),
        meeting(*network),
        traffic(*network),
        obstacles(*network),
        handover(*network) {}

  Beat beat() { return {*network, settings, driver, meeting, events, clock, now}; }

  void obey_commands() {
    if (!pending.road_times_s.empty()) traffic.set_road_times(std::move(pending.road_times_s));
    for (const StartLeg& leg : pending.starts) {
      if (leg.kind != AgentKind::kPerson) traffic.start(beat(), leg);
    }
    crowd.start(beat(), pending.starts);
    for (const ChangeRoute& change : pending.reroutes) traffic.change_route(change);
    for (const Redirect& redirect : pending.redirects) traffic.redirect(redirect);
    crowd.take_detours(beat(), pending.detours);
    pending = {};
    clock.lap("commands");
  }

  void decide(const Beat& beat) {
    obey_commands();
    meeting.clear(beat.driver);
    beat.driver.beside([&] { crowd.announce(beat); }, [&] { traffic.advance(beat); });
    List<const VehicleBody> near_people;
    beat.driver.beside([&] { near_people = traffic.decide(beat); }, [&] { crowd.gather(beat); });
    if (obstacles.any(traffic.state())) {
      traffic.conclude(beat);
      crowd.steer(beat, obstacles.heed(traffic.state(), now, near_people));
    } else {
      beat.driver.beside([&] { traffic.conclude(beat); }, [&] { crowd.steer(beat, near_people); });
    }
  }

  std::shared_ptr<const Network> network;
  MotionSettings settings;
  Driver driver;
  Tick now;
  Meeting meeting;
  Traffic traffic;
  Obstacles obstacles;
  Handover handover;
  Crowd crowd;
  Commands pending;
  Events events;
  PhaseClock clock;
};

Motion::Motion(std::shared_ptr<const Network> network, const MotionSettings& settings, Driver driver)
    : state_(std::make_unique<State>(std::move(network), settings, std::move(driver))) {}
Motion::Motion(const Motion& other) : state_(std::make_unique<State>(*other.state_)) {}
Motion::~Motion() = default;

const Events& Motion::tick() {
  State& s = *state_;
  const Beat beat = s.beat();
  s.events.clear();
  s.clock.start();
  if (s.now % kTicksPerBeat == 0) s.decide(beat);
  s.traffic.move(beat);
  s.crowd.move(beat);
  ++s.now;
  return s.events;
}

void Motion::place_wanderers(uint32_t cars, uint32_t people, AgentId first) {
  state_->traffic.place_wanderers(state_->beat(), cars, first);
  state_->crowd.place_wanderers(state_->beat(), people, AgentId(first.index + cars));
}

void Motion::submit(Commands commands) {
  Commands& pending = state_->pending;
  std::move(commands.starts.begin(), commands.starts.end(), std::back_inserter(pending.starts));
  std::move(commands.reroutes.begin(), commands.reroutes.end(), std::back_inserter(pending.reroutes));
  std::move(commands.redirects.begin(), commands.redirects.end(), std::back_inserter(pending.redirects));
  std::move(commands.detours.begin(), commands.detours.end(), std::back_inserter(pending.detours));
  if (!commands.road_times_s.empty()) pending.road_times_s = std::move(commands.road_times_s);
}

std::optional<Pose> Motion::release(AgentId agent) {
  return state_->handover.release(state_->traffic.state(), state_->now, agent);
}

bool Motion::take_back(const Pose& body, LaneId lane) {
  return state_->handover.take_back(state_->traffic.state(), state_->now, body, lane);
}

void Motion::forget(AgentId agent) { state_->handover.forget(agent); }

void Motion::place_obstacles(const std::vector<VehicleBody>& obstacles, uint32_t standing) {
  state_->obstacles.place(state_->traffic.state(), obstacles, standing);
}

std::vector<Pose> Motion::vehicles_near(Span<const Point> places, float within_m) {
  TrafficState& traffic = state_->traffic.state();
  std::vector<Pose> poses;
  for (const uint32_t rank : state_->obstacles.ranks_near(traffic, places, within_m)) {
    const Pose pose = state_->handover.pose_at(traffic, state_->now, rank);
    const auto is_near = [&](Point place) { return length(pose.centre - place) < within_m; };
    if (std::any_of(places.begin(), places.end(), is_near)) poses.push_back(pose);
  }
  return poses;
}

const RoadFinder& Motion::road_finder() { return state_->obstacles.road_finder(); }

std::vector<Pose> Motion::poses() const {
  std::vector<Pose> poses;
  poses.reserve(vehicles_on_street() + people_on_street());
  state_->traffic.append_poses(*state_->network, state_->now, poses);
  state_->crowd.append_poses(*state_->network, poses);
  std::sort(poses.begin(), poses.end(), [](const Pose& a, const Pose& b) {
    return keyed(a.agent.index, a.section) < keyed(b.agent.index, b.section);
  });
  return poses;
}

Onlooker Motion::onlooker() const {
  return {*state_->network,
          state_->settings,
          state_->traffic.state(),
          state_->crowd.state(),
          state_->meeting.view().verges,
          state_->now};
}

Tick Motion::now() const { return state_->now; }
uint32_t Motion::vehicles_on_street() const { return state_->traffic.count(); }
uint32_t Motion::people_on_street() const { return state_->crowd.count(); }
ModeTotals Motion::vehicle_totals() const { return state_->traffic.totals(); }
ModeTotals Motion::people_totals() const { return state_->crowd.totals(); }
uint64_t Motion::state_hash() const { return mix(state_->traffic.state_hash(), state_->crowd.state_hash()); }
PhaseClock& Motion::clock() { return state_->clock; }

}  // namespace boulevard
