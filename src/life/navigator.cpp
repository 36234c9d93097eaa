#include "life/navigator.hpp"

#include <algorithm>

#include "network/edits/ways_out.hpp"

namespace boulevard {
namespace {

/// The budget of each tick, for drivers who have a route and want a better one: this many, and one more for
/// each `kDriversPerAnswer` under way.
constexpr uint32_t kAnswersPerTick = 2;
constexpr uint32_t kDriversPerAnswer = 8000;
/// By then the driver is likely to be on another road.
constexpr Tick kQuestionLifeTicks = 3 * kTicksPerSecond;

// A driver changes route only for a gain of both this time and this share. Without the margin, drivers swing
// between two routes and jam each in turn.
constexpr float kClearGainS = 20;
constexpr float kClearGainShare = 0.1F;

constexpr uint32_t kAnswerGrain = 4;

}  // namespace

Navigator::Navigator(const Network& network, uint64_t seed)
    : network_(&network),
      router_(network, TravelMode::kCar, kTastes, seed),
      delays_(network, router_.graph()) {}

void Navigator::guide(AgentId agent, uint32_t taste, const Route& route) {
  if (agent.index >= guided_.count()) guided_.resize(size_t{agent.index} + 1);
  if (guided_[agent].steps.empty()) ++guided_count_;
  guided_[agent] = {{route.steps.begin(), route.steps.end()}, taste};
}

void Navigator::dismiss(AgentId agent) {
  guided_[agent] = {};
  --guided_count_;
}

void Navigator::observe(const Events& events, Tick now) {
  delays_.observe(events);
  for (const NeedsRoute& need : events.needs_route) {
    if (need.agent.index >= guided_.count() || guided_[need.agent].steps.empty()) continue;
    if (need.lost) {
      lost_.push_back(need);
    } else {
      slowed_.push_back({need, now});
    }
  }
}

void Navigator::advise(Tick now, const Driver& driver, Commands& commands) {
  if (now % RoadDelays::kUpdateTicks == 0) follow_traffic(now, commands);
  if (lost_.empty() && slowed_.empty()) return;

  std::vector<NeedsRoute> needs = take_questions(now, commands);
  std::vector<Route> routes = search(needs, driver);
  for (size_t k = 0; k < needs.size(); ++k) {
    if (routes[k].steps.empty() && needs[k].lost) routes[k] = to_nearest_kerb(needs[k], driver);
  }
  driver.blocks(static_cast<uint32_t>(needs.size()), kAnswerGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) routes[k] = answer(needs[k], routes[k]);
  });
  for (size_t k = 0; k < needs.size(); ++k) {
    const std::vector<Traversal>& steps = routes[k].steps;
    if (!steps.empty()) guided_[needs[k].agent].steps.assign(steps.begin(), steps.end());
    commands.reroutes.push_back({needs[k].agent, std::move(routes[k])});
  }
}

std::vector<Route> Navigator::search(const std::vector<NeedsRoute>& needs, const Driver& driver) {
  Table<RouteRequest> requests;
  for (const NeedsRoute& need : needs) {
    // From the end of its road: one who has missed a destination on that road must come round again.
    const Traversal from = Traversal::of(need.from);
    const Traversal to = Traversal::of(need.to);
    RouteRequest& request = requests.emplace_back(RouteRequest{{}, guided_[need.agent].taste});
    if (router_.graph()[from].vertex != kNoIndex && router_.graph()[to].vertex != kNoIndex)
      request.ends = {RouteEnd({from, router_.graph()[from].length_m}), RouteEnd({to, need.end_m})};
  }
  return router_.plan(requests, driver);
}

/// For a driver whose goal an edit has put out of reach. It changes the goal in `need`. One who is cut off
/// too gets no route yet, since it first finds its own way out.
Route Navigator::to_nearest_kerb(NeedsRoute& need, const Driver& driver) {
  if (way_out_of(network_->view(), need.from)) return {};
  const auto point = [&](RoadId road, float along_m) {
    return to_vec2(sample(network_->line(network_->roads[road].path), along_m).at);
  };
  const float from_m = network_->roads[need.from].path.length_m;
  const RouteEnds near = router_.snap(point(need.from, from_m / 2), point(need.to, need.end_m), need.kind);
  std::vector<RouteSpot> goals(near.to.begin(), near.to.end());
  const RoadId beyond = route_out_of(*network_, need.to).back().road();
  goals.push_back({Traversal::of(beyond), 0});
  goals.push_back({Traversal::of(need.from), from_m});
  for (const RouteSpot goal : goals) {
    need.to = goal.step.road();
    need.end_m = goal.along_m;
    Route route = std::move(search({need}, driver).front());
    if (!route.steps.empty()) return route;
  }
  return {};
}

/// The tastes take the news in turn, so that the drivers do not all leave a slow road at the same moment.
void Navigator::follow_traffic(Tick now, Commands& commands) {
  if (delays_.update()) {
    router_.set_delays(delays_.delays_s());
    times_are_news_ = true;
  }
  router_.refresh(now / RoadDelays::kUpdateTicks % kTastes);
  if (times_are_news_ && guided_count_ > 0) {
    commands.road_times_s = delays_.road_times_s();
    times_are_news_ = false;
  }
}

/// Every lost driver's, then others in order of asking. Those that are not worth a search are told to keep
/// on.
std::vector<NeedsRoute> Navigator::take_questions(Tick now, Commands& commands) {
  std::vector<NeedsRoute> needs;
  needs.swap(lost_);
  const size_t budget = size_t{kTicksPerBeat} * (kAnswersPerTick + guided_count_ / kDriversPerAnswer);
  for (; !slowed_.empty(); slowed_.pop_front()) {
    const Question& question = slowed_.front();
    // A search from part way through a banned sequence would not know how the driver came there.
    const bool may_be_in_ban = router_.graph()[Traversal::of(question.need.from)].copies.count > 0;
    if (may_be_in_ban || now - question.asked >= kQuestionLifeTicks) {
      commands.reroutes.push_back({question.need.agent, {}});
    } else if (needs.size() < budget) {
      needs.push_back(question.need);
    } else {
      break;
    }
  }
  return needs;
}

/// The route that was found, or an empty one if the driver does as well to keep on.
Route Navigator::answer(const NeedsRoute& need, const Route& found) const {
  const Table<Traversal>& steps = guided_[need.agent].steps;
  if (found.steps.empty() || steps.empty()) return {};
  Route route = router_.along(found.steps, need.end_m);
  const auto at = std::find(steps.begin(), steps.end(), Traversal::of(need.from));
  if (!need.lost && at != steps.end()) {
    const float present_s =
        router_.along({&*at, static_cast<uint32_t>(steps.end() - at)}, need.end_m).duration_s;
    if (present_s - route.duration_s < maths::max(kClearGainS, kClearGainShare * present_s)) return {};
  }
  return route;
}

}  // namespace boulevard
