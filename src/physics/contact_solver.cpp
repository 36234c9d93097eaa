#include "physics/contact_solver.hpp"

namespace boulevard::physics {
namespace {

constexpr uint32_t kImpulseRounds = 4;
constexpr uint32_t kEasingRounds = 4;
constexpr double kDentM = 0.08;  ///< Overlap that is left alone, so that bitmaps which press keep touching.
constexpr double kFastestEasingMs = 6;
constexpr double kLeastEasingM = 0.002;

uint64_t order_of(Pair pair) { return uint64_t{pair.second} << 32U | pair.first; }

}  // namespace

inline double ContactSolver::closing(const Link& link, const std::vector<Mover>& movers) {
  const Mover& a = movers[link.pair.first];
  const Mover& b = movers[link.pair.second];
  return dot(a.linear - b.linear, link.normal) + (b.angular * link.arm_b.y - a.angular * link.arm_a.y);
}

inline void ContactSolver::press(const Link& link, double impulse, std::vector<Mover>& movers) {
  Mover& a = movers[link.pair.first];
  Mover& b = movers[link.pair.second];
  a.linear = a.linear - link.normal * a.per_kg * impulse;
  b.linear = b.linear + link.normal * b.per_kg * impulse;
  a.angular += link.arm_a.y * a.per_inertia * impulse;
  b.angular -= link.arm_b.y * b.per_inertia * impulse;
}

/// There and back in turn, so that a blow crosses a heap whichever way the bodies are numbered.
template <class Visit>
void ContactSolver::sweep(uint32_t rounds, const Visit& visit) {
  const size_t count = links_.size();
  for (uint32_t round = 0; round < rounds; ++round) {
    for (size_t k = 0; k < count; ++k) visit(links_[round % 2 == 0 ? count - 1 - k : k]);
  }
}

void ContactSolver::load(Span<const Body> bodies, const std::vector<Pair>& pairs,
                         const std::vector<Contact>& contacts) {
  last_links_.swap(links_);
  links_.resize(pairs.size());
  if (pairs.empty()) return;
  movers_.resize(bodies.size());
  for (uint32_t k = 0; k < bodies.size(); ++k) {
    const Body& body = bodies[k];
    movers_[k] = {body.velocity, body.spin_rad_s, 1 / body.mass_kg, 1 / (body.mass_kg * body.gyration_m2())};
  }
  auto last = last_links_.begin();
  for (size_t k = 0; k < pairs.size(); ++k) {
    const Body& body_a = bodies[pairs[k].first];
    const Body& body_b = bodies[pairs[k].second];
    const Mover& a = movers_[pairs[k].first];
    const Mover& b = movers_[pairs[k].second];
    const auto kg_with = [&](double arm_a_m, double arm_b_m) {
      return 1 /
             (a.per_kg + b.per_kg + a.per_inertia * arm_a_m * arm_a_m + b.per_inertia * arm_b_m * arm_b_m);
    };
    Link& link = links_[k];
    link.pair = pairs[k];
    link.normal = contacts[k].normal;
    link.arm_a = in_frame_of(link.normal, contacts[k].at - body_a.centre);
    link.arm_b = in_frame_of(link.normal, contacts[k].at - body_b.centre);
    link.normal_kg = kg_with(link.arm_a.y, link.arm_b.y);
    link.tangent_kg = kg_with(link.arm_a.x, link.arm_b.x);
    link.rub = link.rebound = 0;
    link.closing_m_s = closing(link, movers_);
    link.depth_m = contacts[k].depth_m;
    link.ids = uint64_t{body_a.id} << 32U | body_b.id;
    while (last != last_links_.end() && order_of(last->pair) < order_of(link.pair)) ++last;
    link.is_new = last == last_links_.end() || last->ids != link.ids;
    link.push = link.is_new ? 0 : last->push;
  }
}

/// Repeats the last step's impulses, which is what lets a heap bear a load. Energy is a parabola in the share
/// of them that is applied, and no more is applied than reaches its lowest point.
void ContactSolver::start_warm() {
  changes_ = movers_;
  for (Mover& change : changes_) change = {{}, 0, change.per_kg, change.per_inertia};
  for (const Link& link : links_) press(link, link.push, changes_);
  double fall = 0;
  double rise = 0;
  for (const Link& link : links_) {
    fall += link.push * closing(link, movers_);
    rise -= link.push * closing(link, changes_);
  }
  const double share = rise > 0 ? maths::clamp(fall / rise, 0.0, 1.0) : 0;
  for (Link& link : links_) link.push *= share;
  for (size_t k = 0; k < movers_.size(); ++k) {
    movers_[k].linear = movers_[k].linear + changes_[k].linear * share;
    movers_[k].angular += changes_[k].angular * share;
  }
}

inline void ContactSolver::apply_friction(Link& link) {
  Mover& a = movers_[link.pair.first];
  Mover& b = movers_[link.pair.second];
  const Vec2 tangent = left_of(link.normal);
  const double sliding_m_s =
      dot(a.linear - b.linear, tangent) + (a.angular * link.arm_a.x - b.angular * link.arm_b.x);
  const double most = maths::max(kBodyFriction * (link.push + link.rebound), std::fabs(link.rub));
  const double impulse = maths::clamp(link.rub + sliding_m_s * link.tangent_kg, -most, most) - link.rub;
  link.rub += impulse;
  a.linear = a.linear - tangent * a.per_kg * impulse;
  b.linear = b.linear + tangent * b.per_kg * impulse;
  a.angular -= link.arm_a.x * a.per_inertia * impulse;
  b.angular += link.arm_b.x * b.per_inertia * impulse;
}

void ContactSolver::exchange_impulses(Span<Body> bodies) {
  for (Link& link : links_) {
    const double closing_m_s = link.is_new ? closing(link, movers_) : 0;
    if (closing_m_s <= kBounceAboveMs) continue;
    link.rebound = (1 + kRestitution) * closing_m_s * link.normal_kg;
    press(link, link.rebound, movers_);
  }
  start_warm();
  const auto stop_closing = [this](Link& link) {
    const double impulse = maths::max(closing(link, movers_) * link.normal_kg, -link.push);
    link.push += impulse;
    press(link, impulse, movers_);
  };
  sweep(kImpulseRounds, stop_closing);
  for (Link& link : links_) apply_friction(link);
  sweep(2, stop_closing);
  for (uint32_t k = 0; k < bodies.size(); ++k) {
    bodies[k].velocity = movers_[k].linear;
    bodies[k].spin_rad_s = movers_[k].angular;
  }
}

Blow ContactSolver::blow(uint32_t pair) const {
  const Link& link = links_[pair];
  const Vec2 impulse = link.normal * (link.push + link.rebound) + left_of(link.normal) * link.rub;
  return {link.closing_m_s, impulse * -movers_[link.pair.first].per_kg,
          impulse * movers_[link.pair.second].per_kg};
}

void ContactSolver::ease_apart(Span<Body> bodies, double step_s) {
  for (Mover& mover : movers_) mover = {{}, 0, mover.per_kg, mover.per_inertia};
  for (Link& link : links_) link.depth_m = maths::min((link.depth_m - kDentM) / 2, kFastestEasingMs * step_s);
  sweep(kEasingRounds, [this](const Link& link) {
    press(link, maths::max(link.depth_m + closing(link, movers_), 0.0) * link.normal_kg, movers_);
  });
  for (uint32_t k = 0; k < bodies.size(); ++k) {
    const Mover& mover = movers_[k];
    if (dot(mover.linear, mover.linear) + maths::square(mover.angular) < maths::square(kLeastEasingM))
      continue;
    bodies[k].centre = bodies[k].centre + mover.linear;
    bodies[k].turn(mover.angular);
    bodies[k].disturbed = true;
  }
}

}  // namespace boulevard::physics
