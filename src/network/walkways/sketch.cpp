#include "network/walkways/sketch.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace boulevard::walk {

Profile Sketch::profile(const Stroke& stroke) const {
  const float from_z_m = spots[stroke.from].z_m;
  const float to_z_m = spots[stroke.to].z_m;
  Profile result;
  if (stroke.level != 0 || from_z_m != 0 || to_z_m != 0)
    add_stretch(result, 0, length_of(stroke.line), stroke.level, from_z_m, to_z_m);
  return result;
}

SpotId Sketch::add_on(const Stroke& stroke, Vec2 at, double along_m) {
  return add({.at = at, .z_m = profile_at(profile(stroke), along_m).z_m});
}

void Sketch::add_like(const Stroke& model, Polyline line, SpotId from, SpotId to) {
  line.front() = spots[from].at;
  line.back() = spots[to].at;
  strokes.push_back({std::move(line), from, to, model.width_m, model.kind, model.level, model.side,
                     model.link, model.street, model.way, model.square, model.crossing});
}

Table<uint64_t> in_curve_order(const Sketch& sketch, const Driver& driver) {
  Table<uint64_t> order;
  order.reserve(sketch.strokes.size());
  for (uint32_t k = 0; k < sketch.strokes.count(); ++k) {
    const Stroke& stroke = sketch.strokes[k];
    if (stroke.dropped()) continue;
    const Vec2 middle = lerp(sketch.spots[stroke.from].at, sketch.spots[stroke.to].at, 0.5);
    order.push_back(keyed(hilbert_key(to_point(middle)), k));
  }
  Table<uint64_t> scratch;
  driver.sort_by_key(order, scratch);
  return order;
}

void prefetch_after(const Sketch& sketch, const Table<uint64_t>& order, uint32_t k) {
  constexpr uint32_t kAhead = 4;
  if (k + 2 * kAhead >= order.count()) return;
  prefetch(sketch.strokes[index_of(order[k + 2 * kAhead])]);
  const Stroke& stroke = sketch.strokes[index_of(order[k + kAhead])];
  prefetch(sketch.spots[stroke.from]);
  prefetch(sketch.spots[stroke.to]);
  prefetch_lines<2>(stroke.line.data());
}

Incidence::Incidence(const Sketch& sketch) : starts_(sketch.spots.size() + 2) {
  for (const Stroke& stroke : sketch.strokes) {
    if (stroke.dropped()) continue;
    ++starts_[stroke.from.index + 2];
    ++starts_[stroke.to.index + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  strokes_.resize(starts_.back());
  for (uint32_t k = 0; k < sketch.strokes.count(); ++k) {
    const Stroke& stroke = sketch.strokes[k];
    if (stroke.dropped()) continue;
    strokes_[starts_[stroke.from.index + 1]++] = k;
    strokes_[starts_[stroke.to.index + 1]++] = k;
  }
}

Parts::Parts(const Sketch& sketch) {
  for (const Stroke& stroke : sketch.strokes)
    if (!stroke.dropped()) join(stroke.from, stroke.to);
}

uint32_t Parts::of(SpotId spot) {
  while (parents_.count() <= spot.index) parents_.push_back(parents_.count());
  uint32_t root = spot.index;
  while (parents_[root] != root) {
    parents_[root] = parents_[parents_[root]];
    root = parents_[root];
  }
  return root;
}

void Parts::join(SpotId a, SpotId b) {
  const uint32_t first = of(a);
  const uint32_t second = of(b);
  parents_[std::max(first, second)] = std::min(first, second);
}

}  // namespace boulevard::walk
