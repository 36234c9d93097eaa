#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/span.hpp"

namespace boulevard {

/// Runs the parallel primitives on the CPU: through oneTBB, or serially with one thread or in WebAssembly.
/// No result depends on the number of threads. Copies share their threads.
class Driver {
 public:
  /// Loops no longer than this stay on the calling thread, where waking another would cost more than it
  /// saves.
  static constexpr uint32_t kGrain = 2048;

  /// 0 asks for every core.
  explicit Driver(uint32_t threads = 1);

  uint32_t threads() const { return threads_; }

  /// Calls `body(begin, end)` on blocks that cover [0, count). Each block starts at a multiple of `grain`.
  template <class Body>
  void blocks(uint32_t count, uint32_t grain, const Body& body) const {
    if (count == 0) return;
    if (threads_ == 1 || count <= grain) return body(0U, count);
    run_blocks(count, grain, &body, [](const void* erased, uint32_t begin, uint32_t end) {
      (*static_cast<const Body*>(erased))(begin, end);
    });
  }

  /// Calls `Phase(view, i)` for each i in [0, count).
  template <auto Phase, class View>
  void each(const View& view, uint32_t count, uint32_t grain = kGrain) const {
    blocks(count, grain, [&view](uint32_t begin, uint32_t end) { run_phase<Phase>(view, begin, end); });
  }

  /// Calls two functions that share nothing, at once if there are threads for it.
  template <class First, class Second>
  void both(const First& first, const Second& second) const {
    blocks(2, 1, [&](uint32_t begin, uint32_t end) {
      if (begin == 0) first();
      if (end == 2) second();
    });
  }

  /// Replaces each value by the sum of those before it, and returns the sum of all.
  uint32_t scan(Span<uint32_t> values) const;

  /// Lists, in order, the indices whose flag is not zero.
  void compact(Span<const uint8_t> flags, Table<uint32_t>& indices) const;

  /// Sorts words by their high 32 bits, the key, and keeps the order of equal keys. The low bits usually hold
  /// an index: see `keyed`. `scratch` keeps its memory between calls.
  void sort_by_key(Table<uint64_t>& words, Table<uint64_t>& scratch) const;

  /// The same result, several times faster, for words that are in order but for a few: those at `moved`,
  /// which is ascending.
  void sort_moved(Table<uint64_t>& words, Span<const uint32_t> moved, Table<uint64_t>& scratch) const;

  /// Sorts whole words, for keys of more than 32 bits or where the starting order is not fixed.
  void sort(Table<uint64_t>& words, Table<uint64_t>& scratch) const;

 private:
  struct Arena;

  /// With the whole phase inlined and the view a local, a store no longer makes the compiler load the view
  /// again.
  template <auto Phase, class View>
  [[gnu::flatten, gnu::noinline]] static void run_phase(const View& shared_view, uint32_t begin,
                                                        uint32_t end) {
    const View view = shared_view;
    for (uint32_t i = begin; i < end; ++i) Phase(view, i);
  }
  void run_blocks(uint32_t count, uint32_t grain, const void* body,
                  void (*call)(const void*, uint32_t, uint32_t)) const;

  uint32_t threads_;
  std::shared_ptr<Arena> arena_;
};

constexpr uint64_t keyed(uint32_t key, uint32_t index) { return uint64_t{key} << 32U | index; }
constexpr uint32_t key_of(uint64_t word) { return static_cast<uint32_t>(word >> 32U); }
constexpr uint32_t index_of(uint64_t word) { return static_cast<uint32_t>(word); }

/// The first of some sorted words whose key is at least `key`.
constexpr uint32_t first_from(Span<const uint64_t> words, uint32_t key) {
  if (words.empty()) return 0;
  uint32_t low = 0;
  for (uint32_t size = words.size(); size > 1; size -= size / 2) {
    low += key_of(words[low + size / 2]) < key ? size / 2 : 0;
  }
  return low + (key_of(words[low]) < key ? 1 : 0);
}

}  // namespace boulevard
