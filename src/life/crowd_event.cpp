#include "life/crowd_event.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/random.hpp"
#include "routing/snapper.hpp"

namespace boulevard {
namespace {

constexpr uint64_t kEventDraw = purpose("event crowd");
constexpr float kPatchM = 4;
/// The ground at the place for each person of the whole crowd. They come and go over minutes, so it is less
/// than a person needs to stand on.
constexpr double kGroundPerPersonM2 = 0.25;
constexpr double kLeastGroundM2 = 60;
constexpr double kWidestGatheringM = 150;  ///< Beyond the nearest walkway.
/// So that a footway in a yard, cut off from the streets, does not swallow an event beside it.
constexpr double kCutOffAvoidedM = 50;
// Of the groups: couples, and those of three. The rest are of four.
constexpr float kCoupleShare = 0.65F;
constexpr float kThreeShare = 0.2F;
constexpr double kMeanGroupSize = 2 * kCoupleShare + 3 * kThreeShare + 4 * (1 - kCoupleShare - kThreeShare);

/// A few metres of a walkway.
struct Patch {
  WalkwayId walkway;
  float from_m = 0;
  float length_m = 0;
  float distance_m = 0;  ///< From the event.
};

/// Those within reach of a place and off the carriageway, the nearest first.
Table<Patch> patches_near(const Network& network, Vec2 place, double reach_m) {
  Table<Patch> patches;
  for (const WalkwayId id : IdRange<WalkwayId>{0, network.walkways.count()}) {
    const Walkway& walkway = network.walkways[id];
    const Span<const PathPoint> line = network.line(walkway.path);
    const bool near = distance(to_vec2(line.front().at), place) <= reach_m + walkway.path.length_m;
    if (!near || walkway.kind == WalkwayKind::kCrossing) continue;
    const uint32_t count = 1 + static_cast<uint32_t>(walkway.path.length_m / kPatchM);
    const float length_m = walkway.path.length_m / static_cast<float>(count);
    for (uint32_t k = 0; k < count; ++k) {
      const float from_m = static_cast<float>(k) * length_m;
      const double distance_m = distance(to_vec2(sample(line, from_m + length_m / 2).at), place);
      if (distance_m <= reach_m) patches.push_back({id, from_m, length_m, static_cast<float>(distance_m)});
    }
  }
  std::stable_sort(patches.begin(), patches.end(),
                   [](const Patch& a, const Patch& b) { return a.distance_m < b.distance_m; });
  return patches;
}

/// Keeps the patches that can be walked to from the place; none if it is too far from them all.
void keep_connected(const Network& network, Table<Patch>& patches) {
  const auto part_of = [&](const Patch& patch) {
    return network.walk_nodes[network.walkways[patch.walkway].from].part;
  };
  uint32_t part = kNoIndex;
  for (const Patch& patch : patches) {
    if (patch.distance_m > maths::min(kFarthestSnapM, patches.front().distance_m + kCutOffAvoidedM)) break;
    part = maths::min(part, part_of(patch));
  }
  std::erase_if(patches, [&](const Patch& patch) { return part_of(patch) != part; });
}

/// Draws places from patches, each in proportion to a weight.
class PlaceDraw {
 public:
  void add(const Patch& patch, double weight) {
    patches_.push_back(patch);
    sums_.push_back(total() + weight);
  }
  double total() const { return sums_.empty() ? 0 : sums_.back(); }

  Vec2 draw(const Network& network, Random& random) const {
    const auto sum = std::lower_bound(sums_.begin(), sums_.end(), total() * random.unit());
    const Patch& patch = patches_[static_cast<size_t>(sum - sums_.begin())];
    const float along_m = patch.from_m + patch.length_m * random.unit();
    return to_vec2(sample(network.line(network.walkways[patch.walkway].path), along_m).at);
  }

 private:
  Table<Patch> patches_;
  Table<double> sums_;
};

struct EventGround {
  PlaceDraw at_place;
  PlaceDraw around;
};

EventGround find_ground(const CrowdEvent& event, const Network& network, Vec2 place) {
  Table<Patch> patches = patches_near(network, place, maths::max(event.radius_m, kFarthestSnapM));
  keep_connected(network, patches);
  if (patches.empty()) {
    throw InputError(fmt::format("event {}: there is no walkway within 200 m of {},{} (longitude, latitude)",
                                 event.name, event.place.lon, event.place.lat));
  }
  EventGround ground;
  const double needed_m2 = maths::max(kLeastGroundM2, event.people * kGroundPerPersonM2);
  const double widest_m = maths::min(patches.front().distance_m + kWidestGatheringM, event.radius_m / 2);
  for (const Patch& patch : patches) {
    const double so_far_m2 = ground.at_place.total();
    if (so_far_m2 == 0 || (so_far_m2 < needed_m2 && patch.distance_m <= widest_m)) {
      ground.at_place.add(patch, patch.length_m * network.walkways[patch.walkway].path.width_m);
    } else if (patch.distance_m <= event.radius_m) {
      ground.around.add(patch, patch.length_m);
    }
  }
  if (ground.around.total() == 0) {
    throw InputError(
        fmt::format("event {}: its people have no walkway to spread over within {} m; widen its radius",
                    event.name, event.radius_m));
  }
  return ground;
}

uint32_t draw_party_size(double group_share, Random& random) {
  const double groups = group_share / kMeanGroupSize;
  if (!random.chance(static_cast<float>(groups / (groups + 1 - group_share)))) return 1;
  const float draw = random.unit();
  if (draw < kCoupleShare) return 2;
  return draw < kCoupleShare + kThreeShare ? 3 : 4;
}

}  // namespace

void add_event_crowd(const CrowdEvent& event, const std::string& prefix, const Network& network,
                     const Projection& projection, uint64_t seed, Table<ScheduledTrip>& list) {
  const EventGround ground = find_ground(event, network, projection.to_plane(event.place));
  for (uint32_t added = 0; added < event.people;) {
    Random random(seed, mix(lasting_id(prefix), added), kEventDraw);
    const uint32_t size = maths::min(draw_party_size(event.group_share, random), event.people - added);
    const Tick depart = ticks_of(event.start_s + event.within_s * random.unit());
    const Vec2 here = ground.at_place.draw(network, random);
    const Vec2 there = ground.around.draw(network, random);
    for (uint32_t member = 1; member <= size; ++member) {
      const std::string name = prefix + std::to_string(++added);
      list.push_back({name, lasting_id(name), event.leaving ? here : there, event.leaving ? there : here,
                      depart, static_cast<uint8_t>(size > 1 ? member : 0), TravelMode::kWalk,
                      AgentKind::kPerson});
    }
  }
}

}  // namespace boulevard
