#include <algorithm>

#include "network/streets/contacts.hpp"
#include "network/streets/trims.hpp"

namespace boulevard::streets {
namespace {

constexpr double kLongestRetreatM = 20;

/// Whether the loop at a dead end, with its stop line `trim_m` from the vertex, would touch another street.
bool loop_touches(const Draft& draft, End end, double trim_m, const Extent& other) {
  const Link& link = draft.links[other.link];
  const Place line = draft.place(end, trim_m);
  const Nearest nearest = nearest_on(link.line, line.at - line.direction * kLoopNeckM);
  const bool loops_too = [&](End far) {
    return is_turning_place(draft, far) && draft.along_m(far, nearest.along_m) < draft.at(far).trim_m;
  }(nearest.along_m < link.length_m / 2 ? End::start_of(other.link) : End::start_of(other.link).other());
  return nearest.distance_m < kLoopReachM + (loops_too ? kLoopReachM : link.half_width_m - 0.3) &&
         profile_at(link.profile, nearest.along_m).level ==
             profile_at(draft.link(end).profile, draft.along_m(end, trim_m)).level;
}

void retreat(Draft& draft, End end, const Extent& other) {
  LinkEnd& own = draft.at(end);
  const double most_m =
      std::min(kLongestRetreatM, draft.link(end).length_m - draft.at(end.other()).trim_m - kLeastGapM);
  for (int step = 0; own.trim_m + step <= most_m; ++step) {
    if (loop_touches(draft, end, own.trim_m + step, other)) continue;
    own.mouth_m += step;
    own.trim_m += step;
    return;
  }
}

}  // namespace

bool is_turning_place(const Draft& draft, End end) {
  return !draft.link(end).inner && !draft.link(end).one_way() && !draft.link(end).is_track() &&
         draft.clusters[draft.cluster(end)].arms.size() == 1;
}

void clear_dead_ends(const std::vector<Contact>& contacts, Draft& draft) {
  for (const Contact& contact : contacts) {
    for (size_t side = 0; side < 2 && contact.sides[0].link != contact.sides[1].link; ++side) {
      const End start = End::start_of(contact.sides[side].link);
      for (const End end : {start, start.other()}) {
        if (is_turning_place(draft, end)) retreat(draft, end, contact.sides[1 - side]);
      }
    }
  }
}

}  // namespace boulevard::streets
