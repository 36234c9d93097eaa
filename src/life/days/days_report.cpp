#include <fmt/core.h>

#include <map>
#include <utility>

#include "life/days/days.hpp"

/// Answers questions, and changes nothing.
namespace boulevard {

const Visitor* Days::visitor_of(uint32_t who) const {
  return who < residents() ? nullptr : &log_.plan(everyone_[who].trip.day).visitors[everyone_[who].tour];
}

/// All those of the day that they are living.
IdRange<ActivityId> Days::activities_of(uint32_t who) const {
  if (const Visitor* visitor = visitor_of(who)) return visitor->activities;
  const DayPlan& plan = log_.plan(everyone_[who].trip.day);
  const IdRange<TourId> tours = plan.tours_of[who];
  if (tours.empty()) return {};
  const uint32_t first = plan.tours[tours[0]].activities.first;
  const IdRange<ActivityId> last = plan.tours[tours[tours.count - 1]].activities;
  return {first, last.first + last.count - first};
}

/// Days and trips count from 1.
std::string Days::trip_name(bool resident, uint32_t index, int32_t day, uint32_t ordinal) const {
  return fmt::format("{}{}{}-{}-{}", settings_.prefix, resident ? 'p' : 'v', index, day + 1, ordinal + 1);
}

uint32_t Days::who_is(AgentId agent, const Stays& stays, const Travellers& travellers) const {
  const TravellerId id(
      maths::min(stays.holder(agent, StayKeeper::kWalks), stays.holder(agent, StayKeeper::kDrives)));
  if (!id || travellers[id].scheduled) return kNoIndex;
  return travellers[id].trip < everyone_.count() ? travellers[id].trip : kNoIndex;
}

std::vector<DayEntry> Days::day_of_someone(uint32_t who) const {
  std::vector<DayEntry> entries;
  if (!everyone_[who].at) return entries;
  for (const ActivityId id : activities_of(who)) {
    const DayTrip trip = {everyone_[who].trip.day, id};
    DayEntry entry = {log_.activity(trip), log_[trip], log_.was_over(log_.activity(trip))};
    if (id == everyone_[who].trip.activity) entry.outcome.depart = everyone_[who].leaves;
    entries.push_back(entry);
  }
  return entries;
}

std::vector<uint32_t> Days::inside(PlaceId place) const {
  std::vector<uint32_t> found;
  for (uint32_t who = 0; who < everyone_.count(); ++who) {
    const Someone& someone = everyone_[who];
    const bool has_left = someone.traveller ||
                          (someone.trip.activity && someone.leaves < static_cast<PlanTick>(settings_.start));
    if (someone.at == Location::of(place) && !has_left) found.push_back(who);
  }
  return found;
}

ModeTally Days::tally(TravelMode mode, const Travellers& travellers, Tick now) const {
  ModeTally tally = log_.tally(mode);
  for (const Traveller& traveller : travellers.all()) {
    if (traveller.scheduled || traveller.trip == kNoIndex) continue;
    const DayOutcome& outcome = log_[everyone_[traveller.trip].trip];
    if (outcome.mode == mode && outcome.status != TripStatus::kCrashed) log_.time(outcome, now, tally);
  }
  return tally;
}

void Days::append_results(const std::vector<Pose>& poses, const Travellers& travellers, Tick now,
                          std::vector<TripResult>& results) const {
  // By day, then by activity: how far those have come who are on their way.
  std::map<std::pair<int32_t, uint32_t>, Pose> progress;
  for (const Traveller& traveller : travellers.all()) {
    if (traveller.scheduled || traveller.trip == kNoIndex) continue;
    const DayTrip trip = everyone_[traveller.trip].trip;
    if (log_[trip].status != TripStatus::kCrashed)
      progress[{trip.day, trip.activity.index}] = progress_of(traveller, poses);
  }
  const auto append = [&](DayTrip trip, bool resident, uint32_t index, uint32_t ordinal, Location from) {
    const Activity& activity = log_.activity(trip);
    if (!log_.counts(activity)) return;
    DayOutcome outcome = log_[trip];
    if (const auto found = progress.find({trip.day, trip.activity.index}); found != progress.end()) {
      outcome.travelled_m = found->second.travelled_m;
      outcome.free_s = found->second.free_s;
    }
    TripResult& result = results.emplace_back();
    result.id = trip_name(resident, index, trip.day, ordinal);
    result.mode = outcome.mode;
    result.status = outcome.status;
    result.depart_s = static_cast<double>(outcome.depart) / kTicksPerSecond;
    if (outcome.status == TripStatus::kArrived) result.arrive_s = seconds_of(outcome.ended);
    result.length_m = outcome.travelled_m;
    result.delay_s = maths::max(0.0, seconds_of(log_.ticks_spent(outcome, now)) - outcome.free_s);
    if (outcome.status == TripStatus::kUnroutable)
      result.reason = "nothing leads from the origin to the destination";
    if (resident) result.person = first_number_ + index;
    result.purpose = name_of(activity.purpose);
    result.from = habitat().position(from);
  };
  const Population& population = *habitat().population;
  for (int32_t day = log_.first_day(); day <= log_.last_day(); ++day) {
    const DayPlan& plan = log_.plan(day);
    for (const Tour& tour : plan.tours) {
      const uint32_t first = plan.tours[plan.tours_of[tour.person][0]].activities.first;
      Location from = Location::of(population.households[population.persons[tour.person].household].home);
      for (const ActivityId id : tour.activities)
        append({day, id}, true, tour.person.index, id.index - first,
               std::exchange(from, plan.activities[id].at));
    }
    for (uint32_t index = 0; index < plan.visitors.count(); ++index) {
      const Visitor& visitor = plan.visitors[index];
      Location from = visitor.from;
      for (const ActivityId id : visitor.activities)
        append({day, id}, false, index, id.index - visitor.activities.first,
               std::exchange(from, plan.activities[id].at));
    }
  }
}

}  // namespace boulevard
