#include <algorithm>
#include <array>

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
  uint64_t differing = 0;
  for (const uint64_t word : words) differing |= word ^ words.front();
  scratch.resize(words.size());
  for (uint32_t shift = lowest; shift < 64 && differing >> shift != 0; shift += kDigitBits) {
    while ((differing >> shift & 1U) == 0) ++shift;
    sort_digit(driver, words, scratch, shift);
    words.swap(scratch);
  }
}

}  // namespace

void Driver::sort_by_key(Table<uint64_t>& words, Table<uint64_t>& scratch) const {
  sort_bits(*this, words, scratch, 32);
}

void Driver::sort(Table<uint64_t>& words, Table<uint64_t>& scratch) const {
  sort_bits(*this, words, scratch, 0);
}

}  // namespace boulevard
