#pragma once

#include <array>
#include <optional>

#include "io/osm/notices.hpp"
#include "io/osm/rules/country.hpp"
#include "io/osm/tags.hpp"

namespace boulevard::osm {

/// What the tags say of one side of a street, for walkers.
enum class Roadside : uint8_t { kUnmapped, kNoSidewalk, kSidewalk, kDrawnApart };

/// A way of the plan, with what later stages need to know of how it was tagged.
struct DraftWay : PlanWay {
  std::array<Roadside, 2> sides = {};  ///< Left, then right.
  bool width_mapped = false;
  bool lanes_mapped = false;
  bool open_to_walkers = false;

  bool carries(Modes modes) const;
  bool carries(Modes modes, Direction direction) const;
  /// Between the sidewalks, or the whole of a footway.
  float carriageway_m() const;
};

/// None for a way that is not a street or path, or not one yet.
std::optional<WayClass> highway_class(const Tags& tags);
/// Whether the highway value is a known one that nobody travels along, such as `raceway`.
bool is_idle_highway(const Tags& tags);
std::optional<WayClass> railway_class(const Tags& tags);

int8_t read_level(const Tags& tags);

/// All of a way but its id and nodes. None if nobody may use it. `dense` says that streets lie close together
/// here.
std::optional<DraftWay> read_way(const Tags& tags, WayClass way_class, const Country& country, bool dense,
                                 const Reporter& report);

/// What a street of this class gets where no width is mapped.
Strip default_sidewalk(WayClass way_class);

}  // namespace boulevard::osm
