#include "io/osm/limits.hpp"

#include <gtest/gtest.h>

#include <string>

#include "base/error.hpp"
#include "io/osm/files/osm_data.hpp"

namespace boulevard::osm {
namespace {

/// Adds up to `count` objects like this one, and gives the refusal with the number that were taken.
std::string refusal_among(size_t count, Element element) {
  OsmData data(std::nullopt);
  for (size_t taken = 0; taken < count; ++taken) {
    ++element.object.id;
    try {
      data.add(element);
    } catch (const InputError& error) {
      return std::to_string(taken) + ": " + error.what();
    }
  }
  return "";
}

Element element_of(MapObject::Type type) {
  Element element;
  element.restart({type, 0});
  return element;
}

TEST(Limits, AnObjectWithTooManyTagsOrNodesIsRefused) {
  Element way = element_of(MapObject::Type::kWay);
  way.tags.resize(kMostTagsOfObject, {"highway", "service"});
  EXPECT_EQ(refusal_among(1, way), "");
  way.tags.push_back({"name", "One more"});
  EXPECT_EQ(refusal_among(1, way), "0: object 1 has over 5000 tags");
  way.tags.clear();
  way.nodes.resize(kMostPartsOfObject + 1);
  EXPECT_EQ(refusal_among(1, way), "0: object 1 has over 1000000 parts");
}

TEST(LimitsSlow, AMapWithTooManyObjectsIsRefusedAtTheFirstOneOver) {
  const std::string advice = "; cut a city out of it with --bbox W,S,E,N";
  Element relation = element_of(MapObject::Type::kRelation);
  relation.tags = {{"type", "multipolygon"}};
  relation.members = {{{MapObject::Type::kWay, 1}, Role::kOuter, {}}};
  EXPECT_EQ(refusal_among(2 * kMostRelations, relation),
            "1000000: the map has over 1 million relations" + advice);
  EXPECT_EQ(refusal_among(2 * kMostWays, element_of(MapObject::Type::kWay)),
            "8000000: the map has over 8 million ways" + advice);
}

}  // namespace
}  // namespace boulevard::osm
