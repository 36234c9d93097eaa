#include "physics/world.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "physics/tyres.hpp"

namespace boulevard::physics {
namespace {

constexpr uint32_t kWallRounds = 3;
constexpr uint32_t kMostSteps = 16;

}  // namespace

Body& World::add(Body body) {
  const Vec2 half_extent = half_extent_of(body.size);
  const auto same = std::find_if(shapes_.begin(), shapes_.end(),
                                 [&](const auto& shape) { return shape->half_extent() == half_extent; });
  body.shape = static_cast<uint32_t>(same - shapes_.begin());
  if (same == shapes_.end()) shapes_.push_back(std::make_shared<const Shape>(half_extent));
  body.forward = direction_of(body.heading_rad);
  body.disturbed = true;
  return bodies_.emplace_back(body);
}

const Body* World::find(uint32_t id) const {
  const auto found =
      std::find_if(bodies_.begin(), bodies_.end(), [id](const Body& body) { return body.id == id; });
  return found == bodies_.end() ? nullptr : &*found;
}

Body* World::find(uint32_t id) {
  const Body* found = static_cast<const World&>(*this).find(id);
  return found == nullptr ? nullptr : &bodies_[static_cast<size_t>(found - bodies_.data())];
}

const std::vector<Touch>& World::step() {
  touches_.clear();
  for (Body& body : bodies_) {
    if (body.role == Role::kDriven || (body.role == Role::kLoose && !body.at_rest())) apply_tyres(body);
  }
  const uint32_t steps = count_steps();
  for (uint32_t k = 0; k < steps; ++k) {
    move_bodies(kFrameS / steps);
    collide_bodies(kFrameS / steps);
    if (!scenery_) continue;
    for (Body& body : bodies_) {
      if (body.is_free() && (body.disturbed || !body.at_rest())) collide_with_walls(body);
    }
  }
  for (Body& body : bodies_) {
    if (scenery_ && body.is_free() && !body.at_rest())
      body.height = scenery_->ground().height_at(body.centre, body.height);
  }
  return touches_;
}

uint32_t World::count_steps() const {
  double fastest_m_s = 0;
  for (const Body& body : bodies_) {
    fastest_m_s =
        maths::max(fastest_m_s, length(body.velocity) + std::fabs(body.spin_rad_s) * body.size.length_m / 2);
  }
  return static_cast<uint32_t>(maths::min<double>(fastest_m_s * kFrameS / kLongestStepM + 1, kMostSteps));
}

void World::move_bodies(double step_s) {
  for (Body& body : bodies_) {
    if (body.at_rest()) continue;
    body.disturbed = true;
    body.centre = body.centre + body.velocity * step_s;
    if (body.spin_rad_s != 0) body.turn(body.spin_rad_s * step_s);
  }
}

void World::collide_bodies(double step_s) {
  const std::vector<Pair>& pairs = detector_.find(bodies_, shapes_, headings_of(response_));
  for (Body& body : bodies_) body.disturbed = false;
  contacts_.clear();
  for (const Pair pair : pairs) {
    Body& a = bodies_[pair.first];
    Body& b = bodies_[pair.second];
    contacts_.push_back(
        contact_between(a, shapes_[a.shape]->half_extent(), b, shapes_[b.shape]->half_extent(), step_s));
    if (!a.is_free()) a.role = Role::kLoose;
    if (!b.is_free()) b.role = Role::kLoose;
  }
  solver_.load(bodies_, pairs, contacts_);
  if (pairs.empty()) return;
  if (response_ == Response::kImpulse) solver_.exchange_impulses(bodies_);
  for (uint32_t k = 0; k < pairs.size(); ++k) {
    Body& a = bodies_[pairs[k].first];
    Body& b = bodies_[pairs[k].second];
    const Blow blow =
        response_ == Response::kImpulse ? solver_.blow(k) : swap_velocities(a, b, contacts_[k].normal);
    if (!(blow.change_a == Vec2{}))
      touches_.push_back({a.id, b.id, WallKind::kBarrier, contacts_[k].at, a.height.level, blow});
  }
  solver_.ease_apart(bodies_, step_s);
}

void World::collide_with_walls(Body& body) {
  for (uint32_t round = 0; round < kWallRounds; ++round) {
    const std::optional<WallContact> found = scenery_->deepest_contact(body);
    if (!found) return;
    const Contact& contact = found->contact;
    const Blow blow = strike_wall(body, contact, response_);
    if (blow.closing_m_s > 0)
      touches_.push_back({body.id, kNoIndex, found->kind, contact.at, body.height.level, blow});
    body.centre = body.centre - contact.normal * maths::min(contact.depth_m, kLongestStepM);
    body.disturbed = true;
  }
}

uint64_t World::state_hash() const {
  uint64_t sum = 0;
  for (const Body& body : bodies_) {
    if (!body.is_free()) continue;
    uint64_t hash = body.id;
    for (const double value : {body.centre.x, body.centre.y, body.velocity.x, body.velocity.y,
                               body.heading_rad, body.spin_rad_s}) {
      hash = mix(hash, maths::bits_as<uint64_t>(value + 0.0));  // Adding zero makes both zeros one.
    }
    sum += hash;
  }
  return sum;
}

}  // namespace boulevard::physics
