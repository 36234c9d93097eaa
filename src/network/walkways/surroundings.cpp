#include "network/walkways/surroundings.hpp"

#include <algorithm>
#include <bit>

namespace boulevard::walk {

void join_stretches(std::vector<Stretch>& stretches, double gap_m) {
  if (stretches.empty()) return;
  std::sort(stretches.begin(), stretches.end(), [](Stretch a, Stretch b) { return a.from_m < b.from_m; });
  size_t last = 0;
  for (const Stretch next : stretches) {
    if (next.from_m <= stretches[last].to_m + gap_m) {
      stretches[last].add(next.to_m);
    } else {
      stretches[++last] = next;
    }
  }
  stretches.resize(last + 1);
}

void Surroundings::look_at(const Box& box, Levels levels) {
  seen_ = Bounds::of(box);
  levels_ = levels;
  bundles_ = hazards_.collect(box, levels, store_);
  if (chosen_.size() < bundles_.size()) chosen_.resize(bundles_.size());
}

Span<const Bundle* const> Surroundings::within(const Box& box) {
  constexpr double kAheadM = 3;
  const Bounds bounds = Bounds::of(box);
  if (!seen_.holds(bounds)) {
    seen_.add(Bounds::of(box.grown(kAheadM)));
    look_at(seen_.box(), levels_);
  }
  uint32_t count = 0;
  for (const NearBundle& near : bundles_) {
    chosen_[count] = near.bundle;
    count += near.bounds.meets(bounds) ? 1 : 0;
  }
  return {chosen_.data(), count};
}

bool Surroundings::is_clear(Vec2 point, double room_m) {
  const FourVec place = FourVec::of(point);
  FourFlags close = {};
  for (const Bundle* bundle : within(box_of(point, point).grown(room_m)))
    close |= bundle->axes.squared_distance(place) < four(maths::square(bundle->radius_m + room_m));
  return !any(close);
}

bool Surroundings::is_clear(Vec2 from, Vec2 to, double room_m) {
  const FourPieces piece = FourPieces::of(from, to);
  for (const Bundle* bundle : within(box_of(from, to).grown(room_m)))
    if (any(bundle->axes.squared_distance(piece) < four(maths::square(bundle->radius_m + room_m))))
      return false;
  return true;
}

bool Surroundings::is_clear_between(Vec2 from, Vec2 to, double room_m) {
  const FourPieces piece = FourPieces::of(from, to);
  for (const Bundle* bundle : within(box_of(from, to).grown(room_m)))
    if (any(bundle->axes.squared_distance_between_ends(piece) <
            four(maths::square(bundle->radius_m + room_m))))
      return false;
  return true;
}

std::optional<Vec2> Surroundings::slide_clear(Vec2 point, double room_m) {
  constexpr int kMostSlides = 5;
  constexpr float kCloseEnoughM = 0.04F;
  for (int slide = 0; slide < kMostSlides; ++slide) {
    const FourVec place = FourVec::of(point);
    Four deepest_m = {};
    FourVec away;
    for (const Bundle* bundle : within(box_of(point, point).grown(room_m))) {
      const FourVec offset = bundle->axes.offset_to(place);
      const Four depth_m = four(bundle->radius_m + room_m) - roots(dot(offset, offset));
      away = {depth_m > deepest_m ? offset.x : away.x, depth_m > deepest_m ? offset.y : away.y};
      deepest_m = most(depth_m, deepest_m);
    }
    if (!any(deepest_m >= kCloseEnoughM)) return point;
    const Four pairs_m = most(deepest_m, Four{deepest_m[2], deepest_m[3], deepest_m[0], deepest_m[1]});
    const int worst = std::countr_zero(
        set_lanes(deepest_m == most(pairs_m, Four{pairs_m[1], pairs_m[0], pairs_m[3], pairs_m[2]})));
    point = point + unit(Vec2{away.x[worst], away.y[worst]}) * deepest_m[worst];
  }
  return std::nullopt;
}

std::optional<double> Surroundings::exit_m(Vec2 point, Vec2 direction, double room_m, double most_m) {
  const Band ray = {point, direction, 0};
  const FourPieces piece = FourPieces::of(point, ray.at(most_m));
  double exit_m = 0;
  stretches_.clear();
  for (const Bundle* bundle : within(box_of(point, ray.at(most_m)).grown(room_m))) {
    const FourFlags close =
        bundle->axes.squared_distance(piece) < four(maths::square(bundle->radius_m + room_m));
    if (!any(close)) continue;
    const FourStretches rough = bundle->roughly_touched(ray, room_m);
    for (uint32_t k = 0; k < bundle->count; ++k) {
      if (close[k] == 0 || rough.to_m[k] <= exit_m) continue;
      Capsule capsule = bundle->capsule(k);
      capsule.radius_m += room_m;
      const Stretch stretch = touched(ray, capsule);
      if (stretch.from_m <= exit_m) exit_m = std::max(exit_m, stretch.to_m);
      if (exit_m > most_m) return std::nullopt;
      if (stretch.to_m > exit_m) stretches_.push_back(stretch);
    }
  }
  stretches_.push_back({-1e30, exit_m});
  join_stretches(stretches_, 0);
  if (stretches_.front().to_m > most_m) return std::nullopt;
  return stretches_.front().to_m;
}

}  // namespace boulevard::walk
