#include "scene/live/pacer.hpp"

#include <algorithm>

namespace boulevard::live {
namespace {

constexpr double kStrideS = 0.008;
constexpr uint32_t kLongestStride = 1024;
constexpr double kCatchUpS = 0.25;  ///< A hitch this long is made good.
constexpr double kLapS = 1;
constexpr double kRoundingS = 1e-9;

}  // namespace

void Pacer::set_speed(double speed, double now_s) {
  if (speed == speed_) return;
  achieved_ = speed == kFlatOut ? std::max(achieved_, 1.0) : speed;
  speed_ = speed;
  owed_s_ = lap_simulated_s_ = 0;
  asked_at_s_ = lap_began_s_ = now_s;
}

uint32_t Pacer::steps_due(double step_s, double now_s) {
  owed_s_ = std::min(owed_s_ + (now_s - asked_at_s_) * speed_, step_s + kCatchUpS * speed_);
  asked_at_s_ = now_s;
  if (speed_ == kFlatOut) return stride_;
  return static_cast<uint32_t>(std::min<double>((owed_s_ + kRoundingS) / step_s, stride_));
}

void Pacer::did(uint32_t steps, double step_s, double now_s) {
  const double took_s = now_s - asked_at_s_;
  if (took_s > kStrideS) stride_ = std::max(stride_ / 2, 1U);
  if (took_s < kStrideS / 2 && steps == stride_) stride_ = std::min(stride_ * 2, kLongestStride);
  owed_s_ = std::max(owed_s_ - steps * step_s, 0.0);
  lap_simulated_s_ += steps * step_s;
  if (now_s - lap_began_s_ < kLapS) return;
  // A lap does not hold a whole number of steps, so a pace that is being kept would seem to waver.
  const double measured = lap_simulated_s_ / (now_s - lap_began_s_);
  achieved_ = lap_simulated_s_ + step_s >= 0.95 * speed_ * (now_s - lap_began_s_) ? speed_ : measured;
  lap_began_s_ = now_s;
  lap_simulated_s_ = 0;
}

double Pacer::wait_s(double step_s, double now_s) const {
  if (speed_ == kFlatOut) return 0;
  return std::max((step_s - owed_s_) / speed_ - (now_s - asked_at_s_), 0.0);
}

}  // namespace boulevard::live
