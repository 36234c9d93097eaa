#include <algorithm>

#include "life/days/drives.hpp"
#include "life/population/opportunities.hpp"

/// Keeps drivers from joining a jam that is longer than they would bear.
namespace boulevard {
namespace {

constexpr float kSoonestLookAgainS = 120;
constexpr float kLatestLookAgainS = 360;
/// In this time of waiting a driver's patience doubles, so that those who have waited go before newcomers.
constexpr float kPatienceDoublesS = 3600;

}  // namespace

void Drives::count_drivers(Tick due, const DriveDesk& desk) {
  const Navigator& navigator = desk.dispatch.navigator();
  const auto ahead_of = [&](uint32_t index) -> Span<const Traversal> {
    const Drive& drive = drives_[index];
    const AgentId agent = desk.travellers[TravellerId(index)].agent;
    if (!drive.car || !agent) return {};
    const Table<Traversal>& steps = navigator.steps_of(agent);
    const auto left = std::find(steps.begin(), steps.end(), drive.last_left);
    const auto passed = static_cast<uint32_t>(left == steps.end() ? 0 : left - steps.begin() + 1);
    return {steps.data() + passed, steps.count() - passed};
  };
  jams_.count(drives_.count(), ahead_of, navigator, due, desk.dispatch.driver());
}

/// True if the driver does not set off now, and either looks again later or leaves the car at home.
bool Drives::holds_back(TravellerId traveller, const Route& route, Tick due, const DriveDesk& desk) {
  constexpr uint64_t kPatienceDraw = purpose("patience with jams");
  constexpr uint64_t kLookAgainDraw = purpose("looking at a jam again");
  Drive& drive = drives_[traveller];
  if (desk.fleet[drive.car].state == CarState::kDriving) return false;
  const Navigator& navigator = desk.dispatch.navigator();
  if (jams_.needs_count(route, navigator, due)) count_drivers(due, desk);
  const float queuing_s = jams_.queuing_s(route, navigator, due);
  const float free_s = free_time_s(route, navigator);
  const auto waited_s = static_cast<float>(seconds_of(due - maths::min(drive.held_back_since, due)));

  const uint64_t traits = desk.travellers[traveller].traits;
  const auto usual_s =
      static_cast<float>(desk.fleet.habitat().population->opportunities->rates.jam_patience_s);
  const float own_s = usual_s * Random(desk.dispatch.seed(), traits, kPatienceDraw).between(0.5F, 1.5F);
  const bool waits = queuing_s > free_s + own_s * (1 + maths::min(waited_s / kPatienceDoublesS, 1.0F));
  const bool walks = waits && drive.walk_s && *drive.walk_s < waited_s + queuing_s + free_s;

  if (due >= measured_from_) {
    held_back_.drives += waits && drive.held_back_since == kNoIndex ? 1 : 0;
    held_back_.cars_left += walks ? 1 : 0;
  }
  if (walks) {
    drive = {};
    desk.travellers.report({traveller, Milestone::kLeavesCar, due});
  } else if (waits) {
    drive.held_back_since = maths::min(drive.held_back_since, due);
    const Tick ticks = ticks_of(Random(desk.dispatch.seed(), mix(traits, due), kLookAgainDraw)
                                    .between(kSoonestLookAgainS, kLatestLookAgainS));
    if (due >= measured_from_) held_back_.ticks += ticks;
    wake_at(traveller, due + ticks);
  }
  return waits;
}

}  // namespace boulevard
