#include <algorithm>

#include "network/streets/sections.hpp"
#include "network/streets/trims.hpp"

namespace boulevard::streets {
namespace {

constexpr double kSignalledCrossingReachM = 25;  ///< A crossing this near a signalled junction is part of it.
constexpr double kMappedNearM =
    20;  ///< A crossing, or a ban on one, this near the mouth stands in for its own.
constexpr double kNarrowestCrossingM = 2;

/// Where two arms meet, people cross only to follow a sidewalk that changes sides.
bool changes_sides(const Draft& draft, End end, End other) {
  const auto walks = [&](End arm, bool left) {
    return has_walkway(draft.link(arm).section, arm.at_start() == left ? Side::kLeft : Side::kRight);
  };
  const bool any_here = walks(end, true) || walks(end, false);
  const bool any_there = walks(other, true) || walks(other, false);
  const bool differs = walks(end, true) != walks(other, false) || walks(end, false) != walks(other, true);
  return differs && any_here && (!any_there || end.index < other.index);
}

bool is_walked(const Link& link) {
  return has_walkway(link.section, Side::kLeft) || has_walkway(link.section, Side::kRight);
}

/// Whether an arm is a slip road that leaves or joins a street which people walk along.
bool breaks_a_sidewalk(const Draft& draft, End end) {
  const std::vector<End>& arms = draft.clusters[draft.cluster(end)].arms;
  return draft.way(end).slip_road &&
         std::count_if(arms.begin(), arms.end(), [&](End arm) { return is_walked(draft.link(arm)); }) >= 2;
}

/// The crossing that an arm has when none is mapped on it.
CrossingKind own_crossing(const Draft& draft, End end) {
  const Link& link = draft.link(end);
  const PlanWay& way = draft.way(end);
  const std::vector<End>& arms = draft.clusters[draft.cluster(end)].arms;
  const CrossingKind tagged = draft.plan.nodes[draft.vertex(end).node].crossing;
  if (arms.size() < 2 || way.roundabout) return CrossingKind::kNone;
  if (link.is_track() &&
      std::all_of(arms.begin(), arms.end(), [&](End arm) { return draft.link(arm).is_track(); }))
    return CrossingKind::kNone;
  if (tagged == CrossingKind::kForbidden) return tagged;
  for (const Mark& mark : link.marks) {
    if (mark.crossing == CrossingKind::kNone ||
        draft.along_m(end, mark.along_m) > draft.at(end).clear_m + kMappedNearM)
      continue;
    if (mark.crossing != CrossingKind::kForbidden) return CrossingKind::kNone;
    if (draft.along_m(end, mark.along_m) < draft.at(end).clear_m + kLeastGapM) return mark.crossing;
  }
  if (arms.size() == 2 && draft.vertex(end).ends.size() == 2) {
    return changes_sides(draft, end, arms[arms[0] == end ? 1 : 0]) ? CrossingKind::kUnmarked
                                                                   : CrossingKind::kNone;
  }
  const bool closed = way.way_class <= WayClass::kTrunk || way.tunnel;
  if (closed && !is_walked(link) && tagged == CrossingKind::kNone && !breaks_a_sidewalk(draft, end))
    return CrossingKind::kNone;
  return std::max(tagged, CrossingKind::kUnmarked);
}

void start_end(Draft& draft, End end, double ease) {
  LinkEnd& own = draft.at(end);
  own.mouth_m = own.least_m + (own.clear_m - own.least_m) * ease;
  own.crossing = own_crossing(draft, end);
  const bool wide = draft.is_signalled(end) || own.crossing > CrossingKind::kUnmarked;
  own.crossing_width_m = static_cast<float>(kNarrowestCrossingM + (wide ? 1.5 : 0.5) * ease);
  // With no room to spare, people cross the street that goes on at the next junction instead.
  const bool spared =
      ease == 0 && own.crossing == CrossingKind::kUnmarked && draft.vertex(end).ends.size() > 2;
  if (spared) own.crossing = CrossingKind::kNone;
  if (own.crossing <= CrossingKind::kForbidden) own.crossing_width_m = 0;
  own.trim_m = own.mouth_m + own.crossing_width_m;
}

/// The length of road between an end's stop line and a mark.
double room_before(const Draft& draft, End end, const Mark& mark) {
  return draft.along_m(end, mark.along_m) - mark.width_m / 2 - draft.at(end).trim_m;
}

bool belongs_to(const Draft& draft, End end, const Mark& mark) {
  const bool crossroads = draft.clusters[draft.cluster(end)].arms.size() > 2;
  return room_before(draft, end, mark) < kLeastGapM ||
         (crossroads && draft.is_signalled(end) &&
          draft.along_m(end, mark.along_m) < (mark.signal ? kSignalledCrossingReachM : kMappedNearM));
}

/// Where room is short, a crossing moves up to the mouth from its mapped place.
void take_in(Draft& draft, End end, Mark& mark, double ease) {
  LinkEnd& own = draft.at(end);
  mark.in_junction = true;
  if (mark.crossing == CrossingKind::kNone) return;
  own.crossing = std::max(own.crossing, mark.crossing);
  own.crossing_width_m =
      static_cast<float>(kNarrowestCrossingM + (mark.width_m - kNarrowestCrossingM) * ease);
  const double close_m = own.mouth_m + own.crossing_width_m;
  const double mapped_m = draft.along_m(end, mark.along_m) + own.crossing_width_m / 2;
  own.trim_m = std::max(own.trim_m, close_m + std::max(0.0, mapped_m - close_m) * ease);
}

/// Moves a stop line back past a bend, as far as that leaves a road and passes no crossing.
void cover_bend(Link& link, size_t side) {
  LinkEnd& own = link.ends[side];
  double most_m = link.length_m - link.ends[1 - side].trim_m - kLeastGapM - 0.01;
  for (const Mark& mark : link.marks) {
    const double mark_m = side == 0 ? mark.along_m : link.length_m - mark.along_m;
    if (!mark.in_junction && mark.crossing != CrossingKind::kForbidden)
      most_m = std::min(most_m, mark_m - mark.width_m / 2 - kLeastGapM);
  }
  const double extra_m = std::min(own.bend_m, most_m) - own.trim_m;
  if (extra_m <= 0) return;
  own.mouth_m += extra_m;
  own.trim_m += extra_m;
}

}  // namespace

double fit_link(Draft& draft, LinkId id, double ease) {
  Link& link = draft.links[id];
  const End start = End::start_of(id);
  const End finish = start.other();
  start_end(draft, start, ease);
  start_end(draft, finish, ease);
  for (Mark& mark : link.marks) mark.in_junction = false;
  for (size_t first = 0, last = link.marks.size(); first < last;) {
    Mark& near_start = link.marks[first];
    Mark& near_finish = link.marks[last - 1];
    const bool to_start = belongs_to(draft, start, near_start);
    const bool to_finish = belongs_to(draft, finish, near_finish);
    if (near_start.crossing == CrossingKind::kForbidden) {
      ++first;
    } else if (near_finish.crossing == CrossingKind::kForbidden) {
      --last;
    } else if (to_start && (!to_finish || room_before(draft, start, near_start) <=
                                              room_before(draft, finish, near_finish))) {
      take_in(draft, start, link.marks[first++], ease);
    } else if (to_finish) {
      take_in(draft, finish, link.marks[--last], ease);
    } else {
      break;
    }
  }
  cover_bend(link, 0);
  cover_bend(link, 1);
  return link.length_m - link.ends[0].trim_m - link.ends[1].trim_m;
}

}  // namespace boulevard::streets
