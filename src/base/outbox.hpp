#pragma once

#include <algorithm>
#include <vector>

#include "base/atomic.hpp"
#include "base/driver.hpp"

namespace boulevard {

/// Each run of this many senders has a counter of its own, so threads do not contend for one.
inline constexpr uint32_t kSendersPerTray = 1024;

struct alignas(64) TrayCount {
  uint32_t value = 0;
};

/// What a phase sends events through. A sender is a number, such as the phase's own element.
template <class T>
struct OutboxView {
  T* items = nullptr;
  TrayCount* counts = nullptr;
  uint32_t tray_size = 0;

  BOULEVARD_PORTABLE void send(uint32_t sender, const T& item) const {
    const uint32_t tray = sender / kSendersPerTray;
    const uint32_t at = atomic_add(counts[tray].value, 1U);
    if (at < tray_size) items[size_t{tray} * tray_size + at] = item;
  }
};

/// A bounded buffer of events, which gives them back in an order that no driver affects.
template <class T>
class Outbox {
 public:
  /// No sender may send more than `most_each` between two calls of `empty_into`.
  explicit Outbox(uint32_t most_each = 1) : most_each_(most_each) {}

  /// Keeps what has been sent, and invalidates views.
  void make_room(uint32_t senders) {
    if (size_t{senders} * most_each_ <= items_.size()) return;
    items_.resize(size_t{senders} * most_each_);
    counts_.resize((senders + kSendersPerTray - 1) / kSendersPerTray);
  }

  OutboxView<T> view() { return {items_.data(), counts_.data(), tray_size()}; }

  uint32_t count() const {
    uint32_t total = 0;
    for (const TrayCount& tray : counts_) total += tray.value;
    return total;
  }

  /// Appends the events tray by tray, and within one by `key`. Those of equal key must be from one sender,
  /// and keep their order.
  template <class Key>
  void empty_into(const Driver& driver, std::vector<T>& events, const Key& key) {
    const uint32_t total = count();
    if (total == 0) return;
    const size_t before = events.size();
    events.resize(before + total);
    const uint32_t grain = total < Driver::kGrain ? counts_.count() : 8;
    driver.blocks(counts_.count(), grain, [&](uint32_t first, uint32_t end) {
      T* to = events.data() + before;
      for (uint32_t tray = 0; tray < first; ++tray) to += counts_[tray].value;
      for (uint32_t tray = first; tray < end; ++tray) {
        T* const from = items_.data() + size_t{tray} * tray_size();
        T* const next = std::copy_n(from, counts_[tray].value, to);
        std::stable_sort(to, next, [&](const T& a, const T& b) { return key(a) < key(b); });
        to = next;
      }
    });
    std::fill(counts_.begin(), counts_.end(), TrayCount());
  }

 private:
  uint32_t tray_size() const { return kSendersPerTray * most_each_; }

  uint32_t most_each_;
  Table<T> items_;
  Table<TrayCount> counts_;
};

}  // namespace boulevard
