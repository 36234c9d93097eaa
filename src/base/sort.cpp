#include <algorithm>
#include <utility>

#include "base/atomic.hpp"
#include "base/driver.hpp"

namespace boulevard {
namespace {

constexpr uint32_t kDigitBits = 11;
constexpr uint32_t kSmallestPart = 4096;  ///< Words per thread below which another thread does not pay.
constexpr uint32_t kFewWords = 1024;  ///< Below this, clearing the radix counters costs more than sorting.

/// One stable pass of a radix sort, on the digit of `bits` at `shift`.
void sort_digit(const Driver& driver, const Table<uint64_t>& from, Table<uint64_t>& to, uint32_t shift,
                uint32_t bits) {
  const uint32_t digits = 1U << bits;
  const uint32_t count = from.count();
  const uint32_t parts = std::clamp(count / std::max(kSmallestPart, 8 * digits), 1U, driver.threads());
  const uint32_t part_size = (count + parts - 1) / parts;
  const uint32_t stride = digits + kCacheLineBytes / sizeof(uint32_t);  // No two threads share a line.
  std::vector<uint32_t> next(size_t{parts} * stride);
  const auto for_each_word = [&](const auto& visit) {
    driver.blocks(parts, 1, [&](uint32_t first, uint32_t last) {
      for (uint32_t part = first; part < last; ++part) {
        uint32_t* const counters = &next[size_t{part} * stride];
        const uint64_t* const end = from.data() + std::min(count, (part + 1) * part_size);
        const uint32_t mask = digits - 1;
        const uint32_t by = shift;
        for (const uint64_t* word = from.data() + size_t{part} * part_size; word < end; ++word)
          visit(counters[*word >> by & mask], *word);
      }
    });
  };
  for_each_word([](uint32_t& counter, uint64_t /*word*/) { ++counter; });
  uint32_t total = 0;
  for (uint32_t digit = 0; digit < digits; ++digit) {
    for (size_t at = digit; at < next.size(); at += stride) {
      const uint32_t words = std::exchange(next[at], total);
      total += words;
    }
  }
  for_each_word([sorted = to.data()](uint32_t& slot, uint64_t word) { sorted[slot++] = word; });
}

/// Sorts stably by the bits from `lowest` up, skipping those in which all the words agree.
void sort_bits(const Driver& driver, Table<uint64_t>& words, Table<uint64_t>& scratch, uint32_t lowest) {
  if (words.size() < kFewWords) {
    std::stable_sort(words.begin(), words.end(),
                     [lowest](uint64_t a, uint64_t b) { return a >> lowest < b >> lowest; });
    return;
  }
  Word64 differing = 0;
  driver.blocks(words.count(), 4 * kSmallestPart, [&](uint32_t begin, uint32_t end) {
    Word64 here = 0;
    for (uint32_t i = begin; i < end; ++i) here |= words[i] ^ words.front();
    atomic_or(differing, here);
  });
  scratch.resize(words.size());
  for (uint32_t shift = lowest; shift < 64 && differing >> shift != 0; shift += kDigitBits) {
    while ((differing >> shift & 1U) == 0) ++shift;
    uint32_t bits = kDigitBits;
    while ((differing >> shift >> (bits - 1) & 1U) == 0) --bits;
    sort_digit(driver, words, scratch, shift, bits);
    words.swap(scratch);
  }
}

/// Merges the few words that have moved back among those that stayed, which are in order.
struct Merge {
  Span<const uint64_t> words;
  Span<const uint32_t> moved;
  Span<const Table<uint64_t>> runs;  ///< Of the movers, as `keyed(key, index in words)`; each is sorted.
  Span<uint64_t> merged;

  /// The first word from `at` on that stayed, in the form of a mover.
  uint64_t stayer_from(uint32_t at) const {
    for (const uint32_t* next = std::lower_bound(moved.begin(), moved.end(), at);
         next != moved.end() && *next == at; ++next)
      ++at;
    return at < words.size() ? keyed(key_of(words[at]), at) : ~uint64_t{0};
  }

  /// Puts the movers from `low` up to `high` in order, and returns how many go before them.
  size_t gather(uint64_t low, uint64_t high, Table<uint64_t>& movers) const {
    size_t before = 0;
    for (const Table<uint64_t>& run : runs) {
      const auto first = std::lower_bound(run.begin(), run.end(), low);
      const auto added = movers.insert(movers.end(), first, std::lower_bound(first, run.end(), high));
      std::inplace_merge(movers.begin(), added, movers.end());
      before += first - run.begin();
    }
    return before;
  }

  /// Writes those of [begin, end) that stayed, and the movers among and just after them.
  void write(uint32_t begin, uint32_t end) const {
    Table<uint64_t> movers;
    const size_t movers_before = gather(begin == 0 ? 0 : stayer_from(begin), stayer_from(end), movers);
    movers.push_back(~uint64_t{0});
    const uint64_t* mover = movers.data();
    const uint32_t* next_moved = std::lower_bound(moved.begin(), moved.end(), begin);
    uint64_t* to = merged.data() + (begin - (next_moved - moved.begin()) + movers_before);
    for (uint32_t i = begin; i < end; ++i, ++next_moved) {
      const uint32_t stop = next_moved == moved.end() ? end : std::min(end, *next_moved);
      for (; i < stop; ++i) {
        const uint64_t word = words[i];
        for (; *mover < keyed(key_of(word), i); ++mover) *to++ = words[index_of(*mover)];
        *to++ = word;
      }
      if (stop == end) break;
    }
    for (; mover != &movers.back(); ++mover) *to++ = words[index_of(*mover)];
  }
};

}  // namespace

void Driver::sort_moved(Table<uint64_t>& words, Span<const uint32_t> moved, Table<uint64_t>& scratch) const {
  if (moved.empty()) return;
  // Each thread sorts some of the movers by itself. One radix sort of them all would scatter into lines that
  // the others hold.
  Table<Table<uint64_t>> runs(std::clamp(moved.size() / kFewWords, 1U, threads_));
  blocks(runs.count(), 1, [&](uint32_t first, uint32_t last) {
    Table<uint64_t> spare;
    for (uint32_t part = first; part < last; ++part) {
      const auto share = [&](uint64_t parts) {
        return static_cast<uint32_t>(moved.size() * parts / runs.size());
      };
      Table<uint64_t> run(share(part + 1) - share(part));
      for (uint32_t k = 0, at = share(part); k < run.count(); ++k, ++at)
        run[k] = keyed(key_of(words[moved[at]]), moved[at]);
      Driver().sort_by_key(run, spare);
      runs[part] = std::move(run);
    }
  });
  scratch.resize(words.size());
  const Merge merge = {words, moved, runs, scratch};
  blocks(words.count(), kSmallestPart, [&](uint32_t begin, uint32_t end) { merge.write(begin, end); });
  words.swap(scratch);
}

void Driver::sort_by_key(Table<uint64_t>& words, Table<uint64_t>& scratch) const {
  sort_bits(*this, words, scratch, 32);
}

void Driver::sort(Table<uint64_t>& words, Table<uint64_t>& scratch) const {
  sort_bits(*this, words, scratch, 0);
}

}  // namespace boulevard
