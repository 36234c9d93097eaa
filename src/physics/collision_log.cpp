#include "physics/collision_log.hpp"

#include <algorithm>

namespace boulevard::physics {

void CollisionLog::add(uint64_t frame, const std::vector<Touch>& touches) {
  constexpr uint64_t kApartFrames = kFramesPerSecond / 2;
  constexpr uint64_t kImpactFrames = kFramesPerSecond / 4;
  std::erase_if(open_, [&](const Open& open) { return open.last_frame + kApartFrames < frame; });
  for (const Touch& touch : touches) {
    const auto open = std::find_if(open_.begin(), open_.end(), [&](const Open& other) {
      const Touch& first = collisions_[other.index].touch;
      return (first.a == touch.a && first.b == touch.b) || (first.a == touch.b && first.b == touch.a);
    });
    if (open != open_.end()) {
      open->last_frame = frame;
      Collision& collision = collisions_[open->index];
      if (frame > collision.frame + kImpactFrames) continue;
      const bool same_way = collision.touch.a == touch.a;
      Blow& sum = collision.touch.blow;
      sum.change_a = sum.change_a + (same_way ? touch.blow.change_a : touch.blow.change_b);
      sum.change_b = sum.change_b + (same_way ? touch.blow.change_b : touch.blow.change_a);
    } else if (touch.blow.closing_m_s >= kGentlestMs) {
      open_.push_back({static_cast<uint32_t>(collisions_.size()), frame});
      collisions_.push_back({frame, touch});
      if (touch.b != kNoIndex) ++between_bodies_;
    }
  }
}

}  // namespace boulevard::physics
