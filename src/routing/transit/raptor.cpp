#include "routing/transit/raptor.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace boulevard {
namespace {

constexpr int32_t kNeverS = std::numeric_limits<int32_t>::max();

class RideSearch {
 public:
  RideSearch(const Timetable& timetable, const Processions& processions, const RideQuery& query)
      : timetable_(timetable),
        processions_(processions),
        query_(query),
        stops_(timetable.stops.size()),
        first_halt_(processions.all.size(), kNoIndex),
        latest_s_(query.latest_s) {}

  TransitJourney run(const Table<std::vector<Change>>& changes) {
    for (const StopWalk end : query_.ends) stops_[end.stop].to_goal_s = end.walk_s;
    for (const StopWalk start : query_.starts)
      make_ready(start.stop, query_.depart_s + start.walk_s, start.walk_s, kNoIndex);
    for (; round_ < kMostRides && !marked_.empty(); latest_s_ -= kChangeDislikeS) {
      const uint32_t first_arrival = arrivals_.count();
      for (const uint32_t procession : processions_to_scan()) scan(procession);
      ++round_;
      for (uint32_t k = first_arrival; k < arrivals_.count(); ++k) {
        const Arrival& arrival = arrivals_[k];
        if (stops_[arrival.stop].arrive_s < arrival.time_s) continue;
        for (const Change& change : changes[arrival.stop])
          make_ready(change.to, arrival.time_s + change.least_s, arrival.walked_s + change.walk_s, k);
      }
    }
    for (uint32_t k = last_arrival_; k != kNoIndex; k = arrivals_[k].before)
      journey_.rides.push_back(arrivals_[k].ride);
    std::reverse(journey_.rides.begin(), journey_.rides.end());
    return std::move(journey_);
  }

 private:
  /// The best so far at one stop.
  struct AtStop {
    int32_t arrive_s = kNeverS;  ///< By a ride.
    int32_t ready_s = kNeverS;   ///< To board.
    int32_t walked_s = 0;        ///< On the way to being ready.
    uint32_t after = kNoIndex;   ///< The arrival that led to it.
    uint32_t round = kNoIndex;   ///< The one that may board from it.
    int32_t to_goal_s = kNeverS;
  };
  struct Arrival {
    Ride ride;
    StopId stop;
    int32_t time_s = 0;
    int32_t walked_s = 0;
    uint32_t before = kNoIndex;
  };

  void make_ready(StopId stop, int32_t time_s, int32_t walked_s, uint32_t after) {
    AtStop& at = stops_[stop];
    if (time_s >= at.ready_s || time_s >= latest_s_) return;
    if (at.round != round_) marked_.push_back(stop);
    at = {at.arrive_s, time_s, walked_s, after, round_, at.to_goal_s};
  }

  std::vector<uint32_t> processions_to_scan() {
    std::vector<uint32_t> due;
    for (const StopId stop : marked_) {
      for (const auto [procession, halt] : processions_.boardings[stop]) {
        const LineId line = processions_.all[procession].line;
        if (std::find(query_.shunned.begin(), query_.shunned.end(), line) != query_.shunned.end()) continue;
        if (first_halt_[procession] == kNoIndex) due.push_back(procession);
        first_halt_[procession] = maths::min(first_halt_[procession], halt);
      }
    }
    marked_.clear();
    return due;
  }

  void scan(uint32_t index) {
    const Procession& procession = processions_.all[index];
    const auto none = procession.members.end();
    auto member = none;
    uint32_t boarded = 0;
    for (uint32_t k = std::exchange(first_halt_[index], kNoIndex); k < procession.halts.size(); ++k) {
      const Procession::Halt& halt = procession.halts[k];
      const AtStop& at = stops_[halt.stop];
      const AtStop& at_boarding = stops_[procession.halts[boarded].stop];
      if (member != none && halt.alights) {
        arrive({{member->run, procession.halts[boarded].call, halt.call},
                halt.stop,
                member->start_s + timetable_.times[member->first_time + halt.call].arrive_s,
                at_boarding.walked_s,
                at_boarding.after});
      }
      if (at.round != round_ || !halt.boards) continue;
      const auto is_gone = [&](const Procession::Member& one) {
        return one.start_s + timetable_.times[one.first_time + halt.call].depart_s < at.ready_s;
      };
      if (member != none && is_gone(*member)) continue;
      const auto first = std::partition_point(procession.members.begin(), member, is_gone);
      // Of the stops at which one vehicle can be caught, the one with the least walking.
      if (first != member || at.walked_s < at_boarding.walked_s) boarded = k;
      member = first;
    }
  }

  void arrive(const Arrival& arrival) {
    AtStop& at = stops_[arrival.stop];
    if (arrival.time_s >= at.arrive_s || arrival.time_s >= latest_s_) return;
    at.arrive_s = arrival.time_s;
    arrivals_.push_back(arrival);
    if (at.to_goal_s >= latest_s_ - arrival.time_s) return;
    latest_s_ = journey_.arrive_s = arrival.time_s + at.to_goal_s;
    last_arrival_ = arrivals_.count() - 1;
  }

  const Timetable& timetable_;
  const Processions& processions_;
  const RideQuery& query_;
  Table<AtStop> stops_;
  Table<uint32_t> first_halt_;  ///< By procession: where this round's scan starts.
  std::vector<StopId> marked_;
  Table<Arrival> arrivals_;
  uint32_t round_ = 0;
  int32_t latest_s_;  ///< To reach the goal by in this round, and be better than the best so far.
  uint32_t last_arrival_ = kNoIndex;
  TransitJourney journey_;
};

}  // namespace

TransitJourney find_rides(const Timetable& timetable, const Processions& processions,
                          const Table<std::vector<Change>>& changes, const RideQuery& query) {
  if (query.starts.empty() || query.ends.empty()) return {};
  return RideSearch(timetable, processions, query).run(changes);
}

}  // namespace boulevard
