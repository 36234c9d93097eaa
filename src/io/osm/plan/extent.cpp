#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/maths.hpp"
#include "io/osm/limits.hpp"
#include "io/osm/plan/stages.hpp"
#include "network/geometry/box_grid.hpp"

namespace boulevard::osm {
namespace {

constexpr double kDegreeM = 111'400;

/// Longitudes in x and latitudes in y, with no jump at the antimeridian.
std::vector<Vec2> street_places(const Draft& draft) {
  std::vector<Vec2> places;
  places.reserve(draft.data.nodes().all().size());
  bool any_street = false;
  for (const OsmGroup& way : draft.data.ways().all()) {
    if (!highway_class(draft.data.tags_of(way))) continue;
    any_street = true;
    for (const uint32_t index : draft.data.node_indices_of(way)) {
      const Location at = index == kNoIndex ? Location() : draft.data.nodes().all()[index].at;
      if (!at.known() || (draft.options.bbox && !contains(*draft.options.bbox, at.degrees()))) continue;
      Vec2 place = {at.degrees().lon, at.degrees().lat};
      if (!places.empty()) place.x -= 360 * std::floor((place.x - places.front().x + 180) / 360);
      places.push_back(place);
    }
  }
  if (!places.empty()) return places;
  if (draft.options.bbox)
    throw InputError(
        "no street of the map lies inside --bbox; its order is WEST,SOUTH,EAST,NORTH, longitude first");
  if (any_street)
    throw InputError(
        "the map has streets but not their nodes; in Overpass, end the query with `(._;>;); out;` or `out "
        "geom;`");
  throw InputError("the map has no streets or paths (ways tagged highway)");
}

/// Metres for each degree, where the box is widest.
Vec2 scale_of(const Box& degrees) {
  return {kDegreeM * maths::cos(maths::radians(maths::clamp(0.0, degrees.low.y, degrees.high.y))), kDegreeM};
}

Vec2 size_m(const Box& degrees) {
  const Vec2 scale = scale_of(degrees);
  return {(degrees.high.x - degrees.low.x) * scale.x, (degrees.high.y - degrees.low.y) * scale.y};
}

bool within_limit(const Box& degrees) {
  return std::max(size_m(degrees).x, size_m(degrees).y) <= kMostExtentM;
}

/// The box of all but a few places that are far from the rest, as a node left at 0, 0 is.
Box box_without_strays(const std::vector<Vec2>& places) {
  constexpr size_t kPlacesPerStray = 200;
  const Vec2 median = median_of(places);
  const Vec2 scale = scale_of(box_of(median, median));
  Box box;
  size_t strays = 0;
  for (const Vec2 place : places) {
    if (std::max(std::fabs(place.x - median.x) * scale.x, std::fabs(place.y - median.y) * scale.y) >
        kMostExtentM / 2) {
      ++strays;
    } else {
      box.add(place);
    }
  }
  return strays <= std::min(1 + places.size() / kPlacesPerStray, (places.size() - 1) / 3) ? box
                                                                                          : box_of(places);
}

}  // namespace

void choose_projection(Draft& draft) {
  const std::vector<Vec2> places = street_places(draft);
  Box box = box_of(places);
  if (!within_limit(box)) box = box_without_strays(places);
  if (!within_limit(box))
    throw InputError(
        fmt::format("the streets span {:.0f} by {:.0f} km, over the limit of {:.0f} km; cut a city out with "
                    "--bbox W,S,E,N",
                    size_m(box).x / 1000, size_m(box).y / 1000, kMostExtentM / 1000));
  // To about a metre, which keeps the projection's text short. Adding zero drops the sign of a zero.
  const auto rounded = [](double degrees) { return std::floor(degrees * 1e5 + 0.5) / 1e5 + 0.0; };
  const Vec2 centre = (box.low + box.high) / 2.0;
  draft.plan.projection.origin = {rounded(std::remainder(centre.x, 360)), rounded(centre.y)};
}

}  // namespace boulevard::osm
