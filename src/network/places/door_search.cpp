#include "network/places/door_search.hpp"

#include <algorithm>

namespace boulevard::siting {
namespace {

constexpr double kLongestLastStretchM = 120;
constexpr double kLongestHopM = 32;

struct Sighting {
  double score_m;
  uint32_t step;
  Landing landing;
};

}  // namespace

std::optional<DoorPath> straight_path(const std::vector<Doorstep>& steps, const WalkFinder& walkways,
                                      const Ground& ground) {
  constexpr size_t kMostTries = 10;
  constexpr double kAskewM = 4;  // A path along the wall counts as so much longer than one straight out.
  Box around;
  for (const Doorstep& step : steps) around.add(step.at);
  std::vector<Sighting> sightings;
  for (const double radius_m : {14.0, 40.0, kLongestLastStretchM}) {
    sightings.clear();
    walkways.near(around.grown(radius_m), [&](const Strand& strand) {
      for (uint32_t k = 0; k < steps.size(); ++k) {
        const Landing landing = walkways.landing(strand, steps[k].at);
        const double facing = dot(unit(landing.at - steps[k].at), steps[k].outward);
        if (landing.away_m <= radius_m && (facing > -0.01 || landing.away_m < 0.5))
          sightings.push_back({landing.away_m + steps[k].handicap_m + kAskewM * (1 - facing), k, landing});
      }
    });
    std::stable_sort(sightings.begin(), sightings.end(),
                     [](const Sighting& a, const Sighting& b) { return a.score_m < b.score_m; });
    for (size_t k = 0; k < maths::min(sightings.size(), kMostTries); ++k) {
      const Landing& landing = sightings[k].landing;
      const Vec2 door = steps[sightings[k].step].at;
      if (ground.is_clear(door, landing.at))
        return DoorPath{{door, landing.at}, landing.spot, landing.away_m, steps[sightings[k].step].outward};
    }
    if (sightings.size() >= kMostTries) break;
  }
  return std::nullopt;
}

CornerSearch::CornerSearch(const std::vector<Building>& buildings, const WalkFinder& walkways,
                           const Ground& ground)
    : walkways_(&walkways), ground_(&ground) {
  constexpr double kOffTheWallM = 0.6;
  constexpr double kSlightestTurn = 0.12;
  std::vector<Box> boxes;
  const auto add_ring = [&](const Polyline& ring) {
    for (size_t k = 0; k < ring.size(); ++k) {
      const Vec2 in = unit(ring[k] - ring[(k + ring.size() - 1) % ring.size()]);
      const Vec2 out = unit(ring[(k + 1) % ring.size()] - ring[k]);
      if (cross(in, out) < kSlightestTurn) continue;
      corners_.push_back({ring[k] + unit(in - out) * kOffTheWallM});
      boxes.push_back({corners_.back().at, corners_.back().at});
    }
  };
  for (const Building& building : buildings)
    for (const Polygon& part : building.parts) for_each_ring(part, add_ring);
  grid_ = BoxGrid(std::move(boxes), kLongestHopM);
}

/// A yard is searched once, however many buildings stand round it.
bool CornerSearch::is_shut_in(Vec2 at) const {
  bool shut_in = false;
  grid_.near(Box{at, at}.grown(kLongestHopM / 2), [&](uint32_t k) {
    shut_in = shut_in || (corners_[k].shut_in && ground_->is_clear(at, corners_[k].at));
  });
  return shut_in;
}

void CornerSearch::offer(const Hop& hop) {
  open_.push_back(hop);
  std::push_heap(open_.begin(), open_.end());
}

void CornerSearch::reach(const Reached& place) {
  const auto index = static_cast<uint32_t>(reached_.size());
  reached_.push_back(place);
  const double nearest_m = walkways_->nearest(place.at).away_m;
  const std::optional<Landing> landing =
      walkways_->nearest_in_sight(place.at, maths::min(2 * nearest_m + 10, kLongestLastStretchM), *ground_);
  landings_.push_back(landing.value_or(Landing()));
  if (landing) offer({place.gone_m + landing->away_m, index, kNoIndex});
  if (place.points + 2 > kMostDoorPoints) return;
  grid_.near(Box{place.at, place.at}.grown(kLongestHopM), [&](uint32_t k) {
    Corner& corner = corners_[k];
    if (corner.least_m < 0) {
      corner.indoors = ground_->buildings().indoors(corner.at);
      corner.least_m = corner.indoors ? 0 : static_cast<float>(walkways_->nearest(corner.at).away_m);
    }
    if (!corner.indoors && !corner.shut_in && corner.reached_in != search_)
      offer({place.gone_m + distance(place.at, corner.at) + corner.least_m, index, k});
  });
}

DoorPath CornerSearch::trace(uint32_t last, const std::vector<Doorstep>& steps) const {
  const Landing& landing = landings_[last];
  Polyline line = {landing.at};
  for (uint32_t k = last; k != kNoIndex; k = reached_[k].before) line.push_back(reached_[k].at);
  const double length_m = length_of(line);
  const auto step =
      std::find_if(steps.begin(), steps.end(), [&](const Doorstep& each) { return each.at == line.back(); });
  return {reversed(std::move(line)), landing.spot, length_m, step->outward};
}

std::optional<DoorPath> CornerSearch::find(const std::vector<Doorstep>& steps) {
  constexpr size_t kMostReached = 150;
  ++search_;
  reached_.clear();
  landings_.clear();
  open_.clear();
  for (const Doorstep& step : steps)
    if (!is_shut_in(step.at)) reach({step.at, step.handicap_m, kNoIndex, kNoIndex, 1});
  while (!open_.empty() && reached_.size() < kMostReached + steps.size()) {
    std::pop_heap(open_.begin(), open_.end());
    const Hop hop = open_.back();
    open_.pop_back();
    if (hop.corner == kNoIndex) return trace(hop.from, steps);
    Corner& corner = corners_[hop.corner];
    const Reached from = reached_[hop.from];
    if (corner.reached_in == search_ || !ground_->is_clear(from.at, corner.at)) continue;
    corner.reached_in = search_;
    reach({corner.at, from.gone_m + distance(from.at, corner.at), hop.from, hop.corner, from.points + 1});
  }
  const bool exhausted =
      open_.empty() && std::all_of(reached_.begin(), reached_.end(),
                                   [](const Reached& place) { return place.points + 2 <= kMostDoorPoints; });
  for (const Reached& place : reached_)
    if (exhausted && place.corner != kNoIndex) corners_[place.corner].shut_in = true;
  return std::nullopt;
}

}  // namespace boulevard::siting
