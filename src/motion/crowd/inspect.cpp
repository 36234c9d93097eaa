#include "motion/crowd/inspect.hpp"

#include "motion/crowd/state.hpp"

namespace boulevard {
namespace crowd {
namespace {

Route walkways_ahead(const NetworkView& network, const Glimpse& walker, std::vector<Traversal> steps) {
  const Mind& mind = walker.mind;
  const Walkway& last = network.walkways[steps.back().walkway()];
  const float end_m =
      along_travel(last, steps.back(), mind.route.count > 0 ? mind.end_m : last.path.length_m);
  return {std::move(steps), along_walkway_m(network, mind.piece, walker.body.at), end_m};
}

void explain_standing(const Onlooker& onlooker, const Network& network, const Body& body, const Mind& mind,
                      Tick now, Doings& doings) {
  if (length(body.velocity) > 0.3F * mind.pace_m_s) return;
  const CrossingId crossing = mind.piece.crossing ? mind.piece.crossing : mind.next.crossing;
  const Claim& claim = mind.piece.crossing ? mind.claim : mind.next_claim;
  if (!crossing || !(body.queues || claim.held)) {
    if (body.neighbours > 0) doings.wait = Wait::kCrowd;
    return;
  }
  const SignalId signal = network.junctions[network.crossings[crossing].junction].signal;
  const bool red =
      signal && (onlooker.lights(signal).green >> network.crossings[crossing].signal_group & 1U) == 0;
  doings.wait = red ? Wait::kRedLight : Wait::kTraffic;
  if (claim.waiting_since != kNoIndex)
    doings.waited_s = static_cast<float>(now - claim.waiting_since) * kTickS;
}

}  // namespace
}  // namespace crowd

void Onlooker::see_people(const Sight& sight, Seen& seen) const {
  const size_t first = seen.figures.size();
  const SeenView collected = {driver_.collect(seen.figures, people()),
                              driver_.collect(seen.specks, people())};
  driver_.each<crowd::see_walker>({view_, crowd_.walkers(), sight, collected}, crowd_.bodies.count(),
                                  kOnOneThread);
  driver_.settle();
  ease_figures(seen, first);
}

std::optional<Doings> Onlooker::person_doings(AgentId agent) const {
  std::vector<crowd::Glimpse> found;
  std::vector<Traversal> steps;
  driver_.each<crowd::glimpse_walker>(
      {crowd_.walkers(), agent, driver_.collect(found, 1), driver_.collect(steps, crowd_.steps.size() + 2)},
      crowd_.bodies.count(), kOnOneThread);
  driver_.settle();
  if (found.empty()) return std::nullopt;
  const auto& [mind, body] = found.front();
  const NetworkView network = network_.view();
  Doings doings{{crowd::person_pose(network, body, mind)},
                crowd::walkways_ahead(network, found.front(), std::move(steps)),
                mind.route.count > 0};
  crowd::explain_standing(*this, network_, body, mind, now_, doings);
  return doings;
}

uint32_t Onlooker::people() const { return crowd_.order.count(); }

}  // namespace boulevard
