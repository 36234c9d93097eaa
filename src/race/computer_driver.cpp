#include "race/computer_driver.hpp"

#include "base/random.hpp"
#include "physics/tyres.hpp"

namespace boulevard::race {
namespace {

constexpr double kFormStretchM = 120;
constexpr uint64_t kStretchesPerSpell = 5;
constexpr double kSidestepMs = 3.5;
constexpr double kNoseToTailM = 4.6;
constexpr double kDoorToDoorM = 1.9;

/// How far one car is ahead of another on the track, whatever their laps.
double lead_m(const Circuit& circuit, const Standing& of, const Standing& over) {
  const double difference_m = of.along_m - over.along_m;
  return difference_m - circuit.length_m() * std::floor(difference_m / circuit.length_m() + 0.5);
}

/// A driver who has fallen behind tries harder, and one far ahead eases off, which keeps the field together.
double urge(const Field& field, uint32_t car) {
  double behind_m = 0;
  for (const Standing& other : field.standings)
    behind_m += (other.along_m - field.standings[car].along_m) / kRaceCars;
  return 1 + maths::clamp(behind_m / 500, -0.06, 0.06);
}

}  // namespace

ComputerDriver::ComputerDriver(uint64_t seed, uint32_t car, double skill)
    : seed_(seed), car_(car), skill_(skill), boldness_(Random(seed, car, purpose("racer boldness")).unit()) {}

/// Everybody has good and bad spells, nobody takes every bend alike, and now and then anybody brakes too
/// late.
double ComputerDriver::form(const Standing& standing) const {
  const auto stretch = static_cast<uint64_t>(maths::max(standing.along_m, 0.0) / kFormStretchM);
  Random random(seed_, mix(car_, stretch), purpose("racer form"));
  if (random.chance(0.03F)) return 1.13;
  const double spell =
      Random(seed_, mix(car_, stretch / kStretchesPerSpell), purpose("racer spell")).between(0.86F, 1.03F);
  return spell * random.between(0.97F, 1.03F);
}

void ComputerDriver::mind_rival(const Field& field, uint32_t rival, const Station& aim, Plan& plan) {
  const Standing& own = field.standings[car_];
  const Standing& other = field.standings[rival];
  const double ahead_m = lead_m(field.circuit, other, own);
  const double own_m_s = field.cars[car_].forward_m_s();
  const double other_m_s = dot(field.cars[rival].velocity, field.circuit[other.station].direction);
  const double gap_m = ahead_m - kNoseToTailM;
  if (ahead_m < -kNoseToTailM || gap_m > 5 + 1.6 * maths::max(own_m_s - other_m_s, 0.0)) return;

  // Stay on the side that it is on, unless there is still time to change and more room on the other.
  const double room_m = kDoorToDoorM + 0.5 - 0.7 * boldness_;
  const auto clearance_m = [&](double side) {
    return side * (within_barriers(aim, other.left_m + side * room_m) - other.left_m);
  };
  double side = own.left_m > other.left_m ? 1 : -1;
  if (gap_m > 0.5 && clearance_m(side) < kDoorToDoorM && clearance_m(-side) > clearance_m(side)) side = -side;
  if (side * (plan.left_m - other.left_m) < room_m) plan.left_m = other.left_m + side * room_m;

  if (gap_m < -1 || std::fabs(own.left_m - other.left_m) > kDoorToDoorM) return;
  const double tap_m_s = other_m_s < 3 ? 3 : 2.5 * boldness_ - 0.8;
  const double safe_m_s = other_m_s + tap_m_s + std::sqrt(2 * 5 * maths::max(gap_m - 1, 0.0));
  plan.speed_m_s = maths::min(plan.speed_m_s, maths::max(safe_m_s, 3.0));
}

bool ComputerDriver::backs_out(double speed_m_s) {
  constexpr uint32_t kStuckFrames = 35;
  if (reverse_frames_ > 0) {
    --reverse_frames_;
    return true;
  }
  stuck_frames_ = std::fabs(speed_m_s) < 1.2 ? stuck_frames_ + 1 : 0;
  if (stuck_frames_ < kStuckFrames) return false;
  // Of a random length, so that two who block each other do not move in step for ever.
  reverse_frames_ = 35 + Random(seed_, mix(car_, reversals_++), purpose("racer reversal")).below(45);
  stuck_frames_ = 0;
  return true;
}

physics::Controls ComputerDriver::drive(const Field& field) {
  const physics::Body& car = field.cars[car_];
  const Standing& own = field.standings[car_];
  const Circuit& circuit = field.circuit;
  const double speed_m_s = car.forward_m_s();
  const auto stations_in = [&](double metres) {
    return static_cast<int64_t>(metres / circuit.spacing_m + 1);
  };
  const int64_t aim_index = own.station + stations_in(4.5 + 0.28 * std::fabs(speed_m_s));
  const Station& aim = circuit[aim_index];
  const double line_m = field.line.left_m[circuit.wrap(aim_index)];
  if (!started_) off_line_m_ = own.left_m - line_m;
  started_ = true;

  const double pace = skill_ * form(own) * urge(field, car_);
  const double off_line_share = 1 - 0.01 * maths::min(std::fabs(off_line_m_), 4.0);
  Plan plan = {line_m, field.line.speed_m_s[circuit.wrap(own.station + stations_in(0.1 * speed_m_s))] * pace *
                           off_line_share};
  for (uint32_t rival = 0; rival < field.cars.size(); ++rival) {
    if (rival != car_) mind_rival(field, rival, aim, plan);
  }
  const double step_m = kSidestepMs * physics::kFrameS;
  off_line_m_ += maths::clamp(within_barriers(aim, plan.left_m) - line_m - off_line_m_, -step_m, step_m);
  const Vec2 target = aim.beside(within_barriers(aim, line_m + off_line_m_));
  const double steer = physics::steer_towards(car, target);

  if (backs_out(speed_m_s)) return physics::Controls::of(steer > 0 ? -1 : 1, 0, 1);
  if (dot(car.forward, unit(target - car.centre)) < 0.7) plan.speed_m_s = maths::min(plan.speed_m_s, 5.0);
  // Tyres that are asked for more than full lock have no grip to spare for the engine.
  const double spare =
      speed_m_s < 8 ? 1 : maths::clamp(1.9 - 1.5 * std::fabs(steer), 0.0, pace * pace * pace);
  const double wanted_m_s = plan.speed_m_s - speed_m_s;
  return physics::Controls::of(speed_m_s < -0.5 ? -steer : steer, maths::min(wanted_m_s + 0.3, spare),
                               -wanted_m_s / 1.5);
}

}  // namespace boulevard::race
