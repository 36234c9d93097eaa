#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_radix_sort.cuh>

#include "cuda/check.cuh"
#include "cuda/primitives.cuh"

namespace boulevard {
namespace {

constexpr uint32_t kCopyThreads = 256;

// A scan is two short kernels, with a block for each tile. Unlike `cub::DeviceScan`, they can read their
// length on the GPU, and a beat has some twenty scans whose time is mostly that of starting.
constexpr uint32_t kTileThreads = 512;
constexpr uint32_t kItemsEach = 4;
constexpr uint32_t kTileItems = kTileThreads * kItemsEach;
using TileSum = cub::BlockReduce<uint32_t, kTileThreads>;
using TileScan = cub::BlockScan<uint32_t, kTileThreads, cub::BLOCK_SCAN_WARP_SCANS>;

/// With one for the place after the last item.
uint32_t tiles_for(uint32_t capacity) { return capacity / kTileItems + 1; }

__device__ uint32_t first_own_item() { return blockIdx.x * kTileItems + threadIdx.x * kItemsEach; }

__device__ void load_items(const ScanCall& call, uint32_t count, uint32_t (&items)[kItemsEach]) {
  for (uint32_t k = 0, i = first_own_item(); k < kItemsEach; ++k, ++i)
    items[k] = i >= count ? 0 : call.flags == nullptr ? call.values[i] : min(uint32_t{call.flags[i]}, 1U);
}

__global__ void sum_tiles(const ScanCall* call, uint32_t* tile_sums) {
  __shared__ TileSum::TempStorage storage;
  const uint32_t count = call->count.value();
  if (blockIdx.x * kTileItems > count) return;
  uint32_t items[kItemsEach];
  load_items(*call, count, items);
  const uint32_t sum = TileSum(storage).Sum(items);
  if (threadIdx.x == 0) tile_sums[blockIdx.x] = sum;
}

__global__ void scan_tiles(const ScanCall* shared_call, const uint32_t* tile_sums) {
  __shared__ TileSum::TempStorage sum_storage;
  __shared__ TileScan::TempStorage scan_storage;
  const ScanCall call = *shared_call;
  const uint32_t count = call.count.value();
  if (blockIdx.x * kTileItems > count) return;
  uint32_t items[kItemsEach];
  load_items(call, count, items);
  uint32_t earlier = 0;
  for (uint32_t tile = threadIdx.x; tile < blockIdx.x; tile += kTileThreads) earlier += tile_sums[tile];
  earlier = TileSum(sum_storage).Sum(earlier);  // The first thread has it, and the scan asks that one.
  auto before_tile = [earlier](uint32_t /*tile_sum*/) { return earlier; };
  uint32_t before[kItemsEach];
  TileScan(scan_storage).ExclusiveSum(items, before, before_tile);
  for (uint32_t k = 0, i = first_own_item(); k < kItemsEach && i <= count; ++k, ++i) {
    if (i == count) *call.total = before[k];
    if (call.flags == nullptr) {
      call.values[i] = before[k];
    } else if (items[k] != 0) {
      call.values[before[k]] = i;
    }
  }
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
  if (step.kind == GpuStep::kPhase) return 0;
  if (step.kind == GpuStep::kScan) return tiles_for(capacity) * sizeof(uint32_t);
  size_t bytes = 0;
  cub::DoubleBuffer<uint64_t> none;
  sort(step, none, capacity, nullptr, bytes, nullptr);
  return bytes + 2 * padded_words(capacity) * sizeof(uint64_t);
}

void launch_scan(const ScanCall* call, uint32_t capacity, void* workspace, cudaStream_t stream) {
  auto* const tile_sums = static_cast<uint32_t*>(workspace);
  sum_tiles<<<tiles_for(capacity), kTileThreads, 0, stream>>>(call, tile_sums);
  scan_tiles<<<tiles_for(capacity), kTileThreads, 0, stream>>>(call, tile_sums);
  check_cuda(cudaGetLastError());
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
