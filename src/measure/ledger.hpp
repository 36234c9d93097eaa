#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/portable.hpp"
#include "base/span.hpp"

namespace boulevard {

/// Sums for places that are numbered, period by period. A place gets a row only in the periods in which it is
/// used, so memory follows the traffic, and starting a period costs nothing. Threads may fill two at once.
template <class Sums>
class alignas(kCacheLineBytes) Ledger {
 public:
  struct Row {
    uint32_t place = 0;
    Sums sums;
  };

  explicit Ledger(uint32_t places) : places_(places) {}

  /// In the present period.
  Sums& operator[](uint32_t place) {
    if (latest_row_.empty()) latest_row_.resize(places_, kNoIndex);
    uint32_t& row = latest_row_[place];
    if (row == kNoIndex || row < first_rows_.back()) {
      row = rows_.count();
      rows_.push_back({place, {}});
    }
    return rows_[row].sums;
  }

  void prefetch_place(uint32_t place) const {
    if (!latest_row_.empty()) prefetch(latest_row_[place]);
  }
  void prefetch_row(uint32_t place) const {
    if (!latest_row_.empty() && latest_row_[place] != kNoIndex) prefetch(rows_[latest_row_[place]]);
  }

  void start_period() { first_rows_.push_back(rows_.count()); }

  /// Moves each place's rows to `moved(place)`, or drops them if that is `kNoIndex`.
  template <class Moved>
  void remap(uint32_t places, const Moved& moved) {
    Ledger ledger(places);
    for (uint32_t period = 0; period < first_rows_.size(); ++period) {
      if (period > 0) ledger.start_period();
      for (const Row& row : rows(period)) {
        if (const uint32_t place = moved(row.place); place != kNoIndex) ledger[place].add(row.sums);
      }
    }
    *this = std::move(ledger);
  }

  /// In order of first use.
  Span<const Row> rows(uint32_t period) const {
    const uint32_t end = period + 1 < first_rows_.size() ? first_rows_[period + 1] : rows_.count();
    return rows_[Range{first_rows_[period], end - first_rows_[period]}];
  }

 private:
  uint32_t places_;
  Table<uint32_t> latest_row_;  ///< By place; empty until the first use.
  Table<Row> rows_;
  std::vector<uint32_t> first_rows_ = {0};  ///< By period.
};

}  // namespace boulevard
