#include <algorithm>

#include "network/streets/contacts.hpp"
#include "network/streets/trims.hpp"

namespace boulevard::streets {
namespace {

constexpr double kLongestRetreatM = 20;

bool ends_in_loop(const Draft& draft, End end) {
  return is_turning_place(draft, end) || (!draft.link(end).inner && must_turn_back(draft, end));
}

Vec2 loop_centre(const Draft& draft, End end, double trim_m) {
  const Place line = draft.place(end, trim_m);
  return line.at - line.direction * kLoopNeckM;
}

int8_t loop_level(const Draft& draft, End end, double trim_m) {
  return profile_at(draft.link(end).profile, draft.along_m(end, trim_m)).level;
}

/// Whether a loop would touch one of another junction. A loop runs straight on from its stop line, so where
/// its street bends it lies off that street.
bool loop_touches_loop(const Draft& draft, End end, double trim_m, End other) {
  const double other_m = draft.at(other).trim_m;
  return draft.cluster(other) != draft.cluster(end) && ends_in_loop(draft, other) &&
         distance(loop_centre(draft, end, trim_m), loop_centre(draft, other, other_m)) < 2 * kLoopReachM &&
         loop_level(draft, end, trim_m) == loop_level(draft, other, other_m);
}

/// Whether the loop at a dead end, with its stop line `trim_m` from the vertex, would touch another street.
bool loop_touches(const Draft& draft, End end, double trim_m, const Extent& other) {
  const Link& link = draft.links[other.link];
  const Nearest nearest = nearest_on(link.line, loop_centre(draft, end, trim_m));
  const bool loops_too = [&](End far) {
    return is_turning_place(draft, far) && draft.along_m(far, nearest.along_m) < draft.at(far).trim_m;
  }(nearest.along_m < link.length_m / 2 ? End::start_of(other.link) : End::start_of(other.link).other());
  return nearest.distance_m < kLoopReachM + (loops_too ? kLoopReachM : link.half_width_m - 0.3) &&
         profile_at(link.profile, nearest.along_m).level == loop_level(draft, end, trim_m);
}

void retreat(Draft& draft, End end, const Extent& other) {
  LinkEnd& own = draft.at(end);
  const double most_m =
      std::min(kLongestRetreatM, draft.link(end).length_m - draft.at(end.other()).trim_m - kLeastGapM);
  for (int step = 0; own.trim_m + step <= most_m; ++step) {
    const double trim_m = own.trim_m + step;
    const End start = End::start_of(other.link);
    if ((is_turning_place(draft, end) && loop_touches(draft, end, trim_m, other)) ||
        loop_touches_loop(draft, end, trim_m, start) || loop_touches_loop(draft, end, trim_m, start.other()))
      continue;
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
        if (ends_in_loop(draft, end)) retreat(draft, end, contact.sides[1 - side]);
      }
    }
  }
}

}  // namespace boulevard::streets
