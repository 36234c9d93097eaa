#include <algorithm>

#include "simulation/free_cars.hpp"

namespace boulevard {
namespace {

constexpr Tick kShakenTicks = 5 * kTicksPerSecond;  ///< After a bump, a driver gathers their wits.
constexpr Tick kLongestRamTicks = 8 * kTicksPerSecond;
constexpr Tick kLongestRejoinTicks = 90 * kTicksPerSecond;  ///< Then it is given up as a wreck.

}  // namespace

std::vector<Pose> FreeCars::after_tick(Motion& motion) {
  std::vector<Pose> wrecked;
  if (!stages_.empty()) run_stages(motion);
  if (cars_.empty()) return wrecked;
  for (size_t k = 0; k < cars_.size();) {
    const uint32_t id = cars_[k].left_as.agent.index;
    if (!meet_fate(motion, cars_[k], wrecked)) {
      ++k;
      continue;
    }
    world_->remove_if([id](const physics::Body& body) { return body.id == id; });
    cars_.erase(cars_.begin() + static_cast<ptrdiff_t>(k));
  }
  gather_traffic(motion, 0);
  if (motion.now() % kTicksPerBeat == 0 || cars_.empty()) place_obstacles(motion);
  return wrecked;
}

bool FreeCars::is_idle(Tick now) const {
  return !any() && std::all_of(stages_.begin(), stages_.end(),
                               [now](const CrashStage& stage) { return now < stage.start; });
}

bool FreeCars::meet_fate(Motion& motion, FreeCar& car, std::vector<Pose>& wrecked) {
  const Tick now = motion.now();
  const Tick lasted = now - car.since;
  const physics::Body& own = body(car);
  if (length(own.velocity) > 0.05) car.moved_at = now;
  if (car.fate == FreeCar::kWrecked && lasted >= car.clear_ticks) {
    note(Incident::kCleared, car, now);
    return true;
  }
  if (car.fate == FreeCar::kRamming && lasted > kLongestRamTicks) set_fate(car, FreeCar::kShaken, now);
  if ((car.fate == FreeCar::kShaken && car.battered_m_s >= kWreckingMs) ||
      (car.fate == FreeCar::kRejoining && lasted > kLongestRejoinTicks)) {
    set_fate(car, FreeCar::kWrecked, now);
    note(Incident::kWrecked, car, now);
    motion.forget(car.left_as.agent);
    wrecked.push_back(pose_of(car));
  }
  if (car.fate == FreeCar::kShaken && now - maths::max(car.since, car.moved_at) > kShakenTicks)
    set_fate(car, FreeCar::kRejoining, now);
  if (car.fate != FreeCar::kRejoining) return false;

  car.autopilot.choose_lane(*network_, motion.road_finder(), own);
  const bool rolls_true = own.forward_m_s() > -0.1 && own.skid < 0.1F;
  if (!car.autopilot.lane() || !rolls_true || !motion.take_back(pose_of(car), car.autopilot.lane()))
    return false;
  note(Incident::kRejoined, car, now);
  return true;
}

void FreeCars::run_stages(Motion& motion) {
  const Tick now = motion.now();
  for (auto stage = stages_.begin(); stage != stages_.end();) {
    const FreeCar* victim = stage->victim ? find(stage->victim) : nullptr;
    const AgentId cast = now < stage->start  ? AgentId()
                         : !stage->victim    ? stage->find_victim(motion)
                         : victim != nullptr ? CrashStage::find_striker(motion, body(*victim))
                                             : AgentId();
    const bool over = stage->victim && (cast || victim == nullptr);
    if (FreeCar* car = cast ? release(motion, cast, 0) : nullptr) {
      car->battered_m_s = kWreckingMs;
      car->clear_ticks = stage->clear_ticks;
      car->target = stage->victim;
      note(Incident::kStaged, *car, now);
      if (stage->victim) set_fate(*car, FreeCar::kRamming, now);
      stage->victim = cast;
    }
    stage = over ? stages_.erase(stage) : stage + 1;
  }
}

uint32_t FreeCars::crashes_unstaged() const {
  return static_cast<uint32_t>(
      std::count_if(stages_.begin(), stages_.end(), [](const CrashStage& stage) { return !stage.victim; }));
}

}  // namespace boulevard
