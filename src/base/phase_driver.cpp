#include "base/phase_driver.hpp"

#include <cstring>

namespace boulevard {
namespace {

constexpr uint32_t kKeyShift = 32;

constexpr uint32_t end_bit_of(uint32_t highest_key) {
  uint32_t end = kKeyShift;
  for (; highest_key != 0; highest_key >>= 1U) ++end;
  return end;
}

template <class Sort>
void edit_both(Buffer<uint64_t>& words, Buffer<uint64_t>& scratch, const Sort& sort) {
  words.edit([&](Table<uint64_t>& own) { scratch.edit([&](Table<uint64_t>& spare) { sort(own, spare); }); });
}

}  // namespace

Count PhaseDriver::sum(Count first, Count second) const {
  if (first.is_known() && second.is_known()) return first.most() + second.most();
  if (second.most() == 0) return first;
  return counts<total_of, 1>(Terms{first, second}, {first.most() + second.most()})[0];
}

Count PhaseDriver::difference(Count first, Count second) const {
  if (first.is_known() && second.is_known()) return first.most() - second.most();
  if (second.most() == 0) return first;
  return counts<total_of, 1>(Terms{first, second, true}, {first.most()})[0];
}

uint32_t PhaseDriver::wait_for(Count count) const {
  if (count.is_known()) return count;
  gpu_->finish();
  return gpu_->known(count);
}

Count PhaseDriver::scan(Buffer<uint32_t>& values, uint32_t most) const {
  if (gpu_ != nullptr) return gpu_->scan(values.count(), nullptr, values.data(), most);
  const uint32_t total = cpu_->scan(values);
  values.edit([total](Table<uint32_t>& sums) { sums.push_back(total); });
  return total;
}

void PhaseDriver::compact(List<const uint8_t> flags, Buffer<uint32_t>& indices) const {
  if (gpu_ == nullptr) return indices.edit([&](Table<uint32_t>& listed) { cpu_->compact(flags, listed); });
  const uint32_t most = flags.count().most();
  indices.fit(0);
  indices.fit(most);
  indices.fit(gpu_->scan(flags.count(), flags.data(), indices.data(), most));
}

void PhaseDriver::sort_by_key(Buffer<uint64_t>& words, Buffer<uint64_t>& scratch,
                              uint32_t highest_key) const {
  if (gpu_ != nullptr) return gpu_->sort(words, kKeyShift, end_bit_of(highest_key));
  edit_both(words, scratch, [&](auto& own, auto& spare) { cpu_->sort_by_key(own, spare); });
}

void PhaseDriver::sort(Buffer<uint64_t>& words, Buffer<uint64_t>& scratch, uint32_t highest_key) const {
  if (gpu_ != nullptr) return gpu_->sort(words, 0, end_bit_of(highest_key));
  edit_both(words, scratch, [&](auto& own, auto& spare) { cpu_->sort(own, spare); });
}

void PhaseDriver::sort_moved(Buffer<uint64_t>& words, List<const uint8_t> moved, Buffer<uint32_t>& picked,
                             Buffer<uint64_t>& scratch, uint32_t highest_key) const {
  if (gpu_ != nullptr) return sort_by_key(words, scratch, highest_key);
  compact(moved, picked);
  edit_both(words, scratch, [&](auto& own, auto& spare) { cpu_->sort_moved(own, picked, spare); });
}

Count PhaseDriver::close_up(void* items, Count count, uint32_t item_bytes, List<const uint32_t> gone) const {
  if (gone.count().most() == 0) return count;
  const Count left = difference(count, gone.count());
  if (gpu_ != nullptr) {
    void* const kept = gpu_->scratch(size_t{count.most()} * item_bytes);
    gpu_->each<close_up_item>({{kept, items, item_bytes}, gone}, count);
    gpu_->copy(items, kept, left, item_bytes);
    return left;
  }
  const auto at = [&](size_t index) { return static_cast<std::byte*>(items) + index * item_bytes; };
  for (uint32_t k = 0; k < gone.size(); ++k) {
    const uint32_t first = gone[k] + 1;
    const uint32_t end = k + 1 < gone.size() ? gone[k + 1] : count.most();
    std::memmove(at(first - k - 1), at(first), size_t{end - first} * item_bytes);
  }
  return left;
}

}  // namespace boulevard
