#pragma once

#include <functional>
#include <memory>

#include "base/gpu_queue.hpp"
#include "network/network.hpp"

namespace boulevard {

/// A GPU for one Motion, with the network on it. A copy starts with none, and opens its own.
class GpuSeat {
 public:
  /// With no `open`, it is never wanted.
  explicit GpuSeat(OpenGpu open) : open_(open) {}
  GpuSeat(const GpuSeat& other) : open_(other.open_) {}
  GpuSeat& operator=(const GpuSeat&) = delete;
  ~GpuSeat() { leave(); }

  bool is_wanted() const { return open_ != nullptr; }

  /// See `GpuQueue` for `learn_counts`.
  GpuQueue& take(const Network& network, std::function<void()> learn_counts);
  /// No buffer may be on the GPU any more.
  void leave();

  /// These two are null unless it is taken.
  GpuQueue* queue() const { return queue_.get(); }
  const NetworkView* network() const { return queue_ ? &network_ : nullptr; }

 private:
  OpenGpu open_;
  std::unique_ptr<GpuQueue> queue_;
  NetworkView network_;
  std::vector<void*> arrays_;
};

}  // namespace boulevard
