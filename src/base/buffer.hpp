#pragma once

#include <algorithm>
#include <utility>

#include "base/gpu_queue.hpp"

namespace boulevard {

/// A `Table` that can move to a GPU. There its items are for phases alone, and its length may be a `Count`
/// that the host does not know yet. The queue must outlive it. A copy is made at home.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t count, const T& value = T()) { resize(count, value); }
  Buffer(const Buffer& other) : home_(other.gpu_ == nullptr ? other.home_ : other.downloaded()) {
    note_home();
  }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { leave_gpu(); }

  T* data() { return data_; }
  const T* data() const { return data_; }
  Count count() const { return count_; }
  /// These two go by the most that it can hold by now, and so does a `Span` of it.
  uint32_t size() const { return count_.most(); }
  bool empty() const { return size() == 0; }

  /// For a length that is known.
  void resize(size_t count, const T& value = T()) {
    if (gpu_ == nullptr) return edit([&](Table<T>& items) { items.resize(count, value); });
    const uint32_t before = count_;
    fit(static_cast<uint32_t>(count));
    if (count > before) gpu_->fill(data_ + before, &value, size() - before, sizeof(T));
  }
  /// For any length. What it gains is for a phase to write.
  void fit(Count count) {
    if (gpu_ == nullptr) return edit([&](Table<T>& items) { items.resize(count.most()); });
    if (count.most() >= room_) grow(count.most());
    count_ = count;
  }
  /// `items` are on the host.
  void append(Span<const T> items) {
    if (items.empty()) return;
    if (gpu_ == nullptr)
      return edit([&](Table<T>& all) { all.insert(all.end(), items.begin(), items.end()); });
    const uint32_t before = count_;
    fit(before + items.size());
    gpu_->copy(data_ + before, gpu_->lend(items.data(), items.size() * sizeof(T)), items.size(), sizeof(T));
  }
  void assign(Span<const T> items) {
    fit(0);
    append(items);
  }
  /// From a buffer in the same place, to `at`.
  void copy_from(const Buffer& other, Range range, uint32_t at) {
    if (gpu_ != nullptr) return gpu_->copy(data_ + at, other.data_ + range.first, range.count, sizeof(T));
    std::copy_n(other.data_ + range.first, range.count, data_ + at);
  }
  /// An empty one in the same place.
  Buffer sibling() const {
    Buffer made;
    made.gpu_ = gpu_;
    return made;
  }
  void swap(Buffer& other) noexcept {
    home_.swap(other.home_);
    std::swap(data_, other.data_);
    std::swap(count_, other.count_);
    std::swap(gpu_, other.gpu_);
    std::swap(room_, other.room_);
  }

  // At home.
  template <class Index>
  decltype(auto) operator[](Index index) {
    return home_[index];
  }
  template <class Index>
  decltype(auto) operator[](Index index) const {
    return home_[index];
  }
  T* begin() { return data_; }
  T* end() { return data_ + size(); }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size(); }
  void push_back(const T& item) { append({&item, 1}); }
  /// Calls `change(Table<T>&)`.
  template <class Change>
  void edit(const Change& change) {
    change(home_);
    note_home();
  }

  // These three are for when the queue has finished its steps.
  void learn_count() {
    if (gpu_ != nullptr) count_ = gpu_->known(count_);
  }
  void move_to(GpuQueue& gpu) {
    const Table<T> items = std::exchange(home_, {});
    note_home();
    gpu_ = &gpu;
    if (items.empty()) return;
    fit(items.count());
    gpu.gpu().upload(data_, items.data(), items.size() * sizeof(T));
  }
  void move_home() {
    home_ = downloaded();
    leave_gpu();
    note_home();
  }

 private:
  void note_home() {
    data_ = home_.data();
    count_ = home_.count();
  }
  Table<T> downloaded() const {
    Table<T> items(gpu_->known(count_));
    if (!items.empty()) gpu_->gpu().download(items.data(), data_, items.size() * sizeof(T));
    return items;
  }
  void leave_gpu() {
    if (room_ > 0) gpu_->release_later(data_);
    gpu_ = nullptr;
    room_ = 0;
  }
  /// There is always room for one more, which a scan uses.
  void grow(size_t count) {
    const size_t room = count + (room_ == 0 ? 0 : count / 2) + 256;
    T* const grown = static_cast<T*>(gpu_->gpu().allocate(room * sizeof(T)));
    gpu_->copy(grown, data_, size(), sizeof(T));
    if (room_ > 0) gpu_->release_later(data_);
    data_ = grown;
    room_ = room;
  }

  T* data_ = nullptr;
  Count count_;
  Table<T> home_;
  GpuQueue* gpu_ = nullptr;
  size_t room_ = 0;
};

}  // namespace boulevard
