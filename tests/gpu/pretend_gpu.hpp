#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>
#include <stdexcept>
#include <string>

#include "base/gpu_phases.hpp"
#include "motion/crowd/phases.hpp"
#include "motion/inquiries.hpp"
#include "motion/traffic/phases.hpp"

namespace boulevard {

/// Runs a GPU's programs on the CPU, as unkindly as a GPU may: only the listed phases, their elements out of
/// order, later lanes first, and nothing until the host waits. New memory holds rubbish, and the host faults
/// if it touches any.
class PretendGpu final : public Gpu {
 public:
  static std::unique_ptr<Gpu> open() { return std::make_unique<PretendGpu>(); }

  PretendGpu() {
    const int file = memfd_create("pretend GPU", 0);
    if (ftruncate(file, kMemoryBytes) != 0) throw std::runtime_error("no memory for a pretend GPU");
    memory_ = static_cast<std::byte*>(mmap(nullptr, kMemoryBytes, PROT_NONE, MAP_SHARED, file, 0));
    bus_ = static_cast<std::byte*>(mmap(nullptr, kMemoryBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0));
    close(file);
    learn(ContainerPhases{});
    learn(TrafficPhases{});
    learn(crowd::Phases{});
    learn(InquiryPhases{});
  }
  PretendGpu(const PretendGpu&) = delete;
  PretendGpu& operator=(const PretendGpu&) = delete;
  ~PretendGpu() override {
    munmap(memory_, kMemoryBytes);
    munmap(bus_, kMemoryBytes);
  }

  void* allocate(size_t bytes) override {
    void* const memory = memory_ + used_;
    used_ += (bytes / kAlignment + 1) * kAlignment;
    if (used_ > kMemoryBytes) throw std::runtime_error("the pretend GPU is full");
    std::memset(by_bus(memory), kRubbish, sizes_[memory] = bytes);
    return memory;
  }
  void release(void* memory) override {
    std::memset(by_bus(memory), kRubbish, sizes_.at(memory));
    sizes_.erase(memory);
  }
  void upload(void* to, const void* from, size_t bytes) override { std::memcpy(by_bus(to), from, bytes); }
  void download(void* to, const void* from, size_t bytes) override { std::memcpy(to, by_bus(from), bytes); }
  void fetch(Span<Parcel> parcels) override {
    for (Parcel& parcel : parcels) parcel.data = parcel.bytes == 0 ? nullptr : by_bus(parcel.data);
  }

  void start(const GpuProgram& program) override { program_ = program; }
  void wait() override {
    mprotect(memory_, used_, PROT_READ | PROT_WRITE);
    std::vector<bool> done(program_.sections.size());
    for (size_t left = done.size(); left > 0; --left) {
      size_t next = done.size() - 1;
      while (!is_ready(next, done)) --next;
      for (const GpuStep& step : program_.steps[program_.sections[next].steps]) run(step);
      done[next] = true;
    }
    mprotect(memory_, used_, PROT_NONE);
  }

 private:
  static constexpr size_t kMemoryBytes = size_t{4} << 30U;
  static constexpr size_t kAlignment = 256;
  static constexpr int kRubbish = 0xA5;

  template <auto Phase>
  static void run_phase(const void* erased) {
    constexpr uint64_t kPrime = 2'654'435'761;
    const auto& call = *static_cast<const PhaseCall<ViewOf<Phase>>*>(erased);
    const uint32_t count = call.count.value();
    if (count > call.count.most())
      throw std::logic_error(std::string("too many for ") + signature_with<Phase>());
    for (uint32_t k = 1; k <= count; ++k) Phase(call.view, static_cast<uint32_t>(k * kPrime % count));
  }

  template <auto... Phases>
  void learn(PhaseList<Phases...> /*list*/) {
    (phases_.emplace(&signature_with<Phases>, &run_phase<Phases>), ...);
  }

  static void scan(const ScanCall& call) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < call.count.value(); ++i) {
      if (call.flags == nullptr) {
        total += std::exchange(call.values[i], total);
      } else if (call.flags[i] != 0) {
        call.values[total++] = i;
      }
    }
    if (call.flags == nullptr) call.values[call.count.value()] = total;
    *call.total = total;
  }

  void run(const GpuStep& step) const {
    const void* call = &program_.calls[step.call_at];
    if (step.kind == GpuStep::kScan) return scan(*static_cast<const ScanCall*>(call));
    if (step.kind == GpuStep::kSort) {
      const auto& sort = *static_cast<const SortCall*>(call);
      const auto key = [&](uint64_t word) {
        return word << (64 - step.end_bit) >> (64 - step.end_bit + step.first_bit);
      };
      return std::stable_sort(sort.words, sort.words + sort.count.value(),
                              [&](uint64_t a, uint64_t b) { return key(a) < key(b); });
    }
    const auto phase = phases_.find(step.phase);
    if (phase == phases_.end()) throw std::logic_error(std::string("no list of phases has ") + step.phase());
    phase->second(call);
  }

  bool is_ready(size_t k, const std::vector<bool>& done) const {
    const GpuSection& section = program_.sections[k];
    for (size_t earlier = 0; earlier < k; ++earlier) {
      if (!done[earlier] && (program_.sections[earlier].lane == section.lane || earlier == section.after))
        return false;
    }
    return !done[k];
  }

  std::byte* by_bus(const void* address) const {
    return bus_ + (static_cast<const std::byte*>(address) - memory_);
  }

  std::byte* memory_;  ///< Open only while a program runs.
  std::byte* bus_;     ///< The same memory, for copies.
  size_t used_ = 0;
  std::map<void*, size_t> sizes_;
  std::map<PhaseId, void (*)(const void*)> phases_;
  GpuProgram program_;
};

}  // namespace boulevard
