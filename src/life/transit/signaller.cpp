#include "life/transit/signaller.hpp"

#include <algorithm>
#include <set>

namespace boulevard {

Signaller::Wish Signaller::wish_at(const Network& network, RunId run, const LineCourse& course,
                                   uint32_t step) {
  Wish wish = {run, {}, {}, 0};
  for (const SingleStretch& stretch : course.stretches) {
    if (stretch.first_step > step) break;
    wish.refuge = stretch.refuge;
    wish.places = stretch.places;
    for (uint32_t k = step; k < stretch.end_step; ++k) {
      const RoadId road = course.roads[k];
      const Street& street = network.streets[network.roads[road].street];
      if (network.roads[road].single_track)
        wish.tracks.push_back({road, street.forward == road ? street.backward : street.forward});
    }
  }
  return wish;
}

void Signaller::ask(const Network& network, RunId run, const LineCourse& course, uint32_t step) {
  Wish wish = wish_at(network, run, course, step);
  if (wish.refuge || !wish.tracks.empty()) waiting_.push_back(std::move(wish));
}

void Signaller::restore(const Network& network, RunId run, const LineCourse& course, uint32_t step) {
  grant(wish_at(network, run, course, step));
}

void Signaller::grant(const Wish& wish) {
  for (const Track& track : wish.tracks) holders_.emplace(track.road, wish.run);
  if (wish.refuge) holders_.emplace(wish.refuge, wish.run);
}

void Signaller::decide() {
  std::set<RoadId> promised;  // To those who wait for nothing but the track.
  std::vector<Wish> refused;
  for (Wish& wish : waiting_) {
    const auto [first, end] = holders_.equal_range(wish.refuge);
    const auto others = std::count_if(first, end, [&](const auto& held) { return held.second != wish.run; });
    const bool has_place = !wish.refuge || static_cast<uint32_t>(others) < wish.places;
    const auto is_taken = [&](const Track& track) {
      return holders_.contains(track.opposite) || promised.contains(track.opposite);
    };
    if (has_place && std::none_of(wish.tracks.begin(), wish.tracks.end(), is_taken)) {
      grant(wish);
      continue;
    }
    for (const Track& track : wish.tracks) {
      if (has_place) promised.insert(track.road);
    }
    refused.push_back(std::move(wish));
  }
  waiting_ = std::move(refused);
}

bool Signaller::is_waiting(RunId run) const {
  return std::any_of(waiting_.begin(), waiting_.end(), [&](const Wish& wish) { return wish.run == run; });
}

void Signaller::pass(RunId run, RoadId road) {
  const auto [first, end] = holders_.equal_range(road);
  const auto own = std::find_if(first, end, [&](const auto& held) { return held.second == run; });
  if (own != end) holders_.erase(own);
}

void Signaller::forget(RunId run) {
  std::erase_if(holders_, [&](const auto& held) { return held.second == run; });
  std::erase_if(waiting_, [&](const Wish& wish) { return wish.run == run; });
}

}  // namespace boulevard
