#pragma once

#include <cstdint>
#include <vector>

/// The experiments of docs/validation/traffic.md. Each runs the engine with its default parameters for
/// `minutes`.
namespace boulevard::experiments {

/// A standing queue leaving the green of a fixed-time signal.
struct Discharge {
  double per_hour = 0;                 ///< From the fifth car on.
  double lost_s = 0;                   ///< What the first four take beyond that rate.
  std::vector<double> mean_passing_s;  ///< After the start of green, by place in the queue.
};
Discharge queue_discharge(double minutes);

/// A flow that gives way, with a queue always waiting, beside the published capacity for the same priority
/// flow.
struct Capacity {
  double priority_per_hour = 0;
  double measured_per_hour = 0;
  double published_per_hour = 0;
};
enum class StopMovement : uint8_t { kMainLeft, kMinorRight, kMinorThrough, kMinorLeft };
Capacity two_way_stop(StopMovement movement, double priority_per_hour, double minutes);
Capacity roundabout_entry(double ring_per_hour, double minutes);

struct SignalDelay {
  double saturation = 0;
  double measured_s = 0;
  double webster_s = 0;
};
SignalDelay fixed_signal_delay(double saturation, double minutes);

/// 22 cars on a ring of 230 m.
struct RingJam {
  struct Sample {
    float time_s;
    float along_m;
    float speed_m_s;
  };
  double slowest_m_s = 0;  ///< In the second half of the run.
  double fastest_m_s = 0;
  double wave_kmh = 0;  ///< Of the slowest place; negative is backwards.
  std::vector<Sample> samples;
};
RingJam ring_jam(double minutes, uint64_t seed);

}  // namespace boulevard::experiments
