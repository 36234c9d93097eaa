#pragma once

#include "motion/carry/easings.hpp"
#include "motion/crowd/crowd.hpp"
#include "motion/gpu_seat.hpp"
#include "motion/motion.hpp"
#include "motion/traffic/handover.hpp"
#include "motion/traffic/obstacles.hpp"
#include "motion/traffic/traffic.hpp"

namespace boulevard {

struct Motion::State {
  State(std::shared_ptr<const Network> city, const MotionSettings& chosen, Driver threads, OpenGpu open_gpu);

  /// For work between two ticks: all the ticks so far come before it.
  Beat present();

  void tick_on_cpu();
  void tick_on_gpu();

  /// Each does nothing if the buffers are there already. The first also does nothing if no GPU is wanted.
  void move_to_gpu();
  /// For code that reads or changes the buffers on the host. The next beat takes them back.
  void move_home();

  GpuSeat gpu;  ///< It outlives the buffers.
  std::shared_ptr<const Network> network;
  MotionSettings settings;
  Driver driver;
  Tick now;
  Meeting meeting;
  Traffic traffic;
  Obstacles obstacles;
  Handover handover;
  Crowd crowd;
  Easings easings;
  Commands pending;
  Events events;
  bool events_given = false;
  /// On a GPU, a tick's moves are queued with whatever comes next, by when the beat's counts are known.
  uint32_t moves_owed = 0;
  PhaseClock clock;

 private:
  Beat beat();
  void obey_commands();
  void decide();
  void make_owed_moves();
  template <class Visit>
  void for_each_buffer(const Visit& visit);
};

}  // namespace boulevard
