#pragma once

#include "network/streets/draft.hpp"

namespace boulevard::streets {

/// A way through a junction: what becomes a movement.
struct Route {
  std::vector<End> legs;  ///< The link that it comes by, any inner links, and the link that it leaves by.
  Modes modes = 0;

  bool turns_back() const { return legs.size() == 2 && legs[1] == legs[0].other(); }
};

/// The shortest way from an arm to each arm that the links and the bans allow, or else a turn back.
std::vector<Route> routes_from(const Draft& draft, End arm);

}  // namespace boulevard::streets
