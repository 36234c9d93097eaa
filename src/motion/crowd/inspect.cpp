#include "motion/crowd/state.hpp"
#include "motion/crowd/way.hpp"
#include "motion/onlooker.hpp"

namespace boulevard {
namespace crowd {
namespace {

float along_walkway_m(const Network& network, const Piece& piece, Point at) {
  return along_travel(network.walkways[piece.step.walkway()], piece.step,
                      piece.to_m + dot(piece.direction, at - piece.to));
}

Figure person_figure(const Network& network, const Body& body, const Mind& mind) {
  constexpr float kFacesGoalBelowMs = 0.5F;
  const Path& path = network.walkways[mind.piece.step.walkway()].path;
  return {{.agent = mind.agent,
           .centre = body.at,
           .heading = unit(body.velocity + body.facing() * kFacesGoalBelowMs),
           .z_m = sample(network.line(path), along_walkway_m(network, mind.piece, body.at)).z_m,
           .speed_m_s = length(body.velocity),
           .size = {2 * kPersonRadiusM, 2 * kPersonRadiusM},
           .travelled_m = static_cast<float>(body.travelled_mm) / 1000,
           .kind = AgentKind::kPerson,
           .level = body.level}};
}

Route walkways_ahead(const Network& network, const CrowdState& state, const Body& body, const Mind& mind) {
  Route route{{mind.piece.step}, along_walkway_m(network, mind.piece, body.at)};
  for (uint32_t k = mind.piece.serial + 1; k < mind.route.count; ++k) {
    route.steps.push_back(state.steps[mind.route.first + k]);
  }
  if (mind.route.count == 0 && mind.next.serial > mind.piece.serial) route.steps.push_back(mind.next.step);
  const Walkway& last = network.walkways[route.steps.back().walkway()];
  route.end_m =
      along_travel(last, route.steps.back(), mind.route.count > 0 ? mind.end_m : last.path.length_m);
  return route;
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
  constexpr int32_t kStride = 2 * Point::kPerMetre;  // Nobody gets farther from its place on the beat.
  for (uint32_t i = 0; i < crowd_.bodies.count(); ++i) {
    if (!crowd_.bodies[i].on_street) continue;
    const Point at = crowd_.bodies[i].at;
    if (at.x + kStride < sight.low.x || at.x - kStride > sight.high.x) continue;
    if (at.y + kStride < sight.low.y || at.y - kStride > sight.high.y) continue;
    const crowd::Body body = crowd_.body_now(i);
    const Vec2 offset = to_vec2(body.at) - to_vec2(sight.focus);
    if (dot(offset, offset) < maths::square(sight.near_m)) {
      seen.figures.push_back(crowd::person_figure(network_, body, crowd_.minds[i]));
    } else {
      seen.specks.push_back({body.at, body.velocity, 0, AgentKind::kPerson});
    }
  }
}

std::optional<Doings> Onlooker::person_doings(AgentId agent) const {
  for (uint32_t i = 0; i < crowd_.bodies.count(); ++i) {
    const crowd::Mind& mind = crowd_.minds[i];
    if (!(mind.agent == agent) || !crowd_.bodies[i].on_street) continue;
    const crowd::Body body = crowd_.body_now(i);
    Doings doings{crowd::person_figure(network_, body, mind),
                  crowd::walkways_ahead(network_, crowd_, body, mind), mind.route.count > 0};
    crowd::explain_standing(*this, network_, body, mind, now_, doings);
    return doings;
  }
  return std::nullopt;
}

uint32_t Onlooker::people() const { return crowd_.order.count(); }

}  // namespace boulevard
