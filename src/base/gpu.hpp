#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/count.hpp"
#include "base/phase_clock.hpp"

/// What passes between the engine and a GPU: see docs/gpu.md.
namespace boulevard {

/// The compiler's name for this function, which holds that of the phase.
template <auto Phase>
const char* signature_with() {
  return __PRETTY_FUNCTION__;
}

/// `&signature_with<Phase>`, which is the same in every source file, whichever compiler built it.
using PhaseId = const char* (*)();

/// Phases for which a GPU is to have kernels.
template <auto... Phases>
struct PhaseList {};

template <class View>
View view_taken_by(void (*phase)(const View&, uint32_t));
template <auto Phase>
using ViewOf = decltype(view_taken_by(Phase));

template <class View>
struct PhaseCall {
  Count count;
  View view;
};

/// With `flags`, lists in `values` the indices of those that are not zero. Without, replaces each of
/// `values`, and the place after the last, by the sum of those before it.
struct ScanCall {
  Count count;
  const uint8_t* flags = nullptr;
  uint32_t* values = nullptr;
  uint32_t* total = nullptr;
};

struct SortCall {
  Count count;
  uint64_t* words = nullptr;
};

/// What a step is, without what it works on. That is in its call, so that the same steps serve every beat.
struct GpuStep {
  enum Kind : uint8_t { kPhase, kScan, kSort };

  Kind kind = kPhase;
  uint8_t first_bit = 0;  ///< A sort is stable, and looks at these bits.
  uint8_t end_bit = 0;
  PhaseId phase = nullptr;
  uint32_t call_at = 0;  ///< In `GpuProgram::calls`.
  uint32_t most = 0;     ///< Of the call's count.
};

/// Steps that run in order, after the earlier sections of their lane and, if it is given, section `after`.
struct GpuSection {
  Range steps;
  uint32_t lane = 0;
  uint32_t after = kNoIndex;
};

/// Its first and last sections are in lane 0, and the last comes after all the others.
struct GpuProgram {
  static constexpr uint32_t kMostCallBytes = 1U << 20U;

  std::vector<GpuSection> sections;
  Table<GpuStep> steps;
  std::vector<std::byte> calls;
};

struct Parcel {
  const void* data = nullptr;
  size_t bytes = 0;
};

/// A device with memory of its own, which runs programs while the host does something else.
class Gpu {
 public:
  virtual ~Gpu() = default;

  /// Throws `InputError` if there is too little memory.
  virtual void* allocate(size_t bytes) = 0;
  virtual void release(void* memory) = 0;

  /// These three are for memory that no running program uses.
  virtual void upload(void* to, const void* from, size_t bytes) = 0;
  virtual void download(void* to, const void* from, size_t bytes) = 0;
  /// Several downloads for the price of one. Points each parcel at a copy, which lasts until the next call.
  virtual void fetch(Span<Parcel> parcels) = 0;

  /// Starts a program and returns. No other may be running.
  virtual void start(const GpuProgram& program) = 0;
  virtual void wait() = 0;

  /// While it is on, steps run one at a time, and each is timed.
  PhaseClock clock;
};

/// Throws `InputError` if there is no GPU to open.
using OpenGpu = std::unique_ptr<Gpu> (*)();

}  // namespace boulevard
