#include <algorithm>

#include "network/streets/beads.hpp"
#include "network/streets/contacts.hpp"
#include "network/streets/sections.hpp"

namespace boulevard::streets {
namespace {

constexpr double kToleratedM = 0.15;                           ///< Of overlap between two kerbs.
constexpr double kOutOfReachM = kBeadStepM + kMostShiftM + 4;  ///< Beyond two kerbs, with a turning loop.
constexpr int kMostPushes = 12;

struct Strand {
  LinkId link;
  Beads beads;
  int moved_in = -1;  ///< The last round in which it moved.
  bool stuck = false;
};

class Pusher {
 public:
  Pusher(const std::vector<Contact>& contacts, Draft& draft)
      : contacts_(contacts), draft_(draft), strand_of_(draft.links.size(), kNoIndex) {}

  /// Each link gives up what its neighbours ask of a third of its length.
  void narrow_crowded_links() {
    press_all(0);
    std::vector<double> asked_m;
    for (Strand& strand : strands_) {
      asked_m.clear();
      for (Bead& bead : strand.beads) {
        asked_m.push_back(bead.push_left_m + bead.push_right_m);
        bead.push_left_m = bead.push_right_m = 0;
      }
      std::sort(asked_m.begin(), asked_m.end());
      Link& link = draft_.links[strand.link];
      narrow(link.section, 2 * asked_m[asked_m.size() * 2 / 3]);
      link.half_width_m = half_width_of(link.section);
    }
  }

  void push() {
    bool any = true;
    for (int round = 0; round < kMostPushes && any; ++round) {
      press_all(round);
      any = false;
      for (Strand& strand : strands_) {
        const auto hard = [](const Bead& bead) { return bead.push_left_m + bead.push_right_m > 0.5; };
        strand.stuck = std::any_of(strand.beads.begin(), strand.beads.end(), hard);
        if (!slide(strand.beads)) continue;
        strand.moved_in = round;
        any = true;
      }
    }
  }

  void finish() {
    for (const Strand& strand : strands_) {
      if (strand.moved_in < 0) continue;
      Link& link = draft_.links[strand.link];
      follow_beads(strand.beads, link);
      if (strand.stuck) {
        draft_.warn("streets_overlap", "A street overlaps another that it cannot be moved clear of.", link);
      } else if (std::any_of(strand.beads.begin(), strand.beads.end(),
                             [](const Bead& bead) { return std::fabs(bead.shift_m) > 1; })) {
        draft_.warn("street_moved",
                    "A street is drawn too close to another, and was moved aside by over a metre.", link);
      }
    }
  }

 private:
  uint32_t strand(LinkId link) {
    if (strand_of_[link] == kNoIndex) {
      strand_of_[link] = static_cast<uint32_t>(strands_.size());
      strands_.push_back({link, beads_of(draft_, link)});
    }
    return strand_of_[link];
  }

  bool moved_in(LinkId link, int round) const {
    return strand_of_[link] != kNoIndex && strands_[strand_of_[link]].moved_in == round;
  }

  /// Whether two stretches lie on different levels throughout, which spares making their beads.
  bool far_apart_in_level(const Contact& contact) const {
    const auto levels = [&](const Extent& side) {
      const Profile& profile = draft_.links[side.link].profile;
      std::pair<int8_t, int8_t> range;
      range.first = range.second = profile_at(profile, side.from_m).level;
      for (const ProfileKnot& knot : profile) {
        if (knot.along_m < side.from_m || knot.along_m > side.to_m) continue;
        range = {std::min(range.first, knot.level), std::max(range.second, knot.level)};
      }
      return range;
    };
    const auto a = levels(contact.sides[0]);
    const auto b = levels(contact.sides[1]);
    return a.second < b.first || b.second < a.first;
  }

  void press_all(int round) {
    for (const Contact& contact : contacts_) {
      const bool live = round == 0 ? contact.gap_m < -kToleratedM
                                   : moved_in(contact.sides[0].link, round - 1) ||
                                         moved_in(contact.sides[1].link, round - 1);
      if (!live || far_apart_in_level(contact)) continue;
      strand(contact.sides[0].link);
      strand(contact.sides[1].link);
      press(contact.sides[0], contact.sides[1], true);
      press(contact.sides[1], contact.sides[0], false);
    }
  }

  Span<Bead> beads_in(const Extent& extent) {
    Beads& beads = strands_[strand_of_[extent.link]].beads;
    const auto before = [](const Bead& bead, double along_m) { return bead.along_m < along_m; };
    const auto first = std::lower_bound(beads.begin() + 1, beads.end() - 1, extent.from_m + 0.02, before) - 1;
    const auto last = std::lower_bound(first + 1, beads.end() - 1, extent.to_m - 0.02, before);
    return {&*first, static_cast<uint32_t>(last - first) + 1};
  }

  /// Asks the beads of one stretch to move away from another. The narrower street gives more ground.
  void press(const Extent& own, const Extent& other, bool first) {
    const Link& link = draft_.links[own.link];
    const Link& other_link = draft_.links[other.link];
    const double needed_m = link.half_width_m + other_link.half_width_m;
    const double share = other_link.half_width_m / needed_m;
    const Span<Bead> others = beads_in(other);
    for (Bead& bead : beads_in(own)) {
      const Vec2 here = bead.at();
      for (uint32_t k = 0; k + 1 < others.size(); ++k) {
        const Bead& a = others[k];
        const Bead& b = others[k + 1];
        const double off_m = std::max(std::fabs(a.mapped.x - here.x), std::fabs(a.mapped.y - here.y)) -
                             needed_m - kOutOfReachM;
        if (off_m > 0) {
          k += static_cast<uint32_t>(off_m / kBeadStepM);
          continue;
        }
        // Only what lies abreast counts: a street cannot sidestep one that lies ahead of it.
        const double a_ahead_m = cross(a.at() - here, bead.left);
        const double b_ahead_m = cross(b.at() - here, bead.left);
        if ((a_ahead_m > 0) == (b_ahead_m > 0) || a.level != bead.level) continue;
        const Vec2 there = lerp(a.at(), b.at(), a_ahead_m / (a_ahead_m - b_ahead_m));
        const double left_m = dot(there - here, bead.left);
        const double facing = std::fabs(dot(a.left, bead.left));
        const double overlap_m = needed_m + bead.loop_m + std::max(a.loop_m, b.loop_m) - std::fabs(left_m);
        if (overlap_m < kToleratedM || facing < 0.5 ||
            (own.link == other.link && std::fabs(a.along_m - bead.along_m) < 20))
          continue;
        if (bead.cluster && bead.cluster == a.cluster && bead.cluster == b.cluster) continue;
        const bool goes_right = std::fabs(left_m) > 0.05 ? left_m > 0 : parts_rightwards(bead, a, first);
        double& push_m = goes_right ? bead.push_right_m : bead.push_left_m;
        push_m = std::max(push_m, overlap_m * share);
      }
    }
  }

  /// For two streets drawn on one line: opposed ones each keep to the driving side.
  bool parts_rightwards(const Bead& bead, const Bead& other, bool first) const {
    return dot(bead.left, other.left) < 0 ? draft_.plan.driving_side == Side::kRight : first;
  }

  const std::vector<Contact>& contacts_;
  Draft& draft_;
  Table<uint32_t> strand_of_;
  std::vector<Strand> strands_;
};

}  // namespace

void push_apart(const std::vector<Contact>& contacts, Draft& draft) {
  Pusher pusher(contacts, draft);
  pusher.narrow_crowded_links();
  pusher.push();
  pusher.finish();
}

}  // namespace boulevard::streets
