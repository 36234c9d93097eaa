#include "network/walkways/surroundings.hpp"

#include <algorithm>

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
  capsules_.clear();
  hazards_.near(box, levels,
                [&](const Hazard& hazard, const Sweep&) { capsules_.push_back(hazard.capsule()); });
}

bool Surroundings::is_clear(Vec2 from, Vec2 to, double room_m) const {
  const Capsule piece = {from, to, 0};
  const Vec2 middle = lerp(from, to, 0.5);
  const double half_m = distance(from, to) / 2;
  return std::none_of(capsules_.begin(), capsules_.end(), [&](const Capsule& capsule) {
    const Vec2 offset = offset_from(capsule, middle);
    return dot(offset, offset) < maths::square(capsule.radius_m + room_m + half_m) &&
           squared_distance(capsule, piece) < maths::square(capsule.radius_m + room_m);
  });
}

std::optional<Vec2> Surroundings::slide_clear(Vec2 point, double room_m) const {
  constexpr int kMostSlides = 5;
  constexpr double kCloseEnoughM = 0.03;
  for (int slide = 0; slide < kMostSlides; ++slide) {
    double deepest_m = 0;
    Vec2 away;
    for (const Capsule& capsule : capsules_) {
      const Vec2 offset = offset_from(capsule, point);
      const double reach_m = capsule.radius_m + room_m;
      if (reach_m <= deepest_m || dot(offset, offset) >= maths::square(reach_m - deepest_m)) continue;
      deepest_m = reach_m - length(offset);
      away = offset;
    }
    if (deepest_m < kCloseEnoughM) return point;
    point = point + unit(away) * deepest_m;
  }
  return std::nullopt;
}

double Surroundings::exit_m(Vec2 point, Vec2 direction, double room_m) {
  stretches_ = {{0, 0}};
  for (const Capsule& capsule : capsules_) {
    const Stretch stretch = touched({point, direction, 0}, {capsule.a, capsule.b, capsule.radius_m + room_m});
    if (stretch.to_m > 0) stretches_.push_back(stretch);
  }
  join_stretches(stretches_, 0);
  return stretches_.front().to_m;
}

}  // namespace boulevard::walk
