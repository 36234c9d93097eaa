#pragma once

#include <cstdint>
#include <vector>

#include "base/id.hpp"

namespace boulevard::osm {

/// Objects in the order of their first mention, found by their `id`. The index takes 8 to 16 bytes an object
/// where `std::unordered_map` takes 40, and is several times quicker to fill.
template <class Object>
class ObjectTable {
 public:
  /// `kNoIndex` when there is none.
  uint32_t index_of(int64_t id) const { return slots_[slot_of(id)]; }

  /// The same, and quicker if it comes just after the object at `before`, as a way's nodes often do.
  uint32_t index_after(uint32_t before, int64_t id) const {
    const uint32_t next = before + 1;
    return next < objects_.size() && objects_[next].id == id ? next : index_of(id);
  }

  /// Null when there is none. Adding an object invalidates it.
  const Object* find(int64_t id) const {
    const uint32_t index = index_of(id);
    return index == kNoIndex ? nullptr : &objects_[index];
  }

  Object& find_or_add(int64_t id) {
    if (objects_.size() * 2 > slots_.size()) grow();
    uint32_t& index = slots_[slot_of(id)];
    if (index == kNoIndex) {
      index = static_cast<uint32_t>(objects_.size());
      objects_.emplace_back().id = id;
    }
    return objects_[index];
  }

  const std::vector<Object>& all() const { return objects_; }

 private:
  size_t slot_of(int64_t id) const {
    // Ids that are used together are often consecutive, so each run of four shares a cache line.
    const auto bits = static_cast<uint64_t>(id);
    uint64_t hash = (bits >> 2U) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 32U) * 0x9E3779B97F4A7C15U >> 32U;
    const size_t mask = slots_.size() - 1;
    size_t slot = (hash + (bits & 3U)) & mask;
    while (slots_[slot] != kNoIndex && objects_[slots_[slot]].id != id) slot = (slot + 1) & mask;
    return slot;
  }

  void grow() {
    slots_.assign(slots_.size() * 2, kNoIndex);
    for (uint32_t index = 0; index < objects_.size(); ++index) slots_[slot_of(objects_[index].id)] = index;
  }

  std::vector<Object> objects_;
  std::vector<uint32_t> slots_ = std::vector<uint32_t>(64, kNoIndex);
};

}  // namespace boulevard::osm
