#include "life/schedule.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "life/crowd_event.hpp"
#include "life/matrix_trips.hpp"

namespace boulevard {
namespace {

constexpr uint64_t kCopyDraw = purpose("trip copy");
constexpr uint32_t kLatestCopyTicks = 300 * kTicksPerSecond;

/// Makes the names of a series, such as "wander-", differ from every name so far.
std::string unused_prefix(std::string prefix, const Table<ScheduledTrip>& list) {
  const auto taken = [&](const ScheduledTrip& entry) { return entry.name.starts_with(prefix); };
  while (std::any_of(list.begin(), list.end(), taken)) prefix.insert(0, "_");
  return prefix;
}

/// What goes between a trip's id and the number of its copy: a run of '#' that is in no id.
std::string unused_copy_mark(const std::vector<Trip>& trips) {
  std::string mark = "#";
  for (const Trip& trip : trips) {
    while (trip.id.find(mark) != std::string::npos) mark += '#';
  }
  return mark;
}

/// A trip's copies at one scale are among its copies at any greater scale.
void add_scaled_trips(const Demand& demand, const Projection& projection, uint64_t seed,
                      Table<ScheduledTrip>& list) {
  const std::string mark = unused_copy_mark(demand.trips);
  const auto whole = static_cast<uint32_t>(demand.scale);
  for (const Trip& trip : demand.trips) {
    const ScheduledTrip original = scheduled_trip(trip, projection);
    Random random(seed, original.traits, kCopyDraw);
    const uint32_t count = whole + (random.chance(static_cast<float>(demand.scale - whole)) ? 1 : 0);
    for (uint32_t number = 1; number <= count; ++number) {
      ScheduledTrip& entry = list.emplace_back(original);
      if (number == 1) continue;
      entry.name += mark + std::to_string(number);
      entry.traits = lasting_id(entry.name);
      entry.depart += random.below(kLatestCopyTicks);
    }
  }
}

/// Shorter names first, so that numbers come in their natural order.
bool departs_before(const ScheduledTrip& a, const ScheduledTrip& b) {
  if (a.depart != b.depart) return a.depart < b.depart;
  return a.name.size() != b.name.size() ? a.name.size() < b.name.size() : a.name < b.name;
}

}  // namespace

uint64_t lasting_id(std::string_view name) {
  uint64_t key = name.size();
  for (const char letter : name) key = mix(key, static_cast<unsigned char>(letter));
  return key;
}

ScheduledTrip scheduled_trip(const Trip& trip, const Projection& projection) {
  return {trip.id,
          lasting_id(trip.id),
          projection.to_plane(trip.from),
          projection.to_plane(trip.to),
          ticks_of(trip.depart_s),
          0,
          trip.mode,
          trip.mode == TravelMode::kCar ? trip.vehicle : AgentKind::kPerson};
}

std::optional<double> first_departure_s(const Demand& demand) {
  std::optional<double> first_s;
  const auto include = [&](double time_s) { first_s = maths::min(first_s.value_or(time_s), time_s); };
  for (const Trip& trip : demand.trips) include(trip.depart_s);
  for (const MatrixCell& cell : demand.matrix) include(cell.start_s);
  for (const CrowdEvent& event : demand.events) include(event.start_s);
  return first_s;
}

Schedule make_schedule(const Demand& demand, const Network& network, const StreetPlan& plan, uint64_t seed,
                       Tick start) {
  const Projection& projection = plan.projection;
  Schedule schedule;
  Table<ScheduledTrip>& list = schedule.list;
  add_scaled_trips(demand, projection, seed, list);
  if (!demand.matrix.empty())
    add_matrix_trips(demand, make_places(plan), projection, seed, unused_prefix("od-", list), list);
  std::stable_sort(list.begin(), list.end(), departs_before);
  for (size_t k = 0; k < demand.events.size(); ++k) {
    CrowdEvent event = demand.events[k];
    if (event.name.empty()) event.name = "event" + std::to_string(k + 1);
    add_event_crowd(event, unused_prefix(event.name + "-", list), network, projection, seed, list);
  }
  // A stable sort keeps each group together.
  const auto earlier = [](const ScheduledTrip& a, const ScheduledTrip& b) { return a.depart < b.depart; };
  if (!demand.events.empty()) std::stable_sort(list.begin(), list.end(), earlier);

  schedule.wanderer_prefix = unused_prefix("wander-", list);
  const auto first_kept =
      std::find_if(list.begin(), list.end(), [&](const ScheduledTrip& j) { return j.depart >= start; });
  schedule.before_start = static_cast<uint32_t>(first_kept - list.begin());
  list.erase(list.begin(), first_kept);
  return schedule;
}

}  // namespace boulevard
