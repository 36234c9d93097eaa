#pragma once

#include <unordered_map>

#include "base/gpu.hpp"

/// Makes a kernel of each phase. The phases are in several sources, so that a change rebuilds only one.
namespace boulevard {

inline constexpr uint32_t kWarpThreads = 32;
inline constexpr uint32_t kBlockWarps = 4;
inline constexpr uint32_t kBlockThreads = kBlockWarps * kWarpThreads;

/// A warp takes every branch that any of its threads does. So a few elements are spread over `spread_warps`,
/// and each warp takes only as many as it must.
template <auto Phase>
__global__ void __launch_bounds__(kBlockThreads)
    run_phase(const PhaseCall<ViewOf<Phase>>* __restrict__ call, uint32_t spread_warps) {
  const uint32_t count = min(call->count.value(), call->count.most());
  const uint32_t width = min((count + spread_warps - 1) / spread_warps, kWarpThreads);
  const uint32_t lane = threadIdx.x % kWarpThreads;
  if (lane >= width) return;
  const uint32_t own = threadIdx.x / kWarpThreads * width + lane;
  const uint32_t stride = gridDim.x * kBlockWarps * width;
  for (uint32_t first = blockIdx.x * kBlockWarps * width; first + own < count; first += stride) {
    // The index is 0. Were that plain, the whole view would be loaded into registers before the loop.
    Phase(call[first >> 31U].view, first + own);
  }
}

using Kernels = std::unordered_map<PhaseId, const void*>;

template <auto... Phases>
void add_kernels(PhaseList<Phases...> /*list*/, Kernels& kernels) {
  (kernels.emplace(&signature_with<Phases>, reinterpret_cast<const void*>(&run_phase<Phases>)), ...);
}

void add_traffic_kernels(Kernels& kernels);
void add_crowd_kernels(Kernels& kernels);
void add_inquiry_kernels(Kernels& kernels);

}  // namespace boulevard
