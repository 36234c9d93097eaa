#include <algorithm>
#include <utility>

#include "io/gtfs/feed.hpp"
#include "io/gtfs/limits.hpp"
#include "io/gtfs/rows.hpp"

namespace boulevard::gtfs {
namespace {

enum TransferType : uint8_t { kRecommended, kTimed, kNeedsTime, kNotPossible };

/// By the feed's stop: the timetable's stops that its id stands for, which for a station are its platforms.
using StopsMeant = std::map<uint32_t, std::vector<StopId>>;

StopsMeant stops_meant(const Feed& feed, const Table<StopId>& kept) {
  StopsMeant meant;
  for (uint32_t k = 0; k < kept.count(); ++k) {
    if (!kept[k]) continue;
    meant[k].push_back(kept[k]);
    if (feed.stops[k].station != kNoIndex) meant[feed.stops[k].station].push_back(kept[k]);
  }
  return meant;
}

/// A rule for two platforms outranks one for their stations.
class TransferRules {
 public:
  void add(const std::vector<StopId>& from, const std::vector<StopId>& to, Transfer rule, int rank) {
    for (const StopId one : from) {
      for (const StopId other : to) {
        rule.from = one;
        rule.to = other;
        auto& held = rules_.try_emplace({one.index, other.index}, rank, rule).first->second;
        if (rank > held.first) held = {rank, rule};
      }
    }
  }
  Table<Transfer> list() const {
    Table<Transfer> list;
    for (const auto& [stops, held] : rules_) list.push_back(held.second);
    return list;
  }

 private:
  std::map<std::pair<uint32_t, uint32_t>, std::pair<int, Transfer>> rules_;
};

}  // namespace

void read_transfers(Feed& feed, const Table<StopId>& kept, Timetable& timetable) {
  if (!feed.source.files.contains("transfers")) return;
  enum : uint8_t { kType, kFrom, kTo, kLeast, kFromRoute, kToRoute, kFromTrip, kToTrip };
  Rows rows(feed.file("transfers"), {"transfer_type"},
            {"from_stop_id", "to_stop_id", "min_transfer_time", "from_route_id", "to_route_id",
             "from_trip_id", "to_trip_id"});
  const StopsMeant meant = stops_meant(feed, kept);
  const auto find = [&](size_t column) {
    const auto stop = feed.stop_numbers.find(rows.cell(column));
    return stop == feed.stop_numbers.end() ? meant.end() : meant.find(stop->second);
  };
  TransferRules rules;
  size_t count = 0;
  while (rows.next()) {
    const auto from = find(kFrom);
    const auto to = find(kTo);
    if (from == meant.end() || to == meant.end()) continue;
    const uint32_t type = rows.read_or(kType, parse_whole, 0U);
    if (type > kNotPossible ||
        !(rows.cell(kFromRoute) + rows.cell(kToRoute) + rows.cell(kFromTrip) + rows.cell(kToTrip)).empty()) {
      feed.notes.add("transfers for particular routes or trips, which are not used", rows.cell(kFrom));
      continue;
    }
    if ((type == kRecommended || type == kNeedsTime) && rows.cell(kLeast).empty()) continue;
    const auto least_s =
        static_cast<int32_t>(std::min<uint32_t>(rows.read_or(kLeast, parse_whole, 0U), kSecondsPerDay));
    count += from->second.size() * to->second.size();
    rows.check_count(count, kMostRules, "transfers");
    rules.add(from->second, to->second, {{}, {}, type == kTimed ? 0 : least_s, type == kNotPossible},
              (kept[from->first] ? 1 : 0) + (kept[to->first] ? 1 : 0));
  }
  timetable.transfers = rules.list();
}

}  // namespace boulevard::gtfs
