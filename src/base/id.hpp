#pragma once

#include <cstdint>

namespace boulevard {

inline constexpr uint32_t kNoIndex = 0xFFFFFFFFU;

/// An index into one particular array. A default one names nothing.
template <class Tag>
struct Id {
  uint32_t index = kNoIndex;

  constexpr Id() = default;
  constexpr explicit Id(uint64_t value) : index(static_cast<uint32_t>(value)) {}
  constexpr explicit operator bool() const { return index != kNoIndex; }
  friend constexpr bool operator==(Id a, Id b) { return a.index == b.index; }
  friend constexpr bool operator<(Id a, Id b) { return a.index < b.index; }
};

/// Consecutive ids, for `for (LaneId lane : road.lanes)`.
template <class IdType>
struct IdRange {
  uint32_t first = 0;
  uint32_t count = 0;

  struct Iterator {
    uint32_t index;
    constexpr IdType operator*() const { return IdType(index); }
    constexpr void operator++() { ++index; }
    constexpr bool operator!=(Iterator other) const { return index != other.index; }
  };
  constexpr Iterator begin() const { return {first}; }
  constexpr Iterator end() const { return {first + count}; }
  constexpr bool empty() const { return count == 0; }
  constexpr bool contains(IdType id) const { return id.index - first < count; }
  constexpr IdType operator[](uint32_t k) const { return IdType(first + k); }
};

/// A run of elements in a pool that has no id type of its own.
struct Range {
  uint32_t first = 0;
  uint32_t count = 0;
};

}  // namespace boulevard
