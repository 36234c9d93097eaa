#include "scene/live/transit_scenery.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/random.hpp"
#include "life/life.hpp"
#include "simulation/edit_timeline.hpp"

namespace boulevard::live {
namespace {

constexpr uint32_t kJoinedInFront = 1U << 24U;
constexpr uint32_t kJoinedBehind = 1U << 25U;
constexpr float kWaitingGapM = 0.75F;
constexpr float kSignSizeM = 0.5F;

/// The halt at a stop that the most runs make.
struct UsualHalt {
  uint32_t runs = 0;
  LineId line;
  Vec2 at;
};

Table<UsualHalt> usual_halts(const Timetable& timetable, const MatchedLines& lines, const Network& network) {
  Table<uint32_t> runs(timetable.patterns.size());
  for (const TransitRun& run : timetable.runs) ++runs[run.pattern];
  Table<UsualHalt> usual(timetable.stops.size());
  for (const PatternId id : IdRange<PatternId>{0, timetable.patterns.count()}) {
    const Pattern& pattern = timetable.patterns[id];
    const MatchedPattern& matched = lines.patterns[id];
    for (size_t call = 0; call < pattern.calls.size(); ++call) {
      const MatchedHalt& halt = matched.halts[call];
      UsualHalt& known = usual[pattern.calls[call].stop];
      if (!halt.served() || known.runs >= runs[id]) continue;
      const Road& road = network.roads[matched.parts[halt.part].route.steps[halt.step].road()];
      known = {runs[id], pattern.line, to_vec2(sample(network.line(road.path), halt.front_m).at)};
    }
  }
  return usual;
}

/// Beyond an end of the walkway, it goes straight on.
PathSample beside_stop(const Network& network, WalkwayId id, float along_m, float left_m) {
  const Path& path = network.walkways[id].path;
  const float within_m = maths::clamp(along_m, 0.0F, path.length_m);
  PathSample place = sample(network.line(path), within_m, left_m);
  place.at = place.at + place.direction * (along_m - within_m);
  return place;
}

Figure standing_figure(uint32_t id, AgentKind kind, const PathSample& place, Vec2f heading, float size_m) {
  return {{.agent = AgentId(id),
           .centre = place.at,
           .heading = heading,
           .z_m = place.z_m,
           .size = {size_m, size_m},
           .kind = kind,
           .level = place.level}};
}

bool is_within(const Box& box, Point point) { return box.meets(box_of(to_vec2(point), to_vec2(point))); }

}  // namespace

void TransitScenery::survey(const Simulation& simulation) {
  const MatchedLines* lines = simulation.life().lines();
  if (lines == nullptr || surveyed_.get() == &simulation.network()) return;
  surveyed_ = simulation.edit_timeline().city().network;
  sites_.clear();
  const Timetable& timetable = simulation.plan().timetable;
  const Network& network = simulation.network();
  const Table<UsualHalt> usual = usual_halts(timetable, *lines, network);
  for (const StopId stop : IdRange<StopId>{0, timetable.stops.count()}) {
    const WaitingPlace& waiting = lines->waiting[stop];
    if (!waiting.walkway || !usual[stop].line) continue;
    const PathSample middle = beside_stop(network, waiting.walkway, waiting.along_m, 0);
    const double side =
        cross(Vec2{middle.direction.x, middle.direction.y}, usual[stop].at - to_vec2(middle.at));
    const float half_m = maths::clamp(network.walkways[waiting.walkway].path.width_m / 2 - 0.2F, 0.4F, 2.0F);
    const float kerb_m = side > 0 ? half_m : -half_m;
    const PathSample pole = beside_stop(network, waiting.walkway, waiting.along_m, kerb_m);
    sites_.push_back({stop, waiting.walkway, waiting.along_m, kerb_m,
                      standing_figure(stop.index, AgentKind::kBus, pole, pole.direction, kSignSizeM),
                      timetable.lines[usual[stop].line].colour});
  }
}

/// The queue fills rows from the kerb back, and spreads both ways from the sign.
void TransitScenery::add_waiting(const Simulation& simulation, const Region& region, Seen& seen) {
  survey(simulation);
  for (const Site& site : sites_) {
    const std::vector<uint32_t>& queue = simulation.life().riders()->waiting_at(site.stop);
    if (queue.empty() || !is_within(region.box, site.sign.pose.centre)) continue;
    const float to_kerb = site.kerb_m > 0 ? 1.0F : -1.0F;
    const auto rows = static_cast<uint32_t>(2 * site.kerb_m * to_kerb / kWaitingGapM) + 1;
    for (uint32_t k = 0; k < queue.size(); ++k) {
      Random random(0, queue[k], purpose("waiting figure"));
      const uint32_t file = k / 2 / rows + 1;
      const float along_m = static_cast<float>(file) * (k % 2 == 0 ? kWaitingGapM : -kWaitingGapM);
      const float back_m = static_cast<float>(k / 2 % rows) * kWaitingGapM + random.between(0.0F, 0.2F);
      const PathSample place =
          beside_stop(simulation.network(), site.walkway,
                      site.along_m + along_m + random.between(-0.15F, 0.15F), site.kerb_m - to_kerb * back_m);
      const Vec2f to_road = Vec2f{-place.direction.y, place.direction.x} * to_kerb;
      seen.figures.push_back(standing_figure(kFirstWaitingId + queue[k], AgentKind::kPerson, place,
                                             to_road + place.direction * random.between(-1.0F, 1.0F),
                                             2 * kPersonRadiusM));
    }
  }
}

Message TransitScenery::news_of_stops(const Simulation& simulation, const Region& region, uint64_t& sent) {
  survey(simulation);
  std::vector<Figure> signs;
  std::vector<uint32_t> colours;
  uint64_t digest = 0;
  for (const Site& site : sites_) {
    const Point at = site.sign.pose.centre;
    if (signs.size() == kMostBodies || !is_within(region.box, at)) continue;
    signs.push_back(site.sign);
    colours.push_back(site.colour);
    digest =
        mix(digest + site.stop.index + 1, keyed(static_cast<uint32_t>(at.x), static_cast<uint32_t>(at.y)));
  }
  if (std::exchange(sent, digest) == digest) return nullptr;
  return bodies_message(signs, colours, MessageKind::kStops);
}

void dress_figures(const Simulation& simulation, Frame& frame) {
  const Life& life = simulation.life();
  std::set<uint64_t> sections;
  for (const Figure& figure : frame.seen.figures) {
    if (figure.pose.section > 1) sections.insert(keyed(figure.pose.agent.index, figure.pose.section));
  }
  frame.looks.clear();
  for (Figure& figure : frame.seen.figures) {
    Pose& pose = figure.pose;
    if (pose.agent.index >= kFirstWaitingId) {
      frame.looks.push_back(life.travellers()[TravellerId(pose.agent.index - kFirstWaitingId)].number);
    } else if (!is_transit(pose.kind)) {
      frame.looks.push_back(simulation.agent_number(pose.agent));
    } else {
      const RunId run = life.service()->run_of(pose.agent, life.stays());
      const bool is_followed = sections.contains(keyed(pose.agent.index, pose.section + 1U));
      frame.looks.push_back((run ? life.service()->timetable().line_of(run).colour : 0) |
                            (pose.section > 1 ? kJoinedInFront : 0) | (is_followed ? kJoinedBehind : 0));
      if (pose.section > 1) pose.agent.index += (pose.section - 1U) * kAgentIds;
    }
  }
}

}  // namespace boulevard::live
