#pragma once

#include "base/driver.hpp"
#include "motion/crowd/view.hpp"

/// Finding people by place. The plane is cut into east-west strips, and bodies are sorted by strip and then
/// eastwards, so nothing here grows with the map.
namespace boulevard::crowd {

inline constexpr float kSightM = 3.0F;
inline constexpr float kCloseM = 1.6F;

inline constexpr uint32_t kStripShift = 16;  ///< Strips are 16 m high, and their numbers repeat every 32 km.
inline constexpr uint32_t kEastShift = 11;   ///< Keys step every half metre.
inline constexpr uint32_t kStripKeys = 1U << (32 - kEastShift);
inline constexpr uint32_t kStrips = 1U << kEastShift;
inline constexpr uint32_t kGoneKey = 0xFFFFFFFFU;

constexpr uint32_t strip_key(Point at) {
  const uint32_t east = (static_cast<uint32_t>(at.x) + 0x80000000U) >> kEastShift;
  return (static_cast<uint32_t>(at.y) >> kStripShift) * kStripKeys + east;
}

/// The most by which the keys of two places in one strip differ, if they are `metres` apart.
constexpr uint32_t keys_within(float metres) {
  return static_cast<uint32_t>(metres * (Point::kPerMetre >> kEastShift)) + 1;
}

/// The first of some sorted words whose key is at least `key`.
BOULEVARD_PORTABLE uint32_t first_from(Span<uint64_t> words, uint32_t key) {
  if (words.empty()) return 0;
  uint32_t low = 0;
  for (uint32_t size = words.size(); size > 1; size -= size / 2) {
    low += key_of(words[low + size / 2]) < key ? size / 2 : 0;
  }
  return low + (key_of(words[low]) < key ? 1 : 0);
}

/// The run of `view.order` that is in the strip of `key`.
BOULEVARD_PORTABLE Band band_of(const View& view, uint32_t key) {
  if (view.order.empty()) return {};
  const Band band = view.strips[key / kStripKeys];
  const bool fresh =
      band.first < view.order.size() && key_of(view.order[band.first]) / kStripKeys == key / kStripKeys;
  return fresh ? band : Band{};
}

BOULEVARD_PORTABLE uint32_t first_from(Span<uint64_t> words, Band band, uint32_t key) {
  return band.first + first_from(words[Range{band.first, band.end - band.first}], key);
}

/// Calls `visit(index)`, until it returns false, for each of some sorted words that may lie in a box.
/// `band_for(key)` says where to look for a key.
template <class BandFor, class Visit>
BOULEVARD_PORTABLE bool visit_box(Span<uint64_t> words, const BandFor& band_for, Point centre, Vec2f half_m,
                                  const Visit& visit) {
  const Point low = centre + -half_m;
  const Point high = centre + half_m;
  const uint32_t width = strip_key({high.x, low.y}) - strip_key(low);
  uint32_t key = strip_key(low);
  for (int32_t strip = low.y >> kStripShift; strip <= high.y >> kStripShift; ++strip, key += kStripKeys) {
    const Band band = band_for(key);
    for (uint32_t i = first_from(words, band, key); i < band.end && key_of(words[i]) - key <= width; ++i) {
      if (!visit(i)) return false;
    }
  }
  return true;
}

/// The same for the bodies.
template <class Visit>
BOULEVARD_PORTABLE bool visit_people(const View& view, Point centre, Vec2f half_m, const Visit& visit) {
  return visit_box(
      view.order, [&](uint32_t key) { return band_of(view, key); }, centre, half_m, visit);
}

/// Neighbours are chosen by where people will be half way to the next beat.
constexpr Point spot_of(const Body& body) { return body.at + body.velocity * (kBeatS / 2); }

/// By body.
BOULEVARD_PORTABLE void key_body(const View& view, uint32_t i) {
  const Body& body = view.bodies[i];
  view.order[i] = keyed(body.mind == kNoIndex ? kGoneKey : strip_key(spot_of(body)), i);
}

/// By body, in the new order.
BOULEVARD_PORTABLE void reorder_body(const View& view, uint32_t i) {
  Body body = view.bodies[index_of(view.order[i])];
  body.in_row = false;
  view.sorted_bodies[i] = body;
  view.spots[i] = spot_of(body);
  const auto strip_at = [&](uint32_t k) { return key_of(view.order[k]) / kStripKeys; };
  if (i == 0 || strip_at(i - 1) != strip_at(i)) view.strips[strip_at(i)].first = i;
  if (i + 1 == view.order.size() || strip_at(i + 1) != strip_at(i)) view.strips[strip_at(i)].end = i + 1;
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
  return dot(offset, offset) < maths::square(both_stand ? kApartM : kCloseM) ||
         dot(offset, other.velocity - one.velocity) < -kClosingM2S;
}

/// The nearest few of the people that it is shown.
class Nearest {
 public:
  BOULEVARD_PORTABLE Nearest(const View& view, uint32_t self, float reach_m)
      : view_(view),
        spot_(view.spots[self]),
        body_(view.bodies[self]),
        reach_m2_(reach_m * reach_m),
        reach_keys_(keys_within(reach_m)) {}

  BOULEVARD_PORTABLE void consider(uint32_t other) {
    const Vec2f offset = view_.spots[other] - spot_;
    const float distance_m2 = dot(offset, offset);
    if (distance_m2 >= reach_m2_) return;
    const Body& body = view_.bodies[other];
    if (body.level != body_.level || !may_meet(body_, body, offset)) return;
    uint32_t k = count_ < kMostNeighbours ? count_++ : count_ - 1;
    const uint64_t word = keyed(maths::bits_as<uint32_t>(distance_m2), other);
    for (; k > 0 && found_[k - 1] > word; --k) found_[k] = found_[k - 1];
    found_[k] = word;
    if (count_ < kMostNeighbours) return;
    reach_m2_ = maths::bits_as<float>(key_of(found_[count_ - 1]));
    reach_keys_ = keys_within(reach_m());
  }

  /// Looks east from `east` and west from just before `west`, in the strip of `key`.
  BOULEVARD_PORTABLE void sweep(uint32_t key, uint32_t west, uint32_t east) {
    for (; east < view_.order.size() && key_of(view_.order[east]) - key <= reach_keys_; ++east)
      consider(east);
    for (; west > 0 && key - key_of(view_.order[west - 1]) <= reach_keys_; --west) consider(west - 1);
  }

  BOULEVARD_PORTABLE float reach_m() const { return std::sqrt(reach_m2_); }
  constexpr float reach_m2() const { return reach_m2_; }
  constexpr uint32_t count() const { return count_; }
  constexpr uint32_t operator[](uint32_t k) const { return index_of(found_[k]); }

 private:
  const View& view_;
  Point spot_;
  const Body& body_;
  float reach_m2_;
  uint32_t reach_keys_;
  uint32_t count_ = 0;
  uint64_t found_[kMostNeighbours];  // NOLINT(*-avoid-c-arrays): std::array is not for CUDA
};

/// By body. Whoever is listed has a neighbour too, or was in a crowd a beat ago, and so will get a row.
[[gnu::flatten]] BOULEVARD_PORTABLE void find_neighbours(const View& view, uint32_t i) {
  constexpr int32_t kStripSteps = 1 << kStripShift;
  Body& body = view.bodies[i];
  Nearest nearest(view, i, body.reach_dm == 0 ? kSightM : static_cast<float>(body.reach_dm) * 0.1F);
  const uint32_t key = key_of(view.order[i]);
  nearest.sweep(key, i, i + 1);

  const int32_t above_edge = view.spots[i].y & (kStripSteps - 1);
  const float edge_m =
      static_cast<float>(maths::min(above_edge, kStripSteps - above_edge)) / Point::kPerMetre;
  if (edge_m * edge_m < nearest.reach_m2()) {
    const uint32_t other_key = above_edge < kStripSteps / 2 ? key - kStripKeys : key + kStripKeys;
    const uint32_t middle = first_from(view.order, band_of(view, other_key), other_key);
    nearest.sweep(other_key, middle, middle);
  }

  body.neighbours = static_cast<uint8_t>(nearest.count());
  for (uint32_t k = 0; k < nearest.count(); ++k) view.neighbours[i * kMostNeighbours + k] = nearest[k];
  const bool crowded = nearest.count() + 2 >= kMostNeighbours;
  const float next_reach_m = nearest.reach_m() + 0.25F;
  body.reach_dm = crowded && next_reach_m < kSightM ? static_cast<uint8_t>(next_reach_m * 10) : 0;
}

}  // namespace boulevard::crowd
