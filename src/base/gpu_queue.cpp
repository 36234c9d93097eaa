#include "base/gpu_queue.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "base/gpu_phases.hpp"

namespace boulevard {
namespace {

constexpr size_t kCallAlignment = 16;
/// So that a section's calls stay where they were when an earlier section gains or loses a step.
constexpr size_t kSectionAlignment = 8U << 10U;
constexpr size_t kScratchAlignment = 256;
constexpr size_t kLeastScratchBytes = 1U << 20U;

constexpr size_t aligned_up(size_t bytes, size_t alignment) {
  return (bytes + alignment - 1) / alignment * alignment;
}

}  // namespace

void refuse_unknown_count() { throw std::logic_error("the host asked for a count that only the GPU knows"); }

GpuQueue::GpuQueue(std::unique_ptr<Gpu> gpu, std::function<void()> learn_counts)
    : gpu_(std::move(gpu)),
      learn_counts_(std::move(learn_counts)),
      cells_(static_cast<uint32_t*>(gpu_->allocate(sizeof counted_))) {
  clear_program();
}

GpuQueue::~GpuQueue() {
  for (const Scratch& scratch : scratch_)
    unwanted_.insert(unwanted_.end(), scratch.blocks.begin(), scratch.blocks.end());
  for (void* memory : unwanted_) gpu_->release(memory);
  gpu_->release(cells_);
}

void GpuQueue::add(GpuStep step, const void* call, size_t bytes) {
  Range& steps = program_.sections.back().steps;
  const size_t at = aligned_up(program_.calls.size(), steps.count == 0 ? kSectionAlignment : kCallAlignment);
  if (at + bytes > GpuProgram::kMostCallBytes) throw std::logic_error("a GPU program has too many steps");
  program_.calls.resize(at + bytes);
  std::memcpy(&program_.calls[at], call, bytes);
  step.call_at = static_cast<uint32_t>(at);
  program_.steps.push_back(step);
  ++steps.count;
}

Count GpuQueue::scan(Count count, const uint8_t* flags, uint32_t* values, uint32_t most) {
  if (count.most() == 0) return 0;
  ScanCall call = {count, flags};
  call.values = values;
  call.total = cells(1);
  add({.kind = GpuStep::kScan, .most = count.most()}, &call, sizeof call);
  return {most, call.total};
}

void GpuQueue::sort(List<uint64_t> words, uint32_t first_bit, uint32_t end_bit) {
  if (words.count().most() < 2 || first_bit == end_bit) return;
  const SortCall call = {words.count(), words.data()};
  add({.kind = GpuStep::kSort,
       .first_bit = static_cast<uint8_t>(first_bit),
       .end_bit = static_cast<uint8_t>(end_bit),
       .most = words.count().most()},
      &call, sizeof call);
}

void GpuQueue::copy(void* to, const void* from, Count count, uint32_t item_bytes) {
  each<copy_item>({to, from, item_bytes}, count);
}

void GpuQueue::clear(void* to, uint32_t count, uint32_t item_bytes) {
  each<clear_byte>({to}, count * item_bytes);
}

void GpuQueue::fill(void* to, const void* item, uint32_t count, uint32_t item_bytes) {
  if (count > 0) each<fill_item>({to, lend(item, item_bytes), item_bytes}, count);
}

uint32_t GpuQueue::start_section(uint32_t lane, uint32_t after) {
  program_.sections.push_back({{program_.steps.count(), 0}, lane, after});
  return static_cast<uint32_t>(program_.sections.size() - 2);
}

void GpuQueue::beside(const std::function<void()>& first, const std::function<void()>& second) {
  const uint32_t lane = program_.sections.back().lane;
  const uint32_t before = start_section(lane, kNoIndex);
  first();
  start_section(lanes_++, before);
  second();
  start_section(lane, static_cast<uint32_t>(program_.sections.size() - 1));
}

uint32_t* GpuQueue::cells(uint32_t count) {
  if (cells_used_ + count > kCellsInRound) throw std::logic_error("a round on the GPU has too many counts");
  return cells_ + size_t{round_} * kCellsInRound + std::exchange(cells_used_, cells_used_ + count);
}

void* GpuQueue::scratch(size_t bytes) {
  Scratch& scratch = scratch_[round_];
  bytes = aligned_up(bytes, kScratchAlignment);
  scratch.asked += bytes;
  if (scratch.blocks.empty() || scratch.used + bytes > scratch.size) {
    scratch.size = std::max(scratch.asked + scratch.asked / 4, kLeastScratchBytes);
    scratch.blocks.push_back(gpu_->allocate(scratch.size));
    scratch.used = 0;
  }
  return static_cast<std::byte*>(scratch.blocks.back()) + std::exchange(scratch.used, scratch.used + bytes);
}

const void* GpuQueue::lend(const void* from, size_t bytes) {
  if (bytes == 0) return nullptr;
  void* const copy = scratch(bytes);
  gpu_->upload(copy, from, bytes);
  return copy;
}

void GpuQueue::later(std::function<void()> function) {
  later(nullptr, 0, 0, [function = std::move(function)](Parcel /*none*/) { function(); });
}

void GpuQueue::later(const void* items, Count count, uint32_t item_bytes, std::function<void(Parcel)> take) {
  deliveries_.push_back({items, count, item_bytes, std::move(take)});
}

void GpuQueue::clear_program() {
  program_.sections.assign(1, {});
  program_.steps.clear();
  program_.calls.clear();
  lanes_ = 1;
}

void GpuQueue::wait() {
  if (!std::exchange(running_, false)) return;
  gpu_->wait();
  Parcel cells = {cells_, sizeof counted_};
  gpu_->fetch({&cells, 1});
  std::memcpy(counted_.data(), cells.data, cells.bytes);
}

void GpuQueue::launch() {
  if (!program_.steps.empty()) {
    wait();
    gpu_->start(program_);
    running_ = true;
  }
  clear_program();
}

void GpuQueue::finish() {
  launch();
  wait();
  for (void* memory : std::exchange(unwanted_, {})) gpu_->release(memory);
}

uint32_t GpuQueue::known(Count count) const {
  if (count.is_known()) return count.most();
  const uint32_t value = counted_[count.cell() - cells_];
  if (value > count.most()) throw std::runtime_error("a list on the GPU outgrew the room that it was given");
  return value;
}

void GpuQueue::start_round() {
  finish();
  learn_counts_();
  deliver();
  due_.swap(deliveries_);
  round_ = 1 - round_;
  cells_used_ = 0;
  // The last block has room for all that its round asked.
  Scratch& scratch = scratch_[round_];
  for (; scratch.blocks.size() > 1; scratch.blocks.erase(scratch.blocks.begin()))
    gpu_->release(scratch.blocks.front());
  scratch.used = scratch.asked = 0;
}

void GpuQueue::deliver() {
  if (due_.empty()) return;
  std::vector<Parcel> parcels;
  parcels.reserve(due_.size());
  for (const Delivery& delivery : due_)
    parcels.push_back({delivery.items, size_t{known(delivery.count)} * delivery.item_bytes});
  gpu_->fetch(parcels);
  for (size_t k = 0; k < due_.size(); ++k) due_[k].take(parcels[k]);
  due_.clear();
}

}  // namespace boulevard
