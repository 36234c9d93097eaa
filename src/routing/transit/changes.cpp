#include "routing/transit/changes.hpp"

#include <algorithm>
#include <map>

namespace boulevard {
namespace {

const Transfer* rule_between(const Timetable& timetable, StopId from, StopId to) {
  const auto found =
      std::partition_point(timetable.transfers.begin(), timetable.transfers.end(), [&](const Transfer& rule) {
        return keyed(rule.from.index, rule.to.index) < keyed(from.index, to.index);
      });
  return found != timetable.transfers.end() && found->from == from && found->to == to ? &*found : nullptr;
}

bool share_a_station(const Timetable& timetable, StopId a, StopId b) {
  return timetable.stops[a].station != kNoIndex && timetable.stops[a].station == timetable.stops[b].station;
}

}  // namespace

bool changes_indoors(const Timetable& timetable, const MatchedLines& lines, StopId from, StopId to) {
  return from == to || (share_a_station(timetable, from, to) && lines.waiting[from].access_s > 0 &&
                        lines.waiting[to].access_s > 0);
}

int32_t indoor_walk_s(const Timetable& timetable, StopId from, StopId to) {
  constexpr double kBetweenPlatformsS = 60;  // And a second for each metre between them.
  return from == to ? 0
                    : static_cast<int32_t>(kBetweenPlatformsS +
                                           distance(timetable.stops[from].at, timetable.stops[to].at));
}

Table<std::vector<Change>> find_changes(const Timetable& timetable, const MatchedLines& lines,
                                        const StopWalks& walks) {
  const IdRange<StopId> stops = {0, timetable.stops.count()};
  std::map<uint32_t, std::vector<StopId>> platforms;
  for (const StopId stop : stops) {
    if (lines.waiting[stop].walkway && timetable.stops[stop].station != kNoIndex)
      platforms[timetable.stops[stop].station].push_back(stop);
  }
  Table<std::vector<Change>> changes(stops.count);
  for (const StopId from : stops) {
    const WaitingPlace& place = lines.waiting[from];
    if (!place.walkway) continue;
    const auto add = [&](StopId to, int32_t walk_s) {
      const Transfer* rule = rule_between(timetable, from, to);
      if (rule != nullptr && rule->forbidden) return;
      changes[from].push_back(
          {to, walk_s, rule != nullptr ? maths::max(walk_s, rule->least_s) : walk_s + kChangeMarginS});
    };
    add(from, 0);
    for (const StopId to : platforms[timetable.stops[from].station]) {
      if (to != from && changes_indoors(timetable, lines, from, to))
        add(to, indoor_walk_s(timetable, from, to));
    }
    for (const auto [to, walk_s] : walks.near(*spot_of(place).begin())) {
      const bool meant = share_a_station(timetable, from, to) || rule_between(timetable, from, to) != nullptr;
      if (changes_indoors(timetable, lines, from, to) || (walk_s > kLongestChangeWalkS && !meant)) continue;
      add(to, stairs_s(place) + walk_s + stairs_s(lines.waiting[to]));
    }
  }
  return changes;
}

}  // namespace boulevard
