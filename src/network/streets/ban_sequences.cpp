#include <algorithm>

#include "network/streets/routes.hpp"
#include "network/streets/stages.hpp"

namespace boulevard::streets {
namespace {

using Legs = std::vector<End>;
using Sequence = std::vector<MovementId>;

/// The movements of a junction whose routes take in `legs`.
std::vector<MovementId> movements_along(const Draft& draft, const Network& network, const Legs& legs) {
  std::vector<MovementId> found;
  const ClusterId cluster = draft.cluster(legs[1]);
  if (!cluster) return found;
  for (const End arm : draft.clusters[cluster].arms) {
    if (draft.arriving(arm) == 0) continue;
    const Road& road = network.roads[draft.at(arm.other()).leaving];
    const std::vector<Route> routes = routes_from(draft, arm);
    for (uint32_t k = 0; k < routes.size(); ++k) {
      const Legs& all = routes[k].legs;
      if (std::search(all.begin(), all.end(), legs.begin(), legs.end()) != all.end())
        found.push_back(road.movements[k]);
    }
  }
  return found;
}

/// Every sequence of movements that drives a ban's legs.
std::vector<Sequence> sequences_of(const Draft& draft, const Network& network, const LinkBan& ban) {
  std::vector<Sequence> sequences = {{}};
  Legs part = {ban.legs[0]};
  for (size_t k = 1; k < ban.legs.size(); ++k) {
    part.push_back(ban.legs[k]);
    if (draft.link(ban.legs[k]).inner && k + 1 < ban.legs.size()) continue;
    if (part.size() == ban.legs.size()) return {};  // Within one junction, the movement was never made.
    std::vector<Sequence> longer;
    for (const MovementId movement : movements_along(draft, network, part)) {
      for (const Sequence& sequence : sequences) longer.emplace_back(sequence).push_back(movement);
    }
    sequences = longer;
    part = {ban.legs[k]};
  }
  return sequences;
}

}  // namespace

void ban_sequences(const Draft& draft, Network& network) {
  std::vector<std::pair<Sequence, Modes>> all;
  for (const LinkBan& ban : draft.bans) {
    for (const Sequence& sequence : sequences_of(draft, network, ban)) all.emplace_back(sequence, ban.modes);
  }
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  for (const auto& [sequence, modes] : all) {
    network.bans.push_back(
        {{network.banned_movements.count(), static_cast<uint32_t>(sequence.size())}, modes});
    network.banned_movements.insert(network.banned_movements.end(), sequence.begin(), sequence.end());
    network.movements[sequence.front()].starts_ban = true;
  }
}

}  // namespace boulevard::streets
