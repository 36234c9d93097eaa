#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/gpu_phases.hpp"
#include "cuda/check.cuh"
#include "cuda/kernels.cuh"
#include "cuda/open_gpu.hpp"
#include "cuda/primitives.cuh"

namespace boulevard {
namespace {

using Stream = CudaOwner<cudaStream_t, cudaStreamDestroy>;
using Event = CudaOwner<cudaEvent_t, cudaEventDestroy>;
using DeviceMemory = CudaOwner<void*, cudaFree>;
using PinnedMemory = CudaOwner<void*, cudaFreeHost>;
using Executable = CudaOwner<cudaGraphExec_t, cudaGraphExecDestroy>;

constexpr uint32_t kSpreadBlocksPerProcessor = 4;
constexpr uint32_t kMostBlocksPerProcessor = 32;
constexpr size_t kMostGraphs = 1024;
constexpr size_t kParcelAlignment = 64;

Stream new_stream() {
  cudaStream_t stream = nullptr;
  check_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return Stream(stream);
}

Event new_event(unsigned flags) {
  cudaEvent_t event = nullptr;
  check_cuda(cudaEventCreateWithFlags(&event, flags));
  return Event(event);
}

PinnedMemory pinned_memory(size_t bytes) {
  void* memory = nullptr;
  check_cuda(cudaMallocHost(&memory, bytes));
  return PinnedMemory(memory);
}

/// Makes a graph of what `launch` puts on the stream.
template <class Launch>
Executable capture(cudaStream_t stream, const Launch& launch) {
  check_cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  launch();
  cudaGraph_t captured = nullptr;
  check_cuda(cudaStreamEndCapture(stream, &captured));
  const CudaOwner<cudaGraph_t, cudaGraphDestroy> owner(captured);
  cudaGraphExec_t executable = nullptr;
  check_cuda(cudaGraphInstantiateWithFlags(&executable, captured, 0));
  return Executable(executable);
}

std::string megabytes(size_t bytes) { return std::to_string((bytes + 999'999) / 1'000'000) + " MB"; }

/// Each section of a program runs as a CUDA graph, on its lane's stream. A graph holds only the kernels and
/// the places of their calls, so it is made once and then launched on every beat that has the same steps.
class CudaGpu final : public Gpu {
 public:
  CudaGpu(const cudaDeviceProp& device, Kernels kernels)
      : name_(device.name),
        processors_(static_cast<uint32_t>(device.multiProcessorCount)),
        kernels_(std::move(kernels)) {
    lanes_.emplace_back();
    calls_.reset(allocate(GpuProgram::kMostCallBytes));
  }

  void* allocate(size_t bytes) override {
    void* memory = nullptr;
    const cudaError_t status = cudaMalloc(&memory, bytes);
    if (status == cudaErrorMemoryAllocation) refuse_allocation(bytes);
    check_cuda(status);
    check_cuda(cudaMemsetAsync(memory, 0, bytes, main()));
    return memory;
  }
  void release(void* memory) override { cudaFree(memory); }

  void upload(void* to, const void* from, size_t bytes) override {
    check_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, main()));
    uploading_ = true;
  }
  void download(void* to, const void* from, size_t bytes) override {
    if (uploading_) wait();
    check_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, downloads_.get()));
    check_cuda(cudaStreamSynchronize(downloads_.get()));
  }

  void fetch(Span<Parcel> parcels) override {
    const auto room_for = [](const Parcel& parcel) {
      return (parcel.bytes / kParcelAlignment + 1) * kParcelAlignment;
    };
    size_t bytes = 0;
    for (const Parcel& parcel : parcels) bytes += room_for(parcel);
    if (bytes > fetched_bytes_) {
      fetched_ = pinned_memory(bytes + bytes / 2);
      fetched_bytes_ = bytes + bytes / 2;
    }
    if (uploading_) wait();
    auto* to = static_cast<std::byte*>(fetched_.get());
    for (Parcel& parcel : parcels) {
      if (parcel.bytes > 0)
        check_cuda(cudaMemcpyAsync(to, parcel.data, parcel.bytes, cudaMemcpyDeviceToHost, downloads_.get()));
      parcel.data = std::exchange(to, to + room_for(parcel));
    }
    check_cuda(cudaStreamSynchronize(downloads_.get()));
  }

  void start(const GpuProgram& program) override {
    std::memcpy(pinned_calls_.get(), program.calls.data(), program.calls.size());
    upload(calls_.get(), pinned_calls_.get(), program.calls.size());
    uploading_ = false;
    if (clock.on) return run_timed(program);
    while (section_ends_.size() < program.sections.size())
      section_ends_.push_back(new_event(cudaEventDisableTiming));
    for (size_t k = 0; k < program.sections.size(); ++k) {
      const GpuSection& section = program.sections[k];
      if (lanes_.size() <= section.lane) lanes_.resize(section.lane + 1);
      const cudaStream_t stream = lanes_[section.lane].stream.get();
      if (section.after != kNoIndex)
        check_cuda(cudaStreamWaitEvent(stream, section_ends_[section.after].get()));
      if (section.steps.count > 0)
        check_cuda(cudaGraphLaunch(graph_for(program.steps[section.steps], section.lane), stream));
      const auto waits = [k](const GpuSection& later) { return later.after == k; };
      if (std::any_of(program.sections.begin(), program.sections.end(), waits))
        check_cuda(cudaEventRecord(section_ends_[k].get(), stream));
    }
  }

  void wait() override {
    check_cuda(cudaStreamSynchronize(main()));
    uploading_ = false;
  }

 private:
  struct Lane {
    Stream stream = new_stream();
    DeviceMemory workspace;
    size_t workspace_bytes = 0;
  };

  struct Graph {
    Executable executable;
    std::vector<uint32_t> capacities;  ///< By step.
    const void* workspace = nullptr;
  };

  cudaStream_t main() const { return lanes_[0].stream.get(); }

  [[noreturn]] void refuse_allocation(size_t bytes) const {
    cudaGetLastError();
    size_t free = 0;
    size_t total = 0;
    cudaMemGetInfo(&free, &total);
    throw InputError("device cuda: the " + name_ + " has too little memory for this run. It needs another " +
                     megabytes(bytes) + ", and " + megabytes(free) + " of " + megabytes(total) +
                     " are free. Run fewer agents or a smaller map, or use --device cpu");
  }

  void make_workspace(Lane& lane, const GpuStep& step, uint32_t capacity) {
    const size_t bytes = workspace_bytes(step, capacity);
    if (bytes <= lane.workspace_bytes) return;
    check_cuda(cudaDeviceSynchronize());
    lane.workspace_bytes = 2 * bytes;
    lane.workspace.reset(allocate(lane.workspace_bytes));
    wait();
  }

  void launch(const GpuStep& step, uint32_t capacity, const Lane& lane) const {
    const void* call = static_cast<const std::byte*>(calls_.get()) + step.call_at;
    const cudaStream_t stream = lane.stream.get();
    if (step.kind == GpuStep::kScan)
      return launch_scan(static_cast<const ScanCall*>(call), capacity, lane.workspace.get(), stream);
    if (step.kind == GpuStep::kSort)
      return launch_sort(step, static_cast<const SortCall*>(call), capacity, lane.workspace.get(), stream);
    const auto kernel = kernels_.find(step.phase);
    if (kernel == kernels_.end())
      throw std::logic_error(std::string("no list of phases has ") + step.phase());
    const uint32_t spread = std::min(capacity / kBlockWarps + 1, kSpreadBlocksPerProcessor * processors_);
    const uint32_t blocks =
        std::clamp(capacity / kBlockThreads + 1, spread, kMostBlocksPerProcessor * processors_);
    uint32_t spread_warps = spread * kBlockWarps;
    std::array<void*, 2> arguments = {&call, &spread_warps};
    check_cuda(cudaLaunchKernel(kernel->second, blocks, kBlockThreads, arguments.data(), 0, stream));
  }

  /// Changes those that no longer suit their steps, and says whether there were any.
  static bool refit(Span<const GpuStep> steps, std::vector<uint32_t>& capacities) {
    constexpr uint32_t kSpare = 256;
    const auto suits = [&](uint32_t k) {
      const bool wasteful = steps[k].kind == GpuStep::kSort && capacities[k] / 8 > steps[k].most + 4 * kSpare;
      return steps[k].most <= capacities[k] && !wasteful;
    };
    const bool is_new = capacities.empty();
    capacities.resize(steps.size());
    bool changed = false;
    for (uint32_t k = 0; k < steps.size(); ++k) {
      if (suits(k)) continue;
      capacities[k] = steps[k].most + (is_new ? 0 : steps[k].most / 2 + kSpare);
      changed = true;
    }
    return changed;
  }

  cudaGraphExec_t graph_for(Span<const GpuStep> steps, uint32_t lane_index) {
    std::vector<uint64_t> key = {lane_index};
    for (const GpuStep& step : steps) {
      key.push_back(reinterpret_cast<uintptr_t>(step.phase));
      key.push_back(uint64_t{step.call_at} << 24U | step.kind << 16U | step.first_bit << 8U | step.end_bit);
    }
    if (graphs_.size() >= kMostGraphs && !graphs_.contains(key)) graphs_.clear();
    Graph& graph = graphs_[key];
    Lane& lane = lanes_[lane_index];
    if (!refit(steps, graph.capacities) && graph.workspace == lane.workspace.get())
      return graph.executable.get();

    for (uint32_t k = 0; k < steps.size(); ++k) make_workspace(lane, steps[k], graph.capacities[k]);
    graph.workspace = lane.workspace.get();
    graph.executable = capture(lane.stream.get(), [&] {
      for (uint32_t k = 0; k < steps.size(); ++k) launch(steps[k], graph.capacities[k], lane);
    });
    return graph.executable.get();
  }

  /// As a graph too, or the short steps would be timed waiting for the host.
  void run_timed(const GpuProgram& program) {
    for (const GpuStep& step : program.steps) make_workspace(lanes_[0], step, step.most);
    while (step_starts_.size() <= program.steps.size()) step_starts_.push_back(new_event(cudaEventDefault));
    const Executable graph = capture(main(), [&] {
      for (size_t k = 0; k <= program.steps.size(); ++k) {
        check_cuda(cudaEventRecordWithFlags(step_starts_[k].get(), main(), cudaEventRecordExternal));
        if (k < program.steps.size()) launch(program.steps[k], program.steps[k].most, lanes_[0]);
      }
    });
    check_cuda(cudaGraphLaunch(graph.get(), main()));
    wait();
    for (size_t k = 0; k < program.steps.size(); ++k) {
      float milliseconds = 0;
      check_cuda(cudaEventElapsedTime(&milliseconds, step_starts_[k].get(), step_starts_[k + 1].get()));
      const GpuStep& step = program.steps[k];
      const char* const primitive = step.kind == GpuStep::kScan ? "scans" : "sorts";
      clock.add(step.kind == GpuStep::kPhase ? step.phase() : primitive, milliseconds / 1000.0);
    }
  }

  std::string name_;
  uint32_t processors_;
  Kernels kernels_;
  std::vector<Lane> lanes_;
  Stream downloads_ = new_stream();
  bool uploading_ = false;  ///< Since the last program started.
  DeviceMemory calls_;
  PinnedMemory pinned_calls_ = pinned_memory(GpuProgram::kMostCallBytes);
  PinnedMemory fetched_;
  size_t fetched_bytes_ = 0;
  std::map<std::vector<uint64_t>, Graph> graphs_;
  std::vector<Event> section_ends_;
  std::vector<Event> step_starts_;
};

[[noreturn]] void refuse_device(const std::string& cause) {
  cudaGetLastError();
  throw InputError("device cuda: " + cause);
}

}  // namespace

std::unique_ptr<Gpu> open_cuda_gpu() {
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
    refuse_device("there is no GPU to run on: this machine has no NVIDIA driver. Use --device cpu");
  cudaDeviceProp device = {};
  if (const cudaError_t status = cudaGetDeviceProperties(&device, 0); status != cudaSuccess) {
    refuse_device(std::string("there is no GPU to run on: CUDA says \"") + cudaGetErrorString(status) +
                  "\". Use --device cpu");
  }
  Kernels kernels;
  add_kernels(ContainerPhases{}, kernels);
  add_traffic_kernels(kernels);
  add_crowd_kernels(kernels);
  add_inquiry_kernels(kernels);
  for (const auto& [phase, kernel] : kernels) {  // Asking about a kernel loads it.
    cudaFuncAttributes attributes = {};
    const cudaError_t status = cudaFuncGetAttributes(&attributes, kernel);
    if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorInvalidDeviceFunction) {
      refuse_device(std::string("this build has no code for the ") + device.name +
                    ". Configure it with -DCMAKE_CUDA_ARCHITECTURES=" + std::to_string(device.major) +
                    std::to_string(device.minor));
    }
    if (status != cudaSuccess) {
      refuse_device(std::string("the ") + device.name + " cannot be used: CUDA says \"" +
                    cudaGetErrorString(status) + "\"");
    }
  }
  return std::make_unique<CudaGpu>(device, std::move(kernels));
}

}  // namespace boulevard
