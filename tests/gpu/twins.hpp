#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "base/error.hpp"
#include "cuda/open_gpu.hpp"
#include "gpu/pretend_gpu.hpp"
#include "simulation/town_runs.hpp"

namespace boulevard {

/// Each test runs on the pretend GPU, and on a real one if there is one.
class OnEachGpu : public testing::TestWithParam<OpenGpu> {
 protected:
  void SetUp() override {
    try {
      GetParam()();
    } catch (const InputError& error) {
      GTEST_SKIP() << error.what();
    }
  }

  static RunDefinition on_gpu(RunDefinition definition) {
    definition.open_gpu = GetParam();
    return definition;
  }
};

inline auto each_gpu() { return testing::Values(&PretendGpu::open, &open_cuda_gpu); }
inline std::string name_of_gpu(const testing::TestParamInfo<OpenGpu>& info) {
  return info.param == &open_cuda_gpu ? "Cuda" : "Pretend";
}

inline uint64_t digest_of(const Pose& pose) {
  const uint64_t place = mix(maths::bits_as<uint64_t>(pose.centre), maths::bits_as<uint64_t>(pose.heading));
  return mix(place,
             keyed(pose.agent.index, maths::bits_as<uint32_t>(pose.speed_m_s + pose.free_s + pose.z_m)));
}

/// Covers what the state hash does not: the poses, and what the events have come to.
inline std::vector<double> results_of(const Simulation& simulation) {
  const Summary summary = simulation.summary();
  std::vector<double> results = {summary.simulated_s, summary.car.mean_speed_kmh, summary.walk.mean_speed_kmh,
                                 summary.car.mean_trip_s, static_cast<double>(summary.timing.agent_updates)};
  for (const Pose& pose : simulation.poses()) results.push_back(index_of(digest_of(pose)));
  const StreetResults streets = simulation.street_results();
  for (const SegmentFlow& row : streets.segments)
    results.push_back(row.flow.count + row.flow.mean_queue + row.flow.delay_s);
  for (const WalkwayResult& walkway : streets.walkways) results.push_back(walkway.peak_density_m2);
  return results;
}

/// One run, on the CPU and on a GPU.
struct Twins {
  Simulation cpu;
  Simulation gpu;

  void both(const std::function<void(Simulation&)>& act) {
    act(cpu);
    act(gpu);
  }

  /// Strides that are no multiple of a beat stop on each of its ticks in turn.
  void expect_alike_for(uint32_t ticks, uint32_t stride = 203) {
    for (uint32_t done = 0; done < ticks; done += stride) {
      both([&](Simulation& simulation) { simulation.advance(stride); });
      ASSERT_EQ(gpu.state_hash(), cpu.state_hash()) << "after " << cpu.now() - cpu.start() << " ticks";
    }
    EXPECT_EQ(results_of(gpu), results_of(cpu));
  }
};

}  // namespace boulevard
