#pragma once

#include <cuda_runtime_api.h>

#include "base/gpu.hpp"

/// Scans and sorts, by CUB. The host must size their launches, so each is given a `capacity`, which is
/// no less than the count in its call. The calls are in the GPU's memory.
namespace boulevard {

/// The memory that a step needs for itself.
size_t workspace_bytes(const GpuStep& step, uint32_t capacity);

void launch_scan(const ScanCall* call, uint32_t capacity, void* workspace, cudaStream_t stream);
void launch_sort(const GpuStep& step, const SortCall* call, uint32_t capacity, void* workspace,
                 cudaStream_t stream);

}  // namespace boulevard
