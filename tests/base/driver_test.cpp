#include "base/driver.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "base/outbox.hpp"
#include "base/random.hpp"

namespace boulevard {

class Primitives : public testing::TestWithParam<std::tuple<uint32_t, uint32_t>> {
 protected:
  Driver driver{std::get<0>(GetParam())};
  uint32_t count = std::get<1>(GetParam());
  Random random{1, count, 0};
};

TEST_P(Primitives, SortsAgreeWithTheStandardLibrary) {
  for (const float disorder : {0.0F, 0.05F, 1.0F}) {
    Table<uint64_t> words;
    for (uint32_t i = 0; i < count; ++i) {
      const uint32_t key = random.chance(disorder) ? random.below(count) : i;
      words.push_back(keyed(key / 3 * 977, random.below(1U << 30U)));
    }
    Table<uint64_t> expected = words;
    Table<uint64_t> whole = words;
    Table<uint64_t> scratch;
    std::stable_sort(expected.begin(), expected.end(), [](auto a, auto b) { return key_of(a) < key_of(b); });
    driver.sort_by_key(words, scratch);
    EXPECT_TRUE(words == expected);
    std::sort(expected.begin(), expected.end());
    driver.sort(whole, scratch);
    EXPECT_TRUE(whole == expected);
  }
}

TEST_P(Primitives, SortingOnlyThoseThatMovedGivesTheSameOrder) {
  for (const float disorder : {0.0F, 0.05F, 0.9F, 1.0F}) {
    Table<uint64_t> words;
    Table<uint32_t> moved;
    for (uint32_t i = 0; i < count; ++i) {
      const bool moves = random.chance(disorder) || (disorder > 0 && i > count / 5 && i < count / 2);
      if (moves) moved.push_back(i);
      const uint32_t key = moves ? random.below(count + 9) : i;
      words.push_back(keyed(key / 3, random.below(1U << 30U)));
    }
    Table<uint64_t> expected = words;
    Table<uint64_t> scratch;
    driver.sort_by_key(expected, scratch);
    driver.sort_moved(words, moved, scratch);
    EXPECT_TRUE(words == expected);
  }
}

TEST_P(Primitives, AnOutboxGivesEventsInOneOrderAndKeepsEachSendersOwn) {
  using Event = std::array<uint32_t, 2>;
  Outbox<Event> outbox(2);
  outbox.make_room(count);
  driver.blocks(count, 100, [&, view = outbox.view()](uint32_t begin, uint32_t end) {
    for (uint32_t i = end; i-- > begin;) {
      for (uint32_t k = 0; k < i % 3; ++k) view.send(i, {i, k});
    }
  });
  std::vector<Event> expected = {{7, 7}};
  std::vector<Event> events = expected;
  for (uint32_t i = 0; i < count; ++i) {
    for (uint32_t k = 0; k < i % 3; ++k) expected.push_back({i, k});
  }
  outbox.empty_into(driver, events);
  outbox.empty_into(driver, events);
  EXPECT_TRUE(events == expected);
}

TEST_P(Primitives, ScanSumsWhatCameBefore) {
  Table<uint32_t> values(count);
  for (uint32_t& value : values) value = random.below(9);
  Table<uint32_t> expected(count);
  std::exclusive_scan(values.begin(), values.end(), expected.begin(), 0U);
  const uint32_t total = std::accumulate(values.begin(), values.end(), 0U);
  EXPECT_EQ(driver.scan(values), total);
  EXPECT_TRUE(values == expected);
}

TEST_P(Primitives, CompactListsTheFlaggedInOrder) {
  Table<uint8_t> flags(count);
  Table<uint32_t> expected;
  for (uint32_t i = 0; i < count; ++i) {
    flags[i] = i / 90 % 3 != 2 && random.chance(0.3F) ? static_cast<uint8_t>(1U << i % 8) : 0;
    if (flags[i] != 0) expected.push_back(i);
  }
  Table<uint32_t> indices;
  driver.compact(flags, indices);
  EXPECT_TRUE(indices == expected);
}

INSTANTIATE_TEST_SUITE_P(ThreadsAndSizes, Primitives,
                         testing::Combine(testing::Values(1U, 3U), testing::Values(0U, 1U, 300U, 70001U)));

}  // namespace boulevard
