#pragma once

#include "motion/crowd/search.hpp"

/// Lists the neighbours of those whom `look_around` or `look_north` has found to have somebody in sight.
namespace boulevard::crowd {

inline constexpr float kCloseM = 1.6F;

/// By rank that is at the top of its strip.
BOULEVARD_PORTABLE void look_north(const View& view, uint32_t k) {
  constexpr uint32_t kKeys = keys_within(kSightM);
  const uint32_t rank = view.picked[k];
  const uint32_t key = key_of(view.order[rank]) + kStripKeys - kKeys;
  const Band band = band_of(view, key);
  for (uint32_t i = first_from(view.order, band, key);
       i < band.end && key_of(view.order[i]) - key <= 2 * kKeys; ++i) {
    const Vec2f offset = view.ranks[i] - view.ranks[rank];
    if (dot(offset, offset) >= kSightM * kSightM) continue;
    static_assert(Ranks::kSearch == 1);
    raise_flag(view.ranks.sighted[rank]);
    raise_flag(view.ranks.sighted[i]);
  }
}

/// Beyond `kCloseM` only those who are closing in matter, and two who stand apart in a queue do not. The
/// answer is the same from either side.
constexpr bool may_meet(const Body& one, const Body& other, Vec2f offset) {
  constexpr float kClosingM2S = 0.6F;  // 0.3 m/s at 2 m.
  constexpr float kApartM = 0.7F;
  constexpr float kStillMS = 0.05F;
  const bool both_stand =
      one.queues && other.queues &&
      dot(one.velocity, one.velocity) + dot(other.velocity, other.velocity) < kStillMS * kStillMS;
  const float distance = dot(offset, offset) - maths::square(both_stand ? kApartM : kCloseM);
  return maths::min(distance, dot(offset, other.velocity - one.velocity) + kClosingM2S) < 0 &&
         one.level == other.level;
}

/// The nearest few of the people that it is shown.
class Nearest {
 public:
  BOULEVARD_PORTABLE Nearest(const View& view, uint32_t rank, const Body& body)
      : view_(view),
        spot_(view.ranks[rank]),
        body_(body),
        reach_m2_(maths::square(body.reach_dm == 0 ? kSightM : static_cast<float>(body.reach_dm) * 0.1F)) {}

  BOULEVARD_PORTABLE void consider(uint32_t rank) {
    const Vec2f offset = view_.ranks[rank] - spot_;
    const float distance_m2 = dot(offset, offset);
    if (distance_m2 >= reach_m2_) return;
    const uint32_t slot = index_of(view_.order[rank]);
    if (!may_meet(body_, view_.bodies[slot], offset)) return;
    uint32_t k = count_ < kMostNeighbours ? count_++ : count_ - 1;
    const uint64_t word = keyed(maths::bits_as<uint32_t>(distance_m2), slot);
    for (; k > 0 && found_[k - 1] > word; --k) found_[k] = found_[k - 1];
    found_[k] = word;
    if (count_ == kMostNeighbours) reach_m2_ = maths::bits_as<float>(key_of(found_[count_ - 1]));
  }

  /// Looks east from `east` and west from just before `west`, in the strip of `key`.
  BOULEVARD_PORTABLE void sweep(uint32_t key, uint32_t west, uint32_t east) {
    uint32_t keys = keys_within(reach_m());
    for (; east < view_.order.size() && key_of(view_.order[east]) - key <= keys; ++east) consider(east);
    keys = keys_within(reach_m());
    for (; west > 0 && key - key_of(view_.order[west - 1]) <= keys; --west) consider(west - 1);
  }

  BOULEVARD_PORTABLE void search_around(uint32_t rank) {
    constexpr int32_t kStripSteps = 1 << kStripShift;
    const uint32_t key = key_of(view_.order[rank]);
    sweep(key, rank, rank + 1);
    const int32_t above_edge = spot_.y & (kStripSteps - 1);
    const float edge_m =
        static_cast<float>(maths::min(above_edge, kStripSteps - above_edge)) / Point::kPerMetre;
    if (edge_m * edge_m >= reach_m2_) return;
    const uint32_t other_key = above_edge < kStripSteps / 2 ? key - kStripKeys : key + kStripKeys;
    const Band band = band_of(view_, other_key);
    const uint32_t middle = first_from(view_.order, band, other_key);
    if (band.first < band.end) sweep(other_key, middle, middle);
  }

  BOULEVARD_PORTABLE float reach_m() const { return std::sqrt(reach_m2_); }
  constexpr uint32_t count() const { return count_; }
  constexpr uint32_t operator[](uint32_t k) const { return index_of(found_[k]); }

 private:
  const View& view_;
  Point spot_;
  const Body& body_;
  float reach_m2_;
  uint32_t count_ = 0;
  uint64_t found_[kMostNeighbours];  // NOLINT(*-avoid-c-arrays): std::array is not for CUDA
};

/// The rank that the lowest bit of `Ranks::sighted` stands for.
constexpr uint32_t rank_sighted(uint32_t rank, uint32_t sighted) {
  // Each mask gives one binary digit of its place in the window.
  const uint32_t bit = sighted & (0U - sighted);
  const uint32_t k =
      ((bit & 0x54U) != 0 ? 1 : 0) + ((bit & 0x18U) != 0 ? 2 : 0) + ((bit & 0x60U) != 0 ? 4 : 0);
  return rank - Ranks::kWindow + k + (k >= Ranks::kWindow ? 1 : 0);
}

/// By rank that has somebody in sight. Whoever is listed has a neighbour too, or was in a crowd a beat ago,
/// and so will get a row.
BOULEVARD_PORTABLE void find_neighbours(const View& view, uint32_t k) {
  constexpr uint32_t kAhead = 16;
  if (k + kAhead < view.picked.size()) {
    const uint32_t later = index_of(view.order[view.picked[k + kAhead]]);
    prefetch(view.bodies[later]);
    prefetch(view.neighbour(later, 0));
  }
  const uint32_t rank = view.picked[k];
  const uint32_t slot = index_of(view.order[rank]);
  Body& body = view.bodies[slot];
  const uint32_t sighted = view.ranks.sighted[rank];
  if (sighted != Ranks::kSearch && (sighted & (sighted - 1)) == 0 && body.reach_dm == 0) {
    const uint32_t other = rank_sighted(rank, sighted);
    const uint32_t other_slot = index_of(view.order[other]);
    body.neighbours = may_meet(body, view.bodies[other_slot], view.ranks[other] - view.ranks[rank]) ? 1 : 0;
    view.neighbour(slot, 0) = other_slot;
    view.attends[slot] |= body.neighbours;
    return;
  }

  Nearest nearest(view, rank, body);
  if (sighted == Ranks::kSearch) {
    nearest.search_around(rank);
  } else {
    for (uint32_t left = sighted; left != 0; left &= left - 1) nearest.consider(rank_sighted(rank, left));
  }
  body.neighbours = static_cast<uint8_t>(nearest.count());
  view.attends[slot] |= body.neighbours;
  for (uint32_t n = 0; n < nearest.count(); ++n) view.neighbour(slot, n) = nearest[n];
  if (nearest.count() + 2 < kMostNeighbours) return;
  const float next_reach_m = nearest.reach_m() + 0.25F;
  if (next_reach_m < kSightM) body.next_reach_dm = static_cast<uint8_t>(next_reach_m * 10);
}

}  // namespace boulevard::crowd
