#include "physics/scenery.hpp"

#include <array>

#include "network/geometry/polyline.hpp"

namespace boulevard::physics {
namespace {

constexpr double kSceneryCellM = 16;
constexpr double kBesideDeckM = 3;  ///< A deck carries a body that is this far beyond its edge.

struct OnDeck {
  double from_middle_m = 0;
  Height height;
};

OnDeck place_on(const Deck& deck, Vec2 place) {
  const Vec2 span = deck.to - deck.from;
  const double share =
      maths::clamp(dot(place - deck.from, span) / maths::max(dot(span, span), 1e-9), 0.0, 1.0);
  return {distance(deck.from + span * share, place),
          {deck.from_z_m + (deck.to_z_m - deck.from_z_m) * static_cast<float>(share), deck.level}};
}

/// The contacts of a body with walls, in its own frame. The body is a box, its core, with a rim round it.
class WallProbe {
 public:
  explicit WallProbe(const Body& body)
      : body_(body),
        core_({maths::max(body.size.length_m / 2.0 - Scenery::kCornerRadiusM, 0.0),
               maths::max(body.size.width_m / 2.0 - Scenery::kCornerRadiusM, 0.0)}) {}

  void touch(const Wall& wall) {
    const Vec2 from = own(wall.from);
    const Vec2 to = own(wall.to);
    if (cross(to - from, -from) > 0) return;
    kind_ = wall.kind;
    const Vec2 inward = left_of(unit(to - from));
    for (const Vec2 corner : {core_, -core_, Vec2{core_.x, -core_.y}, Vec2{-core_.x, core_.y}}) {
      const Vec2 at = nearest_on_piece(from, to, corner);
      const double clear_m = dot(from - corner, inward);
      if (!(at == from) && !(at == to)) {
        add({at, inward, Scenery::kCornerRadiusM - clear_m});
      }
    }
    touch_end(from);
    touch_end(to);
  }

  std::optional<WallContact> result() const {
    if (count_ == 0) return std::nullopt;
    const auto turned = [this](Vec2 v) { return body_.forward * v.x + left_of(body_.forward) * v.y; };
    return WallContact{
        {body_.centre + turned((first_ + last_) / 2.0), turned(deepest_.normal), deepest_.depth_m},
        deepest_kind_};
  }

 private:
  Vec2 own(Vec2 point) const {
    return {dot(point - body_.centre, body_.forward), cross(body_.forward, point - body_.centre)};
  }

  void touch_end(Vec2 end) {
    const Vec2 out =
        end - Vec2{maths::clamp(end.x, -core_.x, core_.x), maths::clamp(end.y, -core_.y, core_.y)};
    if (!(out == Vec2{})) return add({end, unit(out), Scenery::kCornerRadiusM - length(out)});
    const Vec2 inside = {core_.x - std::fabs(end.x), core_.y - std::fabs(end.y)};
    const Vec2 normal =
        inside.x < inside.y ? Vec2{end.x < 0 ? -1.0 : 1.0, 0} : Vec2{0, end.y < 0 ? -1.0 : 1.0};
    add({end, normal, Scenery::kCornerRadiusM + maths::min(inside.x, inside.y)});
  }

  /// Points that are as deep as the deepest, and face its way, make one flat contact with it.
  void add(const Contact& contact) {
    constexpr double kAsDeepM = 0.005;
    if (contact.depth_m <= 1e-6) return;
    if (count_ == 0 || contact.depth_m > deepest_.depth_m + kAsDeepM) {
      deepest_ = contact;
      deepest_kind_ = kind_;
      first_ = last_ = contact.at;
      ++count_;
    } else if (contact.depth_m > deepest_.depth_m - kAsDeepM &&
               dot(contact.normal, deepest_.normal) > 0.999) {
      if (cross(deepest_.normal, contact.at - first_) < 0) first_ = contact.at;
      if (cross(deepest_.normal, contact.at - last_) > 0) last_ = contact.at;
    }
  }

  const Body& body_;
  Vec2 core_;
  WallKind kind_ = WallKind::kBarrier;
  WallKind deepest_kind_ = WallKind::kBarrier;
  Contact deepest_;
  Vec2 first_;
  Vec2 last_;
  uint32_t count_ = 0;
};

}  // namespace

Ground::Ground(std::vector<Deck> decks) : decks_(std::move(decks)) {
  std::vector<Box> boxes;
  boxes.reserve(decks_.size());
  for (const Deck& deck : decks_) boxes.push_back(box_of(deck.from, deck.to).grown(deck.half_width_m + 1));
  grid_ = BoxGrid(std::move(boxes), kSceneryCellM);
}

Height Ground::height_at(Vec2 place, Height before) const {
  constexpr float kLargestStepM = 1.0F;
  constexpr float kSettleM = 0.08F;  // In a frame.
  Height best = {before.z_m - maths::clamp(before.z_m, -kSettleM, kSettleM), before.level};
  if (std::fabs(best.z_m) < kLargestStepM) best.level = 0;
  double least = 1e30;
  grid_.near(box_of(place, place).grown(kBesideDeckM), [&](uint32_t k) {
    const OnDeck on = place_on(decks_[k], place);
    const double beyond_m = maths::max(on.from_middle_m - decks_[k].half_width_m, 0.0);
    const float step_m = std::fabs(on.height.z_m - before.z_m);
    const double cost =
        4 * beyond_m + on.from_middle_m + 2 * step_m + (on.height.level == before.level ? 0 : 0.05);
    if (beyond_m > kBesideDeckM || step_m > kLargestStepM || cost >= least) return;
    least = cost;
    best = on.height;
  });
  return best;
}

bool Ground::any_near(const Box& box) const {
  bool found = false;
  grid_.near(box, [&](uint32_t) { found = true; });
  return found;
}

bool Ground::covers(Vec2 place, Height height, double margin_m) const {
  bool found = false;
  grid_.near(box_of(place, place), [&](uint32_t k) {
    if (found) return;
    const OnDeck on = place_on(decks_[k], place);
    found = on.from_middle_m < decks_[k].half_width_m + margin_m && on.height.meets(height);
  });
  return found;
}

Scenery::Scenery(std::vector<Wall> walls, Ground ground)
    : walls_(std::move(walls)), ground_(std::move(ground)) {
  std::vector<Box> boxes;
  boxes.reserve(walls_.size());
  for (const Wall& wall : walls_) boxes.push_back(box_of(wall.from, wall.to));
  grid_ = BoxGrid(std::move(boxes), kSceneryCellM);
}

std::optional<WallContact> Scenery::deepest_contact(const Body& body) const {
  const Vec2 ahead = {std::fabs(body.forward.x), std::fabs(body.forward.y)};
  const Vec2 reach = ahead * (body.size.length_m / 2.0) + Vec2{ahead.y, ahead.x} * (body.size.width_m / 2.0);
  WallProbe probe(body);
  grid_.near({body.centre - reach, body.centre + reach}, [&](uint32_t k) {
    if (walls_[k].height.meets(body.height)) probe.touch(walls_[k]);
  });
  return probe.result();
}

}  // namespace boulevard::physics
