#include "network/streets/routes.hpp"

#include <algorithm>

namespace boulevard::streets {
namespace {

/// A leg of a route that is being searched for.
struct Label {
  End leg;
  uint32_t before = kNoIndex;
  double length_m = 0;
  Modes modes = 0;
  bool settled = false;
};

class RouteSearch {
 public:
  RouteSearch(const Draft& draft, End arm) : draft_(draft) {
    labels_.reserve(8);
    labels_.push_back({arm.other(), kNoIndex, 0, draft.arriving(arm), true});
    spread(0);
    for (uint32_t next = nearest(); next != kNoIndex; next = nearest()) settle(next);
  }

  std::vector<Route>& routes() { return routes_; }

 private:
  uint32_t nearest() const {
    uint32_t best = kNoIndex;
    for (uint32_t k = 0; k < labels_.size(); ++k) {
      if (!labels_[k].settled && (best == kNoIndex || labels_[k].length_m < labels_[best].length_m)) best = k;
    }
    return best;
  }

  /// Who may not take `leg` after the legs that lead to a label.
  Modes banned(uint32_t label, End leg) const {
    const auto before = [](const LinkBan& ban, End last) { return ban.legs.back().index < last.index; };
    Modes modes = 0;
    for (auto ban = std::lower_bound(draft_.bans.begin(), draft_.bans.end(), leg, before);
         ban != draft_.bans.end() && ban->legs.back() == leg; ++ban) {
      size_t left = ban->legs.size() - 1;
      for (uint32_t k = label; left > 0 && k != kNoIndex && labels_[k].leg == ban->legs[left - 1];
           k = labels_[k].before)
        --left;
      if (left == 0) modes |= ban->modes;
    }
    return modes;
  }

  /// Whether `leg` leads back to a vertex on the way to a label. Only a roundabout may be driven full circle.
  bool closes_loop(uint32_t label, End leg) const {
    if (draft_.way(leg).roundabout) return false;
    for (uint32_t k = label; k != kNoIndex; k = labels_[k].before) {
      if (draft_.at(labels_[k].leg.other()).vertex == draft_.at(leg.other()).vertex) {
        return !passes_roundabout(label);
      }
    }
    return false;
  }

  bool passes_roundabout(uint32_t label) const {
    for (uint32_t k = label; k != 0; k = labels_[k].before) {
      if (draft_.way(labels_[k].leg).roundabout) return true;
    }
    return false;
  }

  /// Who cannot take `leg` straight after a label's: rails do not fold back, and a train's turn only gently.
  Modes too_sharp(const Label& label, End leg) const {
    if ((label.modes & kRail) == 0 || draft_.vertex(leg).ends.size() == 2) return 0;
    const double cosine = -dot(draft_.heading(label.leg.other()), draft_.heading(leg));
    const bool tracks = draft_.link(leg).is_track() && draft_.link(label.leg).is_track();
    return static_cast<Modes>((cosine < 0.5 ? kTrain : 0) | (cosine < (tracks ? -0.3 : -0.85) ? kTram : 0));
  }

  void spread(uint32_t index) {
    const Label label = labels_[index];
    const Vertex& vertex = draft_.vertex(label.leg.other());
    const bool may_turn_back = draft_.is_mini_roundabout(vertex);
    for (const End leg : vertex.ends) {
      if (leg == label.leg.other() && !may_turn_back) continue;
      const Link& link = draft_.link(leg);
      const auto modes = static_cast<Modes>(label.modes & draft_.leaving(leg) & ~vertex.barred &
                                            ~banned(index, leg) & ~too_sharp(label, leg));
      if (modes == 0 || (link.inner && closes_loop(index, leg))) continue;
      labels_.push_back({leg, index, label.length_m + (link.inner ? link.length_m : 0), modes, false});
    }
  }

  /// An inner link is searched on from twice, in case a ban closes an exit to the shorter way there.
  void settle(uint32_t index) {
    Label& label = labels_[index];
    const bool inner = draft_.link(label.leg).inner;
    Modes once = 0;
    Modes twice = 0;
    for (const Label& other : labels_) {
      if (!other.settled || other.leg != label.leg || other.before == kNoIndex) continue;
      twice |= once & other.modes;
      once |= other.modes;
    }
    label.settled = true;
    label.modes &= static_cast<Modes>(~(inner ? twice : once));
    if (label.modes == 0) return;
    inner ? spread(index) : add_route(index);
  }

  /// Where cars and buses go different ways, the cars' way shapes the turns.
  void add_route(uint32_t index) {
    Route route = {{}, labels_[index].modes};
    route.legs.reserve(4);
    for (uint32_t k = index; k != kNoIndex; k = labels_[k].before) route.legs.push_back(labels_[k].leg);
    std::reverse(route.legs.begin(), route.legs.end());
    for (Route& known : routes_) {
      if (known.legs.back() != route.legs.back()) continue;
      if ((route.modes & kCar) != 0) known.legs = route.legs;
      known.modes |= route.modes;
      return;
    }
    routes_.push_back(std::move(route));
  }

  const Draft& draft_;
  std::vector<Label> labels_;
  std::vector<Route> routes_;
};

}  // namespace

std::vector<Route> routes_from(const Draft& draft, End arm) {
  std::vector<Route> routes = std::move(RouteSearch(draft, arm).routes());
  auto stuck = static_cast<Modes>(draft.arriving(arm) & draft.leaving(arm) & ~kRail);
  for (const Route& route : routes) stuck &= static_cast<Modes>(~route.modes);
  if (stuck == 0) return routes;
  const auto back = std::find_if(routes.begin(), routes.end(),
                                 [arm](const Route& route) { return route.legs.back() == arm; });
  if (back == routes.end()) {
    routes.push_back({{arm.other(), arm}, stuck});
  } else {
    back->modes |= stuck;
  }
  return routes;
}

}  // namespace boulevard::streets
