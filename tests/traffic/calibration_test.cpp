#include <gtest/gtest.h>

#include "validation/traffic_experiments.hpp"

namespace boulevard::experiments {

TEST(Calibration, AQueueLeavesAGreenAtTheSaturationFlow) {
  const Discharge queue = queue_discharge(30);
  EXPECT_NEAR(queue.per_hour, 1900, 190);
  EXPECT_NEAR(queue.lost_s, 2, 0.2);
}

TEST(SlowCalibration, ATwoWayStopHasThePublishedCapacity) {
  for (const StopMovement movement : {StopMovement::kMainLeft, StopMovement::kMinorRight,
                                      StopMovement::kMinorThrough, StopMovement::kMinorLeft}) {
    const Capacity row = two_way_stop(movement, 500, 45);
    EXPECT_NEAR(row.measured_per_hour / row.published_per_hour, 1, 0.2) << static_cast<int>(movement);
  }
}

TEST(Calibration, ARoundaboutEntryHasThePublishedCapacity) {
  const Capacity row = roundabout_entry(500, 45);
  EXPECT_NEAR(row.measured_per_hour / row.published_per_hour, 1, 0.2);
}

TEST(Calibration, DelayAtAFixedSignalIsWebsters) {
  const SignalDelay row = fixed_signal_delay(0.65, 90);
  EXPECT_NEAR(row.measured_s / row.webster_s, 1, 0.2);
}

TEST(Calibration, AJamFormsOnARingAndMovesBackwards) {
  const RingJam ring = ring_jam(10, 1);
  EXPECT_LT(ring.slowest_m_s, 1);
  EXPECT_GT(ring.fastest_m_s, 5);
  EXPECT_NEAR(ring.wave_kmh, -20, 6);
}

}  // namespace boulevard::experiments
