#include "io/osm/files/osm_data.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/maths.hpp"
#include "io/osm/limits.hpp"

namespace boulevard::osm {
namespace {

constexpr double kMetresPerDegree = 111'200;
/// Nodes this far outside a box are kept, so that a way can be cut exactly where it leaves.
constexpr double kWindowMarginM = 1000;

bool has_useful_key(const std::vector<Tag>& tags) {
  return std::any_of(tags.begin(), tags.end(), [](const Tag& tag) {
    return is_one_of(tag.key, {"highway", "building", "railway", "barrier", "crossing", "amenity", "shop",
                               "office", "leisure", "landuse", "natural", "waterway", "tourism", "noexit",
                               "entrance", "craft", "type"});
  });
}

bool is_idle_key(std::string_view key) {
  return key.starts_with("name:") || key.starts_with("addr:") || key.starts_with("wiki") ||
         key.starts_with("tiger:") ||
         is_one_of(key, {"source", "note", "created_by", "surface", "description"});
}

int64_t id_or_stand_in(const NodeRef& node) {
  return node.id == 0 && node.at.known() ? INT64_MIN + static_cast<int64_t>(node.at.key()) : node.id;
}

/// Whether the element has anything to add to what is known. A later version replaces an earlier one. Copies
/// of one version complete each other, as Overpass prints an object once with its tags and again without.
template <class Object>
bool admit(const Element& element, Object& object) {
  const bool versioned = element.version != 0 && object.version != 0;
  if (versioned && element.version < object.version) return false;
  if (element.deleted || (versioned && element.version > object.version)) {
    object = {};
    object.id = element.object.id;
    object.deleted = element.deleted;
  }
  object.version = std::max(object.version, element.version);
  return !object.deleted;
}

}  // namespace

bool is_valid(const BoundingBox& box) {
  const bool on_earth =
      std::fabs(box.west) <= 180 && std::fabs(box.east) <= 180 && box.south >= -90 && box.north <= 90;
  // West beyond east means the antimeridian only when that makes the box the narrower one.
  return on_earth && box.south < box.north && (box.west < box.east || box.west - box.east > 180);
}

bool contains(const BoundingBox& box, LonLat place) {
  if (place.lat < box.south || place.lat > box.north) return false;
  return box.west <= box.east ? box.west <= place.lon && place.lon <= box.east
                              : box.west <= place.lon || place.lon <= box.east;
}

BoundingBox grown(const BoundingBox& box, double by_m) {
  const double lat = by_m / kMetresPerDegree;
  const double lon = lat / std::max(0.01, maths::cos(maths::radians((box.south + box.north) / 2)));
  const double width = box.east - box.west + (box.west > box.east ? 360 : 0) + 2 * lon;
  if (width >= 360) return {-180, box.south - lat, 180, box.north + lat};
  if (width <= 0) return {0, 90, 0, -90};
  const auto wrapped = [](double degrees) { return std::remainder(degrees, 360); };
  return {wrapped(box.west - lon), box.south - lat, wrapped(box.east + lon), box.north + lat};
}

void check_size(const Element& element) {
  if (element.tags.size() > kMostTagsOfObject)
    throw InputError(fmt::format("object {} has over {} tags", element.object.id, kMostTagsOfObject));
  if (element.nodes.size() + element.members.size() > kMostPartsOfObject)
    throw InputError(fmt::format("object {} has over {} parts", element.object.id, kMostPartsOfObject));
}

OsmData::OsmData(const std::optional<BoundingBox>& box) {
  if (box) window_ = grown(*box, kWindowMarginM);
}

void OsmData::add(const Element& element) {
  out_of_order_ = out_of_order_ || element.object.type < last_type_;
  last_type_ = element.object.type;
  check_size(element);
  switch (element.object.type) {
    case MapObject::Type::kNode:
      add_node(element);
      break;
    case MapObject::Type::kWay:
      add_way(element);
      break;
    case MapObject::Type::kRelation:
      add_relation(element);
      break;
  }
  check_sizes();
}

void OsmData::link_ways() {
  ref_indices_.resize(refs_.size());
  uint32_t index = kNoIndex;
  for (size_t k = 0; k < refs_.size(); ++k) ref_indices_[k] = index = nodes_.index_after(index, refs_[k]);
}

Location OsmData::location_of(int64_t node_id) const {
  const OsmNode* node = nodes_.find(node_id);
  return node != nullptr ? node->at : Location();
}

void OsmData::add_node(const Element& element) {
  if (window_ && !wanted(element.at) && nodes_.find(element.object.id) == nullptr) return;
  OsmNode& node = nodes_.find_or_add(element.object.id);
  if (!admit(element, node)) return;
  if (element.at.known()) node.at = element.at;
  if (has_useful_key(element.tags)) node.tags = keep_tags(element.tags);
}

void OsmData::add_way(const Element& element) {
  if (!wanted(element.nodes) && ways_.find(element.object.id) == nullptr) return;
  OsmGroup& way = ways_.find_or_add(element.object.id);
  if (!admit(element, way)) return;
  if (!element.nodes.empty()) way.parts = keep_nodes(element.nodes);
  if (has_useful_key(element.tags)) way.tags = keep_tags(element.tags);
}

void OsmData::add_relation(const Element& element) {
  if (relations_.find(element.object.id) == nullptr && (window_ || !element.deleted)) {
    const std::string_view type = trimmed(Tags(element.tags)["type"]);
    if (type != "multipolygon" && !type.starts_with("restriction")) return;
    if (std::none_of(element.members.begin(), element.members.end(),
                     [&](const Member& member) { return wanted(member, element); }))
      return;
  }
  OsmGroup& relation = relations_.find_or_add(element.object.id);
  if (!admit(element, relation)) return;
  if (!element.tags.empty()) relation.tags = keep_tags(element.tags);
  if (!element.members.empty())
    relation.parts = {members_.count(), static_cast<uint32_t>(element.members.size())};
  for (const Member& member : element.members) {
    members_.push_back({member.object, member.role, {}});
    if (member.object.type == MapObject::Type::kWay && member.geometry.count > 0)
      add_member_way(member.object.id, element.nodes[member.geometry]);
  }
}

void OsmData::add_member_way(int64_t id, Span<const NodeRef> nodes) {
  OsmGroup& way = ways_.find_or_add(id);
  if (way.parts.count == 0 && !way.deleted) way.parts = keep_nodes(nodes);
}

bool OsmData::wanted(Location at) const {
  return at.known() && (!window_ || contains(*window_, at.degrees()));
}

bool OsmData::wanted(Span<const NodeRef> nodes) const {
  return !window_ || std::any_of(nodes.begin(), nodes.end(), [&](const NodeRef& node) {
    return wanted(node.at) || nodes_.find(node.id) != nullptr;
  });
}

bool OsmData::wanted(const Member& member, const Element& relation) const {
  return member.object.type == MapObject::Type::kWay &&
         (wanted(relation.nodes[member.geometry]) || ways_.find(member.object.id) != nullptr);
}

Range OsmData::keep_nodes(Span<const NodeRef> nodes) {
  const Range kept = {refs_.count(), nodes.size()};
  for (const NodeRef& given : nodes) {
    refs_.push_back(id_or_stand_in(given));
    if (!wanted(given.at)) continue;
    OsmNode& node = nodes_.find_or_add(refs_.back());
    if (!node.at.known() && !node.deleted) node.at = given.at;
  }
  return kept;
}

Range OsmData::keep_tags(const std::vector<Tag>& tags) {
  const uint32_t first = tags_.count();
  for (const Tag& tag : tags)
    if (!is_idle_key(tag.key))
      tags_.push_back({text_.keep(tag.key), text_.keep(trimmed(tag.value), tag.key != "name")});
  return {first, tags_.count() - first};
}

void OsmData::check_sizes() const {
  const auto check = [](size_t count, size_t most, const char* what) {
    if (count > most)
      throw InputError(fmt::format("the map has over {} million {}; cut a city out of it with --bbox W,S,E,N",
                                   most / 1'000'000, what));
  };
  check(nodes_.all().size(), kMostNodes, "nodes");
  check(ways_.all().size(), kMostWays, "ways");
  check(relations_.all().size(), kMostRelations, "relations");
  check(refs_.size() + members_.size(), 2 * kMostNodes, "references to nodes and ways");
  check(tags_.size(), kMostNodes, "tags");
}

}  // namespace boulevard::osm
