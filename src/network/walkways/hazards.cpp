#include "network/walkways/hazards.hpp"

#include <algorithm>
#include <utility>

namespace boulevard::walk {

Hazards::Hazards(const Network& network, const Driver& driver)
    : districts_((network.junctions.size() + kJunctionsPerDistrict - 1) / kJunctionsPerDistrict) {
  constexpr double kCellM = 32;
  const auto count = static_cast<uint32_t>(districts_.size());
  driver.blocks(count, 1, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) {
      const uint32_t first = k * kJunctionsPerDistrict;
      districts_[k] = sweep_district(
          network, {first, std::min(kJunctionsPerDistrict, network.junctions.count() - first)});
    }
  });
  std::vector<Box> boxes;
  for (uint32_t k = 0; k < count; ++k) {
    for (const Range sweeps : districts_[k].zones) {
      if (sweeps.count == 0) continue;
      Bounds bounds;
      for (const Sweep& sweep : districts_[k].sweeps[sweeps]) bounds.add(sweep.bounds);
      zones_.push_back({k, sweeps});
      boxes.push_back(bounds.box());
    }
  }
  grid_ = BoxGrid(std::move(boxes), kCellM);
}

Span<const NearBundle> Hazards::collect(const Box& box, Levels levels, std::vector<NearBundle>& store) const {
  const Bounds bounds = Bounds::of(box);
  uint32_t count = 0;
  sweeps_near(box, [&](const District& district, const Sweep& sweep) {
    if (store.size() <= count + sweep.bundles.count)
      store.resize(size_t{2} * (count + sweep.bundles.count) + 1);
    const Span<const Bounds> tested = district.bounds[sweep.bundles];
    const Span<const Levels> their_levels = district.levels[sweep.bundles];
    const Span<const Bundle> bundles = district.bundles[sweep.bundles];
    NearBundle* next = &store[count];
    for (uint32_t k = 0; k < tested.size(); ++k) {
      const Bounds candidate = tested[k];
      next->bounds = candidate;
      next->bundle = &bundles[k];
      next += static_cast<uint32_t>(candidate.meets(bounds)) &
              static_cast<uint32_t>((their_levels[k] & levels) != 0);
    }
    count = static_cast<uint32_t>(next - store.data());
  });
  for (uint32_t k = 0; k < count; ++k) prefetch_lines<2>(store[k].bundle);
  return {store.data(), count};
}

double Hazards::room_m(Vec2 from, Vec2 to, Levels levels, double enough_m) const {
  const FourPieces piece = FourPieces::of(from, to);
  Four room_m = four(1e9);
  thread_local std::vector<NearBundle> store;
  for (const NearBundle& near : collect(box_of(from, to).grown(enough_m), levels, store)) {
    const FourPieces& axes = near.bundle->axes;
    room_m =
        least(room_m, roots(from == to ? axes.squared_distance(piece.start) : axes.squared_distance(piece)) -
                          near.bundle->radius_m);
  }
  return std::min<double>(enough_m, std::min({room_m[0], room_m[1], room_m[2], room_m[3]}));
}

}  // namespace boulevard::walk
