#pragma once

#include "io/osm/notices.hpp"
#include "io/osm/rules/country.hpp"
#include "io/osm/tags.hpp"

namespace boulevard::osm {

/// Who may use a way.
struct Access {
  Modes forward = 0;  ///< Motor modes only.
  Modes backward = 0;
  bool walk = false;
  bool local = false;  ///< Cars may enter only to reach a place on it.
};

Access read_access(const Tags& tags, WayClass way_class, const Country& country, const Reporter& report);

/// Whether people may walk in a square or the like.
bool is_open_to_walkers(const Tags& tags);

/// Who a node's barrier stops.
Modes read_barrier(const Tags& tags);

/// `kBoth` for a two-way street or track, and also for one that alternates or is reversible.
Direction read_oneway(std::string_view value);

bool is_roundabout(const Tags& tags);

}  // namespace boulevard::osm
