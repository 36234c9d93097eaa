#include <algorithm>
#include <array>

#include "base/atomic.hpp"
#include "base/driver.hpp"

namespace boulevard {
namespace {

constexpr uint32_t kDigitBits = 11;
constexpr uint32_t kDigits = 1U << kDigitBits;
constexpr uint32_t kSmallestPart = 16384;  ///< Words per thread below which another thread does not pay.
constexpr uint32_t kFewWords = 1024;  ///< Below this, clearing the radix counters costs more than sorting.

/// One stable pass of a radix sort, on the digit at `shift`.
void sort_digit(const Driver& driver, const Table<uint64_t>& from, Table<uint64_t>& to, uint32_t shift) {
  const uint32_t count = from.count();
  const uint32_t parts = std::clamp(count / kSmallestPart, 1U, driver.threads());
  const uint32_t part_size = (count + parts - 1) / parts;
  std::vector<std::array<uint32_t, kDigits>> next(parts);
  const auto for_each_word = [&](const auto& visit) {
    driver.blocks(parts, 1, [&](uint32_t first, uint32_t last) {
      for (uint32_t part = first; part < last; ++part) {
        const uint32_t end = std::min(count, (part + 1) * part_size);
        for (uint32_t i = part * part_size; i < end; ++i) {
          visit(next[part][(from[i] >> shift) % kDigits], from[i]);
        }
      }
    });
  };
  for_each_word([](uint32_t& counter, uint64_t /*word*/) { ++counter; });
  uint32_t total = 0;
  for (uint32_t digit = 0; digit < kDigits; ++digit) {
    for (auto& part : next) {
      const uint32_t words = part[digit];
      part[digit] = total;
      total += words;
    }
  }
  for_each_word([&](uint32_t& slot, uint64_t word) { to[slot++] = word; });
}

/// Sorts stably by the bits from `lowest` up, skipping those in which all the words agree.
void sort_bits(const Driver& driver, Table<uint64_t>& words, Table<uint64_t>& scratch, uint32_t lowest) {
  if (words.size() < kFewWords) {
    std::stable_sort(words.begin(), words.end(),
                     [lowest](uint64_t a, uint64_t b) { return a >> lowest < b >> lowest; });
    return;
  }
  Word64 differing = 0;
  driver.blocks(words.count(), kSmallestPart, [&](uint32_t begin, uint32_t end) {
    Word64 here = 0;
    for (uint32_t i = begin; i < end; ++i) here |= words[i] ^ words.front();
    atomic_or(differing, here);
  });
  scratch.resize(words.size());
  for (uint32_t shift = lowest; shift < 64 && differing >> shift != 0; shift += kDigitBits) {
    while ((differing >> shift & 1U) == 0) ++shift;
    sort_digit(driver, words, scratch, shift);
    words.swap(scratch);
  }
}

/// Merges the few words that have moved back among those that stayed, which are in order.
struct Merge {
  Span<const uint64_t> words;
  Span<const uint32_t> moved;
  Span<const uint64_t> movers;  ///< Sorted, each `keyed(key, index in words)`.
  Span<uint64_t> merged;

  /// How many movers go before the first word that stayed, from `at` on.
  uint32_t movers_before(uint32_t at, const uint32_t* next_moved) const {
    for (; next_moved != moved.end() && *next_moved == at; ++next_moved) ++at;
    if (at >= words.size()) return movers.size();
    const uint64_t* const after =
        std::lower_bound(movers.begin(), movers.end(), keyed(key_of(words[at]), at));
    return static_cast<uint32_t>(after - movers.begin());
  }

  /// Writes those of [begin, end) that stayed, and the movers among and just after them.
  void run(uint32_t begin, uint32_t end) const {
    const uint32_t* next_moved = std::lower_bound(moved.begin(), moved.end(), begin);
    const uint32_t last_mover = movers_before(end, std::lower_bound(next_moved, moved.end(), end));
    uint32_t mover = begin == 0 ? 0 : movers_before(begin, next_moved);
    uint64_t* to = merged.data() + (begin - (next_moved - moved.begin()) + mover);
    for (uint32_t i = begin; i < end; ++i, ++next_moved) {
      const uint32_t stop = next_moved == moved.end() ? end : std::min(end, *next_moved);
      for (; i < stop; ++i) {
        const uint64_t word = words[i];
        for (; mover < last_mover && movers[mover] < keyed(key_of(word), i); ++mover)
          *to++ = words[index_of(movers[mover])];
        *to++ = word;
      }
      if (stop == end) break;
    }
    for (; mover < last_mover; ++mover) *to++ = words[index_of(movers[mover])];
  }
};

}  // namespace

void Driver::sort_moved(Table<uint64_t>& words, Span<const uint32_t> moved, Table<uint64_t>& scratch) const {
  if (moved.empty()) return;
  Table<uint64_t> movers(moved.size());
  blocks(moved.size(), kGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) movers[k] = keyed(key_of(words[moved[k]]), moved[k]);
  });
  Table<uint64_t> spare;
  sort_by_key(movers, spare);
  scratch.resize(words.size());
  const Merge merge = {words, moved, movers, scratch};
  blocks(words.count(), kSmallestPart, [&](uint32_t begin, uint32_t end) { merge.run(begin, end); });
  words.swap(scratch);
}

void Driver::sort_by_key(Table<uint64_t>& words, Table<uint64_t>& scratch) const {
  sort_bits(*this, words, scratch, 32);
}

void Driver::sort(Table<uint64_t>& words, Table<uint64_t>& scratch) const {
  sort_bits(*this, words, scratch, 0);
}

}  // namespace boulevard
