#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/atomic.hpp"
#include "base/phase_driver.hpp"

namespace boulevard {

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

/// A bounded buffer of events, which gives them back in an order that no driver affects. An event starts with
/// its key, an id.
template <class T>
class Outbox {
 public:
  static_assert(sizeof(T) % sizeof(uint32_t) == 0);

  /// No sender may send more than `most_each` between two calls of `empty_into`.
  explicit Outbox(uint32_t most_each = 1) : most_each_(most_each) {}

  /// Keeps what has been sent, and invalidates views.
  void make_room(uint32_t senders) {
    if (size_t{senders} * most_each_ <= items_.size()) return;
    items_.fit(senders * most_each_);
    counts_.resize((senders + kSendersPerTray - 1) / kSendersPerTray);
  }

  OutboxView<T> view() { return {items_.data(), counts_.data(), tray_size()}; }

  /// Appends the events tray by tray, and within one by key. Those of equal key must be from one sender, and
  /// keep their order.
  void empty_into(const PhaseDriver& driver, std::vector<T>& events) {
    if (driver.gpu() == nullptr) return empty_on_cpu(driver.cpu(), events);
    firsts_.fit(counts_.count());
    Trays trays = {{nullptr, items_.data(), sizeof(T)}, counts_.data(), firsts_, tray_size()};
    driver.gpu()->each<count_tray>(trays, counts_.count());
    const Count total = driver.scan(firsts_, items_.size());
    trays.items.to = driver.append(events, total).data();
    driver.gpu()->each<sort_event>(trays, total);
  }

  template <class Visit>
  void for_each_buffer(const Visit& visit) {
    visit(items_, counts_, firsts_);
  }

 private:
  uint32_t tray_size() const { return kSendersPerTray * most_each_; }

  static uint32_t key_in(const T& event) {
    uint32_t key = 0;
    std::memcpy(&key, &event, sizeof key);
    return key;
  }

  void empty_on_cpu(const Driver& driver, std::vector<T>& events) {
    uint32_t total = 0;
    for (const TrayCount& tray : counts_) total += tray.value;
    if (total == 0) return;
    const size_t before = events.size();
    events.resize(before + total);
    const uint32_t grain = total < Driver::kGrain ? counts_.size() : 8;
    driver.blocks(counts_.size(), grain, [&](uint32_t first, uint32_t end) {
      T* to = events.data() + before;
      for (uint32_t tray = 0; tray < first; ++tray) to += counts_[tray].value;
      for (uint32_t tray = first; tray < end; ++tray) {
        T* const from = items_.data() + size_t{tray} * tray_size();
        T* const next = std::copy_n(from, counts_[tray].value, to);
        std::stable_sort(to, next, [](const T& a, const T& b) { return key_in(a) < key_in(b); });
        to = next;
      }
    });
    std::fill(counts_.begin(), counts_.end(), TrayCount());
  }

  uint32_t most_each_;
  Buffer<T> items_;
  Buffer<TrayCount> counts_;
  Buffer<uint32_t> firsts_;
};

}  // namespace boulevard
