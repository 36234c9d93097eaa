#pragma once

#include <vector>

#include "base/atomic.hpp"
#include "base/buffer.hpp"
#include "base/driver.hpp"
#include "base/gpu_phases.hpp"

namespace boulevard {

/// What a phase adds results to when it is not known how many there will be. Those of one element keep their
/// order. On the CPU the phase must run with `kOnOneThread`.
template <class T>
struct Collector {
  std::vector<T>* on_cpu = nullptr;
  Span<T> on_gpu = {};
  uint32_t* count = nullptr;

  BOULEVARD_PORTABLE void add(const T& result) const {
#ifndef __CUDA_ARCH__
    if (on_cpu != nullptr) return on_cpu->push_back(result);
#endif
    const uint32_t at = atomic_add(*count, 1U);
    if (at < on_gpu.size()) on_gpu[at] = result;
  }
};

/// A grain.
inline constexpr uint32_t kOnOneThread = ~0U;

/// Runs phases and primitives over `Buffer`s wherever those are: at once through a `Driver`, or later, by
/// queueing them for a GPU. Code that uses it reads no item and branches on no count that it gives, except to
/// skip work when the most is 0. It borrows the driver and the queue.
class PhaseDriver {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): a driver alone runs everything on the CPU
  PhaseDriver(const Driver& cpu, GpuQueue* gpu = nullptr) : cpu_(&cpu), gpu_(gpu) {}

  /// For work on what stays on the host, such as commands.
  const Driver& cpu() const { return *cpu_; }
  /// Null on the CPU.
  GpuQueue* gpu() const { return gpu_; }

  /// The phase must be in a `PhaseList`.
  template <auto Phase>
  void each(const ViewOf<Phase>& view, Count count, uint32_t grain = Driver::kGrain) const {
    if (gpu_ != nullptr) return gpu_->each<Phase>(view, count);
    cpu_->each<Phase>(view, count.most(), grain);
  }

  /// The counts that a portable function works out, none over its `most`. The phase `counting<Function,
  /// View>` must be in a `PhaseList`.
  template <auto Function, size_t N, class View>
  std::array<Count, N> counts(const View& view, const std::array<uint32_t, N>& most) const {
    std::array<Count, N> counts;
    if (gpu_ == nullptr) {
      const std::array<uint32_t, N> values = Function(view);
      std::copy(values.begin(), values.end(), counts.begin());
      return counts;
    }
    uint32_t* const cells = gpu_->cells(N);
    gpu_->each<counting<Function, View>>({view, cells}, 1);
    for (size_t k = 0; k < N; ++k) counts[k] = {most[k], cells + k};
    return counts;
  }
  Count sum(Count first, Count second) const;
  Count difference(Count first, Count second) const;

  /// Waits for a GPU to work a count out, so it is for rare occasions, and never within `beside`.
  uint32_t wait_for(Count count) const;

  /// As in `Driver`. The sum must not be over `most`, and is also left after the last value, if there is any.
  Count scan(Buffer<uint32_t>& values, uint32_t most) const;
  void compact(List<const uint8_t> flags, Buffer<uint32_t>& indices) const;
  void sort_by_key(Buffer<uint64_t>& words, Buffer<uint64_t>& scratch, uint32_t highest_key = ~0U) const;
  void sort(Buffer<uint64_t>& words, Buffer<uint64_t>& scratch, uint32_t highest_key) const;
  /// `moved` flags those that may be out of order. `picked` is scratch too.
  void sort_moved(Buffer<uint64_t>& words, List<const uint8_t> moved, Buffer<uint32_t>& picked,
                  Buffer<uint64_t>& scratch, uint32_t highest_key = ~0U) const;

  /// Drops the items at some rising indices, and keeps the order of the rest.
  template <class T>
  void remove(Buffer<T>& items, List<const uint32_t> gone) const {
    items.fit(close_up(items.data(), items.count(), sizeof(T), gone));
  }

  /// Lets this beat's phases read something that is on the host.
  template <class T>
  Span<const T> lend(const std::vector<T>& items) const {
    return lend(Span<const T>(items));
  }
  template <class T>
  Span<const T> lend(Span<const T> items) const {
    if (gpu_ == nullptr) return items;
    return {static_cast<const T*>(gpu_->lend(items.data(), items.size() * sizeof(T))), items.size()};
  }

  /// Makes room for a phase to write results in. They are at the end of `results` by the time of `later`.
  template <class T>
  Span<T> append(std::vector<T>& results, Count count) const {
    if (count.most() == 0) return {};
    if (gpu_ == nullptr) return lengthen(results, count);
    T* const written = static_cast<T*>(gpu_->scratch(size_t{count.most()} * sizeof(T)));
    gpu_->later(written, count, sizeof(T), [&results](Parcel copy) {
      const T* const first = static_cast<const T*>(copy.data);
      const size_t items = copy.bytes / sizeof(T);
      results.insert(results.end(), first, first + items);
    });
    return {written, count.most()};
  }

  /// The same for up to `most` results, in no fixed order.
  template <class T>
  Collector<T> collect(std::vector<T>& results, uint32_t most) const {
    if (gpu_ == nullptr) return {&results};
    uint32_t* const count = gpu_->cells(1);
    gpu_->clear(count, 1, sizeof *count);
    return {nullptr, append(results, {most, count}), count};
  }

  /// The same for `N` sums, which start from zero, and which a phase adds to through `atomic_add`.
  template <uint32_t N>
  Span<Word64> sums(std::vector<Word64>& results) const {
    const Span<Word64> sums = append(results, N);
    if (gpu_ != nullptr) gpu_->clear(sums.data(), N, sizeof(Word64));
    return sums;
  }

  /// Waits until all results are on the host, and every buffer knows its count. Never within `beside`.
  void settle() const {
    if (gpu_ == nullptr) return;
    gpu_->start_round();
    gpu_->deliver();
  }

  /// Calls a function once the results so far are on the host: on the CPU, at once.
  template <class Function>
  void later(Function function) const {
    if (gpu_ == nullptr) return function();
    gpu_->later(std::move(function));
  }

  /// Calls two functions in turn. The steps of neither use what the other's write, so a GPU runs them at
  /// once.
  template <class First, class Second>
  void beside(const First& first, const Second& second) const {
    if (gpu_ != nullptr) return gpu_->beside(first, second);
    first();
    second();
  }

 private:
  template <class T>
  static Span<T> lengthen(std::vector<T>& results, uint32_t count) {
    results.resize(results.size() + count);
    return {results.data() + results.size() - count, count};
  }
  Count close_up(void* items, Count count, uint32_t item_bytes, List<const uint32_t> gone) const;

  const Driver* cpu_;
  GpuQueue* gpu_;
};

}  // namespace boulevard
