#include "simulation/free_cars.hpp"

#include <algorithm>

#include "physics/city_scenery.hpp"
#include "physics/tyres.hpp"

/// Moves cars out of the traffic, and runs the frames. free_car_fates.cpp has what is decided on the tick.
namespace boulevard {
namespace {

constexpr uint32_t kFramesInTick = physics::kFramesPerSecond / kTicksPerSecond;
/// Of a free car: a lorry's length, and all that two vehicles can close in a tick.
constexpr float kWithinReachM = 25;
/// A bus, tram or train keeps to its way when it is hit, so it must not seem to give.
constexpr double kUnyieldingKg = 1.0e6;
constexpr double kRammingMs = 11;
constexpr Tick kStandingTicks = 3 * kTicksPerSecond;

physics::Body body_from(const Pose& pose, uint32_t frames) {
  const bool lorry = pose.kind == AgentKind::kLorry;
  physics::Body body;
  body.id = pose.agent.index;
  body.role = physics::Role::kGuided;
  body.velocity = Vec2{pose.heading.x, pose.heading.y} * double{pose.speed_m_s};
  body.centre = to_vec2(pose.centre) + body.velocity * (frames * physics::kFrameS);
  body.heading_rad = physics::heading_of({pose.heading.x, pose.heading.y});
  body.height = {pose.z_m, pose.level};
  body.size = pose.size;
  // By floor area: about 1.4 t for a car, 2.4 t for a van and 10 t for a lorry.
  body.mass_kg = (lorry                          ? 480.0
                  : pose.kind == AgentKind::kVan ? 230.0
                                                 : 180.0) *
                 pose.size.length_m * pose.size.width_m;
  if (is_transit(pose.kind)) body.mass_kg = kUnyieldingKg;
  if (pose.kind != AgentKind::kCar)
    body.handling = lorry ? physics::Handling{0.7, 2, 20, 31} : physics::Handling{0.8, 3.5, 42, 44};
  return body;
}

}  // namespace

FreeCars::FreeCars(const StreetPlan& plan, const Network& network, std::vector<CrashStage> stages,
                   double clearing_s)
    : plan_(&plan), network_(&network), stages_(std::move(stages)), clear_ticks_(ticks_of(clearing_s)) {}

void FreeCars::move_to(const StreetPlan& plan, const Network& network) {
  plan_ = &plan;
  network_ = &network;
  for (FreeCar& car : cars_) car.autopilot = {};
  if (world_)
    world_->set_scenery(std::make_shared<const physics::Scenery>(physics::city_scenery(plan, network)));
}

const FreeCar* FreeCars::find(AgentId agent) const {
  const auto found = std::find_if(cars_.begin(), cars_.end(),
                                  [&](const FreeCar& car) { return car.left_as.agent == agent; });
  return found == cars_.end() ? nullptr : &*found;
}

FreeCar* FreeCars::find_car(AgentId agent) {
  const FreeCar* found = find(agent);
  return found == nullptr ? nullptr : &cars_[static_cast<size_t>(found - cars_.data())];
}

Pose FreeCars::pose_of(const FreeCar& car) const {
  Pose pose = body_of(car).pose();
  pose.kind = car.left_as.kind;
  pose.travelled_m = car.left_as.travelled_m + static_cast<float>(car.driven_m);
  pose.free_s = car.left_as.free_s;
  return pose;
}

FreeCar* FreeCars::release(Motion& motion, AgentId agent, uint32_t frames) {
  const std::optional<Pose> pose = motion.release(agent);
  if (!pose) return nullptr;
  if (!world_) {
    world_.emplace(physics::Response::kImpulse,
                   std::make_shared<const physics::Scenery>(physics::city_scenery(*plan_, *network_)));
  }
  if (world_->find(agent.index) == nullptr) world_->add(body_from(*pose, frames));
  FreeCar& car = cars_.emplace_back();
  car.left_as = *pose;
  car.clear_ticks = clear_ticks_;
  car.moved_at = motion.now();
  set_fate(car, FreeCar::kShaken, motion.now());
  return &car;
}

void FreeCars::set_fate(FreeCar& car, FreeCar::Fate fate, Tick now) {
  car.fate = fate;
  car.since = now;
  car.autopilot = {};
  body(car).controls = {};
  body(car).role =
      fate == FreeCar::kShaken || fate == FreeCar::kWrecked ? physics::Role::kLoose : physics::Role::kDriven;
}

void FreeCars::note(Incident::Kind kind, const FreeCar& car, Tick now) {
  incidents_.push_back({now, kind, car.left_as.agent, to_point(body(car).centre)});
}

bool FreeCars::take_wheel(Motion& motion, AgentId agent, uint32_t frames) {
  FreeCar* car = find_car(agent);
  if (car == nullptr) car = release(motion, agent, frames);
  if (car == nullptr || car->fate == FreeCar::kWrecked) return false;
  if (car->fate == FreeCar::kDriven) return true;
  set_fate(*car, FreeCar::kDriven, motion.now());
  note(Incident::kTaken, *car, motion.now());
  gather_traffic(motion, frames);
  place_obstacles(motion);
  return true;
}

void FreeCars::set_controls(AgentId agent, physics::Controls controls) {
  const FreeCar* car = find(agent);
  if (car != nullptr && car->fate == FreeCar::kDriven) body(*car).controls = controls;
}

void FreeCars::hand_back(AgentId agent, Tick now) {
  FreeCar* car = find_car(agent);
  if (car == nullptr || car->fate != FreeCar::kDriven) return;
  car->battered_m_s = 0;
  set_fate(*car, FreeCar::kRejoining, now);
  note(Incident::kHandedBack, *car, now);
}

void FreeCars::frame(Motion& motion, uint32_t frame) {
  const Tick now = motion.now();
  for (FreeCar& car : cars_) {
    physics::Body& own = body(car);
    car.driven_m += length(own.velocity) * physics::kFrameS;
    if (car.fate == FreeCar::kRejoining && car.autopilot.lane())
      own.controls = car.autopilot.drive(*network_, own, world_->bodies());
    if (const FreeCar* target = car.fate == FreeCar::kRamming ? find(car.target) : nullptr) {
      own.controls = physics::Controls::of(physics::steer_towards(own, body(*target).centre),
                                           own.forward_m_s() < kRammingMs ? 1 : 0, 0);
    }
  }
  const std::vector<physics::Touch>& touches = world_->step();
  log_.add(uint64_t{now} * kFramesInTick + frame, touches);
  for (physics::Body& hit : world_->bodies()) {
    if (!hit.is_free() || find(AgentId(hit.id)) != nullptr) continue;
    if (const FreeCar* car = release(motion, AgentId(hit.id), frame)) {
      note(Incident::kHit, *car, now);
    } else {
      hit.role = physics::Role::kGuided;
    }
  }
  for (const physics::Touch& touch : touches) {
    if (touch.blow.closing_m_s < physics::CollisionLog::kGentlestMs) continue;
    take_blow(touch.a, touch.blow.change_a, touch.b != kNoIndex, now);
    if (touch.b != kNoIndex) take_blow(touch.b, touch.blow.change_b, true, now);
  }
}

void FreeCars::take_blow(uint32_t id, Vec2 change, bool by_car, Tick now) {
  if (find(AgentId(id)) == nullptr) return;
  FreeCar& car = *find_car(AgentId(id));
  if (car.fate == FreeCar::kDriven || car.fate == FreeCar::kWrecked) return;
  if (!by_car && car.fate == FreeCar::kRejoining) return;
  car.battered_m_s += length(change);
  if (car.fate != FreeCar::kShaken) set_fate(car, FreeCar::kShaken, now);
}

/// The traffic within reach of a free car coasts through the frames, and is put right on each tick.
void FreeCars::gather_traffic(Motion& motion, uint32_t frames) {
  world_->remove_if([](const physics::Body& body) { return !body.is_free(); });
  std::vector<Point> places;
  for (const physics::Body& free : world_->bodies()) places.push_back(to_point(free.centre));
  for (const Pose& pose : motion.vehicles_near(places, kWithinReachM)) world_->add(body_from(pose, frames));
}

void FreeCars::place_obstacles(Motion& motion) {
  std::vector<VehicleBody> obstacles;
  uint32_t standing = 0;
  for (const FreeCar& car : cars_) {
    const Pose pose = pose_of(car);
    const Vec2 velocity = body(car).velocity;
    const bool stands = car.fate == FreeCar::kWrecked
                            ? car.moved_at < motion.now()
                            : car.fate == FreeCar::kDriven && car.moved_at + kStandingTicks < motion.now();
    obstacles.insert(stands ? obstacles.begin() + standing++ : obstacles.end(),
                     {pose.centre,
                      pose.heading,
                      {static_cast<float>(velocity.x), static_cast<float>(velocity.y)},
                      pose.size,
                      pose.level,
                      true});
  }
  motion.place_obstacles(obstacles, standing);
}

}  // namespace boulevard
