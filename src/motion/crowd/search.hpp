#pragma once

#include "base/driver.hpp"
#include "motion/crowd/model.hpp"
#include "motion/crowd/view.hpp"

/// Finding people by place. The plane is cut into east-west strips, and walkers are sorted by strip and then
/// eastwards, so nothing here grows with the map.
namespace boulevard::crowd {

inline constexpr uint32_t kEastShift = 11;  ///< Keys step every half metre.
inline constexpr uint32_t kStripKeys = 1U << (32 - kEastShift);
inline constexpr uint32_t kStrips = 1U << kEastShift;

constexpr uint32_t strip_key(Point at) {
  const uint32_t east = (static_cast<uint32_t>(at.x) + 0x80000000U) >> kEastShift;
  return (static_cast<uint32_t>(at.y) >> kStripShift) * kStripKeys + east;
}

inline constexpr uint32_t kGoneKey = strip_key(kNowhere);
static_assert(kGoneKey == UINT32_MAX);

/// The most by which the keys of two places in one strip differ, if they are `metres` apart.
constexpr uint32_t keys_within(float metres) {
  return static_cast<uint32_t>(metres * (Point::kPerMetre >> kEastShift)) + 1;
}

/// The run of `view.order` that is in the strip of `key`.
BOULEVARD_PORTABLE Band band_of(const View& view, uint32_t key) {
  const Band band = view.strips[key / kStripKeys];
  const bool fresh = band.first < band.end && band.end <= view.order.size() &&
                     key_of(view.order[band.first]) / kStripKeys == key / kStripKeys;
  return fresh ? band : Band{};
}

BOULEVARD_PORTABLE uint32_t first_from(Span<uint64_t> words, Band band, uint32_t key) {
  return band.first + boulevard::first_from(words[Range{band.first, band.end - band.first}], key);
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

/// The same for the slots of the people on the street.
template <class Visit>
BOULEVARD_PORTABLE bool visit_people(const View& view, Point centre, Vec2f half_m, const Visit& visit) {
  constexpr float kMostLeadM = 0.9F;  // Of a spot over its body.
  const auto reach = static_cast<int32_t>((half_m.y + kMostLeadM) * Point::kPerMetre);
  return visit_box(
      view.order, [&](uint32_t key) { return band_of(view, key); }, centre, half_m,
      [&](uint32_t rank) {
        const int32_t north = view.ranks[rank].y - centre.y;
        return maths::max(north, -north) > reach || visit(index_of(view.order[rank]));
      });
}

/// People are sorted, and neighbours chosen, by where they will be half way to the next beat.
constexpr Point spot_of(const Body& body) { return body.at + body.velocity * (kBeatS / 2); }

/// By rank. The CPU does this a run at a time, and flags those that have moved: see order.cpp.
BOULEVARD_PORTABLE void renew_key(const View& view, uint32_t i) {
  const uint32_t slot = index_of(view.order[i]);
  view.order[i] = keyed(strip_key(view.spots[slot]), slot);
}

/// By rank.
BOULEVARD_PORTABLE void take_rank(const View& view, uint32_t i) {
  const Point spot = view.spots[index_of(view.order[i])];
  view.ranks.x[i + Ranks::kMargin] = spot.x;
  view.ranks.y[i + Ranks::kMargin] = spot.y;
  const auto strip_at = [&](uint32_t k) { return key_of(view.order[k]) / kStripKeys; };
  if (i + 1 == view.order.size()) view.strips[strip_at(i)].end = i + 1;
  if (i > 0 && strip_at(i - 1) == strip_at(i)) return;
  view.strips[strip_at(i)].first = i;
  if (i > 0) view.strips[strip_at(i - 1)].end = i;
}

/// Once. The margins lie far to the west of the first few ranks, and to the east of the last few.
BOULEVARD_PORTABLE void set_margins(const View& view, uint32_t /*element*/) {
  constexpr int32_t kFar = 100 * Point::kPerMetre;
  const Ranks& ranks = view.ranks;
  const uint32_t count = view.order.size();
  if (count == 0) return;
  int32_t west = ranks[0].x;
  int32_t east = ranks[count - 1].x;
  for (uint32_t k = 1; k < maths::min(count, uint32_t{Ranks::kMargin}); ++k) {
    west = maths::min(west, ranks[k].x);
    east = maths::max(east, ranks[count - 1 - k].x);
  }
  for (uint32_t k = 0; k < Ranks::kMargin; ++k) {
    ranks.x[k] = west - kFar;
    ranks.x[Ranks::kMargin + count + k] = east + kFar;
    ranks.y[k] = ranks.y[Ranks::kMargin + count + k] = ranks[0].y;
  }
}

}  // namespace boulevard::crowd
