// CUDA 13.2 deprecates one of these iterators for another that 13.0 lacks.
#define CCCL_IGNORE_DEPRECATED_API

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/tabulate_output_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "cuda/check.cuh"
#include "cuda/primitives.cuh"

namespace boulevard {
namespace {

constexpr uint32_t kCopyThreads = 256;

struct ScanInput {
  const ScanCall* call;

  __host__ __device__ uint32_t operator()(uint32_t i) const {
    if (i >= call->count.value()) return 0;
    if (call->flags == nullptr) return call->values[i];
    return call->flags[i] != 0 ? 1 : 0;
  }
};

struct ScanOutput {
  const ScanCall* call;

  __host__ __device__ void operator()(ptrdiff_t i, uint32_t before) const {
    const uint32_t count = call->count.value();
    if (i > count) return;
    if (i == count) *call->total = before;
    if (call->flags == nullptr) {
      call->values[i] = before;
    } else if (i < count && call->flags[i] != 0) {
      call->values[before] = static_cast<uint32_t>(i);
    }
  }
};

/// With no workspace, it only works out `bytes`.
void scan(const ScanCall* call, uint32_t capacity, void* workspace, size_t& bytes, cudaStream_t stream) {
  const auto input = thrust::make_transform_iterator(thrust::counting_iterator<uint32_t>(0), ScanInput{call});
  const auto output = thrust::make_tabulate_output_iterator(ScanOutput{call});
  check_cuda(cub::DeviceScan::ExclusiveSum(workspace, bytes, input, output, capacity + 1, stream));
}

/// The padding sorts to the end, since it starts there and no word is greater.
__global__ void pad_words(const SortCall* call, uint64_t* padded, uint32_t capacity) {
  const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < capacity) padded[i] = i < call->count.value() ? call->words[i] : ~uint64_t{0};
}

__global__ void return_words(const SortCall* call, const uint64_t* sorted) {
  const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < call->count.value()) call->words[i] = sorted[i];
}

/// Of each of a sort's two arrays, so that what follows them is aligned.
size_t padded_words(uint32_t capacity) { return (size_t{capacity} / kCopyThreads + 1) * kCopyThreads; }

void sort(const GpuStep& step, cub::DoubleBuffer<uint64_t>& words, uint32_t capacity, void* workspace,
          size_t& bytes, cudaStream_t stream) {
  check_cuda(cub::DeviceRadixSort::SortKeys(workspace, bytes, words, capacity, step.first_bit, step.end_bit,
                                            stream));
}

}  // namespace

size_t workspace_bytes(const GpuStep& step, uint32_t capacity) {
  size_t bytes = 0;
  if (step.kind == GpuStep::kScan) scan(nullptr, capacity, nullptr, bytes, nullptr);
  if (step.kind != GpuStep::kSort) return bytes;
  cub::DoubleBuffer<uint64_t> none;
  sort(step, none, capacity, nullptr, bytes, nullptr);
  return bytes + 2 * padded_words(capacity) * sizeof(uint64_t);
}

void launch_scan(const ScanCall* call, uint32_t capacity, void* workspace, cudaStream_t stream) {
  size_t bytes = 0;
  scan(call, capacity, nullptr, bytes, stream);
  scan(call, capacity, workspace, bytes, stream);
}

void launch_sort(const GpuStep& step, const SortCall* call, uint32_t capacity, void* workspace,
                 cudaStream_t stream) {
  auto* const first = static_cast<uint64_t*>(workspace);
  const size_t length = padded_words(capacity);
  const auto blocks = static_cast<uint32_t>(length / kCopyThreads);
  cub::DoubleBuffer<uint64_t> words(first, first + length);
  size_t bytes = 0;
  sort(step, words, capacity, nullptr, bytes, stream);
  pad_words<<<blocks, kCopyThreads, 0, stream>>>(call, words.Current(), capacity);
  sort(step, words, capacity, first + 2 * length, bytes, stream);
  return_words<<<blocks, kCopyThreads, 0, stream>>>(call, words.Current());
  check_cuda(cudaGetLastError());
}

}  // namespace boulevard
