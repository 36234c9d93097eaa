// A kernel for every phase of the tick, from the source that the CPU runs. It is compiled and never run: it
// fails as soon as a phase calls something that a GPU does not have.
#include <cstdint>
#include <type_traits>

#include "motion/crowd/phases.hpp"
#include "motion/traffic/phases.hpp"

namespace boulevard {

template <auto Phase, class View>
__global__ void each_on_device(const View view, uint32_t count) {
  const uint32_t index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) Phase(view, index);
}

template <auto Phase, class View>
void launch(uint32_t count) {
  static_assert(std::is_trivially_copyable_v<View>, "a view is copied to the device byte by byte");
  constexpr uint32_t kBlock = 256;
  each_on_device<Phase><<<(count + kBlock - 1) / kBlock, kBlock>>>(View{}, count);
}

template <class View, auto... Phases>
void launch_all(crowd::PhaseList<View, Phases...> /*list*/, uint32_t count) {
  (launch<Phases, View>(count), ...);
}

void launch_every_phase(uint32_t count) {
#define BOULEVARD_LAUNCH(phase, View) launch<phase, View>(count);
  BOULEVARD_TRAFFIC_PHASES(BOULEVARD_LAUNCH)
  launch_all(crowd::BeatPhases{}, count);
  launch_all(crowd::DetourPhases{}, count);
  launch_all(crowd::SeatingPhases{}, count);
  launch_all(crowd::SightPhases{}, count);
  launch_all(crowd::TickPhases{}, count);
}

}  // namespace boulevard
