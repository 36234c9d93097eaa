#include "life/part_way.hpp"

#include <cstddef>

#include "network/agents.hpp"

namespace boulevard {
namespace {

/// The stretch of a route's step that is travelled, along its polyline.
struct TravelledStretch {
  float from_m = 0;
  float to_m = 0;

  float length_m() const { return std::fabs(to_m - from_m); }
};

/// Cuts the route at that share of its steps' lengths, or at the start of the next step that `may_start` on.
template <class PathOf, class MayStart>
void skip_part(float share, Route& route, const PathOf& path_of, const MayStart& may_start) {
  const auto stretch = [&](size_t k) {
    const float entry_m = route.steps[k].backward() ? path_of(route.steps[k]).length_m : 0;
    return TravelledStretch{
        k == 0 ? route.start_m : entry_m,
        k + 1 == route.steps.size() ? route.end_m : path_of(route.steps[k]).length_m - entry_m};
  };
  float ahead_m = 0;
  for (size_t k = 0; k < route.steps.size(); ++k) ahead_m += share * stretch(k).length_m();
  size_t first = 0;
  for (; first + 1 < route.steps.size(); ++first) {
    if (ahead_m < stretch(first).length_m() && may_start(route.steps[first])) break;
    ahead_m = maths::max(ahead_m - stretch(first).length_m(), 0.0F);
  }
  const TravelledStretch cut = stretch(first);
  route.start_m = cut.from_m + (cut.to_m < cut.from_m ? -1.0F : 1.0F) * maths::min(ahead_m, cut.length_m());
  route.steps.erase(route.steps.begin(), route.steps.begin() + static_cast<ptrdiff_t>(first));
  route.length_m *= 1 - share;
  route.duration_s *= 1 - share;
}

}  // namespace

void skip_part_of_walk(const Network& network, float share, Route& route) {
  skip_part(
      share, route, [&](Traversal step) { return network.walkways[step.walkway()].path; },
      [&](Traversal step) { return !network.walkways[step.walkway()].crossing; });
}

void skip_part_of_drive(const Network& network, float share, Route& route) {
  constexpr float kRoomyRoadM = 2 * kLargestLorry.length_m;
  const auto path_of = [&](Traversal step) { return network.roads[step.road()].path; };
  const Route whole = route;
  skip_part(share, route, path_of, [&](Traversal step) { return path_of(step).length_m >= kRoomyRoadM; });
  if (route.steps.size() > 1 || whole.steps.size() == 1) return;
  // On its last road it might have no room to stop, or be past every space.
  size_t first = whole.steps.size() - 2;
  while (first > 0 && path_of(whole.steps[first]).length_m < kRoomyRoadM) --first;
  route.steps.assign(whole.steps.begin() + static_cast<ptrdiff_t>(first), whole.steps.end());
  route.start_m = maths::max(first == 0 ? whole.start_m : 0, share * path_of(route.steps.front()).length_m);
}

}  // namespace boulevard
