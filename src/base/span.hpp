#pragma once

#include <cstdint>
#include <vector>

#include "base/id.hpp"

namespace boulevard {

/// A borrowed array that works on the CPU and on a GPU. It is invalid once its owner grows.
template <class T>
class Span {
 public:
  constexpr Span() = default;
  constexpr Span(T* data, uint32_t size) : data_(data), size_(size) {}
  template <class Owner>
  requires requires(Owner& owner, T* pointer) { pointer = owner.data(); }
  constexpr Span(Owner& owner)  // NOLINT(google-explicit-constructor): a view converts like std::span
      : data_(owner.data()), size_(static_cast<uint32_t>(owner.size())) {}
  constexpr operator Span<const T>() const { return {data_, size_}; }  // NOLINT(google-explicit-constructor)

  constexpr T& operator[](uint32_t index) const { return data_[index]; }
  template <class Tag>
  constexpr T& operator[](Id<Tag> id) const {
    return data_[id.index];
  }
  constexpr Span operator[](Range range) const { return {data_ + range.first, range.count}; }
  constexpr T* data() const { return data_; }
  constexpr T* begin() const { return data_; }
  constexpr T* end() const { return data_ + size_; }
  constexpr T& front() const { return data_[0]; }
  constexpr T& back() const { return data_[size_ - 1]; }
  constexpr uint32_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }

 private:
  T* data_ = nullptr;
  uint32_t size_ = 0;
};

/// A vector that is indexed by typed id or by range as well as by number.
template <class T>
class Table : public std::vector<T> {
 public:
  using std::vector<T>::vector;
  using std::vector<T>::operator[];

  template <class Tag>
  T& operator[](Id<Tag> id) {
    return (*this)[id.index];
  }
  template <class Tag>
  const T& operator[](Id<Tag> id) const {
    return (*this)[id.index];
  }
  Span<T> operator[](Range range) { return {this->data() + range.first, range.count}; }
  Span<const T> operator[](Range range) const { return {this->data() + range.first, range.count}; }
  uint32_t count() const { return static_cast<uint32_t>(this->size()); }
};

}  // namespace boulevard
