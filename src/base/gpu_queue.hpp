#pragma once

#include <array>
#include <functional>
#include <type_traits>

#include "base/gpu.hpp"

namespace boulevard {

/// Writes down steps for a GPU, and hands them over as one program.
///
/// Work comes in rounds, such as beats. The counts and the scratch memory of a round last until the end of
/// the next, so that its results can be fetched while that one runs.
class GpuQueue {
 public:
  /// `learn_counts` must replace each `Count` that is being kept by its `known` value.
  GpuQueue(std::unique_ptr<Gpu> gpu, std::function<void()> learn_counts);
  GpuQueue(const GpuQueue&) = delete;
  GpuQueue& operator=(const GpuQueue&) = delete;
  ~GpuQueue();

  Gpu& gpu() { return *gpu_; }

  template <auto Phase>
  void each(const ViewOf<Phase>& view, Count count) {
    static_assert(std::is_trivially_copyable_v<ViewOf<Phase>>, "a view is copied to the GPU byte by byte");
    if (count.most() == 0) return;
    const PhaseCall<ViewOf<Phase>> call = {count, view};
    add({.phase = &signature_with<Phase>, .most = count.most()}, &call, sizeof call);
  }
  /// See `ScanCall`. Gives the total, which must not be over `most`.
  Count scan(Count count, const uint8_t* flags, uint32_t* values, uint32_t most);
  void sort(List<uint64_t> words, uint32_t first_bit, uint32_t end_bit);
  void copy(void* to, const void* from, Count count, uint32_t item_bytes);
  void clear(void* to, uint32_t count, uint32_t item_bytes);
  /// `item` is on the host.
  void fill(void* to, const void* item, uint32_t count, uint32_t item_bytes);

  /// The steps of `second` need not wait for those of `first`.
  void beside(const std::function<void()>& first, const std::function<void()>& second);

  /// Places for a step to write counts in.
  uint32_t* cells(uint32_t count);
  void* scratch(size_t bytes);
  /// A copy, in scratch memory, of something on the host.
  const void* lend(const void* from, size_t bytes);
  /// Frees memory once the steps so far have run.
  void release_later(void* memory) { unwanted_.push_back(memory); }

  /// Has a function called by `deliver`, in its turn, once the steps of this round have run.
  void later(std::function<void()> function);
  /// The same for a function that is given a copy of the items that those steps have written.
  void later(const void* items, Count count, uint32_t item_bytes, std::function<void(Parcel)> take);

  /// Starts the steps so far, and returns.
  void launch();
  /// Runs the steps so far to their end.
  void finish();
  /// Of a count whose steps have been finished.
  uint32_t known(Count count) const;

  /// Finishes the steps so far, has `learn_counts` called, and starts a round.
  void start_round();
  /// Calls what the last round left for `later`. The present one may be running.
  void deliver();

 private:
  static constexpr uint32_t kCellsInRound = 256;

  struct Scratch {
    std::vector<void*> blocks;
    size_t used = 0;  ///< Of the last block.
    size_t size = 0;
    size_t asked = 0;  ///< In this round.
  };

  struct Delivery {
    const void* items;
    Count count;
    uint32_t item_bytes;
    std::function<void(Parcel)> take;
  };

  void add(GpuStep step, const void* call, size_t bytes);
  /// Gives the number of the section that it ends.
  uint32_t start_section(uint32_t lane, uint32_t after);
  void clear_program();
  void wait();

  std::unique_ptr<Gpu> gpu_;
  std::function<void()> learn_counts_;
  GpuProgram program_;
  uint32_t lanes_ = 1;
  bool running_ = false;

  uint32_t round_ = 0;  ///< 0 and 1 in turn.
  uint32_t* cells_;
  uint32_t cells_used_ = 0;
  std::array<uint32_t, size_t{2}* kCellsInRound> counted_ = {};
  std::array<Scratch, 2> scratch_;
  std::vector<void*> unwanted_;
  std::vector<Delivery> deliveries_;
  std::vector<Delivery> due_;
};

}  // namespace boulevard
