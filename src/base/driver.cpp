#include "base/driver.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#ifndef __EMSCRIPTEN__
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif

namespace boulevard {

#ifdef __EMSCRIPTEN__

Driver::Driver(uint32_t /*threads*/) : threads_(1) {}

void Driver::run_blocks(uint32_t count, uint32_t /*grain*/, const void* body,
                        void (*call)(const void*, uint32_t, uint32_t)) const {
  call(body, 0, count);
}

#else

struct Driver::Arena {
  explicit Arena(int threads)
      : limit(tbb::global_control::max_allowed_parallelism,
              static_cast<size_t>(std::max(threads, tbb::info::default_concurrency()))),
        arena(threads) {}

  tbb::global_control limit;  ///< Without it oneTBB refuses more threads than cores.
  tbb::task_arena arena;
};

Driver::Driver(uint32_t threads)
    : threads_(threads == 0 ? static_cast<uint32_t>(tbb::info::default_concurrency()) : threads) {
  if (threads_ > 1) arena_ = std::make_shared<Arena>(static_cast<int>(threads_));
}

void Driver::run_blocks(uint32_t count, uint32_t grain, const void* body,
                        void (*call)(const void*, uint32_t, uint32_t)) const {
  const tbb::blocked_range<uint32_t> all(0, (count + grain - 1) / grain);
  arena_->arena.execute([&] {
    tbb::parallel_for(all, [&](const tbb::blocked_range<uint32_t>& part) {
      call(body, part.begin() * grain, std::min(count, part.end() * grain));
    });
  });
}

#endif

namespace {

constexpr uint32_t kScanBlock = 16384;

/// Calls `sum(begin, end)` on each block, then `write(begin, end, sum of the blocks before)`.
template <class Sum, class Prepare, class Write>
uint32_t two_passes(const Driver& driver, uint32_t count, Sum sum, Prepare prepare, Write write) {
  if (count <= kScanBlock) {
    const uint32_t total = sum(0, count);
    prepare(total);
    write(0, count, 0);
    return total;
  }
  std::vector<uint32_t> before((count + kScanBlock - 1) / kScanBlock + 1);
  driver.blocks(count, kScanBlock, [&](uint32_t begin, uint32_t end) {
    for (uint32_t at = begin; at < end; at += kScanBlock) {
      before[at / kScanBlock + 1] = sum(at, std::min(end, at + kScanBlock));
    }
  });
  for (size_t k = 1; k < before.size(); ++k) before[k] += before[k - 1];
  prepare(before.back());
  driver.blocks(count, kScanBlock,
                [&](uint32_t begin, uint32_t end) { write(begin, end, before[begin / kScanBlock]); });
  return before.back();
}

/// Which of eight flags are set, for each pattern of them.
struct Listed {
  std::array<uint32_t, 8> offsets = {};
  uint32_t count = 0;
};
constexpr std::array<Listed, 256> kListed = [] {
  std::array<Listed, 256> table = {};
  for (uint32_t pattern = 0; pattern < table.size(); ++pattern) {
    for (uint32_t bit = 0; bit < 8; ++bit) {
      if ((pattern >> bit & 1U) != 0) table[pattern].offsets[table[pattern].count++] = bit;
    }
  }
  return table;
}();

/// The lowest bit of each byte says whether that one of eight flags is set.
uint64_t eight_flags(const uint8_t* flags) {
  constexpr uint64_t kLowBits = 0x7F7F7F7F7F7F7F7FULL;
  uint64_t word = 0;
  std::memcpy(&word, flags, sizeof word);
  return ((((word & kLowBits) + kLowBits) | word) & ~kLowBits) >> 7U;
}

/// Where the last eight set flags of [begin, end) start; `begin` if there are fewer.
uint32_t start_of_last_eight(Span<const uint8_t> flags, uint32_t begin, uint32_t end) {
  for (uint32_t seen = 0; end > begin && seen < 8;) {
    end -= end >= begin + 8 && eight_flags(&flags[end - 8]) == 0 ? 8 : 1;
    seen += flags[end] != 0 ? 1 : 0;
  }
  return end;
}

void list_flagged(Span<const uint8_t> flags, uint32_t begin, uint32_t end, uint32_t* to) {
  // This loop writes eight indices however many are set, so it stops while that many are still to come.
  const uint32_t bulk_end = start_of_last_eight(flags, begin, end);
  uint32_t i = begin;
  for (; i + 32 <= bulk_end; i += 32) {
    std::array<uint64_t, 4> words = {};
    std::memcpy(words.data(), &flags[i], sizeof words);
    if ((words[0] | words[1] | words[2] | words[3]) == 0) continue;
    for (uint32_t k = i; k < i + 32; k += 8) {
      const Listed listed = kListed[eight_flags(&flags[k]) * 0x0102040810204080ULL >> 56U];
#pragma GCC unroll 8
      for (uint32_t j = 0; j < 8; ++j) to[j] = k + listed.offsets[j];
      to += listed.count;
    }
  }
  for (; i < end; ++i) {
    while (i + 8 < end && eight_flags(&flags[i]) == 0) i += 8;
    if (flags[i] != 0) *to++ = i;
  }
}

}  // namespace

uint32_t Driver::scan(Span<uint32_t> values) const {
  const auto sum = [&](uint32_t begin, uint32_t end) {
    uint32_t total = 0;
    for (uint32_t i = begin; i < end; ++i) total += values[i];
    return total;
  };
  const auto write = [&](uint32_t begin, uint32_t end, uint32_t total) {
    for (uint32_t i = begin; i < end; ++i) {
      const uint32_t value = values[i];
      values[i] = total;
      total += value;
    }
  };
  const auto prepare = [](uint32_t /*total*/) {};
  return two_passes(*this, values.size(), sum, prepare, write);
}

void Driver::compact(Span<const uint8_t> flags, Table<uint32_t>& indices) const {
  const auto sum = [&](uint32_t begin, uint32_t end) {
    uint32_t total = 0;
    uint32_t i = begin;
    for (; i + 8 <= end; i += 8)
      total += static_cast<uint32_t>(eight_flags(&flags[i]) * 0x0101010101010101ULL >> 56U);
    for (; i < end; ++i) total += flags[i] != 0 ? 1 : 0;
    return total;
  };
  const auto write = [&](uint32_t begin, uint32_t end, uint32_t at) {
    list_flagged(flags, begin, end, indices.data() + at);
  };
  const auto prepare = [&](uint32_t total) { indices.resize(total); };
  two_passes(*this, flags.size(), sum, prepare, write);
}

}  // namespace boulevard
