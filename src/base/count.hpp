#pragma once

#include <cstdint>

#include "base/span.hpp"

namespace boulevard {

/// Throws `std::logic_error`.
[[noreturn]] void refuse_unknown_count();

/// How many there are of something. A beat is handed to a GPU whole, so the host does not learn what a
/// `compact` or a `scan` has counted until the beat is over. Meanwhile it knows only the most that it can be,
/// and where on the GPU it will stand. On the CPU a count is always known.
class Count {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): a number is a count
  constexpr Count(uint32_t value = 0) : most_(value) {}
  constexpr Count(uint32_t most, const uint32_t* cell) : cell_(cell), most_(most) {}

  /// For phases.
  constexpr uint32_t value() const { return cell_ == nullptr ? most_ : *cell_; }

  /// For the host, which may ask only for one that is known, as all are at the start of a beat.
  operator uint32_t() const {  // NOLINT(google-explicit-constructor)
    if (!is_known()) refuse_unknown_count();
    return most_;
  }
  constexpr bool is_known() const { return cell_ == nullptr; }
  constexpr uint32_t most() const { return most_; }
  constexpr const uint32_t* cell() const { return cell_; }

 private:
  const uint32_t* cell_ = nullptr;
  uint32_t most_;
};

/// A `Span` whose length is a `Count`, for an array whose length phases read and may change within a beat.
template <class T>
class List {
 public:
  constexpr List() = default;
  constexpr List(T* data, Count count) : data_(data), count_(count) {}
  template <class Owner>
  requires requires(Owner& owner, T* pointer) { pointer = owner.data(); }
  // NOLINTNEXTLINE(google-explicit-constructor, bugprone-forwarding-*): a view converts like std::span
  constexpr List(Owner&& owner) : data_(owner.data()) {
    if constexpr (requires { owner.count(); }) {
      count_ = owner.count();
    } else {
      count_ = static_cast<uint32_t>(owner.size());
    }
  }

  constexpr T& operator[](uint32_t index) const { return data_[index]; }
  constexpr T* data() const { return data_; }
  constexpr Count count() const { return count_; }

  // For phases.
  constexpr uint32_t size() const { return count_.value(); }
  constexpr bool empty() const { return size() == 0; }
  constexpr T* begin() const { return data_; }
  constexpr T* end() const { return data_ + size(); }

 private:
  T* data_ = nullptr;
  Count count_;
};

}  // namespace boulevard
