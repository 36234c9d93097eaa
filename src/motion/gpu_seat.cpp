#include "motion/gpu_seat.hpp"

namespace boulevard {

GpuQueue& GpuSeat::take(const Network& network, std::function<void()> learn_counts) {
  queue_ = std::make_unique<GpuQueue>(open_(), std::move(learn_counts));
  const auto upload = [&]<class T>(Span<const T>& array) {
    const size_t bytes = size_t{array.size()} * sizeof(T);
    void* const copy = bytes == 0 ? nullptr : arrays_.emplace_back(queue_->gpu().allocate(bytes));
    if (bytes > 0) queue_->gpu().upload(copy, array.data(), bytes);
    array = {static_cast<const T*>(copy), array.size()};
  };
  const auto upload_all = [&](auto&... arrays) { (upload(arrays), ...); };
  network_ = network.view();
  // Naming them all stops the build if the network gains an array.
  auto& [points, streets, strips, plan_nodes, roads, slow_stretches, lanes, movements, bans, banned_movements,
         junctions, arms, outlines, turns, conflicts, crossing_conflicts, signals, signal_phases, walkways,
         walk_nodes, walk_exits, crossings, squares, square_rings, driving_side] = network_;
  upload_all(points, streets, strips, plan_nodes, roads, slow_stretches, lanes, movements, bans,
             banned_movements, junctions, arms, outlines, turns, conflicts, crossing_conflicts, signals,
             signal_phases, walkways, walk_nodes, walk_exits, crossings, squares, square_rings);
  return *queue_;
}

void GpuSeat::leave() {
  for (void* array : arrays_) queue_->release_later(array);
  arrays_.clear();
  queue_.reset();
}

}  // namespace boulevard
