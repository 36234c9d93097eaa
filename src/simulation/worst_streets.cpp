#include "simulation/worst_streets.hpp"

#include <algorithm>
#include <map>

namespace boulevard {

std::vector<WorstStreet> worst_streets(const Network& network, Span<const RoadSample> samples,
                                       const std::vector<RoadId>& held) {
  constexpr size_t kMostNamed = 5;
  std::map<StreetId, WorstStreet> by_street;
  for (const RoadSample& sample : samples) {
    WorstStreet& street = by_street[network.roads[sample.road].street];
    street.vehicles += sample.vehicles;
    street.queued += sample.queued;
    street.longest_stay_s = maths::max<double>(street.longest_stay_s, sample.longest_stay_s);
  }
  for (const RoadId road : held) ++by_street[network.roads[road].street].held;

  std::vector<WorstStreet> worst;
  for (auto& [id, street] : by_street) {
    street.street = id;
    if (street.queued + street.held > 0) worst.push_back(street);
  }
  std::stable_sort(worst.begin(), worst.end(), [](const WorstStreet& a, const WorstStreet& b) {
    if (a.queued + a.held != b.queued + b.held) return a.queued + a.held > b.queued + b.held;
    return a.longest_stay_s > b.longest_stay_s;
  });
  worst.resize(std::min(worst.size(), kMostNamed));
  return worst;
}

}  // namespace boulevard
