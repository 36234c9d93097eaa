#pragma once

#include <array>

#include "base/gpu.hpp"
#include "base/portable.hpp"

/// The phases by which containers are copied, filled and emptied on a GPU. They treat items as bytes, so that
/// one kernel serves every type.
namespace boulevard {

struct Items {
  void* to = nullptr;
  const void* from = nullptr;
  uint32_t bytes = 0;  ///< Of one.

  template <class Word>
  constexpr void copy_as(size_t to_index, size_t from_index) const {
    const size_t words = bytes / sizeof(Word);
    for (size_t k = 0; k < words; ++k)
      static_cast<Word*>(to)[to_index * words + k] = static_cast<const Word*>(from)[from_index * words + k];
  }
  constexpr void copy(size_t to_index, size_t from_index) const {
    if (bytes % sizeof(uint32_t) == 0) return copy_as<uint32_t>(to_index, from_index);
    copy_as<uint8_t>(to_index, from_index);
  }
};

BOULEVARD_PORTABLE void copy_item(const Items& items, uint32_t i) { items.copy(i, i); }
BOULEVARD_PORTABLE void fill_item(const Items& items, uint32_t i) { items.copy(i, 0); }
BOULEVARD_PORTABLE void clear_byte(const Items& items, uint32_t i) { static_cast<uint8_t*>(items.to)[i] = 0; }

/// How many of some rising numbers are below `limit`.
constexpr uint32_t count_below(List<const uint32_t> numbers, uint32_t limit) {
  uint32_t low = 0;
  for (uint32_t high = numbers.size(); low < high;) {
    const uint32_t middle = (low + high) / 2;
    if (numbers[middle] < limit) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

struct Removal {
  Items items;
  List<const uint32_t> gone;
};

BOULEVARD_PORTABLE void close_up_item(const Removal& removal, uint32_t i) {
  const uint32_t before = count_below(removal.gone, i);
  if (before == removal.gone.size() || removal.gone[before] != i) removal.items.copy(i - before, i);
}

/// Each run of this many senders to an `Outbox` has a counter of its own, so threads do not contend for one.
inline constexpr uint32_t kSendersPerTray = 1024;

struct alignas(64) TrayCount {
  uint32_t value = 0;
};

struct Trays {
  Items items;
  TrayCount* counts = nullptr;
  Span<uint32_t> firsts;  ///< Counts, until they are scanned.
  uint32_t tray_size = 0;
};

BOULEVARD_PORTABLE void count_tray(const Trays& trays, uint32_t tray) {
  trays.firsts[tray] = trays.counts[tray].value;
  trays.counts[tray].value = 0;
}

/// By event. It finds its place by counting those in its tray that go first.
BOULEVARD_PORTABLE void sort_event(const Trays& trays, uint32_t k) {
  const uint32_t tray = count_below(trays.firsts, k + 1) - 1;
  const uint32_t first = trays.firsts[tray];
  const size_t words = trays.items.bytes / sizeof(uint32_t);
  const uint32_t* const keys =
      static_cast<const uint32_t*>(trays.items.from) + words * tray * trays.tray_size;
  const uint32_t own = k - first;
  uint32_t place = first;
  for (uint32_t other = 0; other < trays.firsts[tray + 1] - first; ++other) {
    const uint32_t key = keys[words * other];
    place += key < keys[words * own] || (key == keys[words * own] && other < own) ? 1 : 0;
  }
  trays.items.copy(place, size_t{tray} * trays.tray_size + own);
}

template <class View>
struct Counting {
  View view;
  uint32_t* cells = nullptr;
};

template <class View, size_t N>
View view_counted_by(std::array<uint32_t, N> (*function)(const View&));

/// The phase, of one element, behind `PhaseDriver::counts<Function>`.
template <auto Function, class View = decltype(view_counted_by(Function))>
BOULEVARD_PORTABLE void counting(const Counting<View>& call, uint32_t /*element*/) {
  const auto counts = Function(call.view);
  for (size_t k = 0; k < counts.size(); ++k) call.cells[k] = counts[k];
}

struct Terms {
  Count first;
  Count second;
  bool subtracts = false;
};

BOULEVARD_PORTABLE std::array<uint32_t, 1> total_of(const Terms& terms) {
  const uint32_t second = terms.second.value();
  return {terms.first.value() + (terms.subtracts ? 0U - second : second)};
}

using ContainerPhases = PhaseList<copy_item, fill_item, clear_byte, close_up_item, count_tray, sort_event,
                                  counting<total_of, Terms>>;

}  // namespace boulevard
